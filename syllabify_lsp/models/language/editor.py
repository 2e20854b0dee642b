"""A network that reads a draft both ways, and says what a poet would cut, add or change in it.

A span is known by the tokens on either side of it. Where those are neighbours, it is a gap.
"""

import json
import os
import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from syllabify_lsp.container import Container, Layout
from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import Array, Weights, library, rows
from syllabify_lsp.models.language.model import LanguageModel
from syllabify_lsp.models.language.network import dense, gelu, states
from syllabify_lsp.models.language.storage import read_arrays

EDITOR = os.path.join(RESOURCES, "editor.bin")
LAYOUT = Layout("editor", ("network", "phrases"))
LAYERS = 4
REACH = 64  # tokens
LONGEST = 7  # tokens of a span, and words of a phrase, whose number the network is told

# How often each phrase gave way to each other one, commonest first. Additions follow "".
Precedents = Mapping[str, Mapping[str, int]]


class Editor:
    """Odds are given as logarithms."""

    def __init__(self, model: LanguageModel) -> None:
        file, self._model = Container(EDITOR, LAYOUT), model
        self.weights = read_arrays(file["network"])
        self.precedents: Precedents = json.loads(zlib.decompress(file["phrases"]))
        self.additions = list(self.precedents[""])
        self._addition_keys = self._keys(self.additions)

    def read(self, inputs: Array) -> Array:
        return read(self.weights, inputs[None])

    def addition_odds(self, found: Array, bounds: Array) -> Array:
        """(gaps, additions): that a poet would think of it."""
        gaps = spans(self.weights, found, bounds)
        return dense(self.weights, "query", gaps) @ self._addition_keys.T

    def edit_odds(self, found: Array, bounds: Array, phrases: Sequence[str]) -> Array:
        return edit_odds(self.weights, spans(self.weights, found, bounds), self._keys(phrases))

    def _keys(self, phrases: Sequence[str]) -> Array:
        return phrase_keys(self.weights, phrase_inputs(phrases, self._model))


def read(weights: Weights, inputs: Array, mask: Array = None) -> Array:
    """(batch, length, features) to (batch * length, 5, size): a state for each part in a span."""
    batch, length, _ = inputs.shape
    positions = np.minimum(np.arange(length), REACH - 1)
    return states(weights, inputs, positions, mask, LAYERS).reshape(batch * length, 5, -1)


def spans(weights: Weights, found: Array, bounds: Array) -> Array:
    """A state for each, from the tokens at its edges and the mean of those inside."""
    before, after = bounds.T
    sizes, sums = after - before - 1, found[:, 4].cumsum(0)
    inside = (rows(sums, after - 1) - rows(sums, before)) / sizes.clip(1)[:, None]
    edges = [rows(found[:, n], at) for n, at in enumerate([before, before + 1, after - 1, after])]
    return gelu(sum(edges) + inside + rows(weights["sizes"], sizes.clip(0, LONGEST)))


def phrase_inputs(phrases: Sequence[str], model: LanguageModel) -> Array:
    """A cut has the empty phrase, which is read as an unknown word of no length."""
    words = [phrase.split() or [""] for phrase in phrases]
    lengths = np.array([len(it) for it in words])
    starts = lengths.cumsum() - lengths
    vectors = model.vectors([word for each in words for word in each])
    means = np.add.reduceat(vectors, starts) / lengths[:, None]
    columns = [vectors[starts], vectors[starts + lengths - 1], means]
    sizes = [min(len(it.split()), LONGEST) for it in phrases]
    columns += [np.eye(LONGEST + 1)[sizes], ["'s" in it for it in phrases]]
    return np.column_stack(columns).astype(np.float32)


def phrase_keys(weights: Weights, inputs: Array) -> Array:
    hidden = gelu(dense(weights, "phrase", inputs))
    return dense(weights, "key", library(inputs).concatenate([inputs, hidden], -1))


def edit_odds(weights: Weights, spans: Array, keys: Array) -> Array:
    """(edits, 3): that a poet would think of it, would take it, and would find it harmless."""
    join, match = library(spans).concatenate, dense(weights, "query", spans) * keys
    hidden = gelu(dense(weights, "judge", join([spans, keys, match], -1)))
    return join([match.sum(-1)[:, None], dense(weights, "verdict", hidden)], -1)
