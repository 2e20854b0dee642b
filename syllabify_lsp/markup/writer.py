"""Hands lines to the builder for the readers whose lines may run on over several source rows."""

import re

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.chords import inline_chords
from syllabify_lsp.markup.html import STRAY_MARKS
from syllabify_lsp.markup.lines import WRAP, Kind
from syllabify_lsp.markup.templates import CODE_MASK, COMMENT_MASK, SILENT_MASK, comment_text

_MARKS = rf"(?P<comment>{COMMENT_MASK}+)|(?P<code>{CODE_MASK}+)|{SILENT_MASK}+|{STRAY_MARKS}"
_MAY_HAVE_MARKS = rf"[<\[{{:{COMMENT_MASK}{CODE_MASK}{SILENT_MASK}]"


class LineWriter:
    """A line goes on until `end_line`, whatever rows its words are in."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._may_have_marks = re.compile(_MAY_HAVE_MARKS).search
        self._first: int | None = None  # the row where the line in hand starts
        self._row = 0  # of the last text or comment
        self._comments: list[tuple[Span, str]] = []  # in the line's later rows

    def words(self, row: int, column: int, text: str) -> None:
        """Add source text, less its masks and the marks that no parser takes out."""
        at = 0
        for mark in re.finditer(_MARKS, text) if self._may_have_marks(text) else ():
            self.text(row, text[at : mark.start()], column + at)
            at = mark.end()
            if mark["br"]:
                self.end_line()
            elif mark["code"]:
                self.end_line()
                self._builder.barrier(row)
            elif mark["comment"]:
                span = Span(row, column + mark.start(), column + at)
                self.comment(span, comment_text(self._builder.source[row][span.start : span.end]))
        self.text(row, text[at:], column + at)

    def text(self, row: int, text: str, start: int, end: int | None = None) -> None:
        source = self._builder.source
        if self._first is not None and self._row < row and inline_chords(source[self._first]):
            self.end_line()  # a chord is known by its column in one row
        if self._first is None:
            if not text.strip():
                return
            self._first = self._row = row
        while self._row < row:
            self._builder.text(self._first, *WRAP)
            self._row += 1
        self._builder.text(self._first, text, start, end)

    def comment(self, span: Span, text: str) -> None:
        if self._first is None or self._first == span.line:
            self._builder.comment(span, text)
        else:
            self._comments.append((span, text))

    def end_line(self) -> None:
        self._builder.end_line()
        first, self._first = self._first, None
        if first is None or (first == self._row and not self._comments):
            return
        later_rows = [(Span(row, 0, 0), "") for row in range(first + 1, self._row + 1)]
        for span, text in sorted(later_rows + self._comments):
            self._builder.comment(span, text)
        self._comments.clear()

    def begin(self, kind: Kind) -> None:
        self.end_line()
        self._builder.begin(kind)
