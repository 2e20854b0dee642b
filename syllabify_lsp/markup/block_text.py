"""Parts the text of a page's blocks into lines and stanzas, as a browser would show it."""

import re
from collections.abc import Sequence
from html import unescape
from itertools import pairwise
from typing import Literal, NamedTuple

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.elements import Role
from syllabify_lsp.markup.lines import Kind
from syllabify_lsp.markup.templates import MASKS
from syllabify_lsp.markup.writer import LineWriter

EventKind = Literal["text", "link", "space", "join", "comment", "break", "row end"]

_MARGIN = 80  # where formatters wrap, unless they are told to go further
_ENTITY = re.compile(r"&#?\w{1,32};")
_NOT_BLANK = re.compile(rf"[^\s{MASKS}]")


class Element(NamedTuple):
    name: str
    role: Role
    look: str = ""  # its class
    keeps_rows: bool = False
    in_link: bool = False
    depth: int = 0


class Event(NamedTuple):
    kind: EventKind
    row: int
    column: int = 0
    text: str = ""
    end: int = 0  # the column after a comment

    @property
    def has_words(self) -> bool:
        return self.kind in ("text", "link") and bool(_NOT_BLANK.search(unescape(self.text)))

    @property
    def is_blank(self) -> bool:
        return self.kind == "row end" or (self.kind == "text" and self.text.isspace())


class BlockText:
    """A block's text is held until it ends, since only then is it known what parts its lines."""

    def __init__(self, builder: Builder, kind: Kind, *, blank_rows_part: bool) -> None:
        self.above: Element | None = None  # that of the last line, if its stanza may go on
        self._builder = builder
        self._writer = LineWriter(builder)
        self._kind = kind
        self._blank_rows_part = blank_rows_part
        self._events: list[Event] = []
        self._last_row: int | None = None  # of the stanza in hand

    def add(self, event: Event) -> None:
        events = self._events
        if event.kind == "join":
            while events and events[-1].is_blank:
                events.pop()
        elif events and events[-1].kind == "join":
            if event.is_blank:
                return
            text = event.text.lstrip()
            event = event._replace(column=event.column + len(event.text) - len(text), text=text)
        events.append(event)

    def end_stanza(self) -> None:
        self._writer.begin(self._kind)
        self.above = self._last_row = None

    def flush(self, element: Element) -> None:
        """Write the text that has come since the last block began or ended."""
        events, self._events = self._events, []
        if not events:
            return
        spoken = [at for at, event in enumerate(events) if event.has_words]
        if not spoken:
            self._write(events, joins_rows=False)
            return
        inner = events[spoken[0] : spoken[-1] + 1]
        has_breaks = any(event.kind == "break" for event in inner)
        words = [events[at] for at in spoken]
        joins_rows = not element.keeps_rows and (
            has_breaks or element.role in ("line", "heading") or self._is_wrapped(words)
        )
        is_one_line = not has_breaks and (joins_rows or inner[0].row == inner[-1].row)
        kind = self._kind
        if is_one_line and element.role != "line" and _is_only_links(words):
            kind = "aside"
        # A class such as "title" may be that of a whole poem's box.
        is_box = element.name in ("p", "div") and not is_one_line
        if not is_box and (element.role == "heading" or element.role == "aside"):
            kind = element.role
        is_line = element.role == "line" or (is_one_line and element.name in ("div", "dd"))
        is_line = is_line and kind == self._kind
        if not (is_line and self.above and _are_alike(self.above, element)):
            self.end_stanza()
            self._writer.begin(kind)
        self._write(events, joins_rows=joins_rows)
        self.above = element
        if not is_line:
            self.end_stanza()

    def _is_wrapped(self, words: Sequence[Event]) -> bool:
        """With no <br>, rows are lines that a style sheet keeps apart, unless a margin cut them."""
        source = self._builder.source
        turns = [(above, below) for above, below in pairwise(words) if above.row != below.row]
        return any(not below.text.lstrip()[0].isupper() for _, below in turns) and all(
            len(source[above.row]) + len(source[below.row].split()[0]) >= _MARGIN
            for above, below in turns
        )

    def _write(self, events: Sequence[Event], *, joins_rows: bool) -> None:
        writer, source = self._writer, self._builder.source
        in_line = False
        breaks = 0  # since the last words
        for event in events:
            kind, row, column, text, end = event
            if kind == "break" or kind == "row end":
                breaks += kind == "break"
                is_blank = not source[row].strip(" \t>") and self._blank_rows_part
                if breaks > 1 or is_blank:
                    writer.begin(self._builder.kind)
                    in_line, self._last_row = False, None
                elif kind == "row end" and joins_rows:
                    writer.text(row, " ", len(source[row]), len(source[row]))
                else:
                    writer.end_line()
                    in_line = False
            elif kind == "join":
                continue
            elif kind == "space":
                writer.text(row, " ", column, column)
            elif in_line or kind == "comment" or text.strip():
                if not in_line and self._last_row is not None:
                    self._builder.pass_over(range(self._last_row + 1, row))
                self._last_row = row
                if kind == "comment":
                    writer.comment(Span(row, column, end), text)
                else:
                    self._write_text(row, column, text)
                if event.has_words:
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


def _is_only_links(words: Sequence[Event]) -> bool:
    links = [it.text for it in words if it.kind == "link"]
    others = _ENTITY.sub("", "".join([it.text for it in words if it.kind == "text"]))
    return bool(links) and not any(map(str.isalnum, others)) and " / " not in "".join(links)


def _are_alike(above: Element, below: Element) -> bool:
    """Whether two elements of one line each are lines of one stanza."""
    if above.role == below.role == "line":
        return True
    return (above.name, above.look, above.depth) == (below.name, below.look, below.depth)
