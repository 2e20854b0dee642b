"""Words that the dictionary lacks: derived from its stems if they can be, else by the network.

Words are in lower case: a to z and the apostrophe. The networks need NumPy, which is slow to
import, so it waits for the first word that cannot be derived.
"""

from collections.abc import Sequence

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.derive import derive
from syllabify_lsp.speech.morphs import Dictionary, derived_counts, derived_readings


class Guesser:
    def __init__(self, dictionary: Dictionary, weights: str | None = None) -> None:
        self._dictionary = dictionary
        self._weights = weights  # the path of the user's own pronouncer

    def counts(self, words: Sequence[str]) -> list[tuple[int, ...]]:
        """Each word's usual count, then the others that are possible."""
        found = {
            word: derived_counts(derivation, self._dictionary)
            for word in words
            if (derivation := derive(word, self._dictionary))
        }
        if unknown := [word for word in words if word not in found]:
            from syllabify_lsp.models.predict import predict_counts

            found.update(zip(unknown, predict_counts(unknown, self._weights), strict=True))
        return [found[word] for word in words]

    def readings(self, words: Sequence[str]) -> list[tuple[Reading, ...]]:
        """Each word's readings, the usual one first, with the counts that `counts` gives."""
        found = {
            word: derived_readings(derivation, self._dictionary)
            for word in words
            if (derivation := derive(word, self._dictionary))
        }
        if unknown := [word for word in words if word not in found]:
            from syllabify_lsp.models.predict import predict_words

            found.update(zip(unknown, predict_words(unknown, self._weights), strict=True))
        return [found[word] for word in words]

    def reading_with(self, word: str, syllables: int) -> Reading:
        """The likeliest reading of so many syllables. Those beyond the letters are empty."""
        from syllabify_lsp.models.predict import predict_readings

        return predict_readings([(word, syllables)], self._weights)[0]
