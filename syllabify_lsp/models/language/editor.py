"""A network that reads a draft both ways, and says what a poet would cut, add or change in it.

A span is known by the tokens on either side of it. Where those are neighbours, it is a gap.
"""

import json
import os
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from syllabify_lsp.container import Container, Layout
from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import Array, Weights, library, rows
from syllabify_lsp.models.language.model import LanguageModel
from syllabify_lsp.models.language.network import dense, gelu, states
from syllabify_lsp.models.language.storage import read_arrays

EDITOR = os.path.join(RESOURCES, "editor.bin")
LAYOUT = Layout("editor", ("network", "phrases"))
LAYERS = 6
REACH = 64  # tokens
LONGEST = 7  # tokens of a span, and words of a phrase, whose number the network is told
_ENDINGS = ("'s", "s", "ed", "ing", "ly", ".", "?")  # all that is known of a token with no vector
_PHRASES_AT_ONCE = 500


class Phrases(NamedTuple):
    """What the network chooses among."""

    swaps: Mapping[str, Mapping[str, float]]  # what may take its place, and how often that pleases
    additions: Mapping[str, int]  # with their syllables
    short_words: Sequence[str]  # that a line may have lost


class Editor:
    """Odds are given as logarithms."""

    def __init__(self, model: LanguageModel) -> None:
        file, self._model = Container(EDITOR, LAYOUT), model
        self.weights = read_arrays(file["network"])
        self.phrases = Phrases(*json.loads(zlib.decompress(file["phrases"])))
        self.additions = list(self.phrases.additions)
        self.syllables = np.array(list(self.phrases.additions.values()))
        self._addition_keys = self._keys(self.additions)
        self._short_keys = self._keys(self.phrases.short_words)

    def read(self, tokens: Sequence[str]) -> Array:
        positions = np.minimum(np.arange(len(tokens)), REACH - 1)
        return read(self.weights, token_inputs(tokens, self._model)[None], positions)

    def addition_odds(self, found: Array, gaps: Array) -> Array:
        """(gaps, additions): that a poet would think of it."""
        queries = dense(self.weights, "query", spans(self.weights, found, gaps))
        return queries @ self._addition_keys.T

    def loss_odds(self, found: Array, gaps: Array) -> Array:
        """(gaps, short words): that the line has lost it there, against being sound."""
        queries = dense(self.weights, "repair", spans(self.weights, found, gaps))
        return queries @ self._short_keys.T

    def edit_odds(self, found: Array, bounds: Array, phrases: Sequence[str]) -> Array:
        distinct, numbers = np.unique(phrases, return_inverse=True)
        keys = self._keys(distinct.tolist())[numbers]
        return edit_odds(self.weights, spans(self.weights, found, bounds), keys)

    def _keys(self, phrases: Sequence[str]) -> Array:
        starts = range(0, len(phrases), _PHRASES_AT_ONCE)
        parts = (phrase_inputs(phrases[at : at + _PHRASES_AT_ONCE], self._model) for at in starts)
        return np.concatenate([phrase_keys(self.weights, inputs) for inputs in parts])


def token_inputs(tokens: Sequence[str], model: LanguageModel) -> Array:
    """A compound is read as its last part. Only a name has a capital."""
    vectors = model.vectors([token.rpartition("-")[2] for token in tokens])
    facts = [[token[:1].isupper(), *map(token.endswith, _ENDINGS)] for token in tokens]
    return np.column_stack([vectors, facts]).astype(np.float32)


def read(weights: Weights, inputs: Array, positions: Array, mask: Array = None) -> Array:
    """(batch, length, features) to (batch * length, 5, size): a state for each part in a span.

    The last is a running sum, which gives the mean of any tokens in one step.
    """
    batch, length, _ = inputs.shape
    found = states(weights, inputs, positions, mask, LAYERS).reshape(batch, length, 5, -1)
    found = library(found).concatenate([found[:, :, :4], found[:, :, 4:].cumsum(1)], 2)
    return found.reshape(batch * length, 5, -1)


def spans(weights: Weights, found: Array, bounds: Array) -> Array:
    """A state for each, from the tokens at its edges and the mean of those inside."""
    before, after = bounds.T
    sizes, sums = after - before - 1, found[:, 4]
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
    """(edits, 4): that a poet would think of it, take it, find it harmless; that it is a repair."""
    join = library(spans).concatenate
    idea, repair = (dense(weights, name, spans) * keys for name in ("query", "repair"))
    hidden = gelu(dense(weights, "judge", join([spans, keys, idea, repair], -1)))
    verdict = dense(weights, "verdict", gelu(dense(weights, "weigh", hidden)))
    return join([idea.sum(-1)[:, None], verdict, repair.sum(-1)[:, None]], -1)
