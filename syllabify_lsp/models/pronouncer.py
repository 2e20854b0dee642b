"""The character transformer: for each letter, its nuclei, a syllable break and its phonemes."""

import os
from collections.abc import Callable

from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import (
    Array,
    Weights,
    attend,
    library,
    linear,
    log_softmax,
    normalise,
    part,
    rows,
    sigmoid,
    silu,
    with_neighbours,
)
from syllabify_lsp.models.weights import Network, load_network

SHIPPED = os.path.join(RESOURCES, "pronouncer.weights")
HEAD_WIDTH = 48
POSITIONS = 20  # letters further than this from an end share a position


def load_pronouncer(path: str | None) -> Network:
    return load_network(path or SHIPPED, "pronouncer")


def layer(weights: Weights, x: Array, dropout: Callable[[Array], Array] = lambda x: x) -> Array:
    """Attention, then a feed-forward step over three letters."""
    attended = attend(linear(normalise(x), weights["query_key_value"]), x.shape[-1] // HEAD_WIDTH)
    x = x + dropout(linear(attended, weights["attended"]))
    hidden = silu(linear(with_neighbours(normalise(x)), weights["expand"]) + weights["bias"])
    return x + dropout(linear(hidden, weights["contract"]))


def encode(
    weights: Weights, letters: Array, layer: Callable[[Weights, Array], Array] = layer
) -> Array:
    """(words, letters) to (words, letters, width)."""
    before = library(letters).arange(letters.shape[1], device=letters.device)
    after = letters.shape[1] - 1 - before
    x = rows(weights["letter"], letters) + (
        rows(weights["from_start"], before.clip(0, POSITIONS - 1))
        + rows(weights["from_end"], after.clip(0, POSITIONS - 1))
    )
    for depth in range(sum(name.endswith(".expand") for name in weights)):
        x = layer(part(weights, f"layer{depth}"), x)
    return normalise(x)


def nuclei_scores(weights: Weights, encoded: Array) -> Array:
    """The log probability that each letter holds 0 to 3 syllable nuclei."""
    return log_softmax(linear(encoded, weights["nuclei"]))


def break_scores(weights: Weights, encoded: Array) -> Array:
    """The log probability that each letter does not, and does, start a syllable."""
    return log_softmax(linear(encoded, weights["breaks"]))


def remember(weights: Weights, memory: Array, letter: Array, last_sound: Array) -> Array:
    """One step of the decoder, a GRU. It reads backward, as English stress is set from the end."""
    width = memory.shape[-1]
    seen = (letter + rows(weights["sound"], last_sound)) @ weights["seen"] + weights["bias"]
    recalled = memory @ weights["recalled"]
    gates = sigmoid(seen[:, width:] + recalled[:, width:])
    fresh = library(memory).tanh(seen[:, :width] + gates[:, :width] * recalled[:, :width])
    return memory + gates[:, width:] * (fresh - memory)


def sound_scores(weights: Weights, memory: Array, letter: Array) -> Array:
    """The log probability of each sound for a letter. A sound is none, one or two phonemes."""
    hidden = silu(library(memory).concatenate([memory, letter], -1) @ weights["mix"])
    return log_softmax(hidden @ weights["sounds"])
