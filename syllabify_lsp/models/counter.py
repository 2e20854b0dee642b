"""A small convolutional counter, some thirty times cheaper than the pronouncer."""

import os

from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import (
    Array,
    Weights,
    library,
    linear,
    log_softmax,
    relu,
    rows,
    with_neighbours,
)
from syllabify_lsp.models.letters import ALPHABET
from syllabify_lsp.models.weights import Network, load_network

SHIPPED = os.path.join(RESOURCES, "counter.weights")
SYMBOLS = len(ALPHABET) + 1  # the edge of the word is one too


def load_counter() -> Network:
    return load_network(SHIPPED, "counter", table="grams")


def nuclei_scores(weights: Weights, letters: Array) -> Array:
    """The log probability that each letter holds 0 to 3 syllable nuclei."""
    x = _grams(weights["grams"], letters)  # (words, letters, width)
    for expand, whole, contract in zip(
        weights["expand"], weights["whole"], weights["contract"], strict=True
    ):
        # The whole word hints at its language: "karaoke" sounds its last e.
        hidden = linear(with_neighbours(x), expand) + (x.mean(1) @ whole)[:, None]
        x = x + linear(relu(hidden), contract)
    return log_softmax(linear(x, weights["nuclei"]))


def _grams(table: Array, letters: Array) -> Array:
    """The sum of the rows to which the 1 to 5 letters around each letter hash."""
    xp, length = library(letters), letters.shape[1]
    edge = xp.zeros_like(letters[:, :1])
    padded = xp.concatenate([edge, edge, letters + 1, edge, edge], 1)
    codes = [SYMBOLS + letters + 1]
    for start in (3, 1, 4, 0):
        codes.append(codes[-1] * SYMBOLS + padded[:, start : start + length])
    return rows(table, xp.stack(codes) % len(table)).sum(0)
