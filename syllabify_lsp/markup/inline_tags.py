"""Follows the HTML tags and comments that a Markdown parser finds among a paragraph's words."""

import re
from collections.abc import Sequence

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.elements import html_role
from syllabify_lsp.markup.lines import Kind
from syllabify_lsp.markup.writer import LineWriter

_ENDS_IN_A_BREAK = r"(?i)(?:<br[ /]*>\s*|\\|  )$"


class InlineTags:
    def __init__(self, builder: Builder, writer: LineWriter) -> None:
        self.unread = ""  # an element that is open, and whose text is not shown
        self._builder = builder
        self._writer = writer

    def read(self, rows: Sequence[tuple[int, int, str]], kind: Kind) -> None:
        """One tag or comment, as (row, column, text), in a paragraph of this kind."""
        row, _, source = rows[0]
        if source.startswith("<!--"):
            for row, column, text in rows:
                remark = text.removeprefix("<!--").removesuffix("-->")
                self._writer.comment(Span(row, column, column + len(text)), remark)
        elif tag := re.match(r"<(/?)([\w-]+)", source):
            name = tag[2].lower()
            role, opens = html_role(name, {}, ""), not (tag[1] or rows[-1][2].endswith("/>"))
            if self.unread or role == "unread":
                if self.unread in ("", name):
                    self.unread = name if opens else ""
            elif role == "break":
                self._break(row, source)
            elif role != "inline":
                self._writer.begin("heading" if opens and role == "heading" else kind)
                if role == "division":
                    self._builder.barrier(row)

    def _break(self, row: int, tag: str) -> None:
        """A formatter may give <br> a row of its own. Only a second one parts stanzas."""
        self._writer.end_line()
        source = self._builder.source
        if row and source[row].strip() == tag and not re.search(_ENDS_IN_A_BREAK, source[row - 1]):
            self._builder.comment(Span(row, 0, 0))
