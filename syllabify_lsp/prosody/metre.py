"""The four metres of English verse, and what their lines and stanzas are called."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

Metre = Literal["iambic", "trochaic", "anapestic", "dactylic"]

FOOT: dict[Metre, str] = {"iambic": "-+", "trochaic": "+-", "anapestic": "--+", "dactylic": "+--"}
METRES = tuple(FOOT)

_LENGTHS = ("mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa")
_HYMN_METRES: dict[tuple[int, ...], str] = {
    (4, 3, 4, 3): "common metre",
    (3, 3, 4, 3): "short metre",
}
LONGEST_STANZA = 10


def metre_name(metre: Metre, feet: int) -> str:
    if 1 <= feet <= len(_LENGTHS):
        return f"{metre} {_LENGTHS[feet - 1]}meter"
    return f"{metre}, {feet} feet"


def poem_metre_name(metre: Metre, feet: Sequence[int]) -> str:
    """Name a poem's metre from the feet of each line. A few lines may stray from the pattern."""
    for period in range(1, min(len(feet), LONGEST_STANZA) + 1):
        usual = [Counter(feet[place::period]).most_common(1)[0] for place in range(period)]
        stanza = tuple(length for length, _ in usual)
        if len(feet) % period or sum(count for _, count in usual) < 0.85 * len(feet):
            continue
        if len(set(stanza)) == 1:
            return metre_name(metre, stanza[0])
        quatrain = stanza * (4 // period)
        if metre == "iambic" and len(feet) >= 4 and quatrain in _HYMN_METRES:
            return _HYMN_METRES[quatrain]
        if 2 * period <= len(feet) or period <= 5:
            return f"{metre}, lines of {'-'.join(map(str, stanza))} feet"
    commonest, count = Counter(feet).most_common(1)[0]
    return metre_name(metre, commonest) if 3 * count >= 2 * len(feet) else metre
