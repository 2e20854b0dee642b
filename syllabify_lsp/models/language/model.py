"""How well a word or a line reads among its neighbours. Scores are log probabilities."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from syllabify_lsp.container import Container
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.language.counts import Shares, Trigrams, key_of
from syllabify_lsp.models.language.network import REACH, states
from syllabify_lsp.models.language.ranker import RANKER, ratings
from syllabify_lsp.models.language.storage import LANGUAGE_MODEL, LAYOUT, read_arrays
from syllabify_lsp.models.language.vocabulary import BREAK, MARKS, UNKNOWN, Vocabulary, tokens
from syllabify_lsp.models.weights import load_network

NETWORK_SHARE = 0.7  # of a word's probability; the rest is from the counts
ONE_UNKNOWN = 1e-4  # a word's share of all those that the vocabulary lacks
_LEAD = 28  # tokens of the lines above that are read
_FOLLOWING = 2  # tokens of the line below
_COMMON = 8000  # words that may fill a gap
_LINES_AT_ONCE = 24
_NEVER_COUNTED = 1e-12


class Gap(NamedTuple):
    """A place for a word in a line."""

    before: str
    after: str = ""  # the rest of the line
    above: Sequence[str] = ()


class Evidence(NamedTuple):
    """What each part of the model makes of some words in a gap, as log probabilities."""

    prior: Array  # anywhere
    network: Array  # after all that comes before
    bigram: Array
    trigram: Array
    following: Array  # of the two tokens after the gap, by the counts


class LanguageModel:
    """Each part is read from the file when it is first needed."""

    def __init__(self, path: str = LANGUAGE_MODEL) -> None:
        self._path = path

    def knows(self, word: str) -> bool:
        return UNKNOWN not in self._vocabulary.ids(word)

    def frequency(self, word: str) -> float:
        """Its share of all words, in verse and today's English together; 0 if it is unknown."""
        (number,) = self._ids([word])
        return 0.0 if number == UNKNOWN else float(self._words["priors"][number])

    def prior(self, word: str) -> float:
        """Its log probability anywhere."""
        (number,) = self._ids([word])
        return float(np.log(self._words["priors"][number] * _own_share(number)))

    def modernity(self, words: Sequence[str]) -> Array:
        """The log of how much commoner each is today than in old verse: "phone" 5, "thee" -5."""
        return self._words["modernity"][self._ids(words)].astype(np.float32)

    def likeliest(self, gap: Gap, count: int) -> list[str]:
        """Common words for a gap, in lower case, the likeliest first."""
        ids = np.arange(len(MARKS), _COMMON)
        evidence = self._evidence(ids, gap)
        mixed = _mixed(np.exp(evidence.network), np.exp(evidence.trigram))
        best = np.argsort(-(np.log(mixed) + evidence.following))[:count]
        return [self._vocabulary.words[number] for number in ids[best]]

    def evidence(self, words: Sequence[str], gap: Gap) -> Evidence:
        return self._evidence(self._ids(words), gap)

    def score_lines(
        self, lines: Sequence[str], above: Sequence[str] = (), below: str = ""
    ) -> list[float]:
        """Each line with its break and the start of the line `below`, at about 1 ms a line.

        Every word lowers the score, by about 5 if it is apt.
        """
        lead, tail = self._lead(above), self._vocabulary.ids(below)[:_FOLLOWING]
        rows = [[*self._vocabulary.ids(line), BREAK, *tail] for line in lines]
        batches = (rows[at : at + _LINES_AT_ONCE] for at in range(0, len(rows), _LINES_AT_ONCE))
        return [score for batch in batches for score in self._score_rows(lead, batch)]

    def vectors(self, words: Sequence[str]) -> Array:
        return self._vectors_of(self._ids(words))

    def similarity(self, words: Sequence[str], others: Sequence[str]) -> Array:
        """(words, others): about 0 if unrelated or unknown, over 0.5 if close, and at most 1."""
        return self._directions(words) @ self._directions(others).T

    def pairing(self, pairs: Sequence[tuple[str, str]]) -> tuple[Array, Array]:
        """The log probability of each pair, and how far above chance it was counted, if at all."""
        first, second = (self._ids([pair[n] for pair in pairs]) for n in (0, 1))
        priors, known = self._words["priors"], _own_share(first) * _own_share(second)
        likelihood = priors[first] * self._trigrams.after_one(first, second) * known
        counted = self._trigrams.pairs.get(key_of(first, second), _NEVER_COUNTED) * known
        return np.log(likelihood), np.log(counted / priors[second])

    def rhyme_share(self, word: str, rhymes: Sequence[str]) -> Array:
        """How often poets who rhyme on a word answer it with each of these, from 0 to 1."""
        return self._rhymes.get(key_of(self._ids([word]), self._ids(rhymes)))

    def rate_rhymes(self, features: Array) -> Array:
        return ratings(self._ranker, features)

    def _ids(self, words: Sequence[str]) -> Array:
        id_of = self._vocabulary.id_of
        plain = (w.lower() if w.isascii() else "".join(tokens(w)) for w in words)
        return np.array([id_of(word) for word in plain], np.int64)

    def _lead(self, above: Sequence[str]) -> list[int]:
        return [BREAK, *self._vocabulary.passage(above[-4:])][-_LEAD:]

    def _ids_before(self, text: str) -> list[int]:
        """With a word in the gap, the marks beside it are inside the line, and are kept."""
        return self._vocabulary.ids(f"{text} a")[:-1]

    def _evidence(self, ids: Array, gap: Gap) -> Evidence:
        before = self._ids_before(gap.before)
        after = [*self._vocabulary.ids(f"a {gap.after}")[1:], BREAK]
        lead = [*self._lead(gap.above), *before][-REACH:]
        state = self._states(lead, list(range(-1, len(lead) - 1)))[-1]
        trigrams, own = self._trigrams, np.log(_own_share(ids))
        following = trigrams.after_two(lead[-1], ids, after[0])
        if len(after) > 1:
            following = following * trigrams.after_two(ids, after[0], after[1])
        return Evidence(
            prior=own + np.log(self._words["priors"][ids]),
            network=own + self._vectors_of(ids) @ state + self._vectors["bias"][ids],
            bigram=own + np.log(trigrams.after_one(lead[-1], ids)),
            trigram=own + np.log(trigrams.after_two(lead[-2], lead[-1], ids)),
            following=np.log(following),
        )

    def _score_rows(self, lead: list[int], rows: list[list[int]]) -> list[float]:
        """The rows make a tree, so that the network reads what they start with only once."""
        nodes: dict[tuple[int, int], int] = {}  # by parent and token
        paths = []
        for row in rows:
            path = [-1]
            for token in [*lead, *row][:-1][: 2 * REACH]:
                path.append(nodes.setdefault((path[-1], token), len(nodes)))
            paths.append(path[len(lead) :])
        found = self._states([token for _, token in nodes], [parent for parent, _ in nodes])
        scores = []
        for row, path in zip(rows, paths, strict=True):
            ids = np.array(row)
            probabilities = self._trigrams.along(np.array([*lead[-2:], *row]))
            read = ids[: len(path)]
            logits = np.vecdot(found[path], self._vectors_of(read)) + self._vectors["bias"][read]
            probabilities[: len(path)] = _mixed(np.exp(logits), probabilities[: len(path)])
            scores.append(float(np.log(probabilities * _own_share(ids)).sum()))
        return scores

    def _states(self, ids: list[int], parents: list[int]) -> Array:
        """Each token attends to itself and its ancestors. A parent comes before its children."""
        sees = np.eye(len(ids), dtype=bool)
        for node, parent in enumerate(parents[1:], 1):
            sees[node] |= sees[parent]
        positions = np.minimum(sees.sum(1), REACH) - 1
        mask = np.where(sees, np.float32(0), np.float32(-1e4))
        return states(self._network, self._vectors_of(np.array([ids])), positions, mask)[0]

    def _vectors_of(self, ids: Array) -> Array:
        return self._vectors["levels"][ids] * self._vectors["scales"][ids]

    def _directions(self, words: Sequence[str]) -> Array:
        ids = self._ids(words)
        vectors = self._vectors_of(ids)
        directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.where(ids[:, None] == UNKNOWN, 0, directions)

    def _read(self, section: str) -> Weights:
        return read_arrays(Container(self._path, LAYOUT)[section])

    @cached_property
    def _words(self) -> Weights:
        return self._read("words")

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._words["spellings"].tobytes().decode().split())

    @cached_property
    def _vectors(self) -> Weights:
        return self._read("vectors")

    @cached_property
    def _network(self) -> Weights:
        return self._read("network")

    @cached_property
    def _trigrams(self) -> Trigrams:
        pairs, triples = (Shares(self._read(name)) for name in ("pairs", "triples"))
        return Trigrams(self._words["continuations"], pairs, triples)

    @cached_property
    def _ranker(self) -> Weights:
        return load_network(RANKER, "ranker").weights

    @cached_property
    def _rhymes(self) -> Shares:
        return Shares(self._read("rhymes"))


def _own_share(ids: Array) -> Array:
    return np.where(ids == UNKNOWN, ONE_UNKNOWN, 1)


def _mixed(by_network: Array, by_counts: Array) -> Array:
    return NETWORK_SHARE * np.minimum(by_network, 1) + (1 - NETWORK_SHARE) * by_counts
