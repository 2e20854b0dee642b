"""Words that the dictionary lacks: derived from its stems if they can be, else by the network.

Words are in lower case: a to z and the apostrophe. The networks need NumPy, which is slow to
import, so it waits for the first word that cannot be derived.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial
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

_WELL_KNOWN = 3.0  # a Zipf frequency
BRITISH_SHORT = re.compile("[^aeiouy][aeo]rr?(y|ies|y's)$")  # "cemet'ry", "strawb'ry"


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
        return self._guess(words, derived_counts, self._predicted_counts)

    def _predicted_counts(self, words: Sequence[str]) -> list[Counts]:
        asked = [
            word.removesuffix("ally") if self._is_rare_adverb(word) else word for word in words
        ]
        return list(map(self._as_spoken, words, self.predictor.counts(asked)))

    def _is_rare_adverb(self, word: str) -> bool:
        adjective = word.removesuffix("ally")
        return word.endswith("ically") and self._dictionary.frequency(adjective) < _WELL_KNOWN

    def _as_spoken(self, word: str, counts: Counts) -> Counts:
        """The networks learnt one American count for each word, and mostly from common words."""
        if self._is_rare_adverb(word):  # it is said in full, as "basically" is not
            return counts[0] + 2, counts[0] + 1
        is_long = counts[0] > (2 if "berr" in word else 3)
        if self._dictionary.accent != "us" and is_long and BRITISH_SHORT.search(word):
            return tuple(dict.fromkeys([*counts, counts[0] - 1]))
        return counts

    def _predicted_readings(
        self, counted: WordCounts, words: Sequence[str]
    ) -> list[tuple[Reading, ...]]:
        fresh = [word for word in words if word not in counted]
        fresh_counts = dict(zip(fresh, self._predicted_counts(fresh), strict=True))
        return self.predictor.readings(words, {**counted, **fresh_counts})

    def readings(
        self, words: Sequence[str], counted: WordCounts | None = None
    ) -> list[tuple[Reading, ...]]:
        """A reading for each of the counts that `counts` gives, or has given in `counted`."""
        predict = partial(self._predicted_readings, counted or {})
        return self._guess(words, derived_readings, predict)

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
