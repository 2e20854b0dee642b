"""Words that the dictionary lacks: derived from its stems if they can be, else by the network.

Words are in lower case: a to z and the apostrophe. The networks need NumPy, which is slow to
import, so it waits for the first word that cannot be derived.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from syllabify_lsp.core import ANY_STRESS, Counts, Reading, WordCounts
from syllabify_lsp.speech.lexicon.derive import derive
from syllabify_lsp.speech.lexicon.morphs import (
    Derivation,
    Dictionary,
    derived_counts,
    derived_readings,
)

if TYPE_CHECKING:
    from syllabify_lsp.models.predict import Predictor

Answer = TypeVar("Answer")


class Guesser:
    def __init__(self, dictionary: Dictionary, weights: str | None = None) -> None:
        self._dictionary = dictionary
        self._weights = weights  # the path of the user's own pronouncer

    @cached_property
    def predictor(self) -> "Predictor":
        from syllabify_lsp.models.predict import Predictor

        return Predictor(self._weights)

    def counts(self, words: Sequence[str]) -> list[Counts]:
        """Each word's usual count, then the others that are possible."""
        return self._guess(words, derived_counts, lambda rest: self.predictor.counts(rest))

    def readings(
        self, words: Sequence[str], counted: WordCounts | None = None
    ) -> list[tuple[Reading, ...]]:
        """A reading for each of the counts that `counts` gives, or has given in `counted`."""
        return self._guess(
            words, derived_readings, lambda rest: self.predictor.readings(rest, counted)
        )

    def rough_readings(
        self, words: Sequence[str], counted: WordCounts
    ) -> list[tuple[Reading, ...]]:
        """The same with no network: a word that cannot be derived has any stress."""

        def only_counted(rest: Sequence[str]) -> list[tuple[Reading, ...]]:
            return [tuple([_rough(word, count) for count in counted[word]]) for word in rest]

        return self._guess(words, derived_readings, only_counted)

    def _guess(
        self,
        words: Sequence[str],
        derived: Callable[[Derivation, Dictionary], Answer],
        predict: Callable[[Sequence[str]], list[Answer]],
    ) -> list[Answer]:
        found = {
            word: derived(derivation, self._dictionary)
            for word in words
            if (derivation := derive(word, self._dictionary))
        }
        if unknown := [word for word in words if word not in found]:
            found.update(zip(unknown, predict(unknown), strict=True))
        return [found[word] for word in words]


def _rough(word: str, count: int) -> Reading:
    """Its sounds show only whether it may start with a vowel, for the word before to run into."""
    onset = [] if word.lstrip("'").startswith(tuple("aeiouhy")) else ["T"]
    phonemes = " ".join(onset + ["AH" + ANY_STRESS] * count)
    return Reading((word, *[""] * (count - 1)), ANY_STRESS * count, phonemes, "model")
