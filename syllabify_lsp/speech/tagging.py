"""The part of speech of each word in a line, for homographs and for fixes."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from syllabify_lsp.core import RESOURCES
from syllabify_lsp.speech.folding import WORD, straight_apostrophes

if TYPE_CHECKING:
    from syllabify_lsp.models.arrays import Weights

WEIGHTS = os.path.join(RESOURCES, "parts-of-speech.weights")
TAGS = (
    "noun", "nouns", "name", "adjective", "comparative", "superlative", "adverb",
    "verb", "verbs", "past", "participle", "ing", "modal", "be", "have", "to",
    "article", "determiner", "subject", "object", "preposition", "conjunction", "mark",
)  # fmt: skip
_TOKEN = rf"{WORD}|--+|\S"
_LINES_AT_ONCE = 200

Chances = dict[str, float]  # by tag


def token_matches(line: str) -> list[re.Match[str]]:
    """The words and the punctuation marks."""
    return list(re.finditer(_TOKEN, straight_apostrophes(line)))


def tokens_of(line: str) -> list[str]:
    return [match[0] for match in token_matches(line)]


def _in_plain_case(tokens: Sequence[str]) -> Sequence[str]:
    """Where every word has a capital, none of them shows a name."""
    return tokens if any(map(str.islower, tokens)) else [token.lower() for token in tokens]


class Tagger:
    """Its network, and NumPy, are loaded for the first line."""

    @cached_property
    def _network(self) -> tuple["Weights", Mapping[str, int]]:
        from syllabify_lsp.models.parts_of_speech import KIND, unpack_vocabulary
        from syllabify_lsp.models.weights import load_network

        weights, about = load_network(WEIGHTS, KIND, table="features")
        return weights, unpack_vocabulary(about["vocabulary"])

    def tag(self, lines: Sequence[Sequence[str]]) -> list[list[Chances]]:
        """For each token of each line, how likely each tag is."""
        from syllabify_lsp.models.arrays import softmax
        from syllabify_lsp.models.parts_of_speech import encode, tag_scores

        weights, vocabulary = self._network
        tagged = []
        for start in range(0, len(lines), _LINES_AT_ONCE):
            batch = list(map(_in_plain_case, lines[start : start + _LINES_AT_ONCE]))
            features = encode(batch, vocabulary)
            rows = softmax(tag_scores(weights, features))[features[:, 0] > 0].tolist()
            chances = (dict(zip(TAGS, row, strict=True)) for row in rows)
            tagged += [list(islice(chances, len(line))) for line in batch]
        return tagged
