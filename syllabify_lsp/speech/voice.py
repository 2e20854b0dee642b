"""Tokens to their counts or their readings: the user's words, the lexicon, and then a guess."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from syllabify_lsp.core import Reading, Source
from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.lexicon import load_lexicon
from syllabify_lsp.speech.parts import Part, Token, Way

if TYPE_CHECKING:
    from syllabify_lsp.speech.guess import Guesser

Counts = tuple[int, ...]
Readings = tuple[Reading, ...]
Choice = TypeVar("Choice")

# In a way of more parts than this, each has only its usual reading, so that work stays linear.
_MOST_VARIED_PARTS = 12


class Voice:
    def __init__(self, own: Mapping[str, Counts], weights: str | None) -> None:
        self._lexicon = load_lexicon()
        self._own = own
        self._weights = weights

    @cached_property
    def _guesser(self) -> "Guesser":
        from syllabify_lsp.speech.guess import Guesser

        return Guesser(self._lexicon, self._weights)

    def counts(self, tokens: Sequence[Token]) -> list[Counts]:
        """For each token, the counts of its readings, the usual one first."""
        words = _words_in(token for token in tokens if not token.counts)
        known = {word: self._own.get(word) or self._lexicon.counts(word) for word in words}
        if unknown := [word for word, counts in known.items() if not counts]:
            guesses = self._guesser.counts(unknown)
            known.update(zip(unknown, guesses, strict=True))
        return [token.counts or _token_counts(token, known) for token in tokens]

    def readings(self, tokens: Sequence[Token], texts: Sequence[str]) -> list[Readings]:
        known = {word: self._lexicon.readings(word) for word in _words_in(tokens)}
        if unknown := [word for word, readings in known.items() if not readings]:
            guesses = self._guesser.readings(unknown)
            known.update(zip(unknown, guesses, strict=True))
        for word in known.keys() & self._own.keys():
            known[word] = self._fitted(known[word], self._own[word], word)
        return [
            self._fitted(_token_readings(token, known), token.counts, text)
            for token, text in zip(tokens, texts, strict=True)
        ]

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


def _words_in(tokens: Iterable[Token]) -> dict[str, None]:
    return {
        part: None for token in tokens for way in token.ways for part in way if type(part) is str
    }


def _token_counts(token: Token, known: Mapping[str, Counts]) -> Counts:
    if len(token.ways) == len(token.ways[0]) == 1:
        return _part_counts(token.ways[0][0], known)
    counts: list[int] = []
    for way in token.ways:
        totals = [0]
        for part in way:
            choices = _varied(_part_counts(part, known), way)
            totals = list(dict.fromkeys([total + count for total in totals for count in choices]))
        counts += totals
    return tuple(counts)


def _part_counts(part: Part, known: Mapping[str, Counts]) -> Counts:
    return known[part] if isinstance(part, str) else tuple([len(r.stress) for r in part])


def _varied(choices: tuple[Choice, ...], way: Way) -> tuple[Choice, ...]:
    return choices if len(way) <= _MOST_VARIED_PARTS else choices[:1]


def _token_readings(token: Token, known: Mapping[str, Readings]) -> Readings:
    readings: dict[str, Reading] = {}
    for way in token.ways:
        parts = [_varied(known[part] if isinstance(part, str) else part, way) for part in way]
        for reading in parts[0] if len(parts) == 1 else _joined(parts):
            readings.setdefault(reading.phonemes, reading)
    return tuple(readings.values())


def _joined(parts: Sequence[Readings]) -> list[Reading]:
    """One reading for each count that the parts can add up to."""
    by_count: dict[int, Readings] = {0: ()}
    for part in parts:
        longer: dict[int, Readings] = {}
        for total, chosen in by_count.items():
            for reading in part:
                longer.setdefault(total + len(reading.stress), (*chosen, reading))
        by_count = longer
    return [
        Reading(
            tuple([syllable for reading in chosen for syllable in reading.syllables]),
            "".join([reading.stress for reading in chosen]),
            " ".join([reading.phonemes for reading in chosen if reading.phonemes]),
            _source(chosen),
        )
        for chosen in by_count.values()
    ]


def _source(readings: Readings) -> Source:
    sources = {reading.source for reading in readings}
    return "user" if "user" in sources else "model" if "model" in sources else "derived"
