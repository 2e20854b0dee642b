"""What the word networks say of a batch of spellings."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import TypeVar

import numpy as np

from syllabify_lsp.core import Counts, Reading, WordCounts, join_readings
from syllabify_lsp.models import counter, pronouncer
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.models.letters import batches_by_length, count_probabilities
from syllabify_lsp.models.phonemes import best_phonemes
from syllabify_lsp.models.splits import best_splits
from syllabify_lsp.models.weights import Network

Answer = TypeVar("Answer")

POSSIBLE = 0.12  # a count with this probability is one that a speaker could give
SURE = 0.75  # the counter answers alone when it gives one count this probability
_PRONOUNCER_SHARE = 0.75  # of the probabilities, otherwise
_SEARCHED_AT_ONCE = 128  # words
_LONGEST_DOUBT = 24  # letters; the pronouncer learnt from almost nothing longer
# Attention costs the square of a word's length, so a longer word is read in pieces. They are cut
# between two consonants where they can be, and none is left as a scrap at the end.
_LONGEST = 48
_PIECE = f".{{1,{_LONGEST}}}$" r"|.{24,40}[^aeiouy](?=[^aeiouyhlr][aeiouy].{5})|.{40}"


class Predictor:
    """`path` names a user's own pronouncer. Each network is loaded when it is first needed."""

    def __init__(self, path: str | None = None) -> None:
        self._path = path

    @cached_property
    def pronouncer(self) -> Network:
        return pronouncer.load_pronouncer(self._path)

    @cached_property
    def _counter(self) -> Network:
        return counter.load_counter()

    def counts(self, words: Sequence[str]) -> list[Counts]:
        """Each word's likeliest count, then any others that are possible."""
        return _by_pieces(words, self._counts, sum)

    def readings(
        self, words: Sequence[str], counted: WordCounts | None = None
    ) -> list[tuple[Reading, ...]]:
        """A reading for each of the counts that `counts` gives, or has given in `counted`."""
        join = partial(join_readings, source="model")
        return _by_pieces(words, partial(self._readings, counted or {}), join)

    def readings_with(self, wanted: Sequence[tuple[str, int]]) -> list[Reading]:
        """The likeliest way to say each word in that many syllables."""
        order = sorted(range(len(wanted)), key=lambda index: -len(_spelling(*wanted[index])))
        readings: dict[int, Reading] = {}
        for start in range(0, len(order), _SEARCHED_AT_ONCE):
            indexes = order[start : start + _SEARCHED_AT_ONCE]
            found = self._search([wanted[index] for index in indexes])
            readings.update(zip(indexes, found, strict=True))
        return [readings[index] for index in range(len(wanted))]

    def _search(self, wanted: Sequence[tuple[str, int]]) -> Iterator[Reading]:
        """The longest spelling comes first."""
        weights = self.pronouncer.weights
        batches, splits = [], []
        for indexes, letters in batches_by_length([_spelling(*each) for each in wanted]):
            words, counts = zip(*(wanted[index] for index in indexes), strict=True)
            batches.append(pronouncer.encode(weights, letters))
            splits += best_splits(weights, batches[-1], words, counts)
        said = best_phonemes(self.pronouncer, batches, [count for _, count in wanted])
        for syllables, phonemes in zip(splits, said, strict=True):
            yield Reading(syllables, "".join(filter(str.isdigit, phonemes)), phonemes, "model")

    def probabilities(self, words: Sequence[str]) -> Iterator[tuple[list[int], Array]]:
        """Batches of indexes in `words`, with the probability of each count: (words, counts).

        It is the counter's, mixed with the pronouncer's where the counter is in doubt.
        """
        for indexes, letters in batches_by_length(words):
            if self._path:  # the shipped counter would overrule the user's network
                yield indexes, pronouncer_probabilities(self.pronouncer, letters)
                continue
            found = counter_probabilities(self._counter, letters)
            doubtful = found.max(1) < SURE
            if doubtful.any() and letters.shape[1] <= _LONGEST_DOUBT:
                better = pronouncer_probabilities(self.pronouncer, letters[doubtful])
                found[doubtful] += _PRONOUNCER_SHARE * (better - found[doubtful])
            yield indexes, found

    def _counts(self, words: Sequence[str]) -> list[Counts]:
        counts: list[Counts] = [()] * len(words)
        for indexes, probabilities in self.probabilities(words):
            ranked = np.argsort(-probabilities)[:, : int(1 / POSSIBLE)].tolist()
            numbers = (probabilities >= POSSIBLE).sum(1).clip(1).tolist()
            for index, row, number in zip(indexes, ranked, numbers, strict=True):
                counts[index] = tuple(row[:number])
        return counts

    def _readings(self, counted: WordCounts, words: Sequence[str]) -> list[tuple[Reading, ...]]:
        fresh = iter(self._counts([word for word in words if word not in counted]))
        counts = [counted.get(word) or next(fresh) for word in words]
        wanted = [(word, n) for word, possible in zip(words, counts, strict=True) for n in possible]
        readings = iter(self.readings_with(wanted))
        return [tuple(islice(readings, len(possible))) for possible in counts]


def _spelling(word: str, count: int) -> str:
    """A letter sounds one vowel at most, so "w" in three syllables is said as "www"."""
    return word[: max(_LONGEST, count)].ljust(count, word[-1])


def counter_probabilities(network: Network, letters: Array) -> Array:
    return _calibrated(network, counter.nuclei_scores(network.weights, letters))


def pronouncer_probabilities(network: Network, letters: Array) -> Array:
    encoded = pronouncer.encode(network.weights, letters)
    return _calibrated(network, pronouncer.nuclei_scores(network.weights, encoded))


def softened(probabilities: Array, temperature: float) -> Array:
    probabilities = probabilities ** (1 / temperature)
    probabilities[:, 0] = 0  # whatever is said aloud takes a syllable
    return probabilities / probabilities.sum(1, keepdims=True)


def _calibrated(network: Network, nuclei: Array) -> Array:
    probabilities = count_probabilities(np.exp(nuclei, dtype=float)).clip(1e-12)
    return softened(probabilities, network.about["temperature"])


def _by_pieces(
    words: Sequence[str],
    predict: Callable[[Sequence[str]], list[tuple[Answer, ...]]],
    join: Callable[[list[Answer]], Answer],
) -> list[tuple[Answer, ...]]:
    """Each word's answers. One that is read in pieces has only the sum of their usual ones."""
    pieces = [[word] if len(word) <= _LONGEST else re.findall(_PIECE, word) for word in words]
    answers = iter(predict([piece for word in pieces for piece in word]))
    return [
        next(answers) if len(word) == 1 else (join([next(answers)[0] for _ in word]),)
        for word in pieces
    ]
