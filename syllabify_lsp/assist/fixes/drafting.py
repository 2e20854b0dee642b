"""The likeliest sets of edits that give a line its length and its metre."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice, pairwise
from math import exp, prod
from typing import NamedTuple

from syllabify_lsp.assist.fixes.options import Option, Passage, options_for
from syllabify_lsp.assist.fixes.writing import Rewording
from syllabify_lsp.engine.engine import Engine

_MOST_EDITS = 4  # in one fix
_MOST_SETS, _MOST_SCANNED, _MOST_KEPT = 2000, 50, 10  # of any length, the right one, and in metre
_MOST_CHANCE = 0.7  # as each edit takes a little from the poet's own line
_LEAST_CHANCE = 0.01  # of pleasing, for a set of edits to be tried
_MOST_COST = 5.5  # of the fit, which is about that of one extra offbeat
_COST_WEIGHT = 0.25  # against a log probability


class Draft(NamedTuple):
    edits: Sequence[Option]  # in the line's order
    rewording: Rewording
    smoothness: float  # 1 if the metre is exact

    @property
    def may_repair(self) -> bool:
        return len(self.edits) == 1 and self.edits[0].may_repair

    @property
    def may_please(self) -> bool:
        return all(it.may_please for it in self.edits)


def drafts_for(passage: Passage, change: Collection[int], engine: Engine) -> list[Draft]:
    """`change` holds the numbers of added syllables that could fix the line."""
    options = options_for(passage, change, engine) if change else []
    pleasing = [it for it in options if it.may_please]
    sets = islice(_likeliest_sets(passage.line, pleasing), _MOST_SETS)
    fitting = (edits for edits in sets if sum([it.change for it in edits]) in change)
    scanned = [_draft(edits, passage, engine) for edits in islice(fitting, _MOST_SCANNED)]
    scanned.sort(key=lambda it: -it.smoothness * prod(map(_chance, it.edits)))
    repairs = [_draft([it], passage, engine) for it in options if it.may_repair]
    by_result: dict[str, Draft] = {}
    for draft in [*repairs, *scanned[:_MOST_KEPT]]:
        by_result.setdefault(draft.rewording.applied_to(passage.line), draft)
    return [it for it in by_result.values() if it.smoothness]


def _chance(option: Option) -> float:
    return _MOST_CHANCE / (1 + exp(-option.verdict.pleases))


def _likeliest_sets(line: str, options: Sequence[Option]) -> Iterator[list[Option]]:
    """Each set leads to two less likely ones: the next edit replaces its last, or joins it."""
    ranked = sorted(options, key=_chance, reverse=True)
    chances = list(map(_chance, ranked))
    heap: list[tuple[float, list[int]]] = []

    def push(ranks: list[int]) -> None:
        if ranks[-1] < len(ranked) and len(ranks) <= _MOST_EDITS:
            heappush(heap, (-prod([chances[it] for it in ranks]), ranks))

    push([0])
    while heap and -heap[0][0] >= _LEAST_CHANCE:
        _, ranks = heappop(heap)
        push([*ranks[:-1], ranks[-1] + 1])
        edits = sorted([ranked[it] for it in ranks], key=lambda it: it.rewording)
        if _go_together(edits, line):
            push([*ranks, ranks[-1] + 1])
            yield edits


def _go_together(edits: Sequence[Option], line: str) -> bool:
    """Each was judged with the others undone, so new words keep their neighbours."""
    for left, right in pairwise(edits):
        end, start = left.rewording.end, right.rewording.start
        meets_article = left.before.word in ("a", "an") and not left.added
        may_touch = left.removed and right.removed and not meets_article
        if start < end or not (may_touch or line[end:start].strip()):
            return False
    added = [word for edit in edits for word in edit.added]
    return len(set(added)) == len(added)


def _draft(edits: Sequence[Option], passage: Passage, engine: Engine) -> Draft:
    rewording = _joined([it.rewording for it in edits], passage.line)
    if passage.wanted is None:
        return Draft(edits, rewording, 1.0)
    wanted = passage.wanted._replace(text=rewording.applied_to(passage.line))
    cost = engine.prosody.fitter.cost(wanted, _MOST_COST)
    return Draft(edits, rewording, 0.0 if cost is None else exp(-_COST_WEIGHT * cost))


def _joined(parts: Sequence[Rewording], line: str) -> Rewording:
    text, title = parts[0].text, parts[0].title
    for left, right in pairwise(parts):
        text += line[left.end : right.start] + right.text
        title += f"; {right.title[0].lower()}{right.title[1:]}"
    return Rewording(parts[0].start, parts[-1].end, text, title)
