"""Rhyme as songs have it: vowels count for most, and a rhyme may run across words.

The scores are not learned. They have the scale of `rhyme_score`: about 4 for a perfect rhyme, and 0
where it is a toss-up.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp.core import Word, in_full
from syllabify_lsp.prosody.rhyme.score import NO_RHYME
from syllabify_lsp.prosody.rhyme.shapes import REACH
from syllabify_lsp.prosody.rhyme.sounds import evened_out, likeness
from syllabify_lsp.speech.word_classes import is_cry, is_function_word

LONGEST_FALL = 2  # syllables after the stress that a rhyme starts on
WORDS_HEARD = 4  # at the end of a phrase

_SAME_VOWEL = 2.0
_NEAR_VOWEL = -0.5
_CONSONANTS = {
    "same": 2.0, "voicing": 1.5, "family": 1.5, "outer": 1.0, "inner": 1.0, "r": 0.0, "swap": 0.0,
    "other": -0.5,
}  # fmt: skip
_OTHER_WEAK_VOWEL = -1.0
_OTHER_FALL = -2.0
_EARLIER_VOWEL = 1.0  # for a stressed syllable before the rhyme that matches too
_WRENCHED = -2.0  # to rhyme on the last syllable of "city"
_PROMOTED = -0.5  # or of "galaxy"
_ON_SMALL_WORD = -0.5
_ON_SLIGHT_WORD = -2.0  # to rhyme on "it", which would sooner lean on the word before

_DISTANCE = 0.5  # for each line between two that rhyme
_NEEDED = (0.0, 1.5, 2.5)  # to join two lines, by how many of them have a rhyme already

_SLIGHT = re.compile("(?i)an?|and|as|at|but|for|her|him|in|is|it|of|than|the|them|to|us|with")

# Vowels that a singer can bend into each other.
_NEAR = (
    {"IH", "IY"}, {"EH", "IH"}, {"AE", "EH"}, {"EH", "EY"}, {"AA", "AH"}, {"AH", "UH"},
    {"UH", "UW"}, {"AA", "OW"}, {"AH", "OW"}, {"AA", "AAR"}, {"AA", "AOR"}, {"AOR", "OW"},
    {"AAR", "AOR"}, {"AOR", "UHR"}, {"ER", "UHR"}, {"IH", "IHR"}, {"IHR", "IY"}, {"EH", "EHR"},
    {"EHR", "IHR"},
)  # fmt: skip
_REDUCED = {"AH", "ER", "IH", "EH", "UH"}


class HeardSyllable(NamedTuple):
    vowel: str
    after: str  # the consonants up to the next vowel
    stress: str  # as in `Reading`, but "?" for a small word, which takes it or leaves it
    score: float  # of starting a rhyme on it
    word: int  # counted back from the phrase's last, which is 0


class Tail(NamedTuple):
    """One way to hear the end of a phrase."""

    syllables: tuple[HeardSyllable, ...]  # from the stress that the rhyme starts on
    before: tuple[HeardSyllable, ...]  # the nearest first
    score: float  # below 0 if it is forced


def tails_of(words: Sequence[Word], *, cries: bool = True) -> tuple[Tail, ...]:
    """Those of a phrase, for each reading of its last word; with `cries`, also before a "yeah"."""
    if not words:
        return ()
    without_cry = tails_of(words[-WORDS_HEARD:-1]) if cries and is_cry(words[-1].text) else ()
    readings = in_full(words[-1].readings)
    earlier = [(word, word.readings[0].phonemes) for word in words[-WORDS_HEARD:-1]]
    spoken = (_syllables([*earlier, (words[-1], it.phonemes)]) for it in readings)
    return (*dict.fromkeys(tail for said in spoken for tail in _tails(said)), *without_cry)


def _syllables(said: Sequence[tuple[Word, str]]) -> list[HeardSyllable]:
    syllables: list[HeardSyllable] = []
    for number, (word, phonemes) in enumerate(said, 1):
        vowels, stresses, consonants = evened_out(phonemes)
        if syllables and consonants[0] != "HH":
            run_on = f"{syllables[-1].after} {consonants[0]}".strip()
            syllables[-1] = syllables[-1]._replace(after=run_on)
        score = 0.0
        if _SLIGHT.fullmatch(word.text) or is_cry(word.text):
            stresses, score = ["?"] * len(vowels), _ON_SLIGHT_WORD
        elif len(vowels) == 1 and is_function_word(word.text):
            stresses, score = ["?"], _ON_SMALL_WORD
        for vowel, stress, after in zip(vowels, stresses, consonants[1:], strict=True):
            heard = _heard(vowel, after, stress)
            syllables.append(HeardSyllable(heard, after, stress, score, len(said) - number))
    return syllables


def _heard(vowel: str, after: str, stress: str) -> str:
    """Most singers have one vowel in "gone" and "lawn", and in "name" and "bang"."""
    if after.startswith("R") and vowel != "ER" and stress != "0":
        return f"{vowel}R"
    if vowel == "AE" and after.startswith("NG"):
        return "EY"
    return "AA" if vowel == "AO" else vowel


def _tails(syllables: Sequence[HeardSyllable]) -> Iterator[Tail]:
    last = len(syllables) - 1
    for start in range(last, max(last - LONGEST_FALL, 0) - 1, -1):
        stress, before = syllables[start].stress, tuple(reversed(syllables[:start]))
        tail = Tail(tuple(syllables[start:]), before, syllables[start].score)
        if stress != "0":
            yield tail
        elif start == last:
            follows_stress = bool(before) and before[0].stress != "0"
            yield tail._replace(score=_WRENCHED if follows_stress else _PROMOTED)
        if stress == "1":
            return


def ear_score(first: Sequence[Tail], second: Sequence[Tail]) -> float:
    return max((tail_score(a, b) for a in first for b in second), default=NO_RHYME)


def tail_score(a: Tail, b: Tail) -> float:
    x, y = a.syllables[0], b.syllables[0]
    if x.vowel == y.vowel:
        score = _SAME_VOWEL
    elif {x.vowel, y.vowel} in _NEAR:
        score = _NEAR_VOWEL
    else:
        return NO_RHYME
    score += a.score + b.score + _earlier_vowels(a, b)
    consonants = _CONSONANTS[likeness(x.after, y.after)]
    if len(a.syllables) == len(b.syllables) == 1:
        return score + consonants
    if len(a.syllables) == 1 or len(b.syllables) == 1:
        return score + _OTHER_FALL + consonants / 2
    x, y = a.syllables[-1], b.syllables[-1]
    score += (consonants + _CONSONANTS[likeness(x.after, y.after)]) / 2
    if x.vowel != y.vowel and not {x.vowel, y.vowel} <= _REDUCED:
        score += _OTHER_WEAK_VOWEL
    return score


def _earlier_vowels(a: Tail, b: Tail) -> float:
    for x, y in zip(a.before[:2], b.before, strict=False):
        if x.stress in "12" and y.stress in "12":
            return _EARLIER_VOWEL if x.vowel == y.vowel else 0.0
    return 0.0


def groups_by_ear(
    lines: Sequence[Sequence[Word]], usual: Sequence[dict[int, float]]
) -> list[list[int]]:
    """The lines of each rhyme. `usual` has each line's scores as older verse, by distance back.

    The clearest rhymes are joined first. A faint one will do for lines that have no other.
    """
    tails = list(map(tails_of, lines))
    pairs = []
    for line, scores in enumerate(usual):
        for back in range(1, min(line, REACH) + 1):
            score = max(ear_score(tails[line - back], tails[line]), scores.get(back, NO_RHYME))
            pairs.append((score - _DISTANCE * (back - 1), line - back, line))
    group_of = [[line] for line in range(len(lines))]
    for score, first, second in sorted(pairs, key=lambda pair: -pair[0]):
        ours, theirs = group_of[first], group_of[second]
        rhymed = sum(len(group) > 1 for group in (ours, theirs))
        if ours is not theirs and score >= _NEEDED[rhymed]:
            ours += theirs
            for line in theirs:
                group_of[line] = ours
    return [sorted(group) for line, group in enumerate(group_of) if line == min(group)]
