"""Tokens to their counts or their readings: the user's words, the lexicon, and then a guess."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, product
from typing import TYPE_CHECKING, TypeVar

from syllabify_lsp.caches import BatchCache
from syllabify_lsp.core import Counts, Reading, Source, WordCounts, join_readings
from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.oov_counts import OovCounts
from syllabify_lsp.speech.parts import (
    OwnReading,
    OwnWords,
    Token,
    derived_reading,
    one_for_each_count,
)
from syllabify_lsp.speech.restress import stressed_on

if TYPE_CHECKING:
    from syllabify_lsp.speech.lexicon.guess import Guesser

Readings = tuple[Reading, ...]
Choice = TypeVar("Choice")

# With more parts than this, each has only its usual reading, so that work stays linear.
_MOST_VARIED_PARTS = 8
_MOST_GUESSES = 1 << 13  # that are kept


class WordResolver:
    def __init__(self, lexicon: Lexicon, own: OwnWords, weights: str | None) -> None:
        self._lexicon = lexicon
        self._own = own
        self._weights = weights
        self._guessed_counts = BatchCache(self._guess_counts, _MOST_GUESSES)
        self._guessed_readings = BatchCache(self._guess_readings, _MOST_GUESSES)

    @cached_property
    def guesser(self) -> "Guesser":
        from syllabify_lsp.speech.lexicon.guess import Guesser

        return Guesser(self._lexicon, self._weights)

    @cached_property
    def _oov_counts(self) -> OovCounts:
        return OovCounts()

    def listed_counts(self, word: str) -> Counts:
        """The counts of a word that needs no guess, and otherwise none."""
        counts = self._lexicon.counts(word)
        if not counts and not self._weights:  # the table holds only for the shipped networks
            counts = self._oov_counts.counts(word)
            if counts[1:] and self._lexicon.accent != "any":  # it has every accent's counts
                return ()
        return _own_counts(self._own[word]) if counts and word in self._own else counts

    def counts(self, tokens: Sequence[Token]) -> list[Counts]:
        """For each token, the counts of its readings, the usual one first."""
        known = self._word_counts(_words_in(token for token in tokens if not token.own))
        return [_own_counts(token.own) or _token_counts(token, known) for token in tokens]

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
            self._fitted(_token_readings(token, known), token.own, text)
            for token, text in zip(tokens, texts, strict=True)
        ]

    def _word_counts(self, words: Iterable[str]) -> dict[str, Counts]:
        known = {
            word: _own_counts(self._own[word]) if word in self._own else self.listed_counts(word)
            for word in words
        }
        unknown = [word for word, counts in known.items() if not counts]
        known.update(zip(unknown, self._guessed_counts(unknown), strict=True))
        return known

    def _guess_counts(self, words: list[str]) -> list[Counts]:
        return self.guesser.counts(words)

    def _guess_readings(self, words: list[str]) -> list[Readings]:
        return self.guesser.readings(words, self._word_counts(set(words) - self._own.keys()))

    def _rough_readings(self, words: list[str]) -> list[Readings]:
        return self.guesser.rough_readings(words, self._word_counts(words)) if words else []

    def _fitted(self, readings: Readings, own: Sequence[OwnReading], text: str) -> Readings:
        """Readings as the user's word list has them, if it does."""
        fitted: list[Reading] = []
        for count, syllables, stressed, phonemes in own:
            matching = [reading for reading in readings if len(reading.stress) == count]
            matching = matching or [self._reading_with(text, count)]
            if phonemes:
                matching = [derived_reading(matching[0].syllables, phonemes)]
            elif syllables:
                split = [reading._replace(syllables=syllables) for reading in matching]
                matching = stressed_on(split, [stressed])
            fitted += [reading._replace(source="user") for reading in matching]
        return tuple(dict.fromkeys(fitted)) or readings

    def _reading_with(self, text: str, count: int) -> Reading:
        if count == 0:
            return Reading((), "", "", "user")
        letters = re.sub("[^a-z]", "", unaccented(text))
        return self.guesser.predictor.readings_with([(letters or "a" * count, count)])[0]


def _own_counts(own: Sequence[OwnReading]) -> Counts:
    return tuple(dict.fromkeys([reading.count for reading in own]))


def _words_in(tokens: Iterable[Token]) -> dict[str, None]:
    spoken = chain.from_iterable(token.verbalizations for token in tokens)
    return {part: None for parts in spoken for part in parts if isinstance(part, str)}


def _token_counts(token: Token, known: WordCounts) -> Counts:
    counts: list[int] = []
    for verbalization in token.verbalizations:
        parts = [known[p] if isinstance(p, str) else _counts_of(p) for p in verbalization]
        counts += parts[0] if len(parts) == 1 else map(sum, product(*_bounded(parts)))
    return tuple(counts)


def _counts_of(readings: Readings) -> Counts:
    return tuple(dict.fromkeys([len(reading.stress) for reading in readings]))


def _token_readings(token: Token, known: Mapping[str, Readings]) -> Readings:
    readings: dict[str, Reading] = {}
    for verbalization in token.verbalizations:
        parts = [known[part] if isinstance(part, str) else part for part in verbalization]
        for reading in parts[0] if len(parts) == 1 else _joined(parts):
            readings.setdefault(reading.phonemes, reading)
    return tuple(readings.values())


def _bounded(parts: Sequence[Sequence[Choice]]) -> Sequence[Sequence[Choice]]:
    return parts if len(parts) <= _MOST_VARIED_PARTS else [part[:1] for part in parts]


def _joined(parts: Sequence[Readings]) -> list[Reading]:
    choices = one_for_each_count(_bounded(parts))
    return [join_readings(chosen, _source(chosen)) for chosen in choices]


def _source(readings: Sequence[Reading]) -> Source:
    sources = {reading.source for reading in readings}
    return "user" if "user" in sources else "model" if "model" in sources else "derived"
