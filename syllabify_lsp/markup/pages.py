"""Reads HTML and TEI, through the standard library's parser."""

import re
from collections.abc import Container, Sequence
from html.parser import HTMLParser

from syllabify_lsp.markup.block_text import BlockText, Element, Event, EventKind
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.elements import VOID, Role, RoleOf, html_role, tei_role
from syllabify_lsp.markup.limits import MAX_NESTING, too_deep
from syllabify_lsp.markup.lines import Kind
from syllabify_lsp.markup.templates import IN_HTML, SILENT_MASK, mask_templates

Row = tuple[int, int, str]  # its number, the column where the text starts, and the text

_CDATA_MARKS = r"<!\[CDATA\[|\]\]>"
_KEEPS_ROWS = r"space[:-] *pre|\bpre-(?:line|wrap)"  # in a style, or in the name of a class
_INLINE = ("inline", "link", "unread", "space", "join", "break")
_CONTAINERS = ("block", "division")
_CLOSED_BY_THE_NEXT = ("p", "li", "dd", "dt", "td", "th", "tr")
_ALTERNATIVES = ("choice", "app", "subst")  # between whose children a space means nothing


def read_html(builder: Builder, first: int, last: int) -> None:
    _read_file(builder, first, last, html_role)


def read_tei(builder: Builder, first: int, last: int) -> None:
    _read_file(builder, first, last, tei_role)


def _read_file(builder: Builder, first: int, last: int, role_of: RoleOf) -> None:
    masked, inner_rows = mask_templates(builder.source[first:last], IN_HTML, builder.source[last:])
    masked = re.sub(_CDATA_MARKS, lambda marks: SILENT_MASK * len(marks[0]), masked)
    rows = [(row, 0, text) for row, text in enumerate(masked.split("\n"), first)]
    outer_rows = {row for row in range(first + 1, last) if row - first not in inner_rows}
    PageReader(builder, rows, role_of, restart_rows=outer_rows).read()


def for_parser(page: str) -> str:
    """Some versions of the parser raise an error at a marked section that they do not know."""
    return page.replace("<![", "<! ")


class PageReader(HTMLParser):
    """Keeps the open elements, and passes the text of each block on."""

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
        self._text = BlockText(builder, kind, blank_rows_part=role_of is not tei_role)
        self._rows = rows
        self._restart_rows = restart_rows
        self._role_of = role_of
        self._open = [Element("", "block")]

    def read(self) -> None:
        # The parser keeps the length of text that has no "&", and holds back what is never closed.
        page = "\n".join([text for _, _, text in self._rows])
        self.feed(for_parser(page.replace("&", "_")) + "\n")
        self._text.flush(self._block())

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
        elif role == "break" or role == "space" or role == "join":
            self._text.add(Event(role, row, column))
        elif role not in _INLINE:
            self._end_block(role, row)
        if name in VOID or (len(self._open) > MAX_NESTING and role in _INLINE):
            return
        if len(self._open) > MAX_NESTING:
            raise too_deep(row)
        looks = f"{attributes['class']} {attributes.get('style', '')}"
        keeps_rows = name == "pre" or bool(re.search(_KEEPS_ROWS, looks))
        self._open.append(
            Element(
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
                if self._text.above is not element:
                    self._text.end_stanza()
            del self._open[element.depth :]
        elif self._open[-1].role != "unread" and self._role_of(name, {}, "") not in _INLINE:
            # It was opened above a restart, or above a blank row in Markdown.
            self._end_block(self._role_of(name, {}, ""), self._place()[0])
            self._text.end_stanza()
            del self._open[1:]

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.role == "unread" or element.name in _ALTERNATIVES:
            return
        for number, (row, column, text) in enumerate(self._source(data)):
            if number:
                self._text.add(Event("row end", row - 1))
            if text:
                kind: EventKind = "link" if element.in_link else "text"
                self._text.add(Event(kind, row, column, text))

    def handle_comment(self, data: str) -> None:
        if self._open[-1].role == "unread":
            return
        for row, column, text in self._source(f"<!--{data}-->"):
            remark = text.removeprefix("<!--").removesuffix("-->")
            self._text.add(Event("comment", row, column, remark, column + len(text)))

    def _restart(self, row: int, column: int) -> None:
        """Forget the elements that only hold others, so that reading can start at this row."""
        if self._builder.source[row][:column].strip():
            return
        if any(it.role not in _CONTAINERS or it.keeps_rows for it in self._open):
            return
        self._text.flush(self._block())
        if not self._text.above:
            self._text.end_stanza()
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

    def _block(self) -> Element:
        return next(it for it in reversed(self._open) if it.role not in _INLINE)

    def _end_block(self, role: Role, row: int) -> None:
        self._text.flush(self._block())
        if role == "division":
            self._text.end_stanza()
            self._builder.barrier(row)
