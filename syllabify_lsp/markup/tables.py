"""Reads poems out of CSV and TSV. The standard parser gives no positions, so this one is ours."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.collection import (
    Collection,
    has_lines,
    is_line_key,
    is_note_key,
    is_poem_key,
    line_number,
)
from syllabify_lsp.markup.strings import Part, newline, unescaped

_DELIMITERS = "\t;,|"  # the first wins a tie, since verse has the fewest of it
_QUOTED = r' *"((?:[^"]++|"")*+)" *'
_NAMES_POEM = r"(?i).*(?:title|(?<![a-z])id|poem|haiku|sonnet|song).*"
_COLUMNS_OF_LINES = ("", "line", "lines", "text", "line_text", "line text")
_REACH = 15  # records on either side of one that is edited
_SAMPLE = 30  # records, from which the delimiter and the header are told


class _Cell(NamedTuple):
    row: int
    column: int
    source: str  # less its quotes
    is_quoted: bool

    @property
    def key(self) -> str:
        return self.source.strip().lower()

    def parts(self) -> list[Part]:
        escape = r'""|(?:\\r)?\\n' if self.is_quoted else r"(?:\\r)?\\n"
        parts: list[Part] = []
        for row, text in enumerate(self.source.split("\n"), self.row):
            if row > self.row:
                parts.append(newline(row, 0))
            column = self.column if row == self.row else 0
            parts += unescaped(row, column, text, escape, lambda it: '"' if it == '""' else "\n")
        return parts


Record = list[_Cell]


class _Table(NamedTuple):
    header: Record  # empty if there is none
    records: list[Record]  # below it

    @property
    def keys(self) -> list[str]:
        names = [cell.key for cell in self.header] or [""] * max(map(len, self.records), default=0)
        if len(names) == 1:
            return names
        return [name or f"column {number}" for number, name in enumerate(names, 1)]


def read_table(builder: Builder, first: int, last: int) -> None:
    table = _table(builder.source)
    keys, collection = table.keys, Collection(builder)
    if _names_poems(table.header):
        _check_widths(table)
    if (column := _column_of_lines(table)) is None:
        in_order = _columns_in_order(keys)
        for record in table.records:
            collection.open(record[0].row, "", is_list=False)
            # Lines can be put in order only within one row of the file.
            is_one_row = record[0].row == record[-1].row and "\n" not in record[-1].source
            columns = in_order if is_one_row else range(len(keys))
            for at in columns:
                if at < len(record):
                    collection.string(keys[at], record[at].parts())
            collection.close()
    else:
        for records in _records_by_poem(table, column):
            collection.open(records[0][0].row, "lines", is_list=True)
            for record in records:
                collection.string(None, record[column].parts() if column < len(record) else [])
            collection.close()
    collection.finish()


def _columns_in_order(keys: Sequence[str]) -> list[int]:
    """A spreadsheet may have `line10` before `line2`."""
    numbers = {at: line_number(key) for at, key in enumerate(keys) if is_line_key(key)}
    if len(set(numbers.values()) - {0}) < len(numbers):
        return [*range(len(keys))]
    return sorted(range(len(keys)), key=lambda at: numbers.get(at, 0))


def _check_widths(table: _Table) -> None:
    width = len(table.header)
    for record in table.records:
        if _filled(record[width:]):
            raise SyllabifyError(
                f"line {record[0].row + 1} has {len(record)} cells, but the header has {width};"
                " put quotes around a cell that holds the separator"
            )


def _column_of_lines(table: _Table) -> int | None:
    """In a table that has a record for each line, the column of the words."""
    keys = table.keys
    if any(map(is_line_key, keys)) or _has_whole_poems(table.records[:_SAMPLE]):
        return None
    for column, key in enumerate(keys):
        is_words = key in _COLUMNS_OF_LINES and " " in "".join(_sample(table, column))
        if is_words and (len(keys) == 1 or _naming_columns(table, column)):
            return column
    return None


def _naming_columns(table: _Table, words: int) -> list[int]:
    """Those that say which poem a line belongs to: a title or a number, which mostly repeats."""
    columns = []
    for column, key in enumerate(table.keys):
        values = _sample(table, column)
        repeats = sum(below in (above, "") for above, below in pairwise(values))
        is_name = column != words and re.fullmatch(_NAMES_POEM, key) and any(values)
        if is_name and 2 * repeats >= len(values):
            columns.append(column)
    return columns


def _sample(table: _Table, column: int) -> list[str]:
    return [record[column].key for record in table.records[:_SAMPLE] if column < len(record)]


def _records_by_poem(table: _Table, words: int) -> list[list[Record]]:
    columns = _naming_columns(table, words)
    poems: list[list[Record]] = []
    name = ""
    for record in table.records:
        own_name = " ".join(record[at].key for at in columns if at < len(record)).strip()
        if not poems or own_name not in (name, ""):
            poems.append([])
        name = own_name or name
        poems[-1].append(record)
    return poems


def _table(source: Sequence[str]) -> _Table:
    """Less the titles above it, the totals below it, and any repeats of its header."""
    text = "\n".join(source)
    records = list(_records(text, _delimiter(text)))
    sample = records[:_SAMPLE]
    # In a table of several columns, a record of one cell is a title or a note.
    has_columns = sum(_filled(record) > 1 for record in sample) > 1 or _filled(sample[0]) > 1
    full = [at for at, record in enumerate(sample) if _filled(record) > int(has_columns)]
    named = [at for at in full if _names_poems(records[at])]
    top = (named or full or [0])[0]
    header = records[top] if named or _is_header(records[top], sample[top + 1 :]) else []
    keys = [cell.key for cell in header]
    below = [record for record in records[top:] if [cell.key for cell in record] != keys]
    while has_columns and below and _is_footer(below[-1]):
        below.pop()
    return _Table(header, below)


def _has_whole_poems(records: Sequence[Record]) -> bool:
    return any(has_lines(it.source) or "\\n" in it.source for record in records for it in record)


def _filled(record: Record) -> int:
    return sum(bool(cell.key) for cell in record)


def _is_footer(record: Record) -> bool:
    if re.fullmatch(r"(?:grand )?totals?:?", record[0].key):
        return True
    return not _filled(record[1:]) and not _has_whole_poems([record])


def _names_poems(record: Record) -> bool:
    keys = [cell.key for cell in record if cell.key]
    lines = [key for key in keys if is_line_key(key)]
    if all(key.isdecimal() for key in lines):  # which may be a record's number, or counts
        lines = lines if lines[:3] in (["0", "1", "2"], ["1", "2", "3"]) else []
    has_verse = _has_whole_poems([record]) or sum(key.count(" ") > 1 for key in keys) > 2
    return len(lines) > 1 or (any(map(is_poem_key, keys)) and not has_verse)


def _is_header(record: Record, below: Sequence[Record]) -> bool:
    """For one whose names we do not know."""
    keys = [cell.key for cell in record if cell.key]
    if _has_whole_poems([record]) or any(re.fullmatch(r"[\W\d]+", key) for key in keys):
        return False
    has_short_names = 2 * sum(" " in key for key in keys) < len(keys)
    return has_short_names or _has_whole_poems(below) or any(map(is_note_key, keys))


def _delimiter(text: str) -> str:
    if declared := re.match(r'(?i)"?sep=(.)"?\n', text):
        return declared[1]
    return max(_DELIMITERS, key=lambda delimiter: _evidence_for(delimiter, text))


def _evidence_for(delimiter: str, text: str) -> tuple[int, int]:
    """The width of a header that it gives; and then how regular it makes the records."""
    sample: list[Record] = []
    with suppress(SyllabifyError):
        sample.extend(filter(_filled, islice(_records(text, delimiter), _SAMPLE)))
    header_width = max((len(record) for record in sample if _names_poems(record)), default=0)
    widths = Counter(len(record) for record in sample if len(record) > 1)
    alike = max(widths.values(), default=0)
    quoted = sum(cell.is_quoted for record in sample for cell in record)
    is_regular = header_width != 1 and 2 * alike > len(sample)
    return header_width, quoted + (alike if is_regular else 0)


def _records(text: str, delimiter: str) -> Iterator[Record]:
    end = rf"(?={re.escape(delimiter)}|\n|\Z)"
    cell = re.compile(rf"{_QUOTED}{end}|([^{re.escape(delimiter)}\n]*)")
    record: Record = []
    at = row = row_start = 0
    while at <= len(text) and (match := cell.match(text, at)):
        is_quoted = match[1] is not None
        group = 1 if is_quoted else 2
        if not is_quoted and match[2].startswith('"') and delimiter != "\t":
            row_end = text.find("\n", at) % (len(text) + 1)
            if text.find('"', at + 1, row_end) < 0:
                raise SyllabifyError(f"line {row + 1} opens a quote that does not end a cell")
        record.append(_Cell(row, match.start(group) - row_start, match[group], is_quoted))
        at = match.end() + 1
        if "\n" in text[match.start() : at]:
            row += text.count("\n", match.start(), at)
            row_start = text.rindex("\n", 0, at) + 1
        if text[at - 1 : at] != delimiter:
            yield record
            record = []


def structure(rows: Sequence[str]) -> tuple[list[str], list[str]]:
    try:
        records = _table(rows).records
    except SyllabifyError:
        return ["not valid"], []
    return [str([cell.is_quoted for cell in record]) for record in records], list(rows)


def spellings(text: str) -> list[str]:
    return [text.replace('"', '""'), text]


def rows_around(source: Sequence[str], row: int) -> list[int]:
    """The header, and whole records."""
    starts = [*(record[0].row for record in _table(source).records), len(source)]
    index = bisect_right(starts, row)
    near = starts[max(index - _REACH, 0) : index + _REACH]
    return [*range(starts[0]), *range(near[0], near[-1])]
