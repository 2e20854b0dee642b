"""Every rhythm that a line of so many syllables could have, and its prior in each metre.

A rhythm's features are how it opens, the gaps between its beats, how it ends, and its feet.
A prior gives each feature's probability, so a rhythm's log prior is a product of two matrices.
"""

from typing import NamedTuple

import numpy as np

from syllabify_lsp.caches import Cache
from syllabify_lsp.models.arrays import Array

LONGEST = 26  # syllables; a longer line is scanned in segments
LONGEST_IRREGULAR = 17  # beyond this, irregular gaps would make too many rhythms
MOST_FEET = 10

# Where each group of features lies in a row.
OPENING = slice(0, 4)  # no, one or two offbeats; an inverted iamb
GAP = slice(4, 9)  # no, one, two or three offbeats; an inverted iamb
LAST_GAP = slice(9, 14)
ENDING = slice(14, 17)  # no, one or two offbeats
FEET = slice(17, 17 + MOST_FEET)
FEATURES = FEET.stop

# Each is the beats that it adds, and those of the plain metre beneath them.
_OPENINGS = (("1", "1"), ("01", "01"), ("001", "001"), ("1001", "0101"))
_GAPS = (*_OPENINGS[:3], ("0001", "0001"), _OPENINGS[3])
_REGULAR_GAPS = (1, 2)
_MARKS = str.maketrans("01", "-+")

# Parts in a thousand, a row for each group of features. The metres are as in `METRES`.
_PRIORS = (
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
        (750, 210, 40),
        (5, 130, 330, 420, 40, 40, 20, 10, 0.2, 0.2),
    ),
    (  # dactylic
        (930, 55, 15, 1),
        (3, 150, 845, 2, 0.2),
        (3, 50, 945, 2, 0.2),
        (370, 520, 110),
        (5, 200, 150, 330, 40, 250, 10, 10, 0.2, 0.2),
    ),
)
PRIORS = np.array(
    [[part / sum(group) for group in prior for part in group] for prior in _PRIORS], np.float32
)


class Rhythms(NamedTuple):
    """A row for each rhythm."""

    codes: Array  # (rhythms, 2): the beats, and the same without inversions, as `marks_of` reads
    features: Array  # (rhythms, FEATURES): how often each occurs

    def then(self, beats: str, plain: str, feature: int) -> "Rhythms":
        features = self.features.copy()
        features[:, feature] += 1
        added = [int("0" + beats, 2), int("0" + plain, 2)]
        return Rhythms((self.codes << len(beats)) + added, features)


_NOTHING = Rhythms(np.ones((1, 2), int), np.zeros((1, FEATURES), np.float32))


def marks_of(code: int) -> str:
    """A code is a 1, and then a bit for each syllable: 0b10101 is "-+-+"."""
    return bin(code)[3:].translate(_MARKS)


class RhythmTable:
    def __init__(self) -> None:
        self.of_length = Cache(self._work_out)
        self._starts: Cache[tuple[int, bool, int], Rhythms] = Cache(
            lambda key: self._ending_on_beat(*key)
        )

    def _work_out(self, syllables: int) -> tuple[Rhythms, Array]:
        """The rhythms of that length, and (syllables, rhythms) with a 1 on each beat."""
        irregular = syllables <= LONGEST_IRREGULAR
        endings = []
        for slack in range(min(3, syllables)):
            starts = self._starts[syllables - slack, irregular, LAST_GAP.start]
            endings.append(starts.then("0" * slack, "0" * slack, ENDING.start + slack))
        every = _together(endings)
        beats = every.codes[:, 0] >> np.arange(syllables)[::-1, None] & 1
        feet = beats.sum(0).clip(1, MOST_FEET)
        every.features[np.arange(len(feet)), FEET.start + feet - 1] = 1
        return every, beats.astype(np.float32)

    def _ending_on_beat(self, syllables: int, irregular: bool, first_gap_feature: int) -> Rhythms:
        """If `irregular`, each may have one irregular gap."""
        found = [
            _NOTHING.then(beats, plain, OPENING.start + opening)
            for opening, (beats, plain) in enumerate(_OPENINGS)
            if len(beats) == syllables
        ]
        for gap, (beats, plain) in enumerate(_GAPS):
            regular = gap in _REGULAR_GAPS
            if len(beats) < syllables and (irregular or regular):
                before = self._starts[syllables - len(beats), irregular and regular, GAP.start]
                found.append(before.then(beats, plain, first_gap_feature + gap))
        return _together(found)


def _together(parts: list[Rhythms]) -> Rhythms:
    return Rhythms(*map(np.concatenate, zip(*parts, strict=True)))
