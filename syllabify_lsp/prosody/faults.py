"""Saying what is wrong with a line that does not fit its metre, and where a reader trips."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.core import ANY_STRESS, Reading, Word, plural
from syllabify_lsp.prosody.licence import opens_with_stress
from syllabify_lsp.prosody.metre import Length, Metre, metre_name, metrical_length
from syllabify_lsp.speech.word_classes import is_function_word, word_set

PLAIN_MISMATCH = 1.5  # the least cost of one syllable that is worth pointing at
IN_LONG_WORD = 2.0  # more, since a word said wrongly is easier to hear than a light one on a beat
WRENCHED = 4.0  # the same, for a beat on its weak syllable

# Words that poets stress in two ways, though the dictionary may have only one.
_UNSETTLED = word_set(
    """
    access adverse advert advertise already amen antique aspect balcony ballet benign blasphemous
    brochure cafe caffeine cement character combatant commerce complete comrade confessor confined
    contrary contrite corrupt curate debris distinct diverse divine employee entire espied espies
    espy essay exact exile exquisite exquisitely extreme forlorn frontier garage harass humane
    impious impulse instinct intense massage mischievous mundane obscure perspective presage
    princess profane profound prospect prostrate remote respite retinue revenue secure sepulchre
    serene severe sincere sinister sojourn sublime successor supreme translate travail triumph
    upstairs vacate vibrate
    """
)
# "unknown", "hereby", "sixteen", "acceptable", "contemplate"
_UNSETTLED_KINDS = (
    r"^(?:un|mis|[tw]?here)|teen(?:th)?$|.{5}abl[ey]$|.{4}[^aeiou]{2}at(?:e[ds]?|ing)$"
)
_RISING = r"(?:AH|IH|IY|ER)0 ..1$"  # a full vowel, as in "bouquet", may take the stress itself


class Fault(NamedTuple):
    start: int  # the offending syllable, in the line's text
    end: int
    reason: str
    expected: Length | None = None  # if it is the length that is wrong
    is_of_stanza: bool = False  # the line would pass if its neighbours were smoother


class Mismatch(NamedTuple):
    """A syllable whose stress goes against its place."""

    cost: float
    word: Word
    reading: Reading
    syllable: int
    on_beat: bool

    @property
    def is_in_long_word(self) -> bool:
        return len(self.reading.stress) > 1 and ANY_STRESS not in self.reading.stress

    @property
    def is_unsettled(self) -> bool:
        text = self.word.text.lower()
        is_listed = text in _UNSETTLED or text.removesuffix("s") in _UNSETTLED
        is_known = is_listed or bool(re.search(_UNSETTLED_KINDS, text))
        return is_known and not self.word.has_fixed_stress

    @property
    def is_sure(self) -> bool:
        """Whether its word has one stress for all speakers, as a name or a small word has not."""
        text = self.word.text
        return not (text.istitle() or is_function_word(text) or self.is_unsettled)

    @property
    def sinks_easily(self) -> bool:
        """A stress off the beat, in a monosyllable or a trochee: "a BIG wooden SPOON"."""
        return not self.on_beat and self.reading.stress in ("0", "1", "2", "10")

    @property
    def plainness(self) -> float:
        if not self.is_in_long_word or is_function_word(self.word.text):
            return self.cost
        more = WRENCHED if self.on_beat else 0.0 if self.sinks_easily else IN_LONG_WORD
        return min(self.cost + more, WRENCHED) if self.is_unsettled else self.cost + more


def mismatches(
    words: Sequence[Word], readings: Sequence[Reading], odds: Sequence[float], beats: str
) -> list[Mismatch]:
    """Those that are plain to hear, the plainest first."""
    syllables = [
        (word, reading, syllable)
        for word, reading in zip(words, readings, strict=True)
        for syllable in range(len(reading.stress))
    ]
    plain = [
        Mismatch(abs(each), *syllable, on_beat=mark == "+")
        for syllable, each, mark in zip(syllables, odds, beats, strict=True)
        if (-each if mark == "+" else each) >= PLAIN_MISMATCH
    ]
    return sorted(plain, key=lambda it: it.plainness, reverse=True)


def is_buried(mismatch: Mismatch, words: Sequence[Word]) -> bool:
    """A stress that its word rises to, left between the beats."""
    _, word, reading, syllable, on_beat = mismatch
    if on_beat or not mismatch.is_sure:
        return False
    at = words.index(word)
    follows_light_word = at > 0 and is_function_word(words[at - 1].text)
    if follows_light_word and (at == 1 or any(map(opens_with_stress, words[at + 1 : at + 2]))):
        return False  # a tripping start, "And perHAPS he"; a double iamb, "to preSERVE CONquests"
    vowels = re.findall(r"\w\w\d", reading.phonemes)[: syllable + 1]
    return bool(re.search(_RISING, " ".join(vowels)))


def is_wrenched(mismatch: Mismatch) -> bool:
    """A beat on the weak syllable beside a word's stress."""
    *_, reading, syllable, on_beat = mismatch
    beside = reading.stress[max(syllable - 1, 0) : syllable + 2]
    return on_beat and mismatch.is_sure and reading.stress[syllable] == "0" and "1" in beside


def wrong_stress(mismatch: Mismatch) -> Fault:
    _, word, reading, syllable, on_beat = mismatch
    if mismatch.is_in_long_word:
        levels = zip(reading.syllables, reading.stress, strict=True)
        said = "·".join(part.upper() if level == "1" else part.lower() for part, level in levels)
        verb = "puts a beat on" if on_beat else "has no beat for"
        part = reading.syllables[syllable]
        reason = f'"{word.text}" is said {said}, but the metre {verb} "{part}"'
    elif on_beat:
        reason = f'a beat falls on "{word.text}", which is too light to bear it'
    else:
        reason = f'"{word.text}" is stressed, but falls between the beats'
    return Fault(*_span(word, reading, syllable), reason)


def wrong_length(words: Sequence[Word], metre: Metre, feet: int) -> Fault | None:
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


def wrong_metre(words: Sequence[Word], found: str, wanted: str) -> Fault:
    reason = f"the line reads as {found}, where {wanted} is wanted"
    return Fault(*_span(words[0], words[0].readings[0], 0), reason)


def whole_line(words: Sequence[Word], reason: str) -> Fault:
    return Fault(words[0].start, words[-1].end, reason)


def _span(word: Word, reading: Reading, syllable: int) -> tuple[int, int]:
    """Where a syllable is written. For a guessed word, or one such as "21", the whole word."""
    is_spelled = "".join(reading.syllables).lower() == word.text.lower()
    if ANY_STRESS in reading.stress or not is_spelled:
        return word.start, word.end
    start = word.start + sum(map(len, reading.syllables[:syllable]))
    return start, start + len(reading.syllables[syllable])
