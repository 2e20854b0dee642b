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

_TROCHEE = "+-"
_DOUBLE_IAMB = "--++"  # "in a green shade"
_LEVEL_FEET: dict[str, Variation] = {"++": "spondee", "--": "pyrrhic"}


class Marks(NamedTuple):
    stress: str
    beats: str  # as a reader would place them, who need not keep the metre
    plain: str  # as the metre has them
    metre: Metre


class Feet(NamedTuple):
    stress: str
    beats: str
    starts: tuple[int, ...]  # the first syllable of each
    variations: tuple[Variation, ...]


def feet_of(marks: Marks) -> Feet:
    """Accentual verse has no feet to vary."""
    stress, _, plain, metre = marks
    places = [place for place, mark in enumerate(plain) if mark == "+"]
    rising = metre in ("iambic", "anapestic")
    starts = (0, *[place + 1 for place in places[:-1]]) if rising else (0, *places[1:])
    if metre not in FOOT:
        return Feet(stress, plain, starts, ())
    beats, is_inverted = plain, False
    if metre == "iambic":
        stress, beats = _with_moved_beats(marks, starts)
        is_inverted = any(stress[start:end] == _TROCHEE for start, end in pairwise(starts))
    found = [*_of_rhythm(plain, metre, is_inverted), *_of_stress(stress, starts)]
    return Feet(stress, beats, starts, tuple(dict.fromkeys(found)))


def variations_of_words(
    text: str, words: Sequence[Word], readings: Sequence[Reading]
) -> tuple[Variation, ...]:
    found: dict[Variation, None] = {}
    for word, reading in zip(words, readings, strict=True):
        usual = word.readings[0]
        if reading is not usual and (added := len(reading.stress) - len(usual.stress)):
            found["expansion" if added > 0 else "elision"] = None
    return (*found, "caesura") if PAUSE in joints_in(text, words) else tuple(found)


def _with_moved_beats(marks: Marks, starts: Sequence[int]) -> tuple[str, str]:
    """The stress and the beats of iambs. A reader may move a beat in two ways, and stresses it."""
    stress, read, beats, _ = marks
    for start in starts[:-1]:
        for moved in _DOUBLE_IAMB, _TROCHEE:
            end = start + len(moved)
            if read[start:end] == moved and beats[start:end] == "-+" * (len(moved) // 2):
                stress = stress[:start] + moved + stress[end:]
                beats = beats[:start] + moved + beats[end:]
    return stress, beats


def _of_rhythm(plain: str, metre: Metre, is_inverted: bool) -> Iterator[Variation]:
    opening, *gaps, ending = map(len, plain.split("+"))
    before, after = map(len, FOOT[metre].split("+"))
    if opening != before:
        yield "headless" if opening < before else "anacrusis"
    if is_inverted:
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
