"""Lines of text freed of markup, and the blocks that they stand in."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from operator import attrgetter
from typing import Literal, NamedTuple

from syllabify_lsp.core import Span

# Text as it reads, and the source columns that it came from: ("’", 4, 11) for `&rsquo;`.
Piece = tuple[str, int, int]
WRAP: Piece = ("", -1, -1)  # the pieces after this one come from the next row


class Line(NamedTuple):
    """A line as a reader sees it. One source row may hold several.

    One that is wrapped over several rows has the `row`, `start` and `end` of its part in the first.
    """

    row: int
    start: int
    end: int
    text: str
    # (offset in text, start column, end column) of each piece; empty if the text is verbatim.
    pieces: tuple[tuple[int, int, int], ...] = ()
    emphasised: bool = False  # as a whole, which may mark a title
    wraps: tuple[int, ...] = ()  # the offset in the text at which each further row starts

    @property
    def whole(self) -> Span:
        return Span(self.row, self.start, self.end)

    @property
    def ending(self) -> Span:
        """Its part in its last row."""
        return self.span(self.wraps[-1], len(self.text)) if self.wraps else self.whole

    def span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the source, as far as the row where it starts goes."""
        if start >= len(self.text):
            row, _, column = self.ending
            return Span(row, column, column)
        below = bisect_right(self.wraps, start)
        if below < len(self.wraps):
            end = min(end, self.wraps[below])
        first = self._columns(start)[0]
        return Span(self.row + below, first, self._columns(end - 1)[1] if end > start else first)

    def offset(self, column: int, row: int | None = None) -> int:
        """The place in the text that a source column falls on, in its first row or in `row`."""
        below = 0 if row is None else row - self.row
        start, stop = (0, *self.wraps, len(self.text))[below : below + 2]
        return start + bisect_right(range(start, stop), column, key=lambda at: self._columns(at)[1])

    def holds(self, row: int, column: int) -> bool:
        """Whether a place in the source is in the line, or just after it."""
        last_row, _, end = self.ending
        return (self.row, self.start) <= (row, column) <= (last_row, end)

    def part(self, start: int, end: int) -> "Line | None":
        """`text[start:end]` as a line of its own, unless it is blank."""
        pieces: list[Piece] = []
        for at in range(start, end):
            pieces += [WRAP] * self.wraps.count(at)
            pieces.append((self.text[at], *self._columns(at)))
        return join_pieces(self.row + bisect_left(self.wraps, start), pieces)

    def moved(self, rows: int) -> "Line":
        return Line(self.row + rows, *self[1:]) if rows else self

    def _columns(self, offset: int) -> tuple[int, int]:
        if not self.pieces:
            return self.start + offset, self.start + offset + 1
        after = bisect_right(self.pieces, (offset + 1,))
        first, start, end = self.pieces[after - 1]
        last = self.pieces[after][0] if after < len(self.pieces) else len(self.text)
        if last - first != end - start:  # an entity or an escape, which is taken whole
            return start, end
        return start + offset - first, start + offset - first + 1


def join_pieces(row: int, pieces: Sequence[Piece]) -> Line | None:
    """The line that the pieces spell, trimmed; None if it is blank."""
    if len(pieces) > 1 and WRAP in pieces:
        return _join_rows(row, pieces)
    whole = pieces[0][0] if len(pieces) == 1 else "".join([piece[0] for piece in pieces])
    text = whole.strip()
    if not text:
        return None
    offset = len(whole.lstrip()) - len(whole)
    if len(pieces) == 1 and len(whole) == pieces[0][2] - pieces[0][1]:  # most lines
        return Line(row, pieces[0][1] - offset, pieces[0][1] - offset + len(text), text)
    kept: list[tuple[int, int, int]] = []
    was_verbatim = False
    for piece, start, end in pieces:
        first, last = max(offset, 0), min(offset + len(piece), len(text))
        if first < last:
            verbatim = len(piece) == end - start
            if verbatim:
                start, end = start + first - offset, start + last - offset
            if verbatim and was_verbatim and kept[-1][2] == start:
                first, start, _ = kept.pop()
            kept.append((first, start, end))
            was_verbatim = verbatim
        offset += len(piece)
    plain = len(kept) == 1 and was_verbatim
    return Line(row, kept[0][1], kept[-1][2], text, () if plain else tuple(kept))


def _join_rows(row: int, pieces: Sequence[Piece]) -> Line | None:
    cuts = [-1, *(at for at, piece in enumerate(pieces) if piece == WRAP), len(pieces)]
    text, spaced = "", False
    parts: list[Line] = []
    kept: list[tuple[int, int, int]] = []
    wraps: list[int] = []
    for number, (above, below) in enumerate(pairwise(cuts), row):
        own = pieces[above + 1 : below]
        whole = "".join([piece[0] for piece in own])
        if not (part := own and join_pieces(number, own)):
            spaced = spaced or bool(whole)
            continue
        if parts:
            if spaced or whole[0].isspace():
                kept.append((len(text), parts[-1].end, parts[-1].end))
                text += " "
            wraps += [len(text)] * (number - parts[-1].row)
        for offset, start, end in part.pieces or [(0, part.start, part.end)]:
            kept.append((len(text) + offset, start, end))
        text += part.text
        parts.append(part)
        spaced = whole[-1].isspace()
    if len(parts) < 2:
        return parts[0] if parts else None
    return parts[0]._replace(text=text, pieces=tuple(kept), wraps=tuple(wraps))


