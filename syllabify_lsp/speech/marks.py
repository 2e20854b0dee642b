"""Syllable counts written as tally marks, so that adding up a line is joining strings.

"." is a syllable, "-" one that may be dropped and "+" one that may be added: "fire" is ".-".
Counts with a gap between them are listed in brackets, the usual one first: "(4,6)".
"""

from functools import lru_cache

from syllabify_lsp.core import Tally

NO_COUNT = "x"


@lru_cache(maxsize=1024)
def marks_for(counts: tuple[int, ...]) -> str:
    usual, least, most = counts[0], min(counts), max(counts)
    if len(set(counts)) <= most - least:
        return f"({','.join(map(str, dict.fromkeys(counts)))})"
    return "." * least + "-" * (usual - least) + "+" * (most - usual)


def tally_of(marks: str) -> Tally:
    if marks == NO_COUNT:
        return Tally(0, 0)
    least, dropped = marks.count("."), marks.count("-")
    usual, mask = least + dropped, (2 << dropped + marks.count("+")) - 1
    if "(" in marks:
        lists = [piece.partition(")")[0] for piece in marks.split("(")[1:]]
        repeats = dict.fromkeys(lists, 0)
        for listed in lists:
            repeats[listed] += 1
        for listed, times in repeats.items():
            counts = list(map(int, listed.split(",")))
            usual += counts[0] * times
            mask = _add(mask, counts, times)
    return Tally(usual, mask << least)


def _add(mask: int, counts: list[int], times: int) -> int:
    """The totals after adding any of `counts`, so many times over.

    Any total can be reached with fewer than `width` counts that are not the least or the most.
    So the rest are choices between those two, which are added in doubling steps.
    """
    least, width = min(counts), max(counts) - min(counts)
    for _ in range(min(times, width)):
        before, mask = mask, 0
        for count in counts:
            mask |= before << count - least
    left, step = times - width, 1
    while left > 0:
        mask |= mask << width * min(step, left)
        left, step = left - step, 2 * step
    return mask << least * times
