"""The names that a teacher gives to the ways a line departs from its metre."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from syllabify_lsp.core import Reading, Word
from syllabify_lsp.prosody.metre import FOOT, Metre
from syllabify_lsp.prosody.odds import PAUSE, joints_in

Variation = Literal[
    "inversion", "headless", "anacrusis", "extra offbeat", "missing offbeat", "feminine ending",
    "catalexis", "elision", "expansion", "spondee", "pyrrhic", "caesura",
]  # fmt: skip

_LEVEL_FEET: dict[str, Variation] = {"++": "spondee", "--": "pyrrhic"}


class Marks(NamedTuple):
    stress: str
    beats: str
    plain: str  # the beats without their inversions
    metre: Metre


class Feet(NamedTuple):
    beats: str
    starts: tuple[int, ...]  # the first syllable of each
    variations: tuple[Variation, ...]


def feet_of(marks: Marks) -> Feet:
    """Accentual verse has no feet to vary."""
    stress, beats, plain, metre = marks
    places = [place for place, mark in enumerate(plain) if mark == "+"]
    rising = metre in ("iambic", "anapestic")
    starts = (0, *[place + 1 for place in places[:-1]]) if rising else (0, *places[1:])
    if metre == "iambic":
        beats = _with_inversions(plain, stress, starts)
    if metre not in FOOT:
        return Feet(beats, starts, ())
    found = [*_of_rhythm(beats, plain, metre), *_of_stress(stress, starts)]
    return Feet(beats, starts, tuple(dict.fromkeys(found)))


def variations_of_words(
    text: str, words: Sequence[Word], readings: Sequence[Reading]
) -> tuple[Variation, ...]:
    found: dict[Variation, None] = {}
    for word, reading in zip(words, readings, strict=True):
        usual = word.readings[0]
        if reading is not usual and (added := len(reading.stress) - len(usual.stress)):
            found["expansion" if added > 0 else "elision"] = None
    return (*found, "caesura") if PAUSE in joints_in(text, words) else tuple(found)


def _with_inversions(plain: str, stress: str, starts: Sequence[int]) -> str:
    """An iamb is inverted where it is read aloud as a trochee, unless it ends the line."""
    feet = [
        "+-" if stress[start:end] == "+-" else plain[start:end] for start, end in pairwise(starts)
    ]
    return "".join(feet) + plain[starts[-1] :]


def _of_rhythm(beats: str, plain: str, metre: Metre) -> Iterator[Variation]:
    opening, *gaps, ending = map(len, plain.split("+"))
    before, after = map(len, FOOT[metre].split("+"))
    if opening != before:
        yield "headless" if opening < before else "anacrusis"
    for beat, usual in zip(beats, plain, strict=True):
        if (beat, usual) == ("+", "-"):
            yield "inversion"
    for gap in gaps:
        if gap != before + after:
            yield "missing offbeat" if gap < before + after else "extra offbeat"
    if ending != after:
        yield "catalexis" if ending < after else "feminine ending"


def _of_stress(stress: str, starts: Sequence[int]) -> Iterator[Variation]:
    for start, end in pairwise([*starts, len(stress)]):
        if level := _LEVEL_FEET.get(stress[start:end]):
            yield level
