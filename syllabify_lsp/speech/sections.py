"""A compiled file in parts: a title, a header for each part, and then the parts.

Each is checked when it is read, so what is not needed costs nothing.
"""

import mmap
import struct
import zlib
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import marisa_trie

from syllabify_lsp.core import SyllabifyError

_HEADER = struct.Struct("<III")  # start, length, CRC-32


class Layout(NamedTuple):
    name: str
    sections: Sequence[str]

    @property
    def title(self) -> bytes:
        return f"syllabify {self.name} 1\n".encode()

    def header_at(self, place: int) -> int:
        return len(self.title) + place * _HEADER.size

    def pack(self, sections: Mapping[str, bytes]) -> bytes:
        bodies = [sections[name] for name in self.sections]
        starts = accumulate(map(len, bodies), initial=self.header_at(len(bodies)))
        headers = map(_HEADER.pack, starts, map(len, bodies), map(zlib.crc32, bodies))
        return b"".join([self.title, *headers, *bodies])


class Sections:
    def __init__(self, path: str, layout: Layout) -> None:
        self._path, self._layout = path, layout
        self._mapped: list[bytes] = []
        try:
            with open(path, "rb") as file:
                self._file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError) as error:
            raise self._damaged() from error
        is_short = len(self._file) < layout.header_at(len(layout.sections))
        if is_short or self._file[: len(layout.title)] != layout.title:
            raise self._damaged()

    def __getitem__(self, name: str) -> bytes:
        header = self._layout.header_at(self._layout.sections.index(name))
        start, length, checksum = _HEADER.unpack_from(self._file, header)
        section = self._file[start : start + length]
        if not section or zlib.crc32(section) != checksum:
            raise self._damaged()
        return section

    def trie(self, name: str) -> marisa_trie.Trie:
        """It reads the section in place, so this object must outlive it."""
        self._mapped.append(section := self[name])
        return marisa_trie.Trie().map(section)

    def _damaged(self) -> SyllabifyError:
        cause = f"the {self._layout.name} is missing or damaged"
        return SyllabifyError(f"{self._path}: {cause}; reinstall")
