"""A transformer that reads from left to right, and gives a state to predict each next word from."""

import numpy as np

from syllabify_lsp.models.arrays import Array, Weights, attend, library, linear, normalise, part

LAYERS = 3
HEADS = 12
REACH = 48  # tokens


def states(weights: Weights, vectors: Array, positions: Array, mask: Array) -> Array:
    """`vectors` is (batch, length, size). `mask` is added to the attention of each to each."""
    x = _dense(weights, "input", vectors) + weights["places"][positions]
    x = _norm(weights, "input_norm", x)
    for number in range(LAYERS):
        layer = part(weights, str(number))
        attended = attend(_dense(layer, "attention", x), HEADS, mask)  # (batch, length, width)
        x = _norm(layer, "merge_norm", x + _dense(layer, "merge", attended))
        hidden = _gelu(_dense(layer, "up", x))  # (batch, length, 4 * width)
        x = _norm(layer, "down_norm", x + _dense(layer, "down", hidden))
    return _dense(weights, "output", x)  # (batch, length, size)


def _dense(weights: Weights, name: str, x: Array) -> Array:
    return linear(x, weights[name]) + weights[f"{name}_bias"]


def _norm(weights: Weights, name: str, x: Array) -> Array:
    return normalise(x) * weights[name] + weights[f"{name}_bias"]


def _gelu(x: Array) -> Array:
    if isinstance(x, np.ndarray):
        return 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x)))
    return library(x).nn.functional.gelu(x)
