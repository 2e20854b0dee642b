"""Reads LaTeX's `verse` environments through a parser, and says how they may be edited."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from syllabify_lsp.core import Span, SyllabifyError
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.limits import MAX_NESTING, too_deep
from syllabify_lsp.markup.writer import LineWriter

_VERSE = r"(?i:verse|poem|poetry|haiku)\*?"
_TITLE = "poemtitle|PoemTitle|chapter|(?:sub)*section"
_OUTSIDE = (
    r"(?P<comment>%+)(?P<remark>.*)|\\verb(?P<bar>\W).*?(?:(?P=bar)|$)"
    rf"|\\begin\s*\{{(?P<verse>{_VERSE})\}}(?:\[[^\[\]\n]*\])?"
    r"|\\begin\s*\{(?P<unread>[Vv]erbatim\*?|lstlisting|minted|comment)\}|(?P<false>\\iffalse\b)"
    rf"|\\(?:{_TITLE})\*?(?:\[[^\[\]\n]*\])?\{{(?P<title>[^{{}}\\\n]*)\}}|\\.|\n[ \t]*(?=\n)"
)
_MORE_THAN_A_POEM = (
    r"\\(?:begin|documentclass|usepackage|(?:re)?newcommand|def|input|include|chapter"
    r"|(?:sub)*section)\b"
)
_LINE_ENDS = ("\\", "newline", "verseline")
_WIDE_BREAK = (
    r"\\\\(?:!|\*?\[(?!-|[0-5](?:\.\d+)?pt|[01](?:\.\d+)?mm|0?\.[0-4]|0e))"  # a visible gap
)
_STANZA_ENDS = ("par", "bigskip", "medskip", "smallskip", "stanzabreak", "stanzaskip", "vspace")
# Each with its arguments. Of these, only the last is read aloud.
_WRAPPERS = {"textcolor": "[{{", "colorbox": "[{{", "href": "{{", "foreignlanguage": "[{{"}
_UNREAD = {
    **dict.fromkeys(["footnote", "footnotetext", "endnote", "sidenote", "marginpar"], "[{"),
    **dict.fromkeys(["todo", "cite", "color", "includegraphics", "index", "poemtitle"], "*[{"),
    **dict.fromkeys(["hspace", "vspace", "label", "ref", "url", "phantom", "hphantom"], "*{"),
    **dict.fromkeys(["flagverse", "attrib", "attribution", "poemauthor", "indentpattern"], "{"),
    **dict.fromkeys(["poemlines", "vinphantom", "PoemTitle", "selectlanguage"], "*{"),
    **dict.fromkeys(["setlength", "settowidth", "addtolength", "setcounter"], "{{"),
    **dict.fromkeys(["rule", "fontsize"], "{{"),
    **dict.fromkeys(["footnotemark", "item", "verselinebreak", "linebreak", "pagebreak"], "["),
}
_REACH = 30  # rows on either side of one that is edited
_MARKUP = r"(?<!\\)%(?! syllabify:).*|\\(?:[A-Za-z]+|[^&%$#_{}])|(?<!\\)[{}$&#_^]"


def read_latex(builder: Builder, first: int, last: int) -> None:
    _LatexReader(builder, first, last).read()


class _LatexReader:
    def __init__(self, builder: Builder, first: int, last: int) -> None:
        self._builder = builder
        self._writer = LineWriter(builder)
        self._first = first
        self._text = "\n".join(builder.source[first:last])
        self._row_starts = [0, *accumulate(len(row) + 1 for row in builder.source[first:last])]
        self._context = latexwalker.get_default_latex_context_db()
        macros = [MacroSpec(name, arguments) for name, arguments in (_WRAPPERS | _UNREAD).items()]
        boxes = [EnvironmentSpec(name, "[{") for name in ("minipage", "multicols", "spacing")]
        self._context.add_context_category("verse", macros, boxes, prepend=True)
        self._symbols = LatexNodes2Text()
        self._start = 0  # of the verse in hand
        self._rows_are_lines = False  # as under \obeylines
        self._last_row: int | None = None  # of the stanza in hand

    def read(self) -> None:
        builder, text = self._builder, self._text
        if not self._first and not re.search(_MORE_THAN_A_POEM, text):  # a file for \input
            self._verse(0, len(text))
            return
        # Above the first environment, an edit could make the file one of those.
        may_restart = bool(self._first)
        at = 0
        while found := re.compile(_OUTSIDE, re.MULTILINE).search(text, at):
            at = found.end()
            row, column = self._locate(found.start())
            if found["comment"] and "syllabify" in found["remark"].lower():
                builder.comment(Span(row, column, column + len(found[0])), found["remark"])
            elif found["title"]:
                builder.heading(row, found["title"], self._locate(found.start("title"))[1])
            elif found["verse"]:
                end, at = self._end_of(found["verse"], at)
                builder.barrier(row)
                self._verse(found.end(), end)
                if (last_row := self._locate(end)[0]) > (self._last_row or row):
                    builder.barrier(last_row)
                may_restart = True
            elif found["unread"]:
                at = self._end_of(found["unread"], at)[1]
            elif found["false"]:
                at = text.find("\\fi", at) % (len(text) + 1)
            elif may_restart and found[0].startswith("\n") and builder.source[row + 2].strip():
                builder.restart(row + 2)

    def _end_of(self, environment: str, at: int) -> tuple[int, int]:
        ending = re.compile(rf"%.*|(\\end\s*\{{{re.escape(environment)}\}})|\\.")
        spans = (it.span() for it in ending.finditer(self._text, at) if it[1])
        return next(spans, (len(self._text), len(self._text)))

    def _verse(self, start: int, end: int) -> None:
        source = self._text[start:end]
        self._check_nesting(source, start)
        self._start = start
        self._rows_are_lines = not re.search(r"\\\\|\\newline|\\verseline\b", source)
        self._end_stanza()
        walker = latexwalker.LatexWalker(source, self._context, tolerant_parsing=True)
        at = 0
        try:
            while at < len(source):  # it stops at a brace that closes nothing
                nodes, position, length = walker.get_latex_nodes(at)
                self._nodes(nodes)
                at = max(position + length, at + 1)
        except RecursionError:
            raise too_deep(self._locate(start)[0]) from None
        except IndexError:  # the parser ran past the end
            line = self._locate(end)[0] + 1
            raise SyllabifyError(f"line {line} ends in a command that has no argument") from None
        self._writer.end_line()

    def _check_nesting(self, source: str, start: int) -> None:
        depth = 0
        for mark in re.finditer(r"%.*|(\{|\\begin\b)|(\}|\\end\b)|\\.", source):
            depth += bool(mark[1]) - bool(mark[2])
            if depth > MAX_NESTING:
                raise too_deep(self._locate(start + mark.start())[0])

    def _nodes(self, nodes: Iterable[Any]) -> None:
        for node in filter(None, nodes):
            start = self._start + node.pos
            if isinstance(node, latexwalker.LatexCharsNode):
                self._characters(start, start + node.len)
            elif isinstance(node, latexwalker.LatexCommentNode):
                row, column = self._locate(start)
                self._reach(row)
                span = Span(row, column, column + len(node.comment) + 1)
                self._writer.comment(span, node.comment.lstrip("%"))
                self._after(start + node.len)
            elif isinstance(node, latexwalker.LatexGroupNode | latexwalker.LatexMathNode):
                self._nodes(node.nodelist or ())
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._end_stanza()
                self._nodes(node.nodelist or ())
                self._end_stanza()
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._macro(node, start)
            else:
                self._symbol(node, start)

    def _macro(self, node: Any, start: int) -> None:
        name, end = node.macroname, start + node.len
        arguments = list(filter(None, node.nodeargd.argnlist if node.nodeargd else ()))
        if name in _STANZA_ENDS or re.compile(_WIDE_BREAK).match(self._text, start):
            self._end_stanza()
        elif name in _LINE_ENDS:
            if not self._text.startswith("\\\\>", start):  # which goes on with the same line
                self._writer.end_line()
        elif name in _UNREAD or name == "-":
            pass
        elif len(name) > 1 and (node.nodeargd is None or node.nodeargd.argspec):
            self._nodes(arguments[-1:])
        else:
            self._symbol(node, start)
        if self._text[end - 1 : end].isspace():
            self._after(end)

    def _after(self, end: int) -> None:
        """A comment or a command takes the end of its row with it."""
        if self._text[self._row_starts[self._locate(end)[0] - self._first] : end].strip():
            return
        if re.compile(r"[ \t]*\n").match(self._text, end):
            self._end_stanza()
        elif self._rows_are_lines:
            self._writer.end_line()

    def _symbol(self, node: Any, start: int) -> None:
        """An accent, a dash, a quotation mark or the like."""
        row, column = self._locate(start)
        source = self._text[start : start + node.len].rstrip() or " "
        if "\n" in source:  # an accent that is yet to have its letter
            return
        try:
            text = re.sub(r"\s", " ", self._symbols.nodelist_to_text([node]))
        except (AttributeError, IndexError, KeyError, TypeError):  # its arguments are missing
            return
        self._add(row, text, column, column + len(source))

    def _characters(self, start: int, end: int) -> None:
        if self._text.endswith(("\\\\!", "\\\\>"), 0, start + 1):
            start += 1
        row, column = self._locate(start)
        for number, text in enumerate(self._text[start:end].split("\n")):
            if number:
                row, column = row + 1, 0
                if not self._builder.source[row].strip():
                    self._end_stanza()
                elif self._rows_are_lines:
                    self._writer.end_line()
                else:
                    self._add(row, " ", 0, 0)
            self._add(row, text, column, column + len(text))

    def _add(self, row: int, text: str, start: int, end: int) -> None:
        if text.strip():
            self._reach(row)
            self._last_row = row
        self._writer.text(row, text, start, end)

    def _reach(self, row: int) -> None:
        """Rows of commands between two lines do not part their stanza."""
        if self._last_row is not None:
            for between in range(self._last_row + 1, row):
                self._writer.comment(Span(between, 0, 0), "")
            self._last_row = max(self._last_row, row - 1)

    def _end_stanza(self) -> None:
        self._writer.begin("stanza")
        self._last_row = None

    def _locate(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._row_starts, offset) - 1
        return self._first + index, offset - self._row_starts[index]


def structure(rows: Sequence[str]) -> tuple[list[str], list[str]]:
    """A comment of ours that hides the rest of its row shows as markup that is lost."""
    bare = [re.sub(r" ?% syllabify:.*", "", row) for row in rows if not _is_directive(row)]
    return re.findall(_MARKUP, "\n".join(bare)), bare


def _is_directive(row: str) -> bool:
    return row.lstrip().startswith("% syllabify:")


def spellings(text: str) -> list[str]:
    return [re.sub(r"[&%$#_{}]", r"\\\g<0>", text)]


def rows_around(source: Sequence[str], row: int) -> list[int]:
    """Nearby rows of its environment, with the one that opens it."""
    opening, closing = (rf"\\{edge}\s*\{{{_VERSE}\}}" for edge in ("begin", "end"))
    top = next((at for at in range(row, -1, -1) if re.search(opening, source[at])), 0)
    below = range(row, min(row + _REACH, len(source)))
    bottom = next((at for at in below if re.search(closing, source[at])), below[-1])
    return sorted({top, *range(max(row - _REACH, top), bottom + 1)})
