"""Beam search over the pronouncer's decoder, which gives each letter its sound, last one first."""

from collections.abc import Sequence

import numpy as np

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.arrays import Array, part
from syllabify_lsp.models.weights import Network

BEAM = 6
HOPELESS = 5.0  # nats behind the best ending, where another is dropped


class _Beam:
    """The best endings of each word so far. The public arrays are (words, endings)."""

    def __init__(self, network: Network, words: int) -> None:
        self._decoder, self._sounds = part(network.weights, "decoder"), network.about["sounds"]
        self._vowels_in = np.array([sum(map(str.isdigit, sound)) for sound in self._sounds])
        self._is_primary = np.array(["1" in sound for sound in self._sounds])
        self._memory = np.zeros((words, len(self._decoder["recalled"])), np.float32)
        self._last = np.full((words, 1), -1)
        self._trail: list[tuple[Array, Array]] = []
        self.rows = np.arange(words)[:, None]
        self.scores = np.zeros((words, 1), np.float32)
        self.vowels = np.zeros((words, 1), int)
        self.stressed = np.zeros((words, 1), bool)

    def extend(self, letter: Array) -> None:
        """Put every sound for the letter, (words, width), before every ending."""
        words, endings = self.scores.shape
        (live,) = np.nonzero(self.scores.ravel() > -np.inf)
        letter, last = letter[live // endings], self._last.ravel()[live]
        memory = pronouncer.remember(self._decoder, self._memory[live], letter, last)
        self._memory[live] = memory
        heard = np.zeros((words * endings, len(self._sounds)), np.float32)
        heard[live] = pronouncer.sound_scores(self._decoder, memory, letter)
        self.scores = (self.scores.reshape(-1, 1) + heard).reshape(words, -1)
        self.vowels = (self.vowels[..., None] + self._vowels_in).reshape(words, -1)
        self.stressed = (self.stressed[..., None] | self._is_primary).reshape(words, -1)

    def prune(self, promise: Array) -> None:
        """Keep the most promising endings, the best first."""
        best = np.argpartition(-promise, range(BEAM))[:, :BEAM]
        kept = self.rows, best
        endings = self._last.shape[1]
        self.scores, self.vowels = self.scores[kept], self.vowels[kept]
        self.scores[promise[kept] < promise.max(1, keepdims=True) - HOPELESS] = -np.inf
        self.stressed = self.stressed[kept]
        parents, self._last = np.divmod(best, len(self._sounds))
        self._memory = self._memory[(self.rows * endings + parents).ravel()]
        self._trail.append((parents, self._last))

    def best(self) -> list[str]:
        chosen = np.zeros_like(self.rows)
        said = []
        for parents, last in reversed(self._trail):
            said.append(last[self.rows, chosen])
            chosen = parents[self.rows, chosen]
        spelled = np.hstack(said).tolist()
        return [" ".join(filter(None, [self._sounds[i] for i in row])) for row in spelled]


def best_phonemes(network: Network, encoded: Array, counts: Sequence[int]) -> list[str]:
    """ARPAbet for each word, with a primary stress. No count may exceed the number of letters."""
    outlook = _outlook(pronouncer.nuclei_scores(network.weights, encoded), max(counts))
    beam, wanted = _Beam(network, len(encoded)), np.array(counts)[:, None]
    for letter, before in zip(encoded.swapaxes(0, 1)[::-1], outlook[::-1], strict=True):
        beam.extend(letter)
        owed = wanted - beam.vowels
        beam.scores[(owed < 0) | ((owed == 0) & ~beam.stressed)] = -np.inf
        beam.prune(beam.scores + before[beam.rows, owed.clip(0)])
    return beam.best()


def _outlook(nuclei: Array, most: int) -> list[Array]:
    """For each letter, (words, counts): the log probability of that count in those before it.

    Without it the search would put off a vowel that it owes until the first letter.
    """
    table = np.full((len(nuclei), most + 1), -np.inf, np.float32)
    table[:, 0] = 0
    tables = [table]
    for letter in nuclei.swapaxes(0, 1)[:-1]:
        before, table = table, table + letter[:, :1]
        table[:, 1:] = np.logaddexp(table[:, 1:], before[:, :-1] + letter[:, 1:2])
        tables.append(table)
    return tables
