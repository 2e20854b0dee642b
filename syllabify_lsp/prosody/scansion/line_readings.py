"""The ways to say a whole line, and their syllables as arrays."""

from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import Reading
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.licence import Variant

MOST_READINGS = 24
MOST_LICENCE = 8.0
SYLLABLE_KINDS = 48

LineReading = tuple[float, tuple[Reading, ...]]  # the cost of its licences, and each word's reading

_LEVELS = bytes.maketrans(b"012 ", bytes(range(4)))
_BETWEEN_WORDS = 3
_STRESS = attrgetter("stress")


class Syllables(NamedTuple):
    """A row for each syllable of several lines."""

    words: Array  # its word's row, where each line is followed by a blank row
    kinds: Array  # its stress in the dictionary, and that of its neighbours in the word


def line_readings(variants: Sequence[tuple[Variant, ...]]) -> list[LineReading]:
    """The likeliest ways to say a line, given each word's variants. The usual one is first."""
    found = [(0.0, tuple([choices[0].reading for choices in variants]))]
    for place, choices in enumerate(variants):
        if len(choices) > 1:
            found += [
                (cost + more, (*said[:place], reading, *said[place + 1 :]))
                for cost, said in found
                for reading, more in choices[1:]
                if cost + more <= MOST_LICENCE
            ]
            if len(found) > MOST_READINGS:
                found = sorted(found, key=itemgetter(0))[:MOST_READINGS]
    return [each for each in found if any(map(_STRESS, each[1]))]  # a lone "th'" is said


def syllables_of(lines: Iterable[Sequence[Reading]]) -> Syllables:
    stress = "  ".join([" ".join([reading.stress for reading in line]) for line in lines])
    levels = np.frombuffer(f" {stress} ".encode().translate(_LEVELS), np.uint8).astype(int)
    (places,) = np.nonzero(levels != _BETWEEN_WORDS)
    kinds = 16 * levels[places] + 4 * levels[places - 1] + levels[places + 1]
    return Syllables(places - 1 - np.arange(len(places)), kinds)
