"""The few changes of wording that best bring a line to what its form wants.

Edits are rated one by one, and then the checker is asked about the likeliest sets of them.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, islice, pairwise
from math import log, prod, sqrt
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import OPTIONAL
from syllabify_lsp.assist.fixes.options import Option, Passage, options_for
from syllabify_lsp.assist.fixes.rating import Rated, rated_options
from syllabify_lsp.assist.fixes.writing import Rewording
from syllabify_lsp.engine.engine import Engine

_MOST_EDITS = 4  # in one fix
_MOST_CHECKED, _MOST_OFFERED = 40, 4
# The chances at which an edit is offered. Many words could fill a gap, so each has less.
_LIKELY_LOST, _LIKELY_STRAY, _LIKELY_TO_PLEASE = 0.2, 0.5, 0.55
_PLEASING_SHARE = 0.2  # as a line has one repair at most, but many edits that would do
# Against a log probability:
_FURTHER_EDIT = 0.4
_ROUGHNESS_WEIGHT = 0.5


class _Scored(NamedTuple):
    score: float
    rewording: Rewording


def rewordings(
    passage: Passage,
    change: Collection[int],
    roughness: Callable[[Rewording], float | None],
    engine: Engine,
) -> list[Rewording]:
    """The best first.

    `change` holds the numbers of syllables that, added to the line, could fix it. `roughness` is
    how far the line would still bend its metre, or None if the rewording will not do.
    """
    line = passage.line
    options = options_for(passage, change, engine) if change else []
    rated = rated_options(passage, options, engine)
    by_result: dict[str, _Scored] = {}
    for scored in sorted(_combined(line, rated, change), reverse=True):
        by_result.setdefault(scored.rewording.applied_to(line), scored)
    fitting = (
        _Scored(score - _ROUGHNESS_WEIGHT * cost, rewording)
        for score, rewording in islice(by_result.values(), _MOST_CHECKED)
        if (cost := roughness(rewording)) is not None
    )
    return [it.rewording for it in sorted(islice(fitting, _MOST_OFFERED), reverse=True)]


def _combined(line: str, rated: Sequence[Rated], change: Collection[int]) -> Iterator[_Scored]:
    """Each edit that is enough alone, and each set of good ones that are enough together."""
    weight = _PLEASING_SHARE * max(1 - sum(it.repairs for it in rated), 1e-6)
    for option, repairs, pleases in rated:
        enough = _LIKELY_LOST if option.added else _LIKELY_STRAY
        if option.change in change and repairs / enough + pleases / _LIKELY_TO_PLEASE >= 1:
            yield _Scored(log(repairs + weight * pleases * sqrt(option.sense)), option.rewording)
    good = [it for it in rated if it.pleases >= _LIKELY_TO_PLEASE]
    good.sort(key=lambda it: it.option.rewording)
    for count in range(2, _MOST_EDITS + 1):
        for chosen in combinations(good, count):
            edits = [it.option for it in chosen]
            if sum(it.change for it in edits) in change and _go_together(edits, line):
                chance = prod(it.pleases * sqrt(it.option.sense) for it in chosen)
                score = log(weight * chance) - _FURTHER_EDIT * (count - 1)
                yield _Scored(score, _joined([it.rewording for it in edits], line))


def _go_together(edits: Sequence[Option], line: str) -> bool:
    """Each was rated with the others undone, so only a slight one may touch another."""
    for left, right in pairwise(edits):
        end, start = left.rewording.end, right.rewording.start
        is_slight = max(left.sense, right.sense) >= OPTIONAL
        meets_article = left.before.word in ("a", "an") and not left.added
        may_touch = is_slight and left.removed and right.removed and not meets_article
        if start < end or not (may_touch or line[end:start].strip()):
            return False
    added = [word for edit in edits for word in edit.added]
    is_padded = sum(edit.kind in ("small", "likely") for edit in edits) > 1
    return len(set(added)) == len(added) and not is_padded


def _joined(parts: Sequence[Rewording], line: str) -> Rewording:
    text, title = parts[0].text, parts[0].title
    for left, right in pairwise(parts):
        text += line[left.end : right.start] + right.text
        title += f"; {right.title[0].lower()}{right.title[1:]}"
    return Rewording(parts[0].start, parts[-1].end, text, title)
