"""The few changes of wording that best bring a line to what its form wants."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from syllabify_lsp.assist.fixes.drafting import Draft, drafts_for
from syllabify_lsp.assist.fixes.options import Passage
from syllabify_lsp.assist.fixes.rating import Rated, rated
from syllabify_lsp.assist.fixes.writing import Rewording
from syllabify_lsp.engine.engine import Engine

_MOST_OFFERED, _MOST_ALIKE = 4, 2
# The chances at which a fix is offered. Many words could fill a gap, so each has less.
_LIKELY_LOST, _LIKELY_STRAY = 0.15, 0.4
_LIKELY_HARMLESS, _LEAST_MERIT = 0.8, 0.01
_PLEASING_SHARE = 0.5  # as a line has one repair at most, but many edits that would do


def rewordings(
    passage: Passage, change: Collection[int], passes: Callable[[Rewording], bool], engine: Engine
) -> list[Rewording]:
    """The best first. `change` holds the numbers of added syllables that could fix the line."""
    drafts = drafts_for(passage, change, engine)
    chances = rated(passage, drafts, engine.language_model) if drafts else []
    is_sound = max(1 - sum(it.repairs for it in chances), 1e-6)
    scores = [_score(draft, own, is_sound) for draft, own in zip(drafts, chances, strict=True)]
    ranked = sorted(zip(drafts, scores, strict=True), key=lambda it: -it[1])
    offered: list[Draft] = []
    for draft in _varied(draft for draft, score in ranked if score):
        is_needless = any(all(edit in draft.edits for edit in it.edits) for it in offered)
        if not is_needless and passes(draft.rewording):
            offered.append(draft)
        if len(offered) == _MOST_OFFERED:
            break
    return [it.rewording for it in offered]


def _score(draft: Draft, chances: Rated, is_sound: float) -> float:
    """0 if it is too doubtful to offer."""
    repairs, pleases, is_harmless = chances
    is_safe = is_harmless > _LIKELY_HARMLESS
    merit = max(pleases * draft.smoothness - (1 - is_harmless), _LEAST_MERIT) if is_safe else 0.0
    if not merit and repairs < (_LIKELY_LOST if draft.edits[0].added else _LIKELY_STRAY):
        return 0.0
    return repairs * draft.smoothness + _PLEASING_SHARE * is_sound * merit


def _varied(ranked: Iterable[Draft]) -> list[Draft]:
    """A third change to the same words, as a third adjective would be, waits for all the rest."""
    seen: Counter[tuple[int, int]] = Counter()
    first, later = [], []
    for draft in ranked:
        span = draft.rewording.start, draft.rewording.end
        seen[span] += 1
        if seen[span] <= _MOST_ALIKE:
            first.append(draft)
        else:
            later.append(draft)
    return first + later
