"""A small convolutional counter, distilled from the pronouncer and thirty times cheaper."""

import os
from functools import cache

from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import (
    Array,
    Weights,
    linear,
    log_softmax,
    relu,
    with_neighbours,
)
from syllabify_lsp.models.letters import ALPHABET
from syllabify_lsp.models.weights import Network, load_network

SHIPPED = os.path.join(RESOURCES, "counter.weights")
SYMBOLS = len(ALPHABET) + 1  # the edge of the word is one too


@cache
def load_counter() -> Network:
    return load_network(SHIPPED, "counter")


def nuclei_scores(weights: Weights, letters: Array) -> Array:
    """The log chance that each letter holds 0 to 3 syllable nuclei."""
    before, letter, after = with_neighbours(letters[..., None] + 1).swapaxes(0, 2).swapaxes(1, 2)
    x = weights["trigram"][(before * SYMBOLS + letter) * SYMBOLS + after]  # (words, letters, width)
    for expand, whole, contract in zip(
        weights["expand"], weights["whole"], weights["contract"], strict=True
    ):
        # The whole word hints at its language: "karaoke" sounds its last e.
        hidden = linear(with_neighbours(x), expand) + (x.mean(1) @ whole)[:, None]
        x = x + linear(relu(hidden), contract)
    return log_softmax(linear(x, weights["nuclei"]))
