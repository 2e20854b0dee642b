"""How a line is read in a declared metre. The hint, the rule, hover and `scan` all show this.

A line fits if some reading of it is cheap enough: an ordinary licence or two will pass, and a heap
of them will not.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp.caches import BatchCache
from syllabify_lsp.core import ANY_STRESS, Reading, Word, plural
from syllabify_lsp.prosody.licence import Variants
from syllabify_lsp.prosody.metre import (
    FOOT,
    Length,
    Metre,
    MetricalLine,
    metre_name,
    metrical_length,
)
from syllabify_lsp.prosody.search import INVERTED, Mismatch, Path, Search
from syllabify_lsp.prosody.variations import Variation, of_rhythm, of_words
from syllabify_lsp.speech.phonemizer import Phonemizer

MOST_COST = 8.0  # of a line that fits
PLAIN_MISMATCH = 2.0  # the least cost of one syllable that is worth pointing at
SLIGHT = 2.0  # a line that needs no more licence than this has the right length


class Fault(NamedTuple):
    start: int  # the offending syllable, in the line's text
    end: int
    reason: str
    expected: Length | None = None  # if it is the length that is wrong


class LineFit(NamedTuple):
    metre: Metre
    feet: int
    readings: tuple[Reading, ...]  # one for each word; a guessed word's has only its length
    beats: str = ""  # "+" or "-" for each syllable; none if the line has a fault
    plain: str = ""  # the same without inversions
    licences: tuple[Variation, ...] = ()  # each as often as it is taken
    fault: Fault | None = None

    @property
    def length(self) -> int:
        return sum([len(reading.stress) for reading in self.readings])


class Fitter:
    def __init__(self, phonemizer: Phonemizer, variants: Variants) -> None:
        self._phonemizer = phonemizer
        self._search = Search(variants)
        self._fits = BatchCache(self._work_out, 1 << 14)

    def fit(self, lines: Sequence[MetricalLine]) -> list[LineFit | None]:
        """None for a line with nothing to say aloud."""
        return self._fits(lines)

    def _work_out(self, lines: list[MetricalLine]) -> Iterator[LineFit | None]:
        # A guessed stress is no ground to fail a line, and to guess it would hold up each key.
        read = self._phonemizer.read([line.text for line in lines], roughly=True)
        for (_, metre, feet), words in zip(lines, read, strict=True):
            if not any(word.readings[0].stress for word in words):
                yield None
            elif paths := self._search.paths(words, metre, feet, MOST_COST):
                yield _fitting(words, metre, feet, paths[0])
            else:
                yield self._failing(words, metre, feet)

    def _failing(self, words: Sequence[Word], metre: Metre, feet: int) -> LineFit:
        """The fault is in the stress if the line has the right length, or could easily have it."""
        usual = tuple(word.readings[0] for word in words)
        wrong_length = _wrong_length(words, metre, feet)
        if wrong_length is None:
            paths = self._search.paths(words, metre, feet)
            faults = filter(None, (_wrong_stress(words, path) for path in paths))
            fault = next(faults, None) or self._wrong_rhythm(words, metre, feet)
            return LineFit(metre, feet, usual, fault=fault)
        for path in self._search.paths(words, metre, feet, licence_limit=SLIGHT):
            # A last word left past the last beat shows only that the line is too long.
            if (stress := _wrong_stress(words, path)) and stress.start < words[-1].start:
                return LineFit(metre, feet, _readings(path), fault=stress)
        return LineFit(metre, feet, usual, fault=wrong_length)

    def _wrong_rhythm(self, words: Sequence[Word], metre: Metre, feet: int) -> Fault:
        """For a line that has the right length, and no one syllable to blame."""
        for other in FOOT:
            if self._search.paths(words, other, feet, SLIGHT):
                reason = f"the line reads as {metre_name(other, feet)}, where {metre} is wanted"
                return Fault(*_span(words[0], words[0].readings[0], 0), reason)
        reason = f"the stresses do not fall as {metre_name(metre, feet)} needs"
        return Fault(words[0].start, words[-1].end, reason)


def _readings(path: Path) -> tuple[Reading, ...]:
    return tuple([each.reading for each in path.by_word()])


def _fitting(words: Sequence[Word], metre: Metre, feet: int, path: Path) -> LineFit:
    readings = _readings(path)
    marks = "".join([each.transition.marks for each in path.by_word()])
    plain = marks.replace(f"{INVERTED}-", "-+")
    beats = marks.replace(INVERTED, "+")
    licences = (*of_rhythm(beats, plain, metre), *of_words(words, readings))
    return LineFit(metre, feet, readings, beats, plain, licences)


def _wrong_length(words: Sequence[Word], metre: Metre, feet: int) -> Fault | None:
    syllables = [(word, at) for word in words for at in range(len(word.readings[0].stress))]
    last = syllables[-1][0].readings[0].stress
    slack = len(last) - max(len(last.rstrip("0" + ANY_STRESS)), 1)
    expected, count = metrical_length(metre, feet, slack), len(syllables)
    if not expected.distance(count):
        return None
    bound = "too long" if count > expected.most else "too short"
    name, has = metre_name(metre, feet), plural(count, "syllable")
    word, syllable = syllables[min(expected.most, count - 1)]
    start, end = _span(word, word.readings[0], syllable)
    return Fault(start, end, f"{bound} for {name}: {has}, expected {expected}", expected)


def _wrong_stress(words: Sequence[Word], path: Path) -> Fault | None:
    """The path's worst mismatch, if that is plain to hear."""
    pairs = zip(words, path.by_word(), strict=True)
    word, at_word = max(pairs, key=lambda pair: pair[1].transition.worst.cost)
    reading, worst = at_word.reading, at_word.transition.worst
    if worst.cost < PLAIN_MISMATCH:
        return None
    return Fault(*_span(word, reading, worst.syllable), _explained(word.text, reading, worst))


def _explained(word: str, reading: Reading, mismatch: Mismatch) -> str:
    if len(reading.stress) == 1 or ANY_STRESS in reading.stress:
        if mismatch.on_beat:
            return f'a beat falls on "{word}", which is too light to bear it'
        return f'"{word}" is stressed, but falls between the beats'
    levels = zip(reading.syllables, reading.stress, strict=True)
    said = "·".join(part.upper() if level == "1" else part.lower() for part, level in levels)
    verb = "puts a beat on" if mismatch.on_beat else "has no beat for"
    return f'"{word}" is said {said}, but the metre {verb} "{reading.syllables[mismatch.syllable]}"'


def _span(word: Word, reading: Reading, syllable: int) -> tuple[int, int]:
    """Where a syllable is written. For a guessed word, or one such as "21", the whole word."""
    is_spelled = "".join(reading.syllables).lower() == word.text.lower()
    if ANY_STRESS in reading.stress or not is_spelled:
        return word.start, word.end
    start = word.start + sum(map(len, reading.syllables[:syllable]))
    return start, start + len(reading.syllables[syllable])
