"""A transformer over words. Under a mask it reads from left to right, to predict each next one."""

import numpy as np

from syllabify_lsp.models.arrays import Array, Weights, attend, library, linear, normalise, part

LAYERS = 3
HEADS = 12
REACH = 48  # tokens


def states(
    weights: Weights, vectors: Array, positions: Array, mask: Array, layers: int = LAYERS
) -> Array:
    """`vectors` is (batch, length, size). `mask` is added to the attention of each to each."""
    x = dense(weights, "input", vectors) + weights["places"][positions]
    x = _norm(weights, "input_norm", x)
    for number in range(layers):
        layer = part(weights, str(number))
        attended = attend(dense(layer, "attention", x), HEADS, mask)  # (batch, length, width)
        x = _norm(layer, "merge_norm", x + dense(layer, "merge", attended))
        hidden = gelu(dense(layer, "up", x))  # (batch, length, 4 * width)
        x = _norm(layer, "down_norm", x + dense(layer, "down", hidden))
    return dense(weights, "output", x)  # (batch, length, size)


def dense(weights: Weights, name: str, x: Array) -> Array:
    """A stored matrix stays in bytes, with a scale for each column, in a quarter of the memory."""
    product, scales = linear(x, weights[name]), weights.get(f"{name}_scales")
    return (product if scales is None else product * scales) + weights[f"{name}_bias"]


def _norm(weights: Weights, name: str, x: Array) -> Array:
    return normalise(x) * weights[name] + weights[f"{name}_bias"]


def gelu(x: Array) -> Array:
    if isinstance(x, np.ndarray):
        return 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x)))
    return library(x).nn.functional.gelu(x)
