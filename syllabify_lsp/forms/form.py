"""What a form asks of a poem."""

from typing import NamedTuple

from syllabify_lsp.core import Tally
from syllabify_lsp.prosody.metre import FOOT, Metre

# Two names that stand where a form's may.
AUTO = "auto"
FREE = "free"

UNRHYMED = "x"


class Length(NamedTuple):
    """A number of syllables, or a range of them."""

    least: int
    most: int

    def __str__(self) -> str:
        if self.least == self.most:
            return str(self.least)
        if self.least <= 1 < self.most - 1:
            return f"at most {self.most}"
        return f"{self.least} {'or' if self.most == self.least + 1 else 'to'} {self.most}"

    def nearest(self, tally: Tally) -> int:
        """The possible count that comes closest, and of those the closest to the usual one."""
        if self.least <= tally.usual <= self.most or not tally.mask:
            return tally.usual
        return min(tally.possible, key=lambda n: (self.distance(n), abs(n - tally.usual)))

    def distance(self, count: int) -> int:
        return max(self.least - count, count - self.most, 0)

    def miss(self, tally: Tally) -> int:
        """By how many syllables a line fails to fit. One that gets no count cannot fail."""
        if self.least <= tally.usual <= self.most or not tally.mask:
            return 0
        return self.distance(self.nearest(tally))


class Form(NamedTuple):
    name: str
    description: str = ""
    lines: int = 1  # in the poem, or in the pattern that it repeats
    repeat: bool = False
    syllables: tuple[Length, ...] = ()  # for each line, as are `feet` and each scheme
    total: Length | None = None
    follows_first_stanza: bool = False
    metre: Metre | None = None
    feet: tuple[int, ...] = ()
    schemes: tuple[str, ...] = ()  # of rhyme; any one will do
    rhyme: str = ""  # the first scheme, in its parts: "abab cdcd"
    refrains: tuple[tuple[int, ...], ...] = ()  # lines that are the same, counted from 0
    divided: bool = False  # it may be written in several stanzas
    stanzas: tuple[int, ...] = ()  # their sizes, where they are fixed
    lengths: tuple[Length, ...] = ()  # what its lines are like, to tell them from other text


def metrical_length(metre: Metre, feet: int) -> Length:
    """How long a line in a metre commonly is, with a syllable dropped or added at either end."""
    foot = len(FOOT[metre])
    if FOOT[metre].startswith("+"):
        return Length(feet * foot - foot + 1, feet * foot)
    return Length(feet * foot - foot + 2, feet * foot + 1)
