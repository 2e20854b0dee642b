"""Reads poems out of YAML, through its parser's events, and says how it may be edited."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import yaml

from syllabify_lsp.core import LimitError, Span, SyllabifyError
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.collection import Collection, has_lines
from syllabify_lsp.markup.entries import NOT_YAML
from syllabify_lsp.markup.limits import MAX_ALIASED, too_deep
from syllabify_lsp.markup.strings import Part, newline, unescaped

_PROPERTIES = r"(?:[&!]\S*+\s*+)*+"  # an anchor and a tag
_ESCAPE = r"\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|x\w\w|u\w{4}|U\w{8}|.|$)"
_WRAPPED_AT = 72  # columns; programs wrap at 80, and a poet's rows are shorter
_MOST_COPIED = 200  # rows


def read_yaml(builder: Builder, first: int, last: int) -> None:
    _YamlReader(builder).read()


class _YamlReader:
    def __init__(self, builder: Builder) -> None:
        self._source = builder.source
        self._collection = Collection(builder)
        self._in_mapping = [False]
        self._key: str | None = None  # of the next value
        self._anchored: dict[str, str] = {}  # strings of one line
        self._aliased = 0  # characters
        self._searched = (0, 0)  # for comments, up to this row and column

    def read(self) -> None:
        for event in _events(self._source):
            if isinstance(event, yaml.CollectionStartEvent):
                is_list = isinstance(event, yaml.SequenceStartEvent)
                self._collection.open(_start(event)[0], self._key, is_list=is_list)
                self._in_mapping.append(not is_list)
                self._key = None
            elif isinstance(event, yaml.CollectionEndEvent):
                self._collection.close()
                self._in_mapping.pop()
                self._key = None
            elif isinstance(event, yaml.ScalarEvent):
                self._scalar(event)
            elif isinstance(event, yaml.AliasEvent):
                self._alias(event)
            elif isinstance(event, yaml.DocumentEndEvent):
                self._collection.close()
            elif isinstance(event, yaml.DocumentStartEvent):
                self._collection.open(_start(event)[0], None, is_list=True)
        self._find_comments((len(self._source), 0))
        self._collection.finish()

    def _scalar(self, event: Any) -> None:
        row, column = _start(event)
        self._find_comments((row + 1, 0) if event.style in ("|", ">") else (row, column))
        self._searched = _end(event)
        if event.anchor:
            self._anchored[event.anchor] = "" if has_lines(event.value) else event.value
        if self._in_mapping[-1] and self._key is None:
            self._key = event.value
        else:
            self._value(_parts(event, self._source) if event.value else [])

    def _alias(self, event: Any) -> None:
        """A line is repeated, as a refrain is. More than that is checked only where it is typed."""
        (row, start), (_, end) = _start(event), _end(event)
        text = self._anchored.get(event.anchor, "")
        self._aliased += len(text)
        if self._aliased > MAX_ALIASED:
            limit = f"the limit of {MAX_ALIASED:,} characters that aliases may repeat"
            raise LimitError(f"line {row + 1} is past {limit}")
        if self._in_mapping[-1] and self._key is None:
            self._key = text
        else:
            # With a space added, the text cannot be taken for what the source spells.
            self._value([Part(row, text.ljust(end - start + 1), start, end)] if text else [])

    def _value(self, parts: list[Part]) -> None:
        self._collection.string(self._key, parts)
        self._key = None

    def _find_comments(self, until: tuple[int, int]) -> None:
        """The parser drops them, so they are looked for between its strings."""
        top, column = self._searched
        for row in range(top, until[0]):
            text = self._source[row]
            mark = re.compile(r"(?<!\S)#+").search(text, column if row == top else 0)
            if mark and "syllabify" in text.lower():
                self._collection.comment(Span(row, mark.start(), len(text)), text[mark.end() :])


def _events(rows: Sequence[str]) -> Iterator[Any]:
    text = re.sub(NOT_YAML, "_", "\n".join(rows))
    try:
        yield from yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        if error.problem_mark and "nesting" in str(error.problem):  # the parser looks ahead
            raise too_deep(error.problem_mark.line) from None
        # A quote or a bracket that is never closed is noticed only at the end.
        unclosed = error.context_mark and "block" not in (error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        place = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise SyllabifyError(f"not valid YAML{place}: {error.problem}") from None


def _start(event: Any) -> tuple[int, int]:
    return event.start_mark.line, event.start_mark.column


def _end(event: Any) -> tuple[int, int]:
    return event.end_mark.line, event.end_mark.column


def _parts(event: Any, source: Sequence[str]) -> list[Part]:
    rows = _typed_rows(event, source)
    # Lines typed under `>` or in quotes are meant as lines, though YAML joins them.
    folds = [(above, below) for above, below in pairwise(rows) if above.text and below.text]
    is_folded = event.style != "|" and (
        " / " in event.value or all(_is_wrap(above, below) for above, below in folds)
    )
    parts: list[Part] = []
    for typed, below in zip(rows, [*rows[1:], None], strict=True):
        row, text, start, end = typed
        if event.style == '"':
            parts += unescaped(row, start, text, _ESCAPE, _decode)
        elif event.style == "'":
            parts += unescaped(row, start, text, "''", lambda _: "'")
        else:
            parts.append(typed)
        if not below or (event.style == '"' and parts and parts[-1] == (row, "", end - 1, end)):
            continue  # a backslash joins the rows
        if not (is_folded and text):
            parts.append(newline(row, end))
        elif below.text:
            parts.append(Part(row, " ", end, end))
    return parts


def _typed_rows(event: Any, source: Sequence[str]) -> list[Part]:
    """A string's share of each row, less its quotes and the space around it."""
    (top, left), (bottom, right) = _start(event), _end(event)
    while event.anchor or event.tag:
        properties = re.compile(_PROPERTIES).match(source[top], left)
        left = properties.end() if properties else left
        if source[top][left : left + 1] not in ("", "#") or top >= bottom:
            break
        top, left = top + 1, len(source[top + 1]) - len(source[top + 1].lstrip())
    if event.style in ("|", ">"):
        top, left = top + 1, 0
    elif event.style:
        left, right = left + 1, right - 1
    rows = []
    for row in range(top, min(bottom + 1, len(source))):
        start = left if row == top else 0
        text = source[row][start : right if row == bottom else None]
        start += len(text) - len(text.lstrip(" \t"))
        text = text.strip(" \t")
        rows.append(Part(row, text, start, start + len(text)))
    return rows


