"""What the word networks say of a batch of spellings. `path` names a user's own pronouncer."""

from collections.abc import Iterator, Sequence

import numpy as np

from syllabify_lsp.core import Reading
from syllabify_lsp.models import counter, pronouncer
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.models.letters import batches_by_length, count_chances
from syllabify_lsp.models.phonemes import best_phonemes
from syllabify_lsp.models.splits import best_splits

SURE = 0.8  # the counter answers alone when it gives one count this chance
POSSIBLE = 0.12  # a count with this chance is one that a speaker could give


def predict_counts(words: Sequence[str], path: str | None) -> list[tuple[int, ...]]:
    """Each word's likeliest count, then any others that are possible."""
    counts: list[tuple[int, ...]] = [()] * len(words)
    for places, chances in predict_chances(words, path):
        for place, usual in zip(places, chances.argmax(1).tolist(), strict=True):
            counts[place] = (usual,)
        for row in np.flatnonzero((chances >= POSSIBLE).sum(1) > 1):
            ranked = np.argsort(-chances[row])
            counts[places[row]] = tuple(ranked[chances[row, ranked] >= POSSIBLE].tolist())
    return counts


def predict_chances(words: Sequence[str], path: str | None) -> Iterator[tuple[list[int], Array]]:
    """Batches of places in `words`, with the chance of each count: (places, counts)."""
    for places, letters in batches_by_length(words):
        if path:  # the counter speaks only for the network that taught it
            yield places, pronouncer_chances(letters, path)
            continue
        chances = counter_chances(letters)
        doubtful = chances.max(1) < SURE
        if doubtful.any():
            chances[doubtful] = pronouncer_chances(letters[doubtful], path)
        yield places, chances


def counter_chances(letters: Array) -> Array:
    weights, about = counter.load_counter()
    return calibrated(counter.nuclei_scores(weights, letters), about["temperature"])


def pronouncer_chances(letters: Array, path: str | None) -> Array:
    weights, about = pronouncer.load_pronouncer(path)
    nuclei = pronouncer.nuclei_scores(weights, pronouncer.encode(weights, letters))
    return calibrated(nuclei, about["temperature"])


def calibrated(nuclei: Array, temperature: float) -> Array:
    """The chance of each count, softened until it matches how often the count is right."""
    chances = count_chances(np.exp(nuclei, dtype=float)).clip(1e-12) ** (1 / temperature)
    chances[:, 0] = 0  # whatever is said aloud takes a syllable
    return chances / chances.sum(1, keepdims=True)


def predict_words(words: Sequence[str], path: str | None) -> list[tuple[Reading, ...]]:
    """A reading for each of the counts that `predict_counts` gives."""
    counts = predict_counts(words, path)
    wanted = [(word, n) for word, possible in zip(words, counts, strict=True) for n in possible]
    readings = iter(predict_readings(wanted, path))
    return [tuple(next(readings) for _ in possible) for possible in counts]


def predict_readings(wanted: Sequence[tuple[str, int]], path: str | None) -> list[Reading]:
    """The likeliest way to say each word in that many syllables."""
    network = pronouncer.load_pronouncer(path)
    # A letter sounds one vowel at most, so "w" in three syllables is said as "www".
    spellings = [word.ljust(count, word[-1]) for word, count in wanted]
    readings = {}
    for places, letters in batches_by_length(spellings):
        words, counts = zip(*(wanted[place] for place in places), strict=True)
        encoded = pronouncer.encode(network.weights, letters)
        splits = best_splits(network.weights, encoded, words, counts)
        said = best_phonemes(network, encoded, counts)
        for place, syllables, phonemes in zip(places, splits, said, strict=True):
            stress = "".join(filter(str.isdigit, phonemes))
            readings[place] = Reading(syllables, stress, phonemes, "model")
    return [readings[place] for place in range(len(wanted))]
