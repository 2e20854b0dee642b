"""The syllables of lines, as arrays."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import Reading
from syllabify_lsp.models.arrays import Array

SYLLABLE_KINDS = 48

_LEVELS = bytes.maketrans(b"012 ", bytes(range(4)))
_BETWEEN_WORDS = 3


class Syllables(NamedTuple):
    """A row for each syllable of several lines."""

    words: Array  # its word's row, where each line is followed by a blank row
    kinds: Array  # its stress in the dictionary, and that of its neighbours in the word


def syllables_of(lines: Iterable[Sequence[Reading]]) -> Syllables:
    stress = "  ".join([" ".join([reading.stress for reading in line]) for line in lines])
    levels = np.frombuffer(f" {stress} ".encode().translate(_LEVELS), np.uint8).astype(int)
    (places,) = np.nonzero(levels != _BETWEEN_WORDS)
    kinds = 16 * levels[places] + 4 * levels[places - 1] + levels[places + 1]
    return Syllables(places - 1 - np.arange(len(places)), kinds)
