"""Every rhythm that a line of so many syllables could have, and how each metre likes it.

A rhythm is told by how it opens, the gaps between its beats, how it ends, and its feet. A style
gives the chance of each such trait, so a rhythm's log chance is a product of two matrices.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from syllabify_lsp.models.arrays import Array

LONGEST = 26  # syllables; a longer line is scanned in pieces
LONGEST_IRREGULAR = 17  # beyond this, irregular gaps would make too many rhythms
MOST_FEET = 10

# Where each group of traits lies in a row.
OPENING = slice(0, 4)  # no, one or two offbeats; an inverted iamb
GAP = slice(4, 9)  # no, one, two or three offbeats; an inverted iamb
LAST_GAP = slice(9, 14)
ENDING = slice(14, 17)  # no, one or two offbeats
FEET = slice(17, 17 + MOST_FEET)
TRAITS = FEET.stop
GROUPS = (OPENING, GAP, LAST_GAP, ENDING, FEET)

# Each is the beats that it adds, and those of the plain metre beneath them.
_OPENINGS = (("+", "+"), ("-+", "-+"), ("--+", "--+"), ("+--+", "-+-+"))
_GAPS = (*_OPENINGS[:3], ("---+", "---+"), _OPENINGS[3])
_REGULAR_GAPS = (1, 2)

# Parts in a thousand, in the order of `GROUPS`. The first four are in the order of `METRES`.
_STYLES = (
    (  # iambic
        (15, 830, 15, 140),
        (1, 950, 25, 0.3, 20),
        (1, 960, 25, 0.3, 12),
        (900, 98, 2),
        (5, 40, 160, 330, 400, 30, 25, 3, 0.2, 0.2),
    ),
    (  # trochaic
        (940, 50, 5, 2),
        (2, 975, 20, 0.3, 1),
        (2, 975, 20, 0.3, 1),
        (480, 515, 5),
        (5, 60, 130, 600, 60, 40, 40, 60, 0.5, 0.5),
    ),
    (  # anapestic
        (30, 470, 500, 1),
        (2, 130, 865, 3, 0.2),
        (2, 90, 905, 3, 0.2),
        (770, 215, 15),
        (5, 130, 330, 420, 40, 40, 20, 10, 0.2, 0.2),
    ),
    (  # dactylic
        (930, 55, 15, 1),
        (3, 150, 845, 2, 0.2),
        (3, 50, 945, 2, 0.2),
        (370, 520, 110),
        (5, 200, 150, 330, 40, 250, 10, 10, 0.2, 0.2),
    ),
    (  # free verse and prose
        (350, 450, 200, 1),
        (110, 440, 340, 100, 10),
        (130, 440, 320, 100, 10),
        (620, 310, 70),
        (80, 150, 170, 170, 130, 100, 80, 60, 30, 30),
    ),
)
STYLES = np.array(
    [[part / sum(group) for group in style for part in group] for style in _STYLES], np.float32
)
FREE = len(STYLES) - 1


class Rhythms(NamedTuple):
    beats: tuple[str, ...]  # "+--+-+"
    plain: tuple[str, ...]  # the same without inversions: "-+-+-+"
    marks: Array  # (syllables, rhythms): 1 on a beat
    traits: Array  # (rhythms, TRAITS): how often each occurs


class _Start(NamedTuple):
    """A rhythm as far as one of its beats."""

    beats: str
    plain: str
    opening: int
    gaps: tuple[int, ...]


@lru_cache(maxsize=2 * LONGEST)
def rhythms(syllables: int) -> Rhythms:
    if syllables > LONGEST:  # a single word, so long that its rhythm hardly matters
        alternating = ("+-" * syllables)[:syllables]
        found = [(_Start(alternating, alternating, 0, ()), 0)]
    else:
        found = [
            (start, ending)
            for ending in range(min(3, syllables))
            for start in _starts(syllables - ending, syllables <= LONGEST_IRREGULAR)
        ]
    beats = tuple(start.beats + "-" * ending for start, ending in found)
    plain = tuple(start.plain + "-" * ending for start, ending in found)
    cells = []
    for row, (start, ending) in enumerate(found):
        feet = min(start.beats.count("+"), MOST_FEET)
        traits = [start.opening, ENDING.start + ending, FEET.start + feet - 1]
        traits += [GAP.start + gap for gap in start.gaps[:-1]]
        traits += [LAST_GAP.start + gap for gap in start.gaps[-1:]]
        cells += [row * TRAITS + trait for trait in traits]
    counts = np.bincount(cells, minlength=len(found) * TRAITS).reshape(-1, TRAITS)
    marks = np.frombuffer("".join(beats).encode(), np.uint8).reshape(-1, syllables) == ord("+")
    return Rhythms(beats, plain, marks.T.astype(np.float32), counts.astype(np.float32))


@cache
def _starts(syllables: int, irregular: bool) -> tuple[_Start, ...]:
    """The rhythms that end on a beat. If `irregular`, each may have one irregular gap."""
    found = [
        _Start(beats, plain, opening, ())
        for opening, (beats, plain) in enumerate(_OPENINGS)
        if len(beats) == syllables
    ]
    for gap, (beats, plain) in enumerate(_GAPS):
        odd = gap not in _REGULAR_GAPS
        if len(beats) < syllables and (irregular or not odd):
            found += [
                _Start(s.beats + beats, s.plain + plain, s.opening, (*s.gaps, gap))
                for s in _starts(syllables - len(beats), irregular and not odd)
            ]
    return tuple(found)
