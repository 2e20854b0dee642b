"""The stress of a line as it is read aloud, which its beats sway but do not settle."""

import os
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import Array, Weights, part
from syllabify_lsp.models.tagger import beat_scores, read_words
from syllabify_lsp.models.weights import load_network
from syllabify_lsp.prosody.beats import Beats
from syllabify_lsp.prosody.features import (
    FIRST_WORD,
    SYLLABLE_KINDS,
    Line,
    syllable_kinds,
    word_features,
)
from syllabify_lsp.prosody.metre import METRES

TAGGER = os.path.join(RESOURCES, "stress.weights")
KIND = "stress tagger"
COMMON_WORDS = 200  # only these are met often enough in scanned verse to learn their stress
EDGE = 4  # syllables at each end of a line that know their place

_KIND, _FROM_START, _FROM_END, _BEAT, _METRE, SYLLABLE_FEATURES = accumulate(
    (FIRST_WORD + COMMON_WORDS + 1, SYLLABLE_KINDS, EDGE + 1, EDGE + 1, 5, 2 * len(METRES))
)
METRICAL_COLUMNS = slice(-2, None)
NO_METRE = _BEAT + 4


class Tagger(NamedTuple):
    vocabulary: dict[str, int]
    words: Weights
    syllables: Weights


class ReadWords(NamedTuple):
    """A row for each word, and a blank after each line."""

    features: Array
    meanings: Array
    beat_scores: Array


@cache
def load_tagger(path: str = TAGGER) -> Tagger:
    weights, about = load_network(path, KIND)
    vocabulary = {word: number for number, word in enumerate(about["vocabulary"], 1)}
    return Tagger(vocabulary, part(weights, "words"), part(weights, "syllables"))


def read_lines(tagger: Tagger, lines: Sequence[Line]) -> ReadWords:
    features = word_features(lines, tagger.vocabulary)
    meanings = read_words(tagger.words, features)
    return ReadWords(features, meanings, beat_scores(tagger.words, meanings))


def syllable_inputs(
    words: ReadWords, lines: Sequence[Beats], metrical: Sequence[bool]
) -> tuple[Array, Array]:
    """The two inputs of `stress_scores`: a row for each syllable, and a blank after each line."""
    kinds: list[int] = []
    sizes = []
    for line in lines:
        for reading in line.readings:
            kinds += syllable_kinds(reading.stress)
            sizes.append(len(reading.stress))
        kinds.append(0)
        sizes.append(1)
    word = np.repeat(np.arange(len(sizes)), sizes)
    lengths = np.array([len(line.beats) + 1 for line in lines])
    from_end = np.repeat(lengths.cumsum() - 1, lengths) - np.arange(len(kinds))
    from_start = np.repeat(lengths - 1, lengths) - from_end
    beat = _marks([line.beats for line in lines])
    plain = _marks([line.plain for line in lines])
    metre = np.repeat([METRES.index(line.metre) for line in lines], lengths)
    features = np.column_stack(
        [
            words.features[word],
            _KIND + np.array(kinds),
            _FROM_START + np.minimum(from_start, EDGE),
            _FROM_END + np.minimum(from_end - 1, EDGE),
            _BEAT + 2 * plain + beat,
            _METRE + 2 * metre + plain,
        ]
    )
    spelling = features[:, words.features.shape[1] - 1]
    spelling[spelling > FIRST_WORD + COMMON_WORDS] = FIRST_WORD
    features[~np.repeat(metrical, lengths), METRICAL_COLUMNS] = NO_METRE
    features[from_end == 0] = 0
    return features, np.column_stack([words.meanings[word], words.beat_scores[word, kinds]])


def _marks(lines: Sequence[str]) -> Array:
    return np.frombuffer(f"{' '.join(lines)} ".encode(), np.uint8) == ord("+")
