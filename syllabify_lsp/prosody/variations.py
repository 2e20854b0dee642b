"""The names that a teacher gives to the ways a line departs from its metre."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from syllabify_lsp.core import Reading, Word
from syllabify_lsp.prosody.metre import FOOT, Metre

Variation = Literal[
    "inversion", "headless", "anacrusis", "extra offbeat", "missing offbeat", "feminine ending",
    "catalexis", "elision", "expansion", "spondee", "pyrrhic", "caesura",
]  # fmt: skip

_PAUSE = re.compile(r"[,;:.!?—–…(]|--| - ")
_LEVEL_FEET: dict[str, Variation] = {"++": "spondee", "--": "pyrrhic"}


def of_rhythm(beats: str, plain: str, metre: Metre) -> Iterator[Variation]:
    """`plain` is the beats without their inversions."""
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


def of_words(words: Sequence[Word], readings: Sequence[Reading]) -> Iterator[Variation]:
    for word, reading in zip(words, readings, strict=True):
        if added := len(reading.stress) - len(word.readings[0].stress):
            yield "expansion" if added > 0 else "elision"


def of_stress(stress: str, foot_starts: Sequence[int]) -> Iterator[Variation]:
    for start, end in pairwise([*foot_starts, len(stress)]):
        if level := _LEVEL_FEET.get(stress[start:end]):
            yield level


def of_pauses(text: str, words: Sequence[Word]) -> Iterator[Variation]:
    if any(_PAUSE.search(text, word.end, after.start) for word, after in pairwise(words)):
        yield "caesura"
