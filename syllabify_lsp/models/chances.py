"""The chance of each syllable count: the counter's, with the pronouncer's where it doubts."""

from collections.abc import Iterator, Sequence

import numpy as np

from syllabify_lsp.models import counter, pronouncer
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.models.letters import batches_by_length, count_chances
from syllabify_lsp.models.phonemes import heard_chances
from syllabify_lsp.models.weights import Network

SURE = 0.55  # the counter answers alone when it gives one count this chance
_PLAIN = 0.98  # the pronouncer's encoder answers without its decoder at this chance
_LONGEST_DOUBT = 24  # letters; the pronouncer learnt from almost nothing longer


def predict_chances(words: Sequence[str], path: str | None) -> Iterator[tuple[list[int], Array]]:
    """Batches of places in `words`, with the chance of each count: (places, counts)."""
    for places, letters in batches_by_length(words):
        if path:  # the counter speaks only for the network that taught it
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
    chances = _summed(counter.nuclei_scores(network.weights, letters))
    return softened(chances, network.about["temperature"])


def pronouncer_chances(network: Network, letters: Array) -> Array:
    chances = encoded_chances(network, pronouncer.encode(network.weights, letters))
    return softened(chances, network.about["temperature"])


def encoded_chances(network: Network, encoded: Array) -> Array:
    """The mean of what the letters add up to and what the decoder says, before calibration."""
    chances = _summed(pronouncer.nuclei_scores(network.weights, encoded))
    torn = chances.max(1) < _PLAIN
    if torn.any():
        chances[torn] += heard_chances(network, encoded[torn], chances.shape[1])
        chances[torn] /= 2
    return chances


def softened(chances: Array, temperature: float) -> Array:
    chances = chances ** (1 / temperature)
    chances[:, 0] = 0  # whatever is said aloud takes a syllable
    return chances / chances.sum(1, keepdims=True)


def _summed(nuclei: Array) -> Array:
    return count_chances(np.exp(nuclei, dtype=float)).clip(1e-12)
