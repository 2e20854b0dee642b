"""Reads poems out of JSON and JSON Lines."""

import json
import re

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.collection import Collection
from syllabify_lsp.markup.strings import unescaped

# A string that is not closed runs to the end of its row, so that no part is searched twice.
_TOKEN = re.compile(r'"((?:[^"\\]++|\\.)*+)"?(\s*:)?|[][{}]')
_ESCAPE = r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\."


def read_json(builder: Builder, first: int, last: int) -> None:
    collection = Collection(builder)
    key: str | None = None  # of the next value, unless that is in an array
    for row in range(first, last):
        for token in _TOKEN.finditer(builder.source[row]):
            if token[2]:
                key = token[1]
                continue
            if token[1] is not None:
                parts = unescaped(row, token.start(1), token[1], _ESCAPE, _decode)
                collection.string(key, list(parts))
            elif token[0] in "[{":
                collection.open(row, key, is_list=token[0] == "[")
            else:
                collection.close()
            key = None
    _validate("\n".join(builder.source[first:last]))
    collection.finish()


def _decode(escape: str) -> str:
    try:
        return str(json.loads(f'"{escape}"'))
    except ValueError:
        return ""  # validation names the place


def _validate(text: str) -> None:
    # Numbers stay text, since Python refuses to convert a very long one.
    decoder = json.JSONDecoder(parse_int=str, strict=False)
    next_value = re.compile(r"[^\s\ufeff]")
    at = 0
    try:
        while value := next_value.search(text, at):
            _, at = decoder.raw_decode(text, value.start())
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise SyllabifyError(f"not valid JSON at {place}: {error.msg.lower()}") from None
