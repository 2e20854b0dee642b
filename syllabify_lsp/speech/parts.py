"""What a stretch of text says, before any word of it is looked up or guessed.

The rules for reading text give these values. Counts and readings are both worked out from them,
so the two always agree, and counting needs no phonemes.
"""

from typing import NamedTuple

from syllabify_lsp.core import Reading

Part = str | tuple[Reading, ...]  # a word in lower case, or readings that a rule has settled
Way = tuple[Part, ...]  # parts said one after another: ("twenty", "one")


class Token(NamedTuple):
    start: int
    end: int
    ways: tuple[Way, ...]  # the usual one first
    counts: tuple[int, ...] = ()  # the user's own, which overrule the ways
