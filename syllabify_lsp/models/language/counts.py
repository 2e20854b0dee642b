"""What was counted in the training texts: runs of up to three words, and pairs that rhyme."""

from collections.abc import Mapping

import numpy as np

from syllabify_lsp.models.arrays import Array

BASE = 1 << 15  # above any word's id
REST = BASE - 1  # in place of a word: all that a context leaves to the next shorter one
STEP = 1 / 16  # of a logarithm, as one byte holds it


def key_of(*ids: Array) -> Array:
    key = np.int64(0)
    for each in ids:
        key = key * BASE + each
    return key


class Shares:
    """Numbers between 0 and 1, by key."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._keys = np.cumsum(arrays["gaps"])
        self._levels = arrays["levels"]

    @staticmethod
    def arrays(keys: Array, shares: Array) -> dict[str, Array]:
        order = np.argsort(keys)
        levels = np.clip(np.round(-np.log(shares[order]) / STEP), 0, 255).astype(np.uint8)
        return {"gaps": np.diff(keys[order], prepend=0), "levels": levels}

    def get(self, keys: Array, default: float = 0) -> Array:
        at = np.searchsorted(self._keys[:-1], keys)
        return np.where(self._keys[at] == keys, np.exp(-STEP * self._levels[at]), default)


class Trigrams:
    """Interpolated Kneser-Ney probabilities."""

    def __init__(self, single: Array, pairs: Shares, triples: Shares) -> None:
        self._single, self.pairs, self._triples = single, pairs, triples

    def after_one(self, last: Array, word: Array) -> Array:
        rest = self.pairs.get(key_of(last, REST), 1)
        return self.pairs.get(key_of(last, word)) + rest * self._single[word]

    def after_two(self, first: Array, last: Array, word: Array) -> Array:
        rest = self._triples.get(key_of(first, last, REST), 1)
        return self._triples.get(key_of(first, last, word)) + rest * self.after_one(last, word)

    def along(self, ids: Array) -> Array:
        """For each id but the first two, along the last axis."""
        return self.after_two(ids[..., :-2], ids[..., 1:-1], ids[..., 2:])
