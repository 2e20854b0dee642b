"""The array operations of a forward pass, for torch (which trains) and NumPy (which serves)."""

import sys
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any  # numpy.ndarray or torch.Tensor
Weights: TypeAlias = dict[str, Array]


def library(x: Array) -> Any:
    """The module that made `x`. The two share `tanh`, `concatenate`, `stack`, `where` and more."""
    return np if isinstance(x, np.ndarray) else sys.modules["torch"]


def part(weights: Weights, name: str) -> Weights:
    """The weights called `name.*`, without that prefix."""
    prefix = name + "."
    return {key[len(prefix) :]: value for key, value in weights.items() if key.startswith(prefix)}


def rows(table: Array, indexes: Array) -> Array:
    """`table[indexes]`, in the form that each library does soonest."""
    if isinstance(table, np.ndarray):
        # `take` would first copy all of a table that is not aligned in its file.
        return np.asarray(table[indexes], np.float32)
    return table.index_select(0, indexes.flatten()).view(*indexes.shape, -1)


def relu(x: Array) -> Array:
    return np.maximum(x, 0) if isinstance(x, np.ndarray) else x.relu()


def sigmoid(x: Array) -> Array:
    if not isinstance(x, np.ndarray):
        return x.sigmoid()
    with np.errstate(over="ignore"):  # to infinity, which gives the right answer
        return 1 / (1 + np.exp(-x))


def silu(x: Array) -> Array:
    return x * sigmoid(x) if isinstance(x, np.ndarray) else library(x).nn.functional.silu(x)


def log_softmax(x: Array) -> Array:
    if not isinstance(x, np.ndarray):
        return x.float().log_softmax(-1)
    x = x - x.max(-1, keepdims=True)
    return x - np.log(np.exp(x).sum(-1, keepdims=True))


def softmax(x: Array) -> Array:
    return np.exp(log_softmax(x)) if isinstance(x, np.ndarray) else x.softmax(-1)


def normalise(x: Array) -> Array:
    """Layer normalisation: give each vector a mean of zero and a variance of one."""
    if not isinstance(x, np.ndarray):
        return library(x).layer_norm(x, x.shape[-1:])
    x = x - x.sum(-1, keepdims=True) / x.shape[-1]
    return x / np.sqrt(np.vecdot(x, x) / x.shape[-1] + 1e-5)[..., None]


def linear(x: Array, matrix: Array) -> Array:
    """`x @ matrix` as one product, where NumPy would take one for each row of a batch."""
    return (x.reshape(-1, x.shape[-1]) @ matrix).reshape(*x.shape[:-1], matrix.shape[-1])


def with_neighbours(x: Array) -> Array:
    """(batch, length, width) to (batch, length, 3 * width): the input of a convolution."""
    xp = library(x)
    edge = xp.zeros_like(x[:, :1])
    padded = xp.concatenate([edge, x, edge], 1)
    return xp.concatenate([padded[:, :-2], x, padded[:, 2:]], -1)


def attend(projected: Array, heads: int, mask: Array = None) -> Array:
    """Self-attention. `projected` is (batch, length, 3 * width): queries, keys and values."""
    batch, length, _ = projected.shape
    by_head = projected.reshape(batch, length, 3, heads, -1)
    query, key, value = library(projected).moveaxis(by_head, (2, 1), (0, 3))
    scores = query @ key.swapaxes(2, 3) * query.shape[-1] ** -0.5
    attention = softmax(scores if mask is None else scores + mask)
    return (attention @ value).swapaxes(1, 2).reshape(batch, length, -1)
