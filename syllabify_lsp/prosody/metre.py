"""The four metres of English verse, how long their lines are, and what they are called."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeVar

from syllabify_lsp.core import Tally, plural
from syllabify_lsp.prosody.strictness import Strictness

Metre = Literal["iambic", "trochaic", "anapestic", "dactylic", "accentual"]
Value = TypeVar("Value")

FOOT: dict[Metre, str] = {"iambic": "-+", "trochaic": "+-", "anapestic": "--+", "dactylic": "+--"}
METRES = tuple(FOOT)
TRIPLE = ("anapestic", "dactylic")

_LENGTHS = ("mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa")
_HYMN_METRES: dict[tuple[int, ...], str] = {
    (4, 3, 4, 3): "common metre",
    (3, 3, 4, 3): "short metre",
}
LONGEST_STANZA = 10
LONG_STANZA = 10  # lines, which are enough to show a poet's habits
WEIGHED_TOGETHER = 20  # lines at most, of a longer stanza


class MetricalLine(NamedTuple):
    text: str
    metre: Metre
    feet: int
    strictness: Strictness = "normal"
    is_counted: bool = False  # its form fixes its syllables, and so the place of every beat


class Tune(NamedTuple):
    """A line of a song in its stanza, sung in so many syllables."""

    stanza: tuple[str, ...]
    number: int
    length: int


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


def metrical_length(metre: Metre, feet: int, slack: int = 1) -> Length:
    """The syllables of a line as they are usually said, with some dropped or added at either end.

    A rising line may end with the `slack` syllables that follow its last word's stress.
    """
    if metre == "accentual":  # a beat may stand alone, or follow up to three weak syllables
        return Length(feet, 3 * feet + 2)
    foot = len(FOOT[metre])
    full = feet * foot
    if FOOT[metre].startswith("+"):
        return Length(full - foot + 1, full)
    return Length(full - foot + 2, full + min(slack, foot - 1))


def commonest(values: Iterable[Value]) -> Value:
    return Counter(values).most_common(1)[0][0]


def metre_name(metre: Metre, feet: int) -> str:
    if metre == "accentual":
        return f"accentual verse of {plural(feet, 'beat')}"
    if 1 <= feet <= len(_LENGTHS):
        return f"{metre} {_LENGTHS[feet - 1]}meter"
    return f"{metre}, {feet} feet"


def poem_metre_name(metre: Metre, feet: Sequence[int]) -> str:
    """Name a poem's metre from the feet of each line. A few lines may stray from the pattern."""
    for period in range(1, min(len(feet), LONGEST_STANZA) + 1):
        if len(feet) % period:
            continue
        usual = [Counter(feet[place::period]).most_common(1)[0] for place in range(period)]
        stanza = tuple(length for length, _ in usual)
        if sum(count for _, count in usual) < 0.85 * len(feet):
            continue
        if len(set(stanza)) == 1:
            return metre_name(metre, stanza[0])
        quatrain = stanza * (4 // period)
        if metre == "iambic" and len(feet) >= 4 and quatrain in _HYMN_METRES:
            return _HYMN_METRES[quatrain]
        if metre == "accentual" and len(feet) >= 4 and quatrain == (4, 3, 4, 3):
            return "ballad metre"
        if 2 * period <= len(feet) or period <= 5:
            unit = "beats" if metre == "accentual" else "feet"
            return f"{metre}, lines of {'-'.join(map(str, stanza))} {unit}"
    length = commonest(feet)
    return metre_name(metre, length) if 3 * feet.count(length) >= 2 * len(feet) else metre
