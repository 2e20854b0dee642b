"""Looks up all the words of a long text at once, in a hash table made of arrays.

A word is held as two numbers, its first eight bytes and its next eight, so that finding one makes
no Python object.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from syllabify_lsp.models.arrays import Array

LONGEST = 15  # bytes in a word of the table, so that no longer word has the same two numbers
_SLOT_BITS = 19
_MIXER = 0x9E3779B97F4A7C15
_LOWER_CASE = 0x20  # the bit, in the first byte
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)


class Glossary:
    def __init__(self, words: bytes, places: bytes, values: Sequence[str]) -> None:
        """`words` has spaces between them, and `places` the place of each one's value.

        They are found with or without a capital. Of two that share a slot, the earlier is kept.
        """
        _, _, self._heads, self._tails = _words_of(words)
        self._values = np.array(values, object).take(np.frombuffer(places, np.uint8))
        self._numbers = np.zeros(1 << _SLOT_BITS, np.int32)
        self._numbers[_slots(self._heads, self._tails)[::-1]] = np.arange(len(places))[::-1]

    def look_up(self, text: bytes, others: Mapping[bytes, str]) -> list[str]:
        """The value of each word between the spaces, from `others` if the table lacks it."""
        starts, ends, heads, tails = _words_of(text)
        numbers = self._numbers.take(_slots(heads, tails))
        values = self._values.take(numbers)
        is_other = (self._heads.take(numbers) != heads) | (self._tails.take(numbers) != tails)
        spans = zip(starts[is_other].tolist(), ends[is_other].tolist(), strict=True)
        values[is_other] = [others[text[start:end]] for start, end in spans]
        return values.tolist()  # type: ignore[no-any-return]


def _words_of(text: bytes) -> tuple[Array, Array, Array, Array]:
    """Where each starts and ends, and its two numbers."""
    padded = b" " + text + b" " * 16
    is_blank = np.frombuffer(padded, np.uint8) == ord(" ")
    starts, ends = np.flatnonzero(is_blank[1:] != is_blank[:-1]).reshape(-1, 2).T
    eights: Array = np.ndarray(len(text) + 9, "<u8", padded, offset=1, strides=1)  # from every byte
    lengths = ends - starts
    heads = eights[starts] & _FIRST_BYTES.take(lengths, mode="clip") | _LOWER_CASE
    tails = eights[starts + 8] & _FIRST_BYTES.take(lengths - 8, mode="clip")
    return starts, ends, heads, tails


def _slots(heads: Array, tails: Array) -> Array:
    return ((heads + (tails >> 3)) * _MIXER >> 64 - _SLOT_BITS).astype(np.intp)
