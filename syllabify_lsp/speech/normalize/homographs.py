"""Words that are said by their sense: "wind the clock", "the wind is cold", "a learned judge".

`tables/homographs.tsv` has the senses. The one chosen reaches the rules as a tag on the chunk.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.folding import plain_words
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.parts import Part, Token
from syllabify_lsp.speech.table import load_table


class Sense(NamedTuple):
    sounds: str  # a pattern that the phonemes of its readings have
    tags: tuple[str, ...]
    cues: frozenset[str]


def _words(key: str) -> Iterator[str]:
    for word in key.split():
        yield from {word.removesuffix("(s)"), word.replace("(s)", "s")}


HOMOGRAPHS = {word: row for key, row in load_table("homographs").items() for word in _words(key)}


def senses_of(word: str) -> list[Sense]:
    senses = []
    for column in HOMOGRAPHS[word].split("\t"):
        sounds, tags, *cues = column.split("; ")
        senses.append(Sense(sounds, tuple(tags.split()), frozenset(" ".join(cues).split())))
    return senses


def sense_tag(word: str, number: int) -> str:
    return f"{word} sense {number}"


def has_homograph(chunk: str) -> bool:
    return not HOMOGRAPHS.keys().isdisjoint(plain_words(chunk))


def count_depends_on_sense(lexicon: Lexicon, chunk: str) -> bool:
    for word in plain_words(chunk):
        if word in HOMOGRAPHS and len(lexicon.counts(word)) > 1:
            firsts = [_readings_for(lexicon, word, sense)[0] for sense in senses_of(word)]
            if {len(reading.stress) for reading in firsts} != {lexicon.counts(word)[0]}:
                return True
    return False


def in_its_sense(lexicon: Lexicon, token: Token, tags: Sequence[str]) -> Token:
    """With the readings of the tagged sense first, if the token is a homograph."""

    def ordered(part: Part) -> Part:
        if isinstance(part, str) and part in HOMOGRAPHS and part in lexicon:
            for number, sense in enumerate(senses_of(part)):
                if sense_tag(part, number) in tags:
                    return _readings_for(lexicon, part, sense)
        return part

    ways = [tuple(map(ordered, parts)) for parts in token.verbalizations]
    return token._replace(verbalizations=tuple(ways))


def _readings_for(lexicon: Lexicon, word: str, sense: Sense) -> tuple[Reading, ...]:
    readings = lexicon.readings(word)
    return tuple(sorted(readings, key=lambda it: not re.search(sense.sounds, it.phonemes)))
