"""What skimming and guessing give for common words, worked out ahead of time.

`python -m trainer.words guesses` compiles it, from the shipped networks.
"""

import os
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from syllabify_lsp.container import Container, Layout
from syllabify_lsp.core import RESOURCES

if TYPE_CHECKING:
    from syllabify_lsp.speech.glossary import Glossary

OOV_COUNTS = os.path.join(RESOURCES, "oov-counts.bin")
LAYOUT = Layout(
    "table of guesses",
    (
        "trie",  # of words that the lexicon lacks
        "guesses",  # a row for each distinct one: 1 if it is ordinary, and then its counts
        "places",  # a byte for each word: its place in guesses
        "everyday",  # the commonest words that skimming settles, with spaces between
        "marks",  # the distinct tally marks that it gives them, likewise
        "marks_places",  # a byte for each of those words
    ),
)


class Guess(NamedTuple):
    is_ordinary: bool  # so that no rule comes before the guesser
    counts: tuple[int, ...]


class OovCounts:
    def __init__(self, path: str = OOV_COUNTS) -> None:
        self._sections = Container(path, LAYOUT)
        self._trie = self._sections.trie("trie")
        rows = [list(map(int, row.split())) for row in self._sections["guesses"].splitlines()]
        self._guesses = [Guess(bool(is_ordinary), tuple(counts)) for is_ordinary, *counts in rows]
        self._places = self._sections["places"]

    def guess(self, word: str) -> Guess | None:
        index = self._trie.get(word) if word.isascii() else None
        return None if index is None else self._guesses[self._places[index]]

    @cached_property
    def glossary(self) -> "Glossary":
        from syllabify_lsp.speech.glossary import Glossary

        marks = self._sections["marks"].decode().split(" ")
        return Glossary(self._sections["everyday"], self._sections["marks_places"], marks)

    def __iter__(self) -> Iterator[str]:
        yield from self._trie


@cache
def load_oov_counts() -> OovCounts:
    return OovCounts()
