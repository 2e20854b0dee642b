"""What the word networks say of a batch of spellings. `path` names a user's own pronouncer."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

import numpy as np

from syllabify_lsp.core import Reading, WordCounts
from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.chances import predict_chances
from syllabify_lsp.models.letters import batches_by_length
from syllabify_lsp.models.phonemes import best_phonemes
from syllabify_lsp.models.splits import best_splits

Answer = TypeVar("Answer")

POSSIBLE = 0.12  # a count with this chance is one that a speaker could give
# Attention costs the square of a word's length, so a longer word is read in pieces. They are cut
# between two consonants where they can be, and none is left as a scrap at the end.
_LONGEST = 48
_PIECE = f".{{1,{_LONGEST}}}$" r"|.{24,40}[^aeiouy](?=[^aeiouyhlr][aeiouy].{5})|.{40}"


def predict_counts(words: Sequence[str], path: str | None) -> list[tuple[int, ...]]:
    """Each word's likeliest count, then any others that are possible."""
    return _by_pieces(words, path, _counts, sum)


def predict_words(
    words: Sequence[str], path: str | None, counted: WordCounts | None = None
) -> list[tuple[Reading, ...]]:
    """A reading for each of the counts that `predict_counts` gives, or has given in `counted`."""
    return _by_pieces(words, path, partial(_readings, counted or {}), _in_turn)


def predict_readings(wanted: Sequence[tuple[str, int]], path: str | None) -> list[Reading]:
    """The likeliest way to say each word in that many syllables."""
    network = pronouncer.load_pronouncer(path)
    # A letter sounds one vowel at most, so "w" in three syllables is said as "www".
    spellings = [word[: max(_LONGEST, n)].ljust(n, word[-1]) for word, n in wanted]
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


def _counts(words: Sequence[str], path: str | None) -> list[tuple[int, ...]]:
    counts: list[tuple[int, ...]] = [()] * len(words)
    for places, chances in predict_chances(words, path):
        ranked = np.argsort(-chances)[:, : int(1 / POSSIBLE)].tolist()
        numbers = (chances >= POSSIBLE).sum(1).clip(1).tolist()
        for place, row, number in zip(places, ranked, numbers, strict=True):
            counts[place] = tuple(row[:number])
    return counts


def _readings(
    counted: WordCounts, words: Sequence[str], path: str | None
) -> list[tuple[Reading, ...]]:
    fresh = iter(_counts([word for word in words if word not in counted], path))
    counts = [counted.get(word) or next(fresh) for word in words]
    wanted = [(word, n) for word, possible in zip(words, counts, strict=True) for n in possible]
    readings = iter(predict_readings(wanted, path))
    return [tuple(islice(readings, len(possible))) for possible in counts]


def _by_pieces(
    words: Sequence[str],
    path: str | None,
    predict: Callable[[Sequence[str], str | None], list[tuple[Answer, ...]]],
    join: Callable[[list[Answer]], Answer],
) -> list[tuple[Answer, ...]]:
    """Each word's answers. One that is read in pieces has only the sum of their usual ones."""
    pieces = [[word] if len(word) <= _LONGEST else re.findall(_PIECE, word) for word in words]
    answers = iter(predict([piece for word in pieces for piece in word], path))
    return [
        next(answers) if len(word) == 1 else (join([next(answers)[0] for _ in word]),)
        for word in pieces
    ]


def _in_turn(readings: list[Reading]) -> Reading:
    return Reading(
        tuple([syllable for reading in readings for syllable in reading.syllables]),
        "".join([reading.stress for reading in readings]),
        " ".join([reading.phonemes for reading in readings]),
        "model",
    )
