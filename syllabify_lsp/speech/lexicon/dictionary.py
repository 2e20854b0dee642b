"""The compiled dictionary, which `python -m trainer build lexicon` writes.

A trie numbers the words, and the other sections are indexed by that number. Each is read when it is
first used, so counting never reads the pronunciations.
"""

import os
import struct
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import get_args

import marisa_trie

from syllabify_lsp.container import Container, Layout
from syllabify_lsp.core import RESOURCES, Accent, Reading
from syllabify_lsp.speech.ipa import PHONEMES

LEXICON = os.path.join(RESOURCES, "lexicon.bin")
_SECTIONS = (
    "trie",
    "count_sets",  # each distinct tuple of counts, parted by END_OF_READING
    *(f"{accent} counts" for accent in get_args(Accent)),  # a byte a word: its index in count_sets
    "frequencies",  # a byte for each word: Zipf frequency times ZIPF_STEPS
    "offsets",  # where each word's readings start, as little-endian 32-bit numbers
    "readings",  # indexes in PHONEMES, END_OF_PHONEMES, then the length of each written syllable
    "foreign_trie",
    "languages",  # a byte for each word of foreign_trie: a bit for each language that has it
)
LAYOUT = Layout("lexicon", _SECTIONS)
WEAK_FORM = b"\xfd"  # before its phonemes
END_OF_PHONEMES = b"\xfe"
END_OF_READING = b"\xff"
ZIPF_STEPS = 25


class Lexicon:
    """Words are in lower case: a to z and the apostrophe.

    The accent chooses their counts. Their sounds are American: see `speech/accent.py`.
    """

    def __init__(self, path: str = LEXICON, accent: Accent = "any") -> None:
        self.accent = accent
        self._sections = Container(path, LAYOUT)
        self._trie = self._sections.trie("trie")
        self._count_sets = [tuple(c) for c in self._sections["count_sets"].split(END_OF_READING)]
        self._counts = self._sections[f"{accent} counts"]

    def counts(self, word: str) -> tuple[int, ...]:
        """The distinct syllable counts of `readings(word)`, the usual one first."""
        index = self._trie.get(word) if word.isascii() else None
        return () if index is None else self._count_sets[self._counts[index]]

    def readings(self, word: str) -> tuple[Reading, ...]:
        """Every way to say the word, the usual one first; none if it is unknown."""
        if (index := self._trie.get(word) if word.isascii() else None) is None:
            return ()
        start, end = struct.unpack_from("<II", self._offsets, 4 * index)
        records = bytes(self._readings[start:end]).split(END_OF_READING)
        counts = self._count_sets[self._counts[index]]
        readings = [_decode(word, record) for record in records]
        readings = [reading for reading in readings if len(reading.stress) in counts]
        if len(readings[0].stress) != counts[0]:
            readings.sort(key=lambda reading: len(reading.stress) != counts[0])
        return tuple(readings)

    def frequency(self, word: str) -> float:
        """The Zipf frequency: 3 is once in a million words, 6 once in a thousand, 0 unknown."""
        return self._frequencies[self._trie[word]] / ZIPF_STEPS if word in self else 0.0

    def languages(self, word: str) -> int:
        """A bit for each other language in which the word is commoner than it is in English."""
        index = self._foreign_trie.get(word) if word.isascii() else None
        return 0 if index is None else self._languages[index]

    def __contains__(self, word: str) -> bool:
        return word.isascii() and word in self._trie

    def __iter__(self) -> Iterator[str]:
        yield from self._trie

    @cached_property
    def _frequencies(self) -> bytes:
        return self._sections["frequencies"]

    @cached_property
    def _offsets(self) -> memoryview:
        return self._sections.view("offsets")

    @cached_property
    def _readings(self) -> memoryview:
        return self._sections.view("readings")

    @cached_property
    def _foreign_trie(self) -> marisa_trie.Trie:
        return self._sections.trie("foreign_trie")

    @cached_property
    def _languages(self) -> bytes:
        return self._sections["languages"]


def _decode(word: str, record: bytes) -> Reading:
    codes, _, lengths = record.removeprefix(WEAK_FORM).partition(END_OF_PHONEMES)
    phonemes = [PHONEMES[code] for code in codes]
    stress = "".join([phoneme[2:] for phoneme in phonemes])
    if lengths[:1].isalpha():  # not said as spelled, so the syllables are written out
        syllables = tuple(lengths.decode().split())
    else:
        syllables = tuple([word[a:b] for a, b in pairwise(accumulate(lengths, initial=0))])
    return Reading(
        syllables, stress, " ".join(phonemes), "dictionary", record.startswith(WEAK_FORM)
    )