def _is_wrap(above: Part, below: Part) -> bool:
    reach = above.end + len(below.text.partition(" ")[0])
    return reach >= _WRAPPED_AT or above.text.endswith(("\\", "\\n"))


def _decode(escape: str) -> str:
    if escape[1:2] == "u":
        return str(json.loads(f'"{escape}"'))
    if len(escape) > 2:
        return chr(int(escape[2:], 16))
    return str(yaml.SafeLoader.ESCAPE_REPLACEMENTS.get(escape[1:], ""))


def structure(rows: Sequence[str]) -> tuple[list[str], list[str]]:
    try:
        events = list(_events(rows))
    except SyllabifyError:
        return ["not valid"], []
    markup = [f"{type(event).__name__} {getattr(event, 'anchor', '')}" for event in events]
    return markup, [getattr(event, "value", "") for event in events]


def spellings(text: str) -> list[str]:
    return [json.dumps(text, ensure_ascii=False)[1:-1], text.replace("'", "''"), text]


def rows_around(source: Sequence[str], row: int) -> list[int]:
    """The largest entry around a row that is quick to read, under the keys that lead to it."""
    if len(source) <= _MOST_COPIED:
        return [*range(len(source))]
    outer = [row]  # from the row outwards
    for above in reversed(range(row)):
        if not _depth(source[outer[-1]]):
            break
        if _depth(source[above]) < _depth(source[outer[-1]]):
            outer.append(above)
    limit = min(row + _MOST_COPIED // 2, len(source))
    top = min(it for it in outer if it > row - _MOST_COPIED // 2)
    ends = (at for at in range(row + 1, limit) if _depth(source[at]) <= _depth(source[top]))
    return sorted({*outer, *range(top, next(ends, limit))})


def _depth(text: str) -> float:
    """An item of a list is inside a key that is indented as far. A blank row ends nothing."""
    rest = text.lstrip()
    if rest[:1] in ("", "#"):
        return float("inf")
    return len(text) - len(rest) + (0.5 if rest.startswith("-") else 0)
