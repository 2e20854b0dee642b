"""The form, layout and title in front matter, in YAML, in TOML, or in neither quite."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from syllabify_lsp.core import Span
from syllabify_lsp.markup.limits import MAX_NESTING

ENTRY = (
    r"""["']?(?P<key>[\w.$@-]++(?: [\w.-]++)?)["']?\s*+[:=](?:\s++|$|(?=["'\w]))"""
    r"""["']?(?P<value>[^"'#]*)"""
)
# The top level, then the tables where Hugo and Zola have a page's own keys.
TABLES: tuple[tuple[str, ...], ...] = ((), ("params",), ("extra",))
_WANTED = ("form", "layout", "title")
_MOST_PARSED = 1_000_000  # characters; more are read row by row, which needs little memory
# YAML refuses these, or takes them for the end of a row where editors do not.
NOT_YAML = r"[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
# A TOML parser's memory grows with the square of the parts of a key.
_DEEP_KEY = rf"""(?:\.[\w"' \t-]++){{{MAX_NESTING}}}"""


class Entry(NamedTuple):
    keys: tuple[str, ...]  # in lower case, from the outermost table in
    value: str
    span: Span  # rows count from the front matter's first


def yaml_entries(rows: Sequence[str]) -> list[Entry] | None:
    """None unless it is a valid mapping."""
    import yaml

    text = re.sub(NOT_YAML, "_", "\n".join(rows))
    if len(text) > _MOST_PARSED:
        return None
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):  # composing recurses, and could overflow C's stack
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                return None
        top = yaml.compose(text, loader)
    except (yaml.YAMLError, RecursionError):
        return None
    if not isinstance(top, yaml.MappingNode):
        return None
    tables = {(key,): node for key, node in _items(top) if (key,) in TABLES}
    entries = []
    for parents, table in [((), top), *tables.items()]:
        for key, node in _items(table):
            if node.id == "sequence" and node.value:  # as Obsidian writes a property
                node = node.value[0]
            if key in _WANTED and node.id == "scalar" and (value := node.value.strip()):
                entries.append(Entry((*parents, key), value, _span_of(node, value, rows)))
    return entries


def _items(node: Any) -> list[tuple[str, Any]]:
    pairs = node.value if node.id == "mapping" else ()
    return [(key.value.strip().lower(), value) for key, value in pairs if key.id == "scalar"]


def _span_of(node: Any, value: str, rows: Sequence[str]) -> Span:
    """The value without its quotes or its tag; or where it starts, if it is spelt otherwise."""
    top, column = node.start_mark.line, node.start_mark.column
    for row in range(top, min(node.end_mark.line + 1, len(rows))):
        start = rows[row].find(value, column if row == top else 0)
        if start >= 0:
            return Span(row, start, start + len(value))
    return Span(top, column, len(rows[top]))


def toml_entries(rows: Sequence[str]) -> list[Entry] | None:
    """None unless it is valid. The parser gives no positions, so each value is searched for."""
    import tomllib

    text = "\n".join(rows)
    if len(text) > _MOST_PARSED or re.search(_DEEP_KEY, text):
        return None
    try:
        top = tomllib.loads(text)
    except (ValueError, RecursionError):
        return None
    tables = [((name.lower(),), table) for name, table in top.items() if isinstance(table, dict)]
    typed = {entry.keys: entry.span for entry in reversed(typed_entries(rows))}
    entries = []
    for parents, table in [((), top), *tables]:
        for key, given in table.items():
            value = given[0] if given and isinstance(given, list) else given
            if key.lower() in _WANTED and isinstance(value, str):
                keys, value = (*parents, key.lower()), value.strip()
                entries.append(Entry(keys, value, typed.get(keys) or _first_span(value, rows)))
    return entries


def _first_span(value: str, rows: Sequence[str]) -> Span:
    for row, text in enumerate(rows):
        if found := re.search(rf"""(?:^|(?<=["'])){re.escape(value)}(?=["']|$)""", text):
            return Span(row, *found.span())
    return Span(0, 0, len(rows[0]))


def typed_entries(rows: Sequence[str]) -> list[Entry]:
    """Row by row, so that a slip in one entry loses no other."""
    entries = []
    table: tuple[str, ...] = ()  # of TOML
    outer: list[tuple[int, str]] = []  # the indent and the key of each entry of YAML now open
    for row, text in _outside_long_strings(rows):
        indent = len(text) - len(text.lstrip())
        if header := re.fullmatch(r"\[+([\w. -]+)\]*\s*(?:#.*)?", text):
            table = (header[1].strip().lower(),)
        elif entry := re.compile(ENTRY).match(text, indent):
            is_toml = "=" in text[: entry.start("value")]
            outer = [] if is_toml else [it for it in outer if it[0] < indent]
            keys = (*table, *(key for _, key in outer), *entry["key"].lower().split("."))
            value, start = entry["value"].strip(), entry.start("value")
            if len(outer) < MAX_NESTING and (not value or value[0] in "|>{["):
                outer.append((indent, keys[-1]))
            if keys[-1] in _WANTED and value[:1].isalnum():
                entries.append(Entry(keys, value, Span(row, start, start + len(value))))
        elif outer and outer[-1][1] in _WANTED and indent > outer[-1][0]:
            value = text.partition("#")[0].strip(" \t-\"'")
            keys, start = tuple(key for _, key in outer), text.find(value)
            entries.append(Entry(keys, value, Span(row, start, start + len(value))))
    return entries


def _outside_long_strings(rows: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The rows, less those between TOML's triple quotes."""
    quotes = [row for row, text in enumerate(rows) if len(re.findall("\"\"\"|'''", text)) == 1]
    pairs = zip(quotes[::2], quotes[1::2], strict=False)
    inner = {row for opening, closing in pairs for row in range(opening + 1, closing + 1)}
    return ((row, text) for row, text in enumerate(rows) if row not in inner)
