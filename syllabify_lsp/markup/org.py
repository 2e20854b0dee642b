"""Reads Org."""

import re

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.html import TERMINAL_COLOUR
from syllabify_lsp.markup.lines import RawDirective
from syllabify_lsp.markup.plain import begin_row, take_trailing_directive

_HEADLINE = re.compile(r"\*+ +(?:(?:TODO|DONE) +)?(?:\[#\w\] +)?")
_TAGS = re.compile(r"(?<=\s):[\w@#%:]{1,200}:\s*$")
_BLOCK = re.compile(r"(?i)\s*#\+(begin|end)_(\S+)\s*(.*)")
_KEYWORD = re.compile(r"\s*#\+([^\s:]*):?\s*(.*)")
_COMMENT = re.compile(r"(?i)\s*(#)(?:\s|$|(?=syllabify))(.*)")
_DRAWER = re.compile(r"\s*:(?:[A-Z_-]+|properties|logbook):\s*$")
_UNREAD_ROW = re.compile(r"\s*(?:(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):|\|.*\|\s*$)")
_NOTE = re.compile(r"\[fn:[\w-]+\]")
_LEAD = r"\s*+(?P<bullet>(?:[-+*]|\d{1,4}[.)])\s+(?=.*[^\W_])(?:\[[ xX-]\]\s+)?)?"
_INLINE = re.compile(
    r"""
      \[\[ [^\[\]]{1,2000} \] (?: \[ (?P<label>[^\[\]]{1,2000}) \] )? \]
    | (?<![^\s({'"“‘—–-]) (?P<mark>[*/_=~+]) (?=\S) (?P<marked>.{1,300}?) (?<=\S) (?P=mark)
      (?![^\s.,;:!?'"”’)}\[\\…—–-])
    | \\ (?P<entity>[a-zA-Z]{2,20}) (?:\{\})? | & (?P<html_entity>[a-zA-Z]{2,20}) ;
    | \[fn:[^\[\]]{0,500}\] | \[\d{1,3}[/%]\d{0,3}\] | [\[<]\d{4}-\d\d-\d\d[^\]>]{0,40}[\]>]
    | \{\{\{[^{}]{0,200}\}\}\} | @@\w{1,20}:[^@]{0,500}@@ | <<[^<>]{1,100}>> | \\\\\s*$
    |"""
    + TERMINAL_COLOUR,
    re.VERBOSE,
)
_LITERAL_BLOCKS = ("src", "example", "comment", "export")


def read_org(builder: Builder, first: int, last: int) -> None:
    closer: str | None = None  # the row that ends the open block or drawer
    in_verse = False
    for row in range(first, last):
        text = builder.source[row]
        bare = text.strip().lower()
        headline = _HEADLINE.match(text) if bare.strip("* ") else None
        if closer and (headline or bare == closer):
            builder.barrier(row)
            builder.begin("stanza")
            closer, in_verse = None, False
            if not headline:
                continue
        if not bare:
            continue
        if not closer:
            builder.restart(row)
        elif not in_verse:
            builder.fenced(row, text, 0)
            continue

        if headline:
            tags = _TAGS.search(text)
            builder.barrier(row)
            builder.begin("heading")
            _read_inline(builder, row, headline.end(), tags.start() if tags else len(text))
            builder.begin("stanza")
        elif not closer and (block := _BLOCK.match(text)):
            edge, name = block[1].lower(), block[2].lower()
            builder.barrier(row)
            if edge == "begin" and name not in ("quote", "center"):
                closer, in_verse = f"#+end_{name}", name not in _LITERAL_BLOCKS
                language = {"src": block[3], "example": ""}.get(name, name)
                builder.begin_fence(row, language)
                if in_verse and not builder.fence:
                    builder.begin("stanza")
        elif not closer and _DRAWER.match(text) and bare != ":end:":
            closer = ":end:"
            builder.begin("barrier")
        else:
            _read_row(builder, row, text, in_verse)


def _read_row(builder: Builder, row: int, text: str, in_verse: bool) -> None:
    if keyword := _KEYWORD.match(text):
        builder.comment(Span(row, 0, len(text)))
        if keyword[1].lower() == "form":
            builder.directive(RawDirective("form", keyword[2].strip(), Span(row, *keyword.span(2))))
    elif comment := _COMMENT.match(text):
        builder.comment(Span(row, comment.start(1), len(text)), comment[2])
    elif _UNREAD_ROW.match(text):
        builder.barrier(row)
    elif text.lstrip().startswith(": "):
        builder.switch("literal")
        start = text.index(":") + 2
        builder.text(row, text[start:], start)
    else:
        if _NOTE.match(text):
            builder.begin("aside")
        elif builder.kind == "literal":
            builder.begin("stanza")
        start = 0 if in_verse else begin_row(builder, text, _LEAD)
        _read_inline(builder, row, start, take_trailing_directive(builder, row, text))


def _read_inline(builder: Builder, row: int, start: int, end: int, depth: int = 0) -> None:
    text = builder.source[row][start:end]
    at = 0
    for match in _INLINE.finditer(text) if depth < 4 else ():
        builder.text(row, text[at : match.start()], start + at)
        at = match.end()
        if name := match["entity"] or match["html_entity"]:
            from html.entities import html5

            character = html5.get("hellip;" if name.endswith("dots") else f"{name};", match[0])
            builder.text(row, character.replace("\n", " "), start + match.start(), start + at)
        elif match["label"] or match["marked"]:
            inner = match.span("label" if match["label"] else "marked")
            _read_inline(builder, row, start + inner[0], start + inner[1], depth + 1)
    builder.text(row, text[at:], start + at)
