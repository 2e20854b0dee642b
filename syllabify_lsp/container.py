"""The file format of the compiled resources: a title, a header for each section, the sections.

A section is checked when it is read, so one that is not needed costs nothing.
"""

import mmap
import os
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import marisa_trie

from syllabify_lsp.core import AMERICAN, RESOURCES, Accent, DamagedError

THESAURUS = os.path.join(RESOURCES, "thesaurus.bin")
_HEADER = struct.Struct("<III")  # start, length, CRC-32


def rhyme_index_file(accent: Accent) -> str:
    name = "rhyme-index" if accent in AMERICAN else f"rhyme-index-{accent}"
    return os.path.join(RESOURCES, f"{name}.bin")


class Layout(NamedTuple):
    name: str
    sections: Sequence[str]

    @property
    def title(self) -> bytes:
        return f"syllabify {self.name} 1\n".encode()

    def header_at(self, index: int) -> int:
        return len(self.title) + index * _HEADER.size

    def pack(self, sections: Mapping[str, bytes]) -> bytes:
        bodies = [sections[name] for name in self.sections]
        starts = accumulate(map(len, bodies), initial=self.header_at(len(bodies)))
        headers = map(_HEADER.pack, starts, map(len, bodies), map(zlib.crc32, bodies))
        return b"".join([self.title, *headers, *bodies])


class Container:
    def __init__(self, path: str, layout: Layout) -> None:
        self._path, self._layout = path, layout
        try:
            with open(path, "rb") as file:
                self._file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError) as error:
            raise DamagedError(path) from error
        is_short = len(self._file) < layout.header_at(len(layout.sections))
        if is_short or self._file[: len(layout.title)] != layout.title:
            raise DamagedError(path)

    def __getitem__(self, name: str) -> bytes:
        return bytes(self.view(name))

    def view(self, name: str) -> memoryview:
        """A section in place, since a copy of a large one takes longer than its check."""
        header = self._layout.header_at(self._layout.sections.index(name))
        start, length, checksum = _HEADER.unpack_from(self._file, header)
        section = memoryview(self._file)[start : start + length]
        if not section or zlib.crc32(section) != checksum:
            raise DamagedError(self._path)
        return section

    def trie(self, name: str) -> marisa_trie.Trie:
        """It reads the section in place, so this object must outlive it."""
        return marisa_trie.Trie().map(self.view(name))


_TABLE = Layout("table", ("rows",))


class Table:
    """A container of one trie, which maps each key to its rows."""

    def __init__(self, path: str) -> None:
        self._rows = Container(path, _TABLE).view("rows")  # which the trie reads in place
        self._trie = marisa_trie.BytesTrie().map(self._rows)

    def look_up(self, key: str) -> list[str]:
        """The rows under a key, in no order."""
        return [row.decode() for row in self._trie.get(key, ())] if key.isascii() else []


def pack_table(rows: Iterable[tuple[str, str]]) -> bytes:
    trie = marisa_trie.BytesTrie([(key, row.encode()) for key, row in rows])
    return _TABLE.pack({"rows": trie.tobytes()})
