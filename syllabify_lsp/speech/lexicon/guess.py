"""Words that the dictionary lacks: derived from its stems if they can be, else by the network.

Words are in lower case: a to z and the apostrophe. The networks need NumPy, which is slow to
import, so it waits for the first word that cannot be derived.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from syllabify_lsp.core import Reading, WordCounts
from syllabify_lsp.speech.lexicon.derive import derive
from syllabify_lsp.speech.lexicon.morphs import (
    Derivation,
    Dictionary,
    derived_counts,
    derived_readings,
)

Answer = TypeVar("Answer")


class Guesser:
    def __init__(self, dictionary: Dictionary, weights: str | None = None) -> None:
        self._dictionary = dictionary
        self._weights = weights  # the path of the user's own pronouncer

    def counts(self, words: Sequence[str]) -> list[tuple[int, ...]]:
        """Each word's usual count, then the others that are possible."""
        return self._guess(words, derived_counts, _predict_counts)

    def readings(
        self, words: Sequence[str], counted: WordCounts | None = None
    ) -> list[tuple[Reading, ...]]:
        """Each word's readings, the usual one first, with the counts that `counts` gives.

        Those in `counted` are not worked out again.
        """
        return self._guess(words, derived_readings, partial(_predict_words, counted))

    def reading_with(self, word: str, syllables: int) -> Reading:
        """The likeliest reading of so many syllables. Those beyond the letters are empty."""
        from syllabify_lsp.models.predict import predict_readings

        return predict_readings([(word, syllables)], self._weights)[0]

    def warm_up(self) -> None:
        from syllabify_lsp.models.pronouncer import load_pronouncer

        load_pronouncer(self._weights)

    def _guess(
        self,
        words: Sequence[str],
        derived: Callable[[Derivation, Dictionary], Answer],
        predict: Callable[[Sequence[str], str | None], list[Answer]],
    ) -> list[Answer]:
        found = {
            word: derived(derivation, self._dictionary)
            for word in words
            if (derivation := derive(word, self._dictionary))
        }
        if unknown := [word for word in words if word not in found]:
            found.update(zip(unknown, predict(unknown, self._weights), strict=True))
        return [found[word] for word in words]


def _predict_counts(words: Sequence[str], weights: str | None) -> list[tuple[int, ...]]:
    from syllabify_lsp.models.predict import predict_counts

    return predict_counts(words, weights)


def _predict_words(
    counted: WordCounts | None, words: Sequence[str], weights: str | None
) -> list[tuple[Reading, ...]]:
    from syllabify_lsp.models.predict import predict_words

    return predict_words(words, weights, counted)
