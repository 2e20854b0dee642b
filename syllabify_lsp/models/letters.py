"""Spellings as the word networks read them, and the count that their letters add up to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import mul

import numpy as np

from syllabify_lsp.models.arrays import Array, library

ALPHABET = "abcdefghijklmnopqrstuvwxyz'-"
MOST_NUCLEI = 3  # in one letter: the w of "bmw"
_BATCH_LETTERS = 2048  # keeps a batch in the processor's cache
_INDEXES = bytes.maketrans(ALPHABET.encode(), bytes(range(len(ALPHABET))))


def encode_letters(words: Sequence[str]) -> Array:
    """(words, letters) of indexes in the alphabet, for words of one length."""
    indexes = np.frombuffer("".join(words).encode().translate(_INDEXES), np.uint8)
    return indexes.reshape(len(words), -1).astype(np.int64)


def batches_by_length(words: Sequence[str]) -> Iterator[tuple[list[int], Array]]:
    """Each batch's indexes in `words`, and its letters. One length to a batch needs no padding."""
    by_length = defaultdict(list)
    for index, word in enumerate(words):
        by_length[len(word)].append(index)
    for length, indexes in by_length.items():
        size = max(1, _BATCH_LETTERS // length)
        for start in range(0, len(indexes), size):
            batch = indexes[start : start + size]
            yield batch, encode_letters([words[index] for index in batch])


def count_probabilities(nuclei: Array) -> Array:
    """The probability of each count, (words, counts), from each letter's of 0 to 3 nuclei.

    Nothing caps the count, so a word may be longer than any that was trained on.
    """
    xp = library(nuclei)
    size = MOST_NUCLEI * nuclei.shape[1] + 1
    # A sum of independent counts is a convolution, which is a product of Fourier transforms.
    return xp.fft.irfft(reduce(mul, xp.fft.rfft(nuclei, size).swapaxes(0, 1)), size)