def rows_matching(rows: Sequence[str], patterns: Sequence[str]) -> list[int]:
    """The indexes of those that have any pattern. In a pattern, `\\n` is the start of a row.

    Many searches are quicker than one, if each starts with a fixed character.
    """
    text = "\n" + "\n".join(rows)
    offsets = [match.start() + 1 for pattern in patterns for match in re.finditer(pattern, text)]
    indexes, index, counted = [], -1, 0
    for offset in sorted(offsets):
        index += text.count("\n", counted, offset)
        indexes.append(index)
        counted = offset
    return list(dict.fromkeys(indexes))


class RawDirective(NamedTuple):
    """What a file says to Syllabify, not yet interpreted."""

    origin: Literal["comment", "section", "form", "layout"]  # the last two keys hold file-wide
    text: str  # "form=tanka" in a comment; the value of a key
    span: Span

    def moved(self, rows: int) -> "RawDirective":
        row, start, end = self.span
        return RawDirective(self.origin, self.text, Span(row + rows, start, end))


Kind = Literal[
    "stanza",  # or paragraph
    "item",  # of a list
    "literal",  # indented, or in a fence that names no language: code, unless a form is declared
    "heading",
    "aside",  # has words, but is never part of a poem
    "barrier",  # a rule, code or front matter
]

# A longer stanza goes on in further blocks, so that an edit to it costs little. Most patterns of
# lines that a form repeats divide this.
BLOCK_LINES = 120


class _Run(NamedTuple):
    """Consecutive rows that hold words and no markup."""

    top: int
    rows: Sequence[str]

    def lines(self) -> Iterator[Line]:
        for row, source in enumerate(self.rows, self.top):
            text, end = source.strip(), len(source.rstrip())
            yield Line(row, end - len(text), end, text)


class Block:
    """Lines with no blank line between them. Rows count from the block's first.

    It hashes by identity, so what is known of it can be cached cheaply until an edit replaces it.
    """

    __slots__ = (
        "__weakref__", "_lines", "_waiting", "chords", "continued", "directives", "fence", "height",
        "kind", "level", "parted",
    )  # fmt: skip

    def __init__(self, kind: Kind, fence: str | None, parted: bool, continued: bool = False):
        self.kind = kind
        self.fence = fence  # the form that its fence names
        self.parted = parted  # two blank lines stand before it
        self.continued = continued  # from the block above, which was full
        self.level = 0  # of a heading that opens a section
        self.height = 0  # in rows, with any that hold only a comment or chords
        self.chords: list[int] = []  # the rows that had some
        self.directives: tuple[RawDirective, ...] = ()
        self._lines: list[Line] = []
        self._waiting: tuple[()] | list[Line | _Run] = ()  # what follows them

    @property
    def lines(self) -> list[Line]:
        if self._waiting:
            runs = ([it] if isinstance(it, Line) else it.lines() for it in self._waiting)
            self._lines, self._waiting = list(chain(self._lines, *runs)), ()
        return self._lines

    def add(self, line: Line) -> None:
        (self._waiting or self._lines).append(line)

    def add_verbatim(self, top: int, rows: Sequence[str]) -> None:
        """They become lines when lines are asked for, which counting a book never does."""
        self._waiting = self._waiting or []
        self._waiting.append(_Run(top, rows))

    def columns(self, top: int) -> tuple[list[int], list[str]]:
        """The row and the text of every line, if the block starts at `top`."""
        rows: list[int] = []
        texts: list[str] = []
        for part in chain(self._lines, self._waiting):
            if isinstance(part, Line):
                rows.append(top + part.row)
                texts.append(part.text)
            else:
                rows += range(top + part.top, top + part.top + len(part.rows))
                texts += map(str.strip, part.rows)
        return rows, texts

    def add_from(self, other: "Block", rows: range, shift: int) -> None:
        """Add all that another block has in these rows of its own, `shift` rows further down."""
        lines = other.lines[other.first_from(rows.start) : other.first_from(rows.stop)]
        self.lines.extend([line.moved(shift) for line in lines])
        self.chords += [row + shift for row in other.chords if row in rows]
        self.directives += tuple(it.moved(shift) for it in other.directives if it.span.line in rows)
        self.height = rows.stop + shift

    def reads_as(self, other: "Block") -> bool:
        shape = attrgetter("kind", "level", "fence", "parted", "continued", "height", "chords")
        contents = attrgetter("directives", "lines")
        return shape(self) == shape(other) and contents(self) == contents(other)

    def first_from(self, row: int) -> int:
        """The index of the first line in that row or below it."""
        return bisect_left(self.lines, row, key=lambda line: line.row)
