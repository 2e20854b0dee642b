"""Tokens to their counts or their readings: the user's words, the lexicon, and then a guess."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, TypeVar

from syllabify_lsp.caches import BatchCache
from syllabify_lsp.core import ANY_STRESS, Reading, Source
from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from syllabify_lsp.speech.lexicon.oov_counts import Guess, load_oov_counts
from syllabify_lsp.speech.parts import Token

if TYPE_CHECKING:
    from syllabify_lsp.speech.lexicon.guess import Guesser

Counts = tuple[int, ...]
Readings = tuple[Reading, ...]
Choice = TypeVar("Choice")

# In a way of more parts than this, each has only its usual reading, so that work stays linear.
_MOST_VARIED_PARTS = 8


class WordResolver:
    def __init__(self, own: Mapping[str, Counts], weights: str | None) -> None:
        self._lexicon = load_lexicon()
        self._own = own
        self._weights = weights
        # For words that the lexicon lacks. The guesser loads only when there is one.
        self._guessed_counts = BatchCache(self._guess_counts)
        self._guessed_readings = BatchCache(self._guess_readings)

    @cached_property
    def _guesser(self) -> "Guesser":
        from syllabify_lsp.speech.lexicon.guess import Guesser

        return Guesser(self._lexicon, self._weights)

    def ready_guess(self, word: str) -> Guess | None:
        """What was worked out ahead holds only for the shipped networks."""
        return None if self._weights else load_oov_counts().guess(word)

    def counts(self, tokens: Sequence[Token]) -> list[Counts]:
        """For each token, the counts of its readings, the usual one first."""
        words = _words_in(token for token in tokens if not token.counts)
        known = {word: self._own.get(word) or self._lexicon.counts(word) for word in words}
        unknown = [word for word, counts in known.items() if not counts]
        known.update(zip(unknown, self._guessed_counts(unknown), strict=True))
        return [token.counts or _token_counts(token, known) for token in tokens]

    def readings(
        self, tokens: Sequence[Token], texts: Sequence[str], roughly: bool
    ) -> list[Readings]:
        known = {word: self._lexicon.readings(word) for word in _words_in(tokens)}
        unknown = [word for word, readings in known.items() if not readings]
        guess = self._rough_readings if roughly else self._guessed_readings
        known.update(zip(unknown, guess(unknown), strict=True))
        for word in known.keys() & self._own.keys():
            known[word] = self._fitted(known[word], self._own[word], word)
        return [
            self._fitted(_token_readings(token, known), token.counts, text)
            for token, text in zip(tokens, texts, strict=True)
        ]

    def forget(self) -> None:
        self._guessed_counts.clear()
        self._guessed_readings.clear()

    def _guess_counts(self, words: list[str]) -> list[Counts]:
        found = {word: guess.counts for word in words if (guess := self.ready_guess(word))}
        if rest := [word for word in words if word not in found]:
            found.update(zip(rest, self._guesser.counts(rest), strict=True))
        return [found[word] for word in words]

    def _guess_readings(self, words: list[str]) -> list[Readings]:
        counted = dict(zip(words, self._guessed_counts(words), strict=True))
        return self._guesser.readings(words, counted)

    def _rough_readings(self, words: list[str]) -> list[Readings]:
        counted = zip(words, self._guessed_counts(words), strict=True)
        return [tuple([_rough(word, count) for count in counts]) for word, counts in counted]

    def _fitted(self, readings: Readings, counts: Counts, text: str) -> Readings:
        """Readings with the user's counts, if there are any."""
        fitted = []
        for count in dict.fromkeys(counts):
            matching = [reading for reading in readings if len(reading.stress) == count]
            fitted += matching or [self._reading_with(text, count)]
        return tuple([reading._replace(source="user") for reading in fitted]) or readings

    def _reading_with(self, text: str, count: int) -> Reading:
        if count == 0:
            return Reading((), "", "", "user")
        letters = re.sub("[^a-z]", "", unaccented(text))
        return self._guesser.reading_with(letters or "a" * count, count)


def _rough(word: str, count: int) -> Reading:
    """Its sounds show only whether it may start with a vowel, for the word before to run into."""
    onset = [] if word.lstrip("'").startswith(tuple("aeiouhy")) else ["T"]
    phonemes = " ".join(onset + ["AH" + ANY_STRESS] * count)
    return Reading((word, *[""] * (count - 1)), ANY_STRESS * count, phonemes, "model")


def _words_in(tokens: Iterable[Token]) -> dict[str, None]:
    return {
        part: None
        for token in tokens
        for way in token.verbalizations
        for part in way
        if type(part) is str
    }


def _token_counts(token: Token, known: Mapping[str, Counts]) -> Counts:
    if len(token.verbalizations) == len(token.verbalizations[0]) == 1 and isinstance(
        word := token.verbalizations[0][0], str
    ):
        return known[word]
    counts: list[int] = []
    for way in token.verbalizations:
        parts = [known[p] if isinstance(p, str) else _counts_of(p) for p in way]
        counts += map(sum, _choices(parts))
    return tuple(counts)


def _counts_of(readings: Readings) -> Counts:
    return tuple(dict.fromkeys([len(reading.stress) for reading in readings]))


def _token_readings(token: Token, known: Mapping[str, Readings]) -> Readings:
    readings: dict[str, Reading] = {}
    for way in token.verbalizations:
        parts = [known[part] if isinstance(part, str) else part for part in way]
        for reading in parts[0] if len(parts) == 1 else _joined(parts):
            readings.setdefault(reading.phonemes, reading)
    return tuple(readings.values())


def _choices(parts: Sequence[Sequence[Choice]]) -> Iterable[Sequence[Choice]]:
    """Each way to take one of every part, the usual one first."""
    return product(*parts) if len(parts) <= _MOST_VARIED_PARTS else [[part[0] for part in parts]]


def _joined(parts: Sequence[Readings]) -> list[Reading]:
    """One reading for each count that the parts can add up to."""
    by_count: dict[int, Sequence[Reading]] = {}
    for chosen in _choices([_one_for_each_count(part) for part in parts]):
        by_count.setdefault(sum(len(reading.stress) for reading in chosen), chosen)
    return [
        Reading(
            tuple([syllable for reading in chosen for syllable in reading.syllables]),
            "".join([reading.stress for reading in chosen]),
            " ".join([reading.phonemes for reading in chosen if reading.phonemes]),
            _source(chosen),
        )
        for chosen in by_count.values()
    ]


def _one_for_each_count(readings: Readings) -> Readings:
    first: dict[int, Reading] = {}
    for reading in readings:
        first.setdefault(len(reading.stress), reading)
    return tuple(first.values())


def _source(readings: Sequence[Reading]) -> Source:
    sources = {reading.source for reading in readings}
    return "user" if "user" in sources else "model" if "model" in sources else "derived"
