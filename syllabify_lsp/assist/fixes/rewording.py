"""The few changes of wording that best bring a line to what its form wants.

Edits are skimmed one by one, and the likeliest sets of them are tried against the metre. The edits
of the best sets are then read in full, and the checker has the last word.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice, pairwise
from math import exp, prod
from typing import NamedTuple

from syllabify_lsp.assist.fixes.options import Option, Passage, options_for
from syllabify_lsp.assist.fixes.rating import Rated, Rater
from syllabify_lsp.assist.fixes.writing import Rewording
from syllabify_lsp.engine.engine import Engine

_MOST_EDITS = 4  # in one fix
_MOST_SETS, _MOST_SCANNED = 1000, 40  # of any length, and of the right one
_MOST_READ = 12  # edits
_MOST_CHECKED, _MOST_OFFERED, _MOST_ALIKE = 16, 4, 2
# The chances at which a fix is offered. Many words could fill a gap, so each has less.
_LIKELY_LOST, _LIKELY_STRAY = 0.15, 0.4
_HARM_WEIGHT = 2.0  # against pleasing
_PLEASING_SHARE = 0.5  # as a line has one repair at most, but many edits that would do
_LEAST_CHANCE = 0.05  # of pleasing, for a set of edits to be tried
_MOST_COST = 5.5  # of the fit, which is about that of one extra offbeat
_COST_WEIGHT = 0.25  # against a log probability


class _Draft(NamedTuple):
    edits: Sequence[int]  # by their numbers, in the line's order
    rewording: Rewording
    smoothness: float  # 1 if the metre is exact


def rewordings(
    passage: Passage, change: Collection[int], passes: Callable[[Rewording], bool], engine: Engine
) -> list[Rewording]:
    """The best first. `change` holds the numbers of added syllables that could fix the line."""
    options = options_for(passage, change, engine) if change else []
    if not options:
        return []
    rater = Rater(passage, options, engine)
    drafts = _drafts(passage, options, rater.skimmed_chances(), change, engine)
    wanted: set[int] = set()
    for draft in drafts:
        if len(wanted.union(draft.edits)) <= _MOST_READ:
            wanted.update(draft.edits)
    rated = rater.read(wanted)
    repairs = [_draft(passage, options, [n], engine) for n in rated if options[n].may_repair]
    read = [it for it in [*drafts, *repairs] if it.smoothness and rated.keys() >= set(it.edits)]
    scores = {draft.rewording: _score(draft, rated) for draft in read}
    by_result: dict[str, Rewording] = {}
    for rewording in sorted(filter(scores.get, scores), key=lambda it: -scores[it]):
        by_result.setdefault(rewording.applied_to(passage.line), rewording)
    passed = filter(passes, islice(_varied(by_result.values()), _MOST_CHECKED))
    return list(islice(passed, _MOST_OFFERED))


def _varied(ranked: Iterable[Rewording]) -> list[Rewording]:
    """A third change to the same words, as a third adjective would be, waits for all the rest."""
    seen: Counter[tuple[int, int]] = Counter()
    first, later = [], []
    for rewording in ranked:
        seen[rewording.start, rewording.end] += 1
        if seen[rewording.start, rewording.end] <= _MOST_ALIKE:
            first.append(rewording)
        else:
            later.append(rewording)
    return first + later


def _score(draft: _Draft, rated: dict[int, Rated]) -> float:
    """0 if it is too doubtful to offer."""
    edits = [rated[n] for n in draft.edits]
    repairs = edits[0].repairs if len(edits) == 1 else 0.0
    pleases = prod(it.pleases for it in edits) * draft.smoothness
    merit = max(pleases - _HARM_WEIGHT * (1 - prod(it.is_harmless for it in edits)), 0)
    if not merit and repairs < (_LIKELY_LOST if edits[0].option.added else _LIKELY_STRAY):
        return 0.0
    is_sound = max(1 - sum(it.repairs for it in rated.values()), 1e-6)
    return repairs * draft.smoothness + _PLEASING_SHARE * is_sound * merit


def _drafts(
    passage: Passage,
    options: Sequence[Option],
    chances: Sequence[float],
    change: Collection[int],
    engine: Engine,
) -> list[_Draft]:
    """Sets of edits that give the line its length and its metre, the most promising first."""
    sets = islice(_likeliest_sets(passage.line, options, chances), _MOST_SETS)
    fitting = (edits for edits in sets if sum([options[n].change for n in edits]) in change)
    drafts = (_draft(passage, options, it, engine) for it in islice(fitting, _MOST_SCANNED))
    return sorted(
        (it for it in drafts if it.smoothness),
        key=lambda it: -it.smoothness * prod(chances[n] for n in it.edits),
    )


def _likeliest_sets(
    line: str, options: Sequence[Option], chances: Sequence[float]
) -> Iterator[list[int]]:
    """Each set leads to two less likely ones: the next edit replaces its last, or joins it."""
    order = sorted(range(len(options)), key=lambda n: -chances[n])
    heap = [(-chances[order[0]], [0])]

    def push(ranks: list[int]) -> None:
        if ranks[-1] < len(order) and len(ranks) <= _MOST_EDITS:
            heappush(heap, (-prod(chances[order[it]] for it in ranks), ranks))

    while heap and -heap[0][0] >= _LEAST_CHANCE:
        _, ranks = heappop(heap)
        push([*ranks[:-1], ranks[-1] + 1])
        edits = sorted([order[it] for it in ranks], key=lambda n: options[n].rewording)
        if _go_together([options[n] for n in edits], line):
            push([*ranks, ranks[-1] + 1])
            yield edits


def _draft(
    passage: Passage, options: Sequence[Option], edits: Sequence[int], engine: Engine
) -> _Draft:
    rewording = _joined([options[n].rewording for n in edits], passage.line)
    if passage.wanted is None:
        return _Draft(edits, rewording, 1.0)
    wanted = passage.wanted._replace(text=rewording.applied_to(passage.line))
    cost = engine.prosody.fitter.cost(wanted, _MOST_COST)
    return _Draft(edits, rewording, 0.0 if cost is None else exp(-_COST_WEIGHT * cost))


def _go_together(edits: Sequence[Option], line: str) -> bool:
    """Each was rated with the others undone, so new words keep their neighbours."""
    for left, right in pairwise(edits):
        end, start = left.rewording.end, right.rewording.start
        meets_article = left.before.word in ("a", "an") and not left.added
        may_touch = left.removed and right.removed and not meets_article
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
