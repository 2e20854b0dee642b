"""Reads Markdown, through a CommonMark parser."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import Any

import pyromark

from syllabify_lsp.markup.builder import PLAIN_SIGNS, Builder
from syllabify_lsp.markup.html import STRAY_MARKS, HtmlReader
from syllabify_lsp.markup.limits import MAX_NESTING, check_table_cells, too_deep
from syllabify_lsp.markup.lines import Kind
from syllabify_lsp.markup.templates import IN_MARKDOWN, IN_MDX, mask_templates

OPTIONS = (
    pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_WIKILINKS
)
_ONLY_WORDS = rf"(?![^:]*+:[^:]*+:|[^_]*+_) {{0,3}}[^\W\d_][\w {PLAIN_SIGNS}]{{0,500}}"
_END_OF_PARAGRAPH = {"End": "Paragraph"}


def read_markdown(builder: Builder, first: int, last: int) -> None:
    _MarkdownReader(builder, first, last, IN_MARKDOWN).read()


def read_mdx(builder: Builder, first: int, last: int) -> None:
    _MarkdownReader(builder, first, last, IN_MDX).read()


def _any_link(link: Any) -> tuple[str, str] | None:
    """Take every reference for defined, so that a block reads the same without the others."""
    return None if link["reference"].startswith("^") else ("", "")


class _MarkdownReader:
    def __init__(self, builder: Builder, first: int, last: int, templates: str) -> None:
        self.builder = builder
        self.first = first
        text, self.inner_rows = mask_templates(builder.source[first:last], templates)
        check_table_cells(text)
        # The parser's offsets count UTF-8 bytes, which a lone surrogate has none of.
        self.data = text.encode(errors="replace")
        self.row_bytes = [0, *accumulate(len(row) + 1 for row in self.data.split(b"\n"))]
        self.ascii = self.data.isascii()
        self.known = (0, 0)  # the last byte offset located, and its column
        self.html = HtmlReader(builder)
        self.open: list[str] = []
        self.kinds: list[Kind] = ["stanza"]
        self.unread_depth = 0  # inside an image or a bare address
        self.run: list[tuple[str, int, int]] = []  # adjoining text, which the parser cuts up

    def read(self) -> None:
        events: Any = iter(
            pyromark.events_with_range(
                self.data.decode(), options=OPTIONS, broken_link_callback=_any_link
            )
        )
        for event, where in events:
            name, value = _tag(event)
            start, end = where["start"], where["end"]
            if name == "Text":
                if not self.unread_depth:
                    self._text(value, start, end)
                continue
            if self.run:
                self._flush()
            if name == "SoftBreak" or name == "HardBreak":
                continue
            if name == "Start":
                self._start(*_tag(value), start, end)
                if self.open == ["Paragraph"] and self._took_whole(start, end):
                    next(event for event, _ in events if event == _END_OF_PARAGRAPH)
                    self._end(end)
            elif name == "End":
                self._end(end)
            elif name == "Rule":
                self._enter(start)
                self.builder.barrier(self._locate(start)[0])
            elif self.unread_depth:
                continue
            elif name == "Html" or name == "InlineHtml":
                for row, column, text in self._rows(start, end):
                    self.html.feed(row, column, text)
            elif name == "Code":  # a word in backticks is still read aloud
                source = self.data[start:end]
                ticks = len(source) - len(source.lstrip(b"`"))
                for row, column, text in self._rows(start + ticks, end - ticks):
                    self.builder.text(row, text, column)

    def _start(self, tag: str, detail: Any, start: int, end: int) -> None:
        builder, kind = self.builder, self.kinds[-1]
        row = self._enter(start)
        self.open.append(tag)
        if len(self.open) > MAX_NESTING:
            raise too_deep(row)
        if self.unread_depth:
            pass
        elif tag == "Paragraph" or tag == "HtmlBlock":
            builder.switch(kind)
        elif tag == "Heading":
            source = self.data[start:end].rstrip()
            # A rule typed right under a poem makes it a heading, which the poet did not mean.
            underlined = source.count(b"\n") > 1 or (b"\n" in source and b" / " in source)
            builder.begin(kind if underlined else "heading")
        elif tag == "Item" or tag == "TableCell" or tag == "FootnoteDefinition":
            is_note = tag == "FootnoteDefinition" or kind == "aside"
            is_datum = tag == "TableCell" and len(self.data[start:end].split()) < 3
            kind = "aside" if is_note else "barrier" if is_datum else "item"
            builder.begin(kind)
        elif tag == "CodeBlock" and detail == "Indented":
            builder.begin("literal")
        elif tag == "CodeBlock":
            builder.begin_fence(row, detail["Fenced"])
        elif tag == "Image" or (tag == "Link" and detail["link_type"] in ("Autolink", "Email")):
            self.unread_depth = len(self.open)
        self.kinds.append(kind)

    def _end(self, end: int) -> None:
        if self.unread_depth == len(self.open):
            self.unread_depth = 0
        tag = self.open.pop()
        self.kinds.pop()
        if tag == "Heading" or tag == "CodeBlock":
            if self.builder.kind not in ("heading", "literal"):
                self.builder.barrier(self._row(end - 1))
            self.builder.begin(self.kinds[-1])
        elif tag == "Paragraph" or tag == "HtmlBlock":
            self.builder.end_line()
        if not self.open:
            self.html.awaited = None

    def _took_whole(self, start: int, end: int) -> bool:
        """Most stanzas hold no markup, and go to the builder whole."""
        first = self._row(start)
        rows = self.builder.source[first : self._row(end - 1) + 1]
        masked_rows = self.data[start:end].decode().removesuffix("\n").split("\n")
        if is_plain := all(map(re.compile(_ONLY_WORDS).fullmatch, masked_rows)):
            self.builder.verbatim(first, rows)
        return is_plain

    def _enter(self, start: int) -> int:
        row = self._row(start)
        # What is indented may belong to a list or a note that an edit opens above it.
        is_indented = self.builder.source[row][:1] in " \t"
        if not (self.open or is_indented or row - self.first in self.inner_rows):
            self.builder.restart(row)
        return row

    def _text(self, text: str, start: int, end: int) -> None:
        if self.open[-1] == "CodeBlock":
            if self.builder.kind != "barrier":
                for row, column, code in self._rows(start, end):
                    self.builder.fenced(row, code, column)
        elif self.html.awaited:
            pass
        elif self.data[start:end] != text.encode():  # an entity
            self._flush()
            row, column = self._locate(start)
            self.builder.text(row, text.replace("\n", " "), column, column + end - start)
        else:
            if self.run and self.run[-1][2] != start:
                self._flush()
            self.run.append((text, start, end))

    def _flush(self) -> None:
        if not self.run:
            return
        row, column = self._locate(self.run[0][1])
        text = "".join([piece[0] for piece in self.run])
        self.run.clear()
        at = 0
        if "<" in text or "[" in text or "{" in text or text.count(":") > 1:
            for mark in re.finditer(STRAY_MARKS, text):
                self.builder.text(row, text[at : mark.start()], column + at)
                at = mark.end()
                if mark["br"]:
                    self.builder.end_line()
        self.builder.text(row, text[at:], column + at)

    def _rows(self, start: int, end: int) -> list[tuple[int, int, str]]:
        """The source between two offsets, as (row, column, text)."""
        row, column = self._locate(start)
        texts = self.data[start:end].decode().removesuffix("\n").split("\n")
        return [(row + n, 0 if n else column, text) for n, text in enumerate(texts)]

    def _row(self, offset: int) -> int:
        return self.first + bisect_right(self.row_bytes, offset) - 1

    def _locate(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self.row_bytes, offset) - 1
        row_start = self.row_bytes[index]
        if self.ascii:
            return self.first + index, offset - row_start
        # Counting on from the last offset keeps a long row linear.
        known, column = self.known if row_start <= self.known[0] <= offset else (row_start, 0)
        self.known = offset, column + len(self.data[known:offset].decode())
        return self.first + index, self.known[1]


def _tag(value: Any) -> tuple[str, Any]:
    return (value, None) if type(value) is str else value.popitem()
