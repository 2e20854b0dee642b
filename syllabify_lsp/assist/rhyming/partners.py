"""Which earlier line the next one is likely to rhyme with, where no form says."""

from collections.abc import Sequence

from syllabify_lsp.core import Word
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.prosody.rhyme.rhymer import Rhymer
from syllabify_lsp.prosody.rhyme.shapes import shape_of

Shape = tuple[int, ...]  # as `shape_of` gives it

_PERIODS = (2, 4, 3, 6)
# With nothing else to go by: abab is commoner than abba, and that than abca.
_OPEN_ODDS = {2: 0.0, 1: -1.0, 3: -2.0}
_LIMERICK_SHORTER = 2  # syllables


def likely_partners(
    above: Poem, words: Sequence[tuple[Word, ...]], rhymer: Rhymer
) -> dict[int, float]:
    """Lines by their number, with log odds. The next line belongs to the last stanza of `above`."""
    stanzas = [words[part] for part in above.stanza_slices[-2:]]
    schemes = [rhymer.labels([stanza], by_ear=above.is_song) for stanza in stanzas]
    *earlier, shape = (shape_of(scheme, reach=len(scheme)) for scheme in schemes)
    if shape == (0, 0, 1) and _is_chance(*stanzas[-1][1:]):
        shape = (0, 0, 0)
    is_limerick = _is_limerick(shape, [tally.usual for tally in above.tallies[-4:]])
    back = 3 if is_limerick else _by_example(shape, earlier[0] if earlier else ())
    odds = _unanswered(shape) if back is None else {back: 0.0}
    if back is None and not odds and (above.is_song or shape[-2:] == (1, 1)):
        odds = {1: 0.0}  # a rhyme may run on through a whole verse
    return {len(above.lines) - back: score for back, score in odds.items() if back}


def _by_example(shape: Shape, stanza_before: Shape) -> int | None:
    """As in the stanza before, or in a pattern that this one has begun to repeat."""
    size = len(shape)
    if any(stanza_before) and len(stanza_before) > size and stanza_before[:size] == shape:
        return stanza_before[size]
    for period in _PERIODS:
        recent = shape[-2 * period :]
        repeats = size > period and recent[period:] == recent[:-period]
        if repeats and any(recent) and (size >= 2 * period or recent[-period]):
            return shape[-period]
    return None


def _is_chance(first: tuple[Word, ...], second: tuple[Word, ...]) -> bool:
    """Only one ends on its main stress, as with "today" and "highway" in a stanza rhymed abcb."""
    return first[-1].readings[0].stress.endswith("1") != second[-1].readings[0].stress.endswith("1")


def _is_limerick(shape: Shape, lengths: Sequence[int]) -> bool:
    return shape == (0, 1, 0, 1) and max(lengths[2:]) + _LIMERICK_SHORTER <= min(lengths[:2])


def _unanswered(shape: Shape) -> dict[int, float]:
    size = len(shape)
    if shape[-1] and size % 2 == 0:  # a couplet or a quatrain has just closed
        return {}
    answered = {number - back for number, back in enumerate(shape) if back}
    closed = max((n for n, back in enumerate(shape) if back and n % 2), default=-1)
    return {
        back: odds
        for back, odds in _OPEN_ODDS.items()
        if size - back > closed and not shape[size - back] and size - back not in answered
    }
