"""Reads Markdown as notebooks and site generators extend it, through a CommonMark parser."""

import re
from bisect import bisect_right
from itertools import accumulate, islice, pairwise
from typing import Any
from zlib import crc32

import pyromark

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.elements import html_role
from syllabify_lsp.markup.inline_tags import InlineTags
from syllabify_lsp.markup.limits import MAX_NESTING, check_table_cells, too_deep
from syllabify_lsp.markup.lines import BLOCK_LINES, Kind, RawDirective
from syllabify_lsp.markup.templates import IN_MARKDOWN, IN_MDX, MASKS, mask_templates
from syllabify_lsp.markup.writer import LineWriter

OPTIONS = (
    pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_WIKILINKS
)
_PLAIN_SIGNS = ",.;:!?'\"()‘’“”…–—-"  # which are no markup among words
_ONLY_WORDS = rf"(?![^:]*+:[^:]*+:|[^_]*+_) {{0,3}}[^\W\d_][\w {_PLAIN_SIGNS}]{{0,500}}"
# A line of words, and no command such as "make test".
_INSET = rf"\s+[\"'“‘]?(?=[A-Z]|(?:\S+ ){{3}})[^\W\d_](?:[^\W_]|[ {_PLAIN_SIGNS}])*\\?"
_INLINE_TAGS = ("Emphasis", "Strong", "Strikethrough", "Link", "Image")
_PART_ROWS = 4  # of a long paragraph, on average
_BESIDE_A_CUT = r" {0,3}[^\W\d_][^*_\[\]]*"
_LINE_BLOCK = r"[ \t>]*\|(?:\s[^|]*)?"  # a row of Pandoc's; one with more bars is a table's
_TARGET = r"(?:\((?:[^()\n]|\([^()\n]*+\))*+\)|\[[^\[\]\n]*+\])"
_LABEL = rf"(?:!\[[^\[\]\n]*+\]{_TARGET}|(?! / )[^\[\]\n])++"
_LINK = rf"\[\[[^\[\]]++\]\]|\[{_LABEL}\]{_TARGET}|<a [^<>]*+>(?:(?! / )[^<>\n])++</a>"
_ONLY_LINKS = rf"(?:\d+[.)] )?(?:[^\w\[<]*+(?:{_LINK}))++[\W_]*"
_ATTRIBUTES = r"\{([^{}]*)\}\s*$"
_NAMES_A_FORM = r"(?<![\w-])(?:form|metre|meter|rhyme|syllables)="
# Other attributes are for the page.
_KEY_OF_A_FORM = (
    rf"(?:{_NAMES_A_FORM}|(?<![\w-])(?:feet|total|lines|stanzas|repeat|strictness)=)"
    r"""(?:"[^"]*"|'[^']*'|\S*)"""
)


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
        rows, below = builder.source[first:last], islice(builder.source, last, None)
        text, self.inner_rows = mask_templates(rows, templates, below)
        check_table_cells(text)
        # The parser's offsets count UTF-8 bytes, which a lone surrogate has none of.
        self.data = text.encode(errors="replace")
        self.row_bytes = [0, *accumulate(len(row) + 1 for row in self.data.split(b"\n"))]
        self.known = (0, 0)  # the last byte offset located, and its column
        self.writer = LineWriter(builder)
        self.html: list[tuple[int, int, str]] = []  # the rows of the HTML block in hand
        self.tags = InlineTags(builder, self.writer)
        self.open: list[str] = []
        self.kinds: list[Kind] = ["stanza"]
        self.is_inset = False  # the code block in hand is the indented start of a stanza
        self.unread_depth = 0  # inside an image or a bare address
        self.run: list[tuple[str, int, int]] = []  # adjoining text, which the parser cuts up

    def read(self) -> None:
        self._parse(0, len(self.data))

    def _parse(self, offset: int, stop: int, *, is_part: bool = False) -> None:
        text = self.data[offset:stop].decode()
        events: Any = iter(
            pyromark.events_with_range(text, options=OPTIONS, broken_link_callback=_any_link)
        )
        for event, where in events:
            name, value = _tag(event)
            start, end = offset + where["start"], offset + where["end"]
            if name == "Text":
                if not self.unread_depth:
                    self._text(value, start, end)
                continue
            if self.run:
                self._flush()
            if name == "SoftBreak" or name == "HardBreak":
                self._break(start)
            elif name == "Start":
                tag, detail = _tag(value)
                if not (self.open or is_part) and (cuts := self._cuts(tag, start, end)):
                    _skip_past(tag, events)
                    for part in pairwise([start, *cuts, end]):
                        self._parse(*part, is_part=True)
                    continue
                self._start(tag, detail, start, end)
                if self.open == ["Paragraph"] and self._add_if_plain(start, end):
                    _skip_past(tag, events)
                    self._end(start, end)
            elif name == "End":
                self._end(start, end)
            elif name == "Rule":
                self.writer.end_line()
                self._enter(start)
                self.builder.barrier(self._locate(start)[0])
            elif self.unread_depth:
                continue
            elif name == "TaskListMarker":
                self.kinds[-1] = "aside"
                self.writer.begin("aside")
            elif name == "Html":
                self.html += self._rows(start, end)
            elif name == "InlineHtml":
                self.tags.read(self._rows(start, end), self.kinds[-1])
            elif name == "Code":  # a word in backticks is still read aloud
                source = self.data[start:end]
                ticks = len(source) - len(source.lstrip(b"`"))
                rows = self._rows(start + ticks, end - ticks)
                for row, column, text in rows:
                    if row > rows[0][0]:
                        self.writer.end_line()
                    self.writer.text(row, text, column)

    def _cuts(self, tag: str, start: int, end: int) -> list[int]:
        """Where a long paragraph is parsed in parts, so that an edit need not parse it all.

        The rows are chosen by their text, and so stay the same when others come and go.
        """
        if tag not in ("Paragraph", "Heading"):  # a rule under a paragraph makes it a heading
            return []
        first, source = self._row(start), self.builder.source
        top = first + (1 if self.builder.is_in_long_stanza(first) else BLOCK_LINES)
        return [
            self.row_bytes[row - self.first]
            for row in range(top, min(self._row(end - 1) + 1, len(source) - 1))
            if crc32(source[row].encode(errors="replace")) % _PART_ROWS == 0
            and row - self.first not in self.inner_rows
            and all(re.fullmatch(_BESIDE_A_CUT, it) for it in source[row - 1 : row + 2])
        ]

    def _start(self, tag: str, detail: Any, start: int, end: int) -> None:
        builder, kind = self.builder, self.kinds[-1]
        row = self._enter(start)
        if tag not in _INLINE_TAGS:
            self.writer.end_line()
        self.open.append(tag)
        if len(self.open) > MAX_NESTING:
            raise too_deep(row)
        if self.unread_depth:
            pass
        elif tag == "Paragraph" or tag == "HtmlBlock":
            builder.switch("aside" if self._is_only_links(start, end) else kind)
        elif tag == "Heading":
            source = self.data[start:end].rstrip()
            # A rule typed right under a poem makes it a heading, which the poet did not mean.
            underlined = source.count(b"\n") > 1 or (b"\n" in source and b" / " in source)
            if not underlined:
                self._heading(row, int(detail["level"][1]))
            elif not builder.is_in_long_stanza(row):
                builder.begin(kind)
        elif tag == "Item" or tag == "TableCell" or tag == "FootnoteDefinition":
            is_note = tag == "FootnoteDefinition" or kind == "aside"
            is_datum = tag == "TableCell" and len(self.data[start:end].split()) < 3
            kind = "aside" if is_note else "barrier" if is_datum else "item"
            builder.begin("aside" if kind == "item" and self._is_only_links(start, end) else kind)
        elif tag == "CodeBlock" and detail == "Indented":
            self.is_inset = self._opens_stanza(row, self._row(end - 1))
            builder.begin(kind if self.is_inset else "literal")
        elif tag == "CodeBlock":
            builder.begin_fence(row, detail["Fenced"])
        elif tag == "Image" or (tag == "Link" and detail["link_type"] in ("Autolink", "Email")):
            self.unread_depth = len(self.open)
        elif tag == "Link" and self._is_note(start, end):
            self._text("[", start, start + 1)
        self.kinds.append(kind)

    def _end(self, start: int, end: int) -> None:
        if self.open[-1] == "Link" and not self.unread_depth and self._is_note(start, end):
            self._text("]", end - 1, end)
        if self.unread_depth == len(self.open):
            self.unread_depth = 0
        tag = self.open.pop()
        self.kinds.pop()
        if tag not in _INLINE_TAGS:
            self.writer.end_line()
        if tag == "CodeBlock" and self.is_inset:
            self.is_inset = False
        elif tag == "Heading" or tag == "CodeBlock":
            if self.builder.kind not in ("heading", "literal"):
                self.builder.barrier(self._row(end - 1))
            self.builder.begin(self.kinds[-1])
        elif tag == "HtmlBlock":
            self._html_block()
        if not self.open:
            self.tags.unread = ""

    def _opens_stanza(self, first: int, last: int) -> bool:
        """Whether indented rows have only words, and more words stand right under them."""
        source = self.builder.source
        inset = source[first : last + 1]
        below = source[last + 1] if last + 1 < len(source) else ""
        is_words = all(re.fullmatch(_INSET, row) for row in inset)
        return len(self.open) == 1 and is_words and bool(re.match(r" {0,3}[\"'“‘]?[^\W\d_]", below))

    def _heading(self, row: int, level: int) -> None:
        self.builder.begin_section(row, level)
        attributes = re.search(_ATTRIBUTES, self.builder.source[row])
        if attributes and re.search(_NAMES_A_FORM, attributes[1]):
            keys = re.findall(_KEY_OF_A_FORM, attributes[1])
            span = Span(row, *attributes.span(1))
            self.builder.directive(RawDirective("section", " ".join(keys), span))

    def _break(self, start: int) -> None:
        """In a line block, an indented row with no bar goes on with the line above."""
        row, source = self._row(start), self.builder.source
        if source[row].startswith("| ") and re.match(r" +[^\s|]", source[row + 1]):
            self.writer.text(row, " ", len(source[row]), len(source[row]))
        else:
            self.writer.end_line()

    def _is_only_links(self, start: int, end: int) -> bool:
        source = self.data[start:end]
        may_be = b"]" in source or b"</a>" in source
        return may_be and bool(re.fullmatch(_ONLY_LINKS, source.decode()))

    def _is_note(self, start: int, end: int) -> bool:
        """Words in brackets that have a row to themselves keep the brackets, as a note."""
        link, row = self.data[start:end].decode(), self.builder.source[self._row(start)]
        return link.count("]") == 1 and link.endswith("]") and row.strip(" \t>|*_\\") == link

    def _html_block(self) -> None:
        from syllabify_lsp.markup.pages import PageReader

        rows, self.html = self.html, []
        PageReader(self.builder, rows, html_role, self.kinds[-1]).read()

    def _code(self, row: int, column: int, code: str) -> None:
        if any(mask in code for mask in MASKS):
            self.writer.words(row, column, code)
            self.writer.end_line()
        else:
            self.builder.fenced(row, code.removesuffix("\\") if self.is_inset else code, column)

    def _add_if_plain(self, start: int, end: int) -> bool:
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
                    self._code(row, column, code)
        elif self.tags.unread:
            pass
        elif self.data[start:end] != text.encode():  # an entity
            self._flush()
            row, column = self._locate(start)
            self.writer.text(row, text.replace("\n", " "), column, column + end - start)
        elif "\n" in text:  # only in a wiki's link
            self._flush()
            for row, column, part in self._rows(start, end):
                self.writer.words(row, column, part)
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
        source = self.builder.source[row]
        is_bar = text.startswith("|") and column < 20 and not source[:column].strip(" \t>")
        if is_bar and re.fullmatch(_LINE_BLOCK, source):
            column, text = column + 1, text[1:]
        self.writer.words(row, column, text)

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
        # Counting on from the last offset keeps a long row linear.
        known, column = self.known if row_start <= self.known[0] <= offset else (row_start, 0)
        self.known = offset, column + len(self.data[known:offset].decode())
        return self.first + index, self.known[1]


def _skip_past(tag: str, events: Any) -> None:
    next(it for it, _ in events if type(it) is dict and _tag(it.get("End", ""))[0] == tag)


def _tag(value: Any) -> tuple[str, Any]:
    return (value, None) if type(value) is str else value.popitem()
