"""The chance of each syllable count: the counter's, with the pronouncer's where it doubts."""

from collections.abc import Iterator, Sequence

import numpy as np

from syllabify_lsp.models import counter, pronouncer
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.models.letters import batches_by_length, count_chances
from syllabify_lsp.models.weights import Network

SURE = 0.75  # the counter answers alone when it gives one count this chance
_LONGEST_DOUBT = 24  # letters; the pronouncer learnt from almost nothing longer


def predict_chances(words: Sequence[str], path: str | None) -> Iterator[tuple[list[int], Array]]:
    """Batches of places in `words`, with the chance of each count: (places, counts)."""
    for places, letters in batches_by_length(words):
        if path:  # the shipped counter would overrule the user's network
            yield places, pronouncer_chances(pronouncer.load_pronouncer(path), letters)
            continue
        chances = counter_chances(counter.load_counter(), letters)
        doubtful = chances.max(1) < SURE
        if doubtful.any() and letters.shape[1] <= _LONGEST_DOUBT:
            shipped = pronouncer.load_pronouncer(None)
            chances[doubtful] += pronouncer_chances(shipped, letters[doubtful])
            chances[doubtful] /= 2
        yield places, chances


def counter_chances(network: Network, letters: Array) -> Array:
    return _calibrated(network, counter.nuclei_scores(network.weights, letters))


def pronouncer_chances(network: Network, letters: Array) -> Array:
    encoded = pronouncer.encode(network.weights, letters)
    return _calibrated(network, pronouncer.nuclei_scores(network.weights, encoded))


def softened(chances: Array, temperature: float) -> Array:
    chances = chances ** (1 / temperature)
    chances[:, 0] = 0  # whatever is said aloud takes a syllable
    return chances / chances.sum(1, keepdims=True)


def _calibrated(network: Network, nuclei: Array) -> Array:
    chances = count_chances(np.exp(nuclei, dtype=float)).clip(1e-12)
    return softened(chances, network.about["temperature"])
