"""Setting entries in a TOML text, keeping its comments and layout."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from syllabify_lsp.core import SyllabifyError

_ARRAY_HEADER = re.compile(r"^[ \t]*\[\[", re.MULTILINE)


def with_entries(text: str, names: Sequence[str], entries: Mapping[str, int | str]) -> str:
    """The text with these entries in the table that `names` lead to, and no other difference."""
    wanted = table = _parsed(text)
    for name in names:
        table = table.setdefault(name, {})
        if not isinstance(table, dict):
            raise SyllabifyError(f"{name}: expected a table")
    table.update(entries)

    is_crlf = 0 < text.count("\r\n") == text.count("\n")
    if is_crlf:
        text = text.replace("\r\n", "\n")
    # In some layouts tomlkit puts the keys that follow into the new table, so each try is checked.
    for edited in _tries(text, names, entries):
        with suppress(ValueError):
            if _parsed(edited) == wanted:
                return edited.replace("\n", "\r\n") if is_crlf else edited
    raise SyllabifyError(f"cannot be edited safely; add the entry to [{'.'.join(names)}] by hand")


def _parsed(text: str) -> dict[str, Any]:
    return tomllib.loads(text, parse_float=str)  # as a float, nan would differ from itself


def _tries(text: str, names: Sequence[str], entries: Mapping[str, int | str]) -> Iterator[str]:
    """The neatest first. tomlkit gathers an array's tables, so at first it is shown only one."""
    cuts = [0, *(header.start() for header in _ARRAY_HEADER.finditer(text)), len(text)]
    mark = names[-2] if len(names) > 1 else names[0]
    parts = [(start, end) for start, end in pairwise(cuts) if mark in text[start:end]]
    for start, end in dict.fromkeys([*parts, (0, len(text))]):
        with suppress(TOMLKitError, ValueError):
            yield text[:start] + _in_place(text[start:end], names, entries) + text[end:]
    gap = "\n" if text.endswith("\n") else "\n\n"
    yield f"{text}{gap}[{'.'.join(names)}]\n{tomlkit.dumps(entries)}"


def _in_place(text: str, names: Sequence[str], entries: Mapping[str, int | str]) -> str:
    document = tomlkit.parse(text)
    table: Any = document
    for name in names:
        if name not in table:
            inline = isinstance(table, InlineTable)
            table[name] = tomlkit.inline_table() if inline else tomlkit.table(name != names[-1])
        table = table[name]
    table.update(entries)
    return tomlkit.dumps(document)
