"""The values that every layer shares.

They are named tuples because importing `dataclasses` costs a tenth of a short run.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

RESOURCES = os.path.join(os.path.dirname(__file__), "resources")

Source = Literal["dictionary", "derived", "model", "user"]
Accent = Literal["any", "us", "gb"]  # "any" reads as an American does, and allows the others too
AMERICAN = ("any", "us")  # the accents that use the lexicon's sounds as they are
OTHER_ACCENTS: list[Accent] = [name for name in get_args(Accent) if name not in AMERICAN]
Counts = tuple[int, ...]  # the syllables that a word may have, the usual number first
WordCounts = Mapping[str, Counts]


class SyllabifyError(Exception):
    """A fault that the user can put right. The message is one line and names the cause."""


class DamagedError(SyllabifyError):
    """A file that is part of the package cannot be read."""

    def __init__(self, path: str) -> None:
        super().__init__(f"{path}: the file is missing or damaged; reinstall Syllabify")


class Span(NamedTuple):
    """Part of one source line. All three start at 0, and columns count code points."""

    line: int
    start: int
    end: int


class Reading(NamedTuple):
    """One way to say a word."""

    syllables: tuple[str, ...]  # ("whis", "per"); for "21", ("twen", "ty", "one")
    stress: str  # a digit for each syllable: 1 primary, 2 secondary, 0 none
    phonemes: str  # ARPAbet: "W IH1 S P ER0"
    source: Source
    is_weak: bool = False  # a sound is reduced or dropped, so it makes no perfect rhyme
    accent: Accent = "us"


def join_readings(readings: Sequence[Reading], source: Source) -> Reading:
    """The readings, said one after another."""
    return Reading(
        tuple([syllable for reading in readings for syllable in reading.syllables]),
        "".join([reading.stress for reading in readings]),
        " ".join([reading.phonemes for reading in readings if reading.phonemes]),
        source,
        any(reading.is_weak for reading in readings[-1:]),
    )


def in_full(readings: Sequence[Reading]) -> Sequence[Reading]:
    """Those that may rhyme: all but the weak forms, if there are others."""
    return [reading for reading in readings if not reading.is_weak] or readings


ANY_STRESS = "?"  # in place of each digit, for a word that has been counted and not pronounced


class Word(NamedTuple):
    """A stretch of a line's text that is said aloud."""

    text: str
    start: int
    end: int
    readings: tuple[Reading, ...]  # the usual one first
    has_fixed_stress: bool = False  # by an accent, the user's word list or a homograph's sense


class Tally(NamedTuple):
    """How many syllables a line has."""

    usual: int
    mask: int  # bit n is set when a fluent speaker could give n syllables

    def allows(self, syllables: int) -> bool:
        return bool(self.mask >> syllables & 1)

    @property
    def possible(self) -> list[int]:
        return [n for n, bit in enumerate(reversed(f"{self.mask:b}")) if bit == "1"]

    def plus(self, counts: Counts) -> "Tally":
        """With one more word."""
        mask = 0
        for count in counts:
            mask |= self.mask << count
        return Tally(self.usual + counts[0], mask)


SILENT = Tally(0, 1)  # a line with nothing to say aloud
NOT_ENGLISH = Tally(0, 0)  # a line that gets no count


Severity = Literal["error", "warning", "info"]


class Finding(NamedTuple):
    """Something wrong with a poem or a directive."""

    rule: str
    span: Span
    message: str
    severity: Severity = "error"


class LimitError(SyllabifyError):
    """A text is past one of the stated limits of size or nesting."""


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """The end of a message about an unknown name; empty if none is `cutoff` alike."""
    from difflib import get_close_matches

    nearest = get_close_matches(name.lower()[:80], list(known), n=1, cutoff=cutoff)
    return f'; did you mean "{nearest[0]}"?' if nearest else ""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
