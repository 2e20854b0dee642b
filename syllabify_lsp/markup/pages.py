"""Reads HTML and TEI, through the standard library's parser."""

import re
from collections.abc import Container, Sequence
from html import unescape
from html.parser import HTMLParser
from itertools import pairwise
from typing import Literal, NamedTuple

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.elements import VOID, Role, RoleOf, html_role, tei_role
from syllabify_lsp.markup.limits import MAX_NESTING, too_deep
from syllabify_lsp.markup.lines import Kind
from syllabify_lsp.markup.templates import IN_HTML, MASKS, SILENT_MASK, mask_templates
from syllabify_lsp.markup.writer import LineWriter

Row = tuple[int, int, str]  # its number, the column where the text starts, and the text
_TokenKind = Literal["text", "link", "space", "comment", "break", "row end"]

_MARGIN = 80  # where formatters wrap, unless they are told to go further
_ENTITY = re.compile(r"&#?\w{1,32};")
_CDATA_MARKS = r"<!\[CDATA\[|\]\]>"
_INLINE = ("inline", "link", "unread", "space", "break")
_CONTAINERS = ("block", "division")
_CLOSED_BY_THE_NEXT = ("p", "li", "dd", "dt", "td", "th", "tr")
_ALTERNATIVES = ("choice", "app", "subst")  # between whose children a space means nothing
_NOT_BLANK = re.compile(rf"[^\s{MASKS}]")


class _Element(NamedTuple):
    name: str
    role: Role
    look: str = ""  # its class
    keeps_rows: bool = False
    in_link: bool = False
    depth: int = 0


class _Token(NamedTuple):
    kind: _TokenKind
    row: int
    column: int = 0
    text: str = ""
    end: int = 0  # the column after a comment

    @property
    def has_words(self) -> bool:
        return self.kind in ("text", "link") and bool(_NOT_BLANK.search(self.text))


def read_html(builder: Builder, first: int, last: int) -> None:
    _read_file(builder, first, last, html_role)


def read_tei(builder: Builder, first: int, last: int) -> None:
    _read_file(builder, first, last, tei_role)


def _read_file(builder: Builder, first: int, last: int, role_of: RoleOf) -> None:
    masked, inner_rows = mask_templates(builder.source[first:last], IN_HTML)
    masked = re.sub(_CDATA_MARKS, lambda marks: SILENT_MASK * len(marks[0]), masked)
    rows = [(row, 0, text) for row, text in enumerate(masked.split("\n"), first)]
    outer_rows = {row for row in range(first + 1, last) if row - first not in inner_rows}
    PageReader(builder, rows, role_of, restart_rows=outer_rows).read()


def for_parser(page: str) -> str:
    """Some versions of the parser raise an error at a marked section that they do not know."""
    return page.replace("<![", "<! ")


