"""Choose the few mends that are worth offering."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from syllabify_lsp.assist.fixes.contractions import contraction_mends
from syllabify_lsp.assist.fixes.grammar import Mend, tag_line
from syllabify_lsp.assist.fixes.small_words import adding_mends, dropping_mends
from syllabify_lsp.assist.fixes.synonyms import synonym_mends
from syllabify_lsp.assist.fixes.verbs import verb_mends
from syllabify_lsp.assist.fixes.writing import Rewording, write
from syllabify_lsp.speech.phonemizer import Phonemizer

MOST_OFFERED = 4
MOST_JUDGED = 32
LONGEST_LINE = 400  # in characters; a longer line is prose, which no one word will mend
LEAST_MERIT = 0.24
RUNNER_UP = 0.65  # a mend is offered only with at least this share of the best one's merit

Fits = Callable[[str], bool]


class Candidate(NamedTuple):
    mend: Mend
    rewording: Rewording
    change: int  # the syllables that it adds to the line, as that is usually said


def rewordings(
    line: str,
    fits: Fits,
    phonemizer: Phonemizer,
    change: Collection[int],
    preceding: str = "",
    is_safe: Callable[[Rewording], bool] = lambda rewording: True,
) -> list[Rewording]:
    """A few rewordings of a line that `fits` accepts, best first.

    `change` holds the numbers of syllables that, added to the line, could mend it. `preceding` is
    the line before it in the stanza, if there is one. `is_safe` says whether the line's markup
    allows a rewording; one that it forbids leaves its place to the next best.
    """
    if len(line) > LONGEST_LINE:
        return []
    candidates = _candidates(line, preceding[-LONGEST_LINE:], phonemizer)
    single = [(c.mend.merit, c.rewording) for c in candidates if c.change in change]
    doubled = sorted(_doubled(candidates, line, change), reverse=True)

    def accepts(rewording: Rewording) -> bool:
        return fits(rewording.applied_to(line)) and is_safe(rewording)

    return _best(single, line, accepts) or _best(doubled[:MOST_JUDGED], line, accepts)


def _best(
    ranked: Sequence[tuple[float, Rewording]], line: str, accepts: Callable[[Rewording], bool]
) -> list[Rewording]:
    by_result: dict[str, tuple[float, Rewording]] = {}
    for merit, rewording in ranked:
        by_result.setdefault(rewording.applied_to(line), (merit, rewording))
    kept: list[Rewording] = []
    least = 0.0
    # Judging is the slow part, so it stops as soon as the rest could not be offered.
    for merit, rewording in by_result.values():
        if merit < least or len(kept) == MOST_OFFERED:
            break
        if accepts(rewording):
            kept.append(rewording)
            least = least or RUNNER_UP * merit
    return kept


def _candidates(line: str, preceding: str, phonemizer: Phonemizer) -> list[Candidate]:
    tokens = tag_line(line)
    mends = [
        *contraction_mends(tokens),
        *dropping_mends(tokens),
        *adding_mends(tokens, tag_line(preceding)),
        *verb_mends(tokens),
        *synonym_mends(tokens),
    ]
    # "Still it still prevails" is no mend, though a line can bear "the" twice.
    said = {token.word for token in tokens} - {"the", "and"}
    mends = [mend for mend in mends if mend.words not in said]
    mends.sort(key=lambda mend: -mend.merit)
    mends = [mend for mend in mends[:MOST_JUDGED] if mend.merit >= LEAST_MERIT]
    written = [write(line, tokens, mend, phonemizer) for mend in mends]
    old, *news = phonemizer.tally([line, *(rewording.applied_to(line) for rewording in written)])
    return list(map(Candidate, mends, written, [new.usual - old.usual for new in news]))


def _doubled(
    candidates: Sequence[Candidate], line: str, change: Collection[int]
) -> Iterator[tuple[float, Rewording]]:
    """Two mends at once, for a line that is too far out for one."""
    for pair in combinations(candidates, 2):
        a, b = sorted(pair, key=lambda candidate: candidate.rewording.start)
        merit = a.mend.merit * b.mend.merit
        apart = a.mend.end < b.mend.first and a.rewording.end <= b.rewording.start
        mends = a.change * b.change > 0 and a.change + b.change in change
        if apart and mends and merit >= LEAST_MERIT:
            left, right = a.rewording, b.rewording
            text = left.text + line[left.end : right.start] + right.text
            title = f"{left.title}; {right.title[0].lower()}{right.title[1:]}"
            yield merit, Rewording(left.start, right.end, text, title)
