"""The guesser's counts for common out-of-vocabulary words, so that they need no network."""

import os
from collections.abc import Iterator

from syllabify_lsp.container import Container, Layout
from syllabify_lsp.core import RESOURCES, Counts

OOV_COUNTS = os.path.join(RESOURCES, "oov-counts.bin")
_SECTIONS = (
    "trie",
    "count_sets",  # a row for each distinct tuple of counts
    "counts",  # a byte for each word: its index in count_sets
)
LAYOUT = Layout("OOV counts", _SECTIONS)


class OovCounts:
    def __init__(self, path: str = OOV_COUNTS) -> None:
        self._sections = Container(path, LAYOUT)
        self._trie = self._sections.trie("trie")
        rows = self._sections["count_sets"].splitlines()
        self._count_sets = [tuple(map(int, row.split())) for row in rows]
        self._counts = self._sections.view("counts")

    def counts(self, word: str) -> Counts:
        index = self._trie.get(word) if word.isascii() else None
        return () if index is None else self._count_sets[self._counts[index]]

    def __iter__(self) -> Iterator[str]:
        yield from self._trie
