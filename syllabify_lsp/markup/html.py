"""Reads plain text into which HTML tags, comments and entities have been typed."""

import re

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder

TERMINAL_COLOUR = r"\x1b\[[\d;]{0,30}m"
# Marks that CommonMark leaves in the text: a mistyped <br>, a footnote mark with no note,
# a template's tag, kramdown's attributes, an emoji's short code, a terminal's colour.
STRAY_MARKS = (
    r"(?P<br>(?i:<\s?/?\s?br\b[ /]{0,3}>?))|\[\^[^\]\s]{1,50}\]|\{[{%:][^{}]{0,200}\}\}?"
    r"|(?<![\w:]):[a-z+][a-z0-9_+-]{1,40}:(?!\w)|" + TERMINAL_COLOUR
)
_ENTITY = r"(?P<entity>&#?\w{1,32};)"
# In plain text, <sigh> is a word.
_NAMES = "(?i:[abipu]|em|strong|span|div|center|pre|blockquote|small|img|hr|h[1-6])"
_TAG = rf"<(?P<closing>/?)(?P<tag>{_NAMES})(?=[\s/>]|$)[^<>]{{0,5000}}(?:>|$)"
_MARKUP = "|".join([STRAY_MARKS, "<!--", _ENTITY, _TAG])
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"p", "div", "pre", "blockquote", "center"}


class HtmlReader:
    """Takes a row or part of one at a time, since a comment or a tag may span several."""

    def __init__(self, builder: Builder) -> None:
        self.awaited: str | None = None  # what ends the comment or tag now open
        self._builder = builder

    def feed(self, row: int, column: int, text: str) -> None:
        builder = self._builder
        at = self._skip(row, column, text, 0, 0) if self.awaited else 0
        while match := re.compile(_MARKUP).search(text, at):
            builder.text(row, text[at : match.start()], column + at)
            at = match.end()
            if match["br"]:
                builder.end_line()
            elif match["entity"]:
                from html import unescape

                character = unescape(match[0]).replace("\n", " ")
                builder.text(row, character, column + match.start(), column + at)
            elif match[0] == "<!--":
                self.awaited = "-->"
            elif match["tag"]:
                self._tag(row, match)
            if self.awaited:
                at = self._skip(row, column, text, match.start(), at)
        builder.text(row, text[at:], column + at)

    def _tag(self, row: int, match: re.Match[str]) -> None:
        name, opens = match["tag"].lower(), not match["closing"]
        if name in _HEADINGS:
            self._builder.begin("heading" if opens else "stanza")
        elif name in _BLOCKS:
            self._builder.begin(self._builder.kind)
        elif name == "hr":
            self._builder.barrier(row)
        if not match[0].endswith(">"):
            self.awaited = ">"

    def _skip(self, row: int, column: int, text: str, opened: int, at: int) -> int:
        """Pass over what is not read, and give the offset after it."""
        awaited = self.awaited or ""
        close = re.compile(awaited).search(text, at)
        inside, after = close.span() if close else (len(text), len(text))
        if awaited == "-->":
            self._builder.comment(Span(row, column + opened, column + after), text[at:inside])
        if close:
            self.awaited = None
        return after
