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

    def narrow(self, words: int) -> None:
        """Go on with only so many words, as the later ones have no letters left."""
        self._memory = self._memory[: words * self.scores.shape[1]]
        self._last, self.rows = self._last[:words], self.rows[:words]
        self.scores, self.vowels = self.scores[:words], self.vowels[:words]
        self.stressed = self.stressed[:words]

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
        chosen = np.zeros(len(self._trail[0][0]), int)
        said: list[list[str]] = [[] for _ in chosen]
        for parents, last in reversed(self._trail):
            words = np.arange(len(last))
            for word, sound in enumerate(last[words, chosen[words]].tolist()):
                said[word].append(self._sounds[sound])
            chosen[words] = parents[words, chosen[words]]
        return [" ".join(filter(None, sounds)) for sounds in said]


def best_phonemes(network: Network, batches: Sequence[Array], counts: Sequence[int]) -> list[str]:
    """ARPAbet for each word, with a primary stress. No count may exceed the number of letters.

    The batches of encoded words, the longest first, are searched together, as a step has a cost.
    """
    outlooks = [
        _outlook(pronouncer.nuclei_scores(network.weights, encoded), max(counts))
        for encoded in batches
    ]
    beam, wanted = _Beam(network, len(counts)), np.array(counts)[:, None]
    for back in range(1, batches[0].shape[1] + 1):
        letter = np.concatenate([it[:, -back] for it in batches if it.shape[1] >= back])
        before = np.concatenate([it[-back] for it in outlooks if len(it) >= back])
        beam.narrow(len(letter))
        beam.extend(letter)
        owed = wanted[: len(letter)] - beam.vowels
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