class PageReader(HTMLParser):
    """A block's text is held until it ends, since only then is it known what parts its lines."""

    def __init__(
        self,
        builder: Builder,
        rows: Sequence[Row],
        role_of: RoleOf,
        kind: Kind = "stanza",
        restart_rows: Container[int] = (),
    ) -> None:
        super().__init__()
        self._builder = builder
        self._writer = LineWriter(builder)
        self._rows = rows
        self._role_of = role_of
        self._kind = kind
        self._restart_rows = restart_rows
        self._open = [_Element("", "block")]
        self._tokens: list[_Token] = []
        self._above: _Element | None = None  # that of the last line, if its stanza may go on
        self._last_row: int | None = None  # of the stanza in hand

    def read(self) -> None:
        # The parser keeps the length of text that has no "&", and holds back what is never closed.
        page = "\n".join([text for _, _, text in self._rows])
        self.feed(for_parser(page.replace("&", "_")) + "\n")
        self._flush()
        self._writer.end_line()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        name, attributes = tag.rpartition(":")[2], {key: value or "" for key, value in attrs}
        if name in _CLOSED_BY_THE_NEXT and self._block().name in _CLOSED_BY_THE_NEXT:
            block = self._block().name
            if block in ("p", name) or {block, name} in ({"dd", "dt"}, {"td", "th"}):
                self.handle_endtag(block)
        attributes.setdefault("class", attributes.get("classname", ""))  # as JSX spells it
        row, column = self._place()
        if row in self._restart_rows and self._role_of(name, attributes, "") in _CONTAINERS:
            self._restart(row, column)
        parent = self._open[-1]
        is_in_line = name == "lb" and self._block().name == "l"
        role = self._role_of(name, attributes, "l" if is_in_line else parent.name)
        if parent.role == "unread":
            role = "unread"
        elif role == "break" or role == "space":
            self._tokens.append(_Token(role, row, column))
        elif role not in _INLINE:
            self._end_block(role, row)
        if name in VOID or (len(self._open) > MAX_NESTING and role in _INLINE):
            return
        if len(self._open) > MAX_NESTING:
            raise too_deep(row)
        keeps_rows = name == "pre" or bool(re.search(r"space: *pre", attributes.get("style", "")))
        self._open.append(
            _Element(
                name,
                role,
                attributes.get("class", ""),
                keeps_rows or parent.keeps_rows,
                role == "link" or parent.in_link,
                len(self._open),
            )
        )

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in VOID:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        element = next((it for it in reversed(self._open) if it.name == name), None)
        if name == "br":
            self.handle_starttag(name, [])
        elif element and element.depth:
            if self._block().depth >= element.depth:
                self._end_block(element.role, self._place()[0])
                if self._above is not element:
                    self._end_stanza()
            del self._open[element.depth :]
        elif self._open[-1].role != "unread" and self._role_of(name, {}, "") not in _INLINE:
            # It was opened above a restart, or above a blank row in Markdown.
            self._end_block(self._role_of(name, {}, ""), self._place()[0])
            self._end_stanza()
            del self._open[1:]

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.role == "unread" or element.name in _ALTERNATIVES:
            return
        for number, (row, column, text) in enumerate(self._source(data)):
            if number:
                self._tokens.append(_Token("row end", row - 1))
            if text:
                kind: _TokenKind = "link" if element.in_link else "text"
                self._tokens.append(_Token(kind, row, column, text))

    def handle_comment(self, data: str) -> None:
        if self._open[-1].role == "unread":
            return
        for row, column, text in self._source(f"<!--{data}-->"):
            remark = text.removeprefix("<!--").removesuffix("-->")
            self._tokens.append(_Token("comment", row, column, remark, column + len(text)))

    def _restart(self, row: int, column: int) -> None:
        """Forget the elements that only hold others, so that reading can start at this row."""
        if self._builder.source[row][:column].strip():
            return
        if any(it.role not in _CONTAINERS or it.keeps_rows for it in self._open):
            return
        self._flush()
        if not self._above:
            self._end_stanza()
            del self._open[1:]
            self._builder.restarts.append(row)

    def _place(self) -> tuple[int, int]:
        number, offset = self.getpos()
        row, column, _ = self._rows[min(number, len(self._rows)) - 1]
        return row, column + offset

    def _source(self, data: str) -> list[Row]:
        """The source of what the parser has just read, row by row."""
        number, offset = self.getpos()
        parts = data.split("\n")
        rows = self._rows[number - 1 : number - 1 + len(parts)]
        found = []
        for part, (row, column, text) in zip(parts, rows, strict=False):
            found.append((row, column + offset, text[offset : offset + len(part)]))
            offset = 0
        return found

    def _block(self) -> _Element:
        return next(it for it in reversed(self._open) if it.role not in _INLINE)

    def _end_block(self, role: Role, row: int) -> None:
        self._flush()
        if role == "division":
            self._end_stanza()
            self._builder.barrier(row)

    def _end_stanza(self) -> None:
        self._writer.begin(self._kind)
        self._above = self._last_row = None

    def _flush(self) -> None:
        tokens, self._tokens = self._tokens, []
        element = self._block()
        spoken = [at for at, token in enumerate(tokens) if token.has_words]
        if not spoken:
            self._write(tokens, joins_rows=False)
            return
        inner = tokens[spoken[0] : spoken[-1] + 1]
        has_breaks = any(token.kind == "break" for token in inner)
        words = [tokens[at] for at in spoken]
        joins_rows = not element.keeps_rows and (
            has_breaks or element.role in ("line", "heading") or self._is_wrapped(words)
        )
        is_one_line = not has_breaks and (joins_rows or inner[0].row == inner[-1].row)
        kind = self._kind
        if is_one_line and element.role != "line" and _is_only_links(words):
            kind = "aside"
        if element.role == "heading" or element.role == "aside":
            kind = element.role
        is_line = element.role == "line" or (is_one_line and element.name in ("div", "dd"))
        is_line = is_line and kind == self._kind
        if not (is_line and self._above and _are_alike(self._above, element)):
            self._end_stanza()
            self._writer.begin(kind)
        self._write(tokens, joins_rows=joins_rows)
        self._above = element
        if not is_line:
            self._end_stanza()

    def _is_wrapped(self, words: Sequence[_Token]) -> bool:
        """With no <br>, rows are lines that a style sheet keeps apart, unless a margin cut them."""
        source = self._builder.source
        turns = [(above, below) for above, below in pairwise(words) if above.row != below.row]
        return any(not below.text.lstrip()[0].isupper() for _, below in turns) and all(
            len(source[above.row]) + len(source[below.row].split()[0]) >= _MARGIN
            for above, below in turns
        )

    def _write(self, tokens: Sequence[_Token], *, joins_rows: bool) -> None:
        writer, source = self._writer, self._builder.source
        in_line = False
        breaks = 0  # since the last words
        for token in tokens:
            kind, row, column, text, end = token
            if kind == "break" or kind == "row end":
                breaks += kind == "break"
                is_blank = not source[row].strip(" \t>") and self._role_of is not tei_role
                if breaks > 1 or is_blank:
                    writer.begin(self._builder.kind)
                    in_line, self._last_row = False, None
                elif kind == "row end" and joins_rows:
                    writer.text(row, " ", len(source[row]), len(source[row]))
                else:
                    writer.end_line()
                    in_line = False
            elif kind == "space":
                writer.text(row, " ", column, column)
            elif in_line or kind == "comment" or text.strip():
                if not in_line and self._last_row is not None:
                    writer.pass_over(range(self._last_row + 1, row))
                self._last_row = row
                if kind == "comment":
                    writer.comment(Span(row, column, end), text)
                else:
                    self._write_text(row, column, text)
                if token.has_words:
                    in_line, breaks = True, 0
        writer.end_line()

    def _write_text(self, row: int, column: int, text: str) -> None:
        at = 0 if column else len(text) - len(text.lstrip())
        for entity in _ENTITY.finditer(text):
            self._writer.words(row, column + at, text[at : entity.start()])
            at = entity.end()
            character = unescape(entity[0]).replace("\n", " ")
            self._writer.text(row, character, column + entity.start(), column + at)
        self._writer.words(row, column + at, text[at:])


def _is_only_links(words: Sequence[_Token]) -> bool:
    links = [it.text for it in words if it.kind == "link"]
    others = _ENTITY.sub("", "".join([it.text for it in words if it.kind == "text"]))
    return bool(links) and not any(map(str.isalnum, others)) and " / " not in "".join(links)


def _are_alike(above: _Element, below: _Element) -> bool:
    """Whether two elements of one line each are lines of one stanza."""
    if above.role == below.role == "line":
        return True
    return (above.name, above.look, above.depth) == (below.name, below.look, below.depth)
