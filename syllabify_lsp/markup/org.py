"""Reads Org."""

import re
from collections.abc import Sequence
from typing import Literal

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.html import TERMINAL_COLOUR
from syllabify_lsp.markup.lines import RawDirective
from syllabify_lsp.markup.plain import begin_row, take_trailing_directive

_HEADLINE = re.compile(
    r"(?P<stars>\*+) +(?:(?:TODO|DONE) +)?(?:\[#\w\] +)?(?P<comment>COMMENT(?!\S))?"
)
_TAGS = re.compile(r"(?<=\s):[\w@#%:]{1,200}:\s*$")
_BLOCK = re.compile(r"(?i)\s*#\+(begin|end)_(\S+)\s*(.*)")
_KEYWORD = re.compile(r"\s*#\+([^\s:]*):?\s*(.*)")
_COMMENT = re.compile(r"(?i)\s*(#)(?:\s|$|(?=syllabify))(.*)")
_DRAWER = re.compile(r"\s*:[\w-]+:\s*$")
_PROPERTY = re.compile(r"\s*:\S+:(?:\s|$)")
_FORM_PROPERTY = re.compile(r"(?i)\s*:form:\s+(\S(?:.*\S)?)")
_ONLY_LINKS = re.compile(r"(?:[^\w\[]*+\[\[(?:(?! / |\]\]).)++\]\])++\W*")
_UNREAD_ROW = re.compile(r"\s*(?:(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):|\|.*\|\s*$)")
_NOTE = re.compile(r"\[fn:[\w-]+\]")
_LEAD = r"\s*+(?P<bullet>(?:[-+*]|\d{1,4}[.)])\s+(?=.*[^\W_])(?:\[[ xX-]\]\s+)?)?"
_INLINE = re.compile(
    r"""
      \[\[ [^\[\]]{1,2000} \] (?: \[ (?P<label>[^\[\]]{1,2000}) \] )? \]
    | (?<![^\s({'"“‘—–-]) (?P<mark>[*/_=~+]) (?=\S) (?P<marked>.{1,300}?) (?<=\S) (?P=mark)
      (?![^\s.,;:!?'"”’)}\[\\…—–-])
    | \\ (?P<entity>[a-zA-Z]{2,20}) (?:\{\})? | & (?P<html_entity>[a-zA-Z]{2,20}) ;
    | <<< (?P<radio>[^<>]{1,100}) >>>
    | \[ (?:fn|cite(?:/[\w/-]{1,30})?) :
      (?: [^\[\]] | \[\[[^\[\]]*+\](?:\[[^\[\]]*+\])?\] | \[[^\[\]]*+\] ){0,500}+ \]
    | \[\d{1,3}[/%]\d{0,3}\] | [\[<]\d{4}-\d\d-\d\d[^\]>]{0,40}[\]>]
    | \{\{\{[^{}]{0,200}\}\}\} | @@\w{1,20}:[^@]{0,500}@@ | <<[^<>]{1,100}>> | \\\\\s*$
    |"""
    + TERMINAL_COLOUR,
    re.VERBOSE,
)
_LITERAL_BLOCKS = ("src", "example", "comment", "export")


def read_org(builder: Builder, first: int, last: int) -> None:
    source = builder.source
    closer: str | None = None  # the row that ends the open block or drawer
    in_verse = False
    commented = 0  # the level of the COMMENT subtree that is being passed over
    unclosed = False  # this section has what would be a drawer, if an :end: were typed below it
    for row in range(first, last):
        text = source[row]
        bare = text.strip().lower()
        headline = _HEADLINE.match(text) if bare.strip("* ") else None
        if commented and not (headline and len(headline["stars"]) <= commented):
            continue
        if closer and (headline or bare == closer):
            builder.barrier(row)
            builder.begin("stanza")
            closer, in_verse = None, False
            if not headline:
                continue
        elif not bare:
            continue
        elif closer and not in_verse:
            builder.fenced(row, text, 0)
            continue
        elif not (closer or commented or unclosed):
            builder.restart(row)

        if headline:
            commented, unclosed = len(headline["stars"]) if headline["comment"] else 0, False
            _read_headline(builder, row, headline)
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
            unclosed = unclosed or not _is_closed(source, row, last)
            if not unclosed:
                closer = ":end:"
                builder.begin("barrier")
            if row == 0:
                _read_properties(builder, row, "form")
        else:
            _read_row(builder, row, text, in_verse)


def _is_closed(source: Sequence[str], drawer: int, last: int) -> bool:
    for row in range(drawer + 1, last):
        if source[row].strip().lower() == ":end:":
            return True
        if source[row].strip("* ") and _HEADLINE.match(source[row]):
            break
    return False


def _read_headline(builder: Builder, row: int, headline: re.Match[str]) -> None:
    text = builder.source[row]
    builder.barrier(row)
    builder.begin_section(row, len(headline["stars"]))
    if not headline["comment"]:
        tags = _TAGS.search(text)
        _read_inline(builder, row, headline.end(), tags.start() if tags else len(text))
        builder.end_line()
        _read_properties(builder, row + 1, "section")
    builder.begin("stanza")


def _read_properties(builder: Builder, top: int, origin: Literal["section", "form"]) -> None:
    """The form in the properties at this row goes to the block in hand, which is their heading."""
    source = builder.source
    drawer = top + 1 if top < len(source) and _UNREAD_ROW.match(source[top]) else top
    if drawer >= len(source) or source[drawer].strip().lower() != ":properties:":
        return
    for row in range(drawer + 1, len(source)):
        if form := _FORM_PROPERTY.match(source[row]):
            builder.pass_over(range(top, row))
            builder.directive(RawDirective(origin, form[1], Span(row, *form.span(1))))
        if form or source[row].strip().lower() == ":end:" or not _PROPERTY.match(source[row]):
            return


def _read_row(builder: Builder, row: int, text: str, in_verse: bool) -> None:
    if keyword := _KEYWORD.match(text):
        builder.comment(Span(row, 0, len(text)))
        if keyword[1].lower() == "form":
            builder.directive(RawDirective("form", keyword[2].strip(), Span(row, *keyword.span(2))))
    elif comment := _COMMENT.match(text):
        builder.comment(Span(row, comment.start(1), len(text)), comment[2])
    elif _UNREAD_ROW.match(text):
        builder.barrier(row)
    elif "[[" in text and not in_verse and _is_among_links(builder.source, row):
        builder.begin("aside")
        _read_inline(builder, row, 0, len(text))
        builder.begin("stanza")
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


def _is_among_links(source: Sequence[str], row: int) -> bool:
    """Whether the row has only links, and no row beside it has other words."""
    beside = [text for text in source[max(row - 1, 0) : row + 2] if text.strip()]
    return bool(_ONLY_LINKS.fullmatch(source[row])) and all(
        _ONLY_LINKS.fullmatch(text) or text.startswith(("* ", "**", "#", ":")) for text in beside
    )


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
        elif shown := next((it for it in ("label", "marked", "radio") if match[it]), None):
            inner = match.span(shown)
            _read_inline(builder, row, start + inner[0], start + inner[1], depth + 1)
    builder.text(row, text[at:], start + at)
