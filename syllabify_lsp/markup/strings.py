"""A string of a data file as lines: its escapes undone, and then the markup that they spell."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from syllabify_lsp.core import LimitError
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.html import HtmlReader
from syllabify_lsp.markup.limits import overlong
from syllabify_lsp.markup.lines import Kind

# With those that spreadsheets and databases put in a cell. Each leaves the offsets as they were.
_NEWLINE = r"\r(?!\n)|[\n\v\x85\u2028\u2029]"


class Part(NamedTuple):
    """Text as it reads, and where it stands in the source."""

    row: int
    text: str
    start: int
    end: int


class Paragraph(NamedTuple):
    kind: Kind
    lines: list[list[Part]]


def unescaped(
    row: int, column: int, source: str, escape: str, decode: Callable[[str], str]
) -> Iterator[Part]:
    at = 0
    for match in re.finditer(escape, source):
        if at < match.start():
            yield Part(row, source[at : match.start()], column + at, column + match.start())
        at = match.end()
        yield Part(row, decode(match[0]), column + match.start(), column + at)
    if at < len(source):
        yield Part(row, source[at:], column + at, column + len(source))


def newline(row: int, column: int) -> Part:
    return Part(row, "\n", column, column)


def paragraphs_of(parts: Sequence[Part]) -> list[Paragraph]:
    """The string is read as a small document, whose columns are then traced to the source."""
    starts = [0, *accumulate(len(part.text) for part in parts)]
    rows = re.split(_NEWLINE, "".join([part.text for part in parts]))
    row_starts = [0, *accumulate(len(text) + 1 for text in rows)]
    builder = Builder(rows, forms=())
    html = HtmlReader(builder)
    for row, text in enumerate(rows):
        if limit := overlong(text):
            raise LimitError(f"line {parts[0].row + 1} {limit}")
        html.feed(row, 0, text)
    builder.end_line()
    paragraphs: list[Paragraph] = []
    for block, top in zip(builder.blocks, builder.starts, strict=True):
        lines = []
        for line in block.lines:
            pieces = line.pieces or [(0, line.start, line.end)]
            ends = [*(piece[0] for piece in pieces[1:]), len(line.text)]
            at = row_starts[top + line.row]
            traced: list[Part] = []
            for (offset, start, end), stop in zip(pieces, ends, strict=True):
                found = _between(parts, starts, at + start, at + end)
                if stop - offset != end - start:  # an entity
                    found = [found[0]._replace(text=line.text[offset:stop], end=found[-1].end)]
                traced += found
            lines.append(traced)
        if block.continued and paragraphs:
            paragraphs[-1].lines.extend(lines)
        elif lines:
            paragraphs.append(Paragraph(block.kind, lines))
    return paragraphs


def _between(parts: Sequence[Part], starts: Sequence[int], start: int, end: int) -> list[Part]:
    found = []
    for index in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
        row, text, left, right = parts[index]
        first, last = max(start - starts[index], 0), min(end - starts[index], len(text))
        if len(text) == right - left:
            left, right = left + first, left + last
        found.append(Part(row, text[first:last], left, right))
    return found
