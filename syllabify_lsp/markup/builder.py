"""Gathers what the reader of any syntax finds, in source order, into blocks."""

import re
from collections.abc import Container, Sequence

from syllabify_lsp.core import LimitError, Span
from syllabify_lsp.markup.chords import (
    inline_chords,
    is_row_of_chords,
    rows_that_may_hold_chords,
    without_columns,
)
from syllabify_lsp.markup.limits import MARKUP_CAPACITY, MAX_WORD, Capacity, overlong
from syllabify_lsp.markup.lines import BLOCK_LINES, Block, Kind, Piece, RawDirective, join_pieces

_NO_LANGUAGE = {"", "text", "txt", "plain", "plaintext", "none", "poem", "poetry", "verse"}
_ORNAMENTS = "*~#%•·⁂❦❧§◆◇○●"  # one of these alone parts poems; of dashes it takes three
_RULE_MARKS = _ORNAMENTS + "-_=+—–─━═ "
_DIRECTIVE = r"(?i)\s*syllabify\s*:(.*)"
_FENCED_DIRECTIVE = r"(?:#|<!--|\{/\*) ?(syllabify ?:.*?)(?:-->|\*/\}|$)"
_PIECES_AS_LARGE_AS_A_LINE = 3  # in memory


class Builder:
    def __init__(
        self, source: Sequence[str], forms: Container[str], capacity: Capacity = MARKUP_CAPACITY
    ) -> None:
        self.source = source
        self.blocks: list[Block] = []
        self.starts: list[int] = []  # the first row of each block
        self.restarts: list[int] = []  # rows that read the same whatever stands above them
        self.kind: Kind = "stanza"  # of the lines to come
        self.fence: str | None = None
        self._forms = forms
        self._capacity = capacity
        self._open: Block | None = None
        self._row = 0
        self._line_count = 0
        self._room = BLOCK_LINES  # left in the open block
        self._pieces: list[Piece] = []
        self._chords: dict[int, set[int]] = {}  # their columns, in the row last read

    def text(self, row: int, text: str, start: int, end: int | None = None) -> None:
        """Add to the line in hand. Give `end` where the source spells the text otherwise."""
        if row != self._row:
            self.end_line()
            self._row = row
        self._pieces.append((text, start, start + len(text) if end is None else end))

    def end_line(self) -> None:
        if not self._pieces:
            return
        row, pieces, self._pieces = self._row, self._pieces, []
        line = join_pieces(0, pieces)
        if line is None or self.kind == "barrier":
            return
        if chords := self._chords_in(row):
            line = join_pieces(0, list(without_columns(pieces, chords)))
        is_stanza = self.kind in ("stanza", "literal")
        if line is None or (is_stanza and is_row_of_chords(line.text, self.source, row)):
            self._block_at(row).chords.append(row - self.starts[-1])  # the stanza goes on past it
            return
        if chords:
            self._block_at(row).chords.append(row - self.starts[-1])
        text = line.text
        if not text.strip(_RULE_MARKS) and (len(text) > 2 or text[0] in _ORNAMENTS):
            self.barrier(row)
        elif len(text) > MAX_WORD and (limit := overlong(text)):
            if self.kind != "literal":  # which at this length is data
                raise LimitError(f"line {row + 1} {limit}")
        else:
            mark = self.source[row][max(line.start - 1, 0) : line.start]
            if mark in ("*", "_", "/") and self.source[row].startswith(mark, line.end):
                line = line._replace(emphasised=True)
            self._block_at(row).add(line.moved(row - self.starts[-1]))
            self._room -= 1
            self._count(lines=1 + len(line.pieces) // _PIECES_AS_LARGE_AS_A_LINE)

    def fenced(self, row: int, text: str, start: int) -> None:
        """Add a row of a fence or the like. Only in a poem's fence is a directive obeyed."""
        comment = self.fence and "syllabify" in text and re.search(_FENCED_DIRECTIVE, text)
        self.text(row, text[: comment.start()] if comment else text, start)
        if comment:
            self.comment(Span(row, start + comment.start(), start + comment.end()), comment[1])

    def verbatim(self, first: int, rows: Sequence[str], *, may_restart: bool = False) -> None:
        """Add consecutive rows that hold words and no markup, at the speed that books need.

        `may_restart` is for a syntax in which no row below can change how they read.
        """
        start = 0
        for stop in [*rows_that_may_hold_chords(rows), len(rows)]:
            self._add_run(first + start, rows[start:stop], may_restart)
            if stop < len(rows):
                self.text(first + stop, rows[stop], 0)
            start = stop + 1

    def resume(self, block: Block, top: int, row: int) -> None:
        """Start inside a long stanza, at a row of its block that starts at `top`."""
        self._open_block(top, continued=True)
        self.carry(block, top, range(top, row))

    def carry(self, block: Block, top: int, rows: range) -> None:
        """Add these rows of a block that starts at `top`, without reading them again."""
        start, stop = rows.start - top, rows.stop - top
        while start < stop:
            target, first = self._block_at(top + start), block.first_from(start)
            last_line = block.lines[first + self._room - 1 : first + self._room]
            end = min(last_line[0].row + 1, stop) if last_line else stop
            target.add_from(block, range(start, end), top - self.starts[-1])
            self._room -= block.first_from(end) - first
            start = end

    def comment(self, span: Span, text: str = "") -> None:
        """A row, or part of one, that is not read aloud and does not part a stanza."""
        if span.line != self._row:
            self.end_line()
        match = re.match(_DIRECTIVE, text) if "syllabify" in text.lower() else None
        own_row = not self.source[span.line][: span.start].strip(" \t>")
        if match and own_row and not match[1].lstrip().lower().startswith("ignore"):
            self._open = None  # a form holds from here on, not for the lines above
        self._block_at(span.line)
        if match:
            self.directive(RawDirective("comment", match[1].strip(), span))

    def pass_over(self, rows: range) -> None:
        """Rows between two lines that hold only markup, and so do not part their stanza."""
        for row in rows:
            self.comment(Span(row, 0, 0))

    def directive(self, directive: RawDirective) -> None:
        block = self._block_at(directive.span.line)
        block.directives += (directive.moved(-self.starts[-1]),)

    def begin(self, kind: Kind, fence: str | None = None) -> None:
        """Close the block in hand; the lines to come are of this kind."""
        self.end_line()
        self._open = None
        self.kind, self.fence = kind, fence

    def switch(self, kind: Kind) -> None:
        """As `begin`, but lines of the same kind go on in the same block."""
        self.end_line()
        if kind != self.kind or self.fence:
            self.begin(kind)

    def begin_fence(self, row: int, info: str) -> None:
        self.barrier(row)
        language = (info.lower().split() or [""])[0].strip("{}.")
        if language in self._forms:
            self.begin("stanza", language)
        else:
            self.begin("literal" if language in _NO_LANGUAGE else "barrier")

    def begin_section(self, row: int, level: int) -> None:
        """The text to come is a heading, which ends every section of its level or deeper."""
        self.begin("heading")
        self._block_at(row).level = level

    def heading(self, row: int, text: str, start: int, end: int | None = None) -> None:
        self.begin("heading")
        self.text(row, text, start, end)
        self.begin("stanza")

    def barrier(self, row: int) -> None:
        """Something that ends a poem."""
        self.end_line()
        self._open = None
        self.blocks.append(Block("barrier", None, parted=False))
        self.starts.append(row)
        self._count()

    def restart(self, row: int) -> None:
        """The reader is outside all markup at this row, so perhaps it can start here."""
        if not row or self.restarts[-1:] == [row]:
            return
        if not self.source[row - 1].strip(" \t"):
            self.begin("stanza")
            self.restarts.append(row)
        elif self.source[row].lstrip()[:1].isalpha() and self.is_in_long_stanza(row):
            self.restarts.append(row)

    def is_in_long_stanza(self, row: int) -> bool:
        """Whether a line in this row would go on with a stanza that is past its first block."""
        self.end_line()
        is_long = self._open is not None and self._open.continued
        return is_long and row == self._end and self.kind == "stanza" and not self.fence

    @property
    def is_full(self) -> bool:
        return self._room <= 0

    def check_room(self, count: int) -> None:
        """For a reader that holds this many things before it can add any."""
        self._capacity.check_lines(count)

    def _add_run(self, first: int, rows: Sequence[str], may_restart: bool) -> None:
        self.end_line()
        if max(map(len, rows), default=0) > MAX_WORD:  # which is past a limit, or data
            for row, text in enumerate(rows, first):
                self.text(row, text, 0)
            return
        self._count(lines=len(rows))
        row, end = first, first + len(rows)
        while row < end:
            block = self._block_at(row)
            part = rows[row - first : row - first + self._room]
            block.add_verbatim(row - self.starts[-1], part)
            if may_restart and block.continued and block.kind == "stanza":
                self.restarts += range(row + 1, min(row + len(part) + 1, end))
            row += len(part)
            self._room -= len(part)
            block.height = row - self.starts[-1]

    def _chords_in(self, row: int) -> set[int]:
        if row not in self._chords:
            source = self.source[row]
            self._chords = {row: inline_chords(source) if "[" in source else set()}
        return self._chords[row]

    @property
    def _end(self) -> int:
        """The row below the last block."""
        return self.starts[-1] + self.blocks[-1].height

    def _block_at(self, row: int) -> Block:
        block = self._open
        if block is None or row > self._end:
            block = self._open_block(row, continued=False)
        elif self._room <= 0 and row == self._end:
            block = self._open_block(row, continued=True)
        block.height = row + 1 - self.starts[-1]
        return block

    def _open_block(self, row: int, *, continued: bool) -> Block:
        parted = row > 1 and not (self.source[row - 1] + self.source[row - 2]).strip(" \t\f>")
        self._open = Block(self.kind, self.fence, parted, continued)
        self._room = BLOCK_LINES
        self.blocks.append(self._open)
        self.starts.append(row)
        self._count()
        return self._open

    def _count(self, lines: int = 0) -> None:
        """As they are added, so that too many are refused before they fill the memory."""
        self._line_count += lines
        self._capacity.check_lines(self._line_count + len(self.blocks))
