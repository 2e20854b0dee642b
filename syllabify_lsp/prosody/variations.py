"""The names that a teacher gives to the ways a line departs from its metre."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from syllabify_lsp.core import Reading, Word
from syllabify_lsp.prosody.metre import FOOT, Metre
from syllabify_lsp.prosody.odds import pauses_in

Variation = Literal[
    "inversion", "headless", "anacrusis", "extra offbeat", "missing offbeat", "feminine ending",
    "catalexis", "elision", "expansion", "spondee", "pyrrhic", "caesura",
]  # fmt: skip

_LEVEL_FEET: dict[str, Variation] = {"++": "spondee", "--": "pyrrhic"}


class Marks(NamedTuple):
    stress: str
    beats: str
    plain: str  # the beats without their inversions
    foot_starts: Sequence[int]


def variations_of(
    text: str, words: Sequence[Word], readings: Sequence[Reading], marks: Marks, metre: Metre
) -> tuple[Variation, ...]:
    """Each is named once. Accentual verse has no feet to vary."""
    found = [*_of_rhythm(marks, metre), *_of_stress(marks)] if metre in FOOT else []
    found += _of_words(words, readings)
    if any(pauses_in(text, words)):
        found.append("caesura")
    return tuple(dict.fromkeys(found))


def _of_rhythm(marks: Marks, metre: Metre) -> Iterator[Variation]:
    opening, *gaps, ending = map(len, marks.plain.split("+"))
    before, after = map(len, FOOT[metre].split("+"))
    if opening != before:
        yield "headless" if opening < before else "anacrusis"
    for beat, usual in zip(marks.beats, marks.plain, strict=True):
        if (beat, usual) == ("+", "-"):
            yield "inversion"
    for gap in gaps:
        if gap != before + after:
            yield "missing offbeat" if gap < before + after else "extra offbeat"
    if ending != after:
        yield "catalexis" if ending < after else "feminine ending"


def _of_words(words: Sequence[Word], readings: Sequence[Reading]) -> Iterator[Variation]:
    for word, reading in zip(words, readings, strict=True):
        if added := len(reading.stress) - len(word.readings[0].stress):
            yield "expansion" if added > 0 else "elision"


def _of_stress(marks: Marks) -> Iterator[Variation]:
    for start, end in pairwise([*marks.foot_starts, len(marks.stress)]):
        if level := _LEVEL_FEET.get(marks.stress[start:end]):
            yield level
