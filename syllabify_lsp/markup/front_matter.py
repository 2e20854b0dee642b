"""Finds the front matter at the top of a file, and the form that it declares."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.core import Span
from syllabify_lsp.markup.entries import (
    ENTRY,
    TABLES,
    Entry,
    toml_entries,
    typed_entries,
    yaml_entries,
)
from syllabify_lsp.markup.limits import MAX_FRONT_MATTER_ROWS
from syllabify_lsp.markup.lines import RawDirective

_FENCE = r"\s*(?:-{3,}|\+\+\+|\.\.\.)\s*"
_OPENS_LONG_STRING = re.compile(r"[:-] +[|>][-+\d]*\s*(?:#|$)|\"{3}|'{3}")
_USUAL_KEYS = {"form", "layout", "title", "date", "author", "tags", "description", "draft", "slug"}


class FrontMatter(NamedTuple):
    rows: int = 0
    directives: tuple[RawDirective, ...] = ()
    examined: int = 0  # rows; an edit below them cannot change it
    title: str = ""


def read_front_matter(source: Sequence[str]) -> FrontMatter:
    """As people type it: blank lines may come first, and either `---` may be missing."""
    source = source[:MAX_FRONT_MATTER_ROWS]
    top = next((row for row, text in enumerate(source) if text.strip()), len(source))
    if top == len(source) or not re.fullmatch(_FENCE, source[top]):
        return _unopened(source, top)
    first, end = top + 1, _closing_row(source, top)
    rows = source[first:end]
    if end < len(source):
        parse = toml_entries if "+" in source[top] else yaml_entries
        entries = parse(rows) if re.search("[:=[]", "".join(rows)) else None
        if entries is not None and _is_verse_with_colons(rows):
            return FrontMatter(examined=end + 1)
        if entries is None and _is_mistyped(rows):
            entries = typed_entries(rows)
        if entries is not None:
            return FrontMatter(end + 1, _directives(entries, first), end + 1, _title(entries))
    # It is not closed yet, and ends where its entries do.
    rows = rows[: _count_entry_rows(rows)]
    if not _has_usual_key(rows):
        return FrontMatter(examined=end + 1)
    return FrontMatter(first + len(rows), _directives(typed_entries(rows), first), end + 1)


def _unopened(source: Sequence[str], top: int) -> FrontMatter:
    """Above a rule may stand a line of verse that has a colon, so only a form makes it count."""
    end = top
    while end < len(source) and (re.match(ENTRY, source[end]) or not source[end].strip()):
        end += 1
    is_closed = end < len(source) and re.fullmatch(_FENCE, source[end])
    directives = _directives(typed_entries(source[top:end]), top) if is_closed else ()
    return FrontMatter(end + 1 if directives else 0, directives, end + 1)


def _closing_row(source: Sequence[str], top: int) -> int:
    """Any fence will do, unless it could be part of a string of several rows."""
    exact = ("+++",) if "+" in source[top] else ("---", "...")
    has_long_string = False
    for row, text in enumerate(source[top + 1 :], top + 1):
        if text.lstrip().startswith(("---", "+++", "...")) and re.fullmatch(_FENCE, text):
            if text.startswith(exact):
                return row
            above = source[top:row]
            has_long_string = has_long_string or any(map(_OPENS_LONG_STRING.search, above))
            if not has_long_string:
                return row
    return len(source)


def _is_verse_with_colons(rows: Sequence[str]) -> bool:
    """A poem between two rules may happen to be valid YAML, with half lines for keys."""
    lines = [text for text in rows if text.strip()]
    keys = [text.partition(":")[0] for text in lines if not text[0].isspace()]
    if len(lines) < 2 or not keys or not all(re.fullmatch(r"\w[^=]*", key) for key in keys):
        return False
    if len(keys) == 1:  # the lines below it are indented, and are no list or table
        is_words = all(re.fullmatch(r"\s+\w[^:]*", text) for text in lines[1:])
        return is_words and len(lines) > 2 and len(keys[0].split()) > 1
    return all(len(key.split()) > 2 for key in keys)


def _is_mistyped(rows: Sequence[str]) -> bool:
    """Whether rows that no parser accepts are meant as front matter all the same."""
    outer = [text for text in rows if text.strip() and text[0] not in " \t#-[]"]
    is_entry = [bool(re.match(ENTRY, text)) for text in outer]
    if not any(is_entry):
        return False
    last_entry = max(row for row, text in enumerate(rows) if re.match(ENTRY, text))
    if re.search(r"\n[ \t]*\n(?:\w.*\n){2}", "\n".join([*rows[last_entry:], ""])):
        return False  # a stanza follows the entries, so the fence is a rule below a poem
    return 2 * sum(is_entry) >= len(outer) or (is_entry[0] and _has_usual_key(outer))


def _count_entry_rows(rows: Sequence[str]) -> int:
    for row, text in enumerate(rows):
        goes_on = row and re.match(r"\s+\S|- ", text)
        if not (goes_on or re.match(ENTRY, text)):
            return row
    return len(rows)


def _has_usual_key(rows: Sequence[str]) -> bool:
    entries = (re.match(ENTRY, text) for text in rows)
    return any(entry and entry["key"].lower() in _USUAL_KEYS for entry in entries)


def _directives(entries: Sequence[Entry], first: int) -> tuple[RawDirective, ...]:
    wanted = [it for table in TABLES for it in entries if it.value and it.keys[:-1] == table]
    return tuple(
        RawDirective("form" if keys[-1] == "form" else "layout", value, Span(first + row, *columns))
        for keys, value, (row, *columns) in wanted
        if keys[-1] != "title"
    )


def _title(entries: Sequence[Entry]) -> str:
    return next((entry.value for entry in entries if entry.keys == ("title",)), "")
