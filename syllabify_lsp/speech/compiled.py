"""Compiled word tables: a CRC-32, then a trie that maps each key to its rows."""

import os
import zlib
from collections.abc import Iterable
from functools import cache

import marisa_trie

from syllabify_lsp.core import RESOURCES, SyllabifyError

THESAURUS = os.path.join(RESOURCES, "thesaurus.bin")
RHYME_INDEX = os.path.join(RESOURCES, "rhyme-index.bin")


def pack_table(rows: Iterable[tuple[str, str]]) -> bytes:
    trie: bytes = marisa_trie.BytesTrie([(key, row.encode()) for key, row in rows]).tobytes()
    return _checksum(trie) + trie


def look_up(path: str, key: str) -> list[str]:
    """The rows under a key, in no order."""
    return [row.decode() for row in _load_table(path).get(key, ())] if key.isascii() else []


@cache
def _load_table(path: str) -> marisa_trie.BytesTrie:
    try:
        with open(path, "rb") as file:
            checksum, trie = file.read(4), file.read()
    except OSError as error:
        raise SyllabifyError(f"{path}: {error.strerror}; reinstall") from error
    if not trie or checksum != _checksum(trie):
        raise SyllabifyError(f"{path}: the file is damaged; reinstall")
    return marisa_trie.BytesTrie().frombytes(trie)


def _checksum(trie: bytes) -> bytes:
    return zlib.crc32(trie).to_bytes(4)
