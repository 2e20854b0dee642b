"""Which sense a homograph has in its line: by its part of speech, and by the words round it."""

import math
import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from syllabify_lsp.container import Table
from syllabify_lsp.core import RESOURCES
from syllabify_lsp.speech.normalize.homographs import HOMOGRAPHS, Sense, sense_tag, senses_of
from syllabify_lsp.speech.tagging import Chances, Tagger, tokens_of

LEARNED_CUES = os.path.join(RESOURCES, "homograph-cues.bin")
_NOMINAL = ("noun", "adjective")
_VERBAL = ("verb", "past", "participle")
# For a tag that none of a word's senses has, the tags that stand in, the nearest first.
_STAND_INS = {
    **dict.fromkeys(("noun", "nouns", "name", "adjective", "determiner"), _NOMINAL),
    **dict.fromkeys(("verb", "verbs", "past", "participle", "ing"), _VERBAL),
    "adverb": _NOMINAL[::-1],
}
_RARER_SENSE = 0.15  # the odds of a sense against an earlier one with the same tag
_LEAST_CHANCE = 0.003
_CUE = 3.0  # what a cue in the table adds to a sense's score, in nats
_REACH = 12  # tokens on each side, in which a word may be a cue


class Occurrence(NamedTuple):
    word: str
    scores: list[float]  # of its senses, before what was learned of its features
    features: set[str]


class SenseChooser:
    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger

    @cached_property
    def _learned(self) -> Table:
        """Under "homograph feature", what the feature adds to the score of each sense."""
        return Table(LEARNED_CUES)

    def choose(self, lines: Sequence[Sequence[str]]) -> list[list[tuple[int, str]]]:
        """For each line of chunks, the index of each that has a homograph, and its sense's tag."""
        chunked = [[tokens_of(chunk) for chunk in chunks] for chunks in lines]
        tokenized = [list(chain.from_iterable(line)) for line in chunked]
        tagged = self._tagger.tag(tokenized)
        chosen = []
        for line, tokens, chances in zip(chunked, tokenized, tagged, strict=True):
            owners = [index for index, own in enumerate(line) for _ in own]
            found = occurrences(tokens, chances)
            chosen.append([(owners[place], self._best_tag(each)) for place, each in found])
        return chosen

    def _best_tag(self, occurrence: Occurrence) -> str:
        word, scores, features = occurrence
        rows = [row for name in sorted(features) for row in self._learned.look_up(f"{word} {name}")]
        columns = zip(scores, *(map(float, row.split()) for row in rows), strict=True)
        totals = [sum(column) for column in columns]
        return sense_tag(word, totals.index(max(totals)))


def occurrences(
    tokens: Sequence[str], chances: Sequence[Chances]
) -> Iterator[tuple[int, Occurrence]]:
    """The homographs of a line, each with its place. A word alone has no context to go by."""
    if sum(token[0].isalnum() for token in tokens) < 2:
        return
    for place, token in enumerate(tokens):
        if (word := token.lower()) in HOMOGRAPHS:
            senses, features = senses_of(word), _features(tokens, place)
            features |= {_likeliest(each) + "_" for each in chances[max(place - 1, 0) : place]}
            features |= {"_" + _likeliest(each) for each in chances[place + 1 : place + 2]}
            scores = [
                math.log(chance) + _CUE * len(sense.cues & features)
                for sense, chance in zip(senses, _by_tag(senses, chances[place]), strict=True)
            ]
            yield place, Occurrence(word, scores, features)


def senses_with(senses: Sequence[Sense], tag: str) -> list[int]:
    """The numbers of those that a word with this tag may have."""
    for listed in (tag, *_STAND_INS.get(tag, ())):
        if numbers := [number for number, sense in enumerate(senses) if listed in sense.tags]:
            return numbers
    return [0]


def _by_tag(senses: Sequence[Sense], chances: Chances) -> list[float]:
    totals = [_LEAST_CHANCE] * len(senses)
    for tag in _STAND_INS:
        first, *rarer = senses_with(senses, tag)
        totals[first] += chances[tag]
        for number in rarer:
            totals[number] += chances[tag] * _RARER_SENSE
    return totals


def _likeliest(chances: Chances) -> str:
    return max(chances, key=chances.__getitem__).upper()


def _features(tokens: Sequence[str], place: int) -> set[str]:
    before = [token.lower() for token in tokens[max(place - _REACH, 0) : place]]
    after = [token.lower() for token in tokens[place + 1 : place + 1 + _REACH]]
    features = {word for word in before + after if word.isalpha() or "'" in word}
    features |= {"".join(before[-1:]) + "_", "_" + "".join(after[:1])}
    if before and before[-1].endswith("'s"):
        features.add("'s_")
    beside = tokens[max(place - _REACH, 0) : place + _REACH]
    if tokens[place].istitle() and any(map(str.isalnum, before)) and any(map(str.islower, beside)):
        features.add("Capital")
    return features
