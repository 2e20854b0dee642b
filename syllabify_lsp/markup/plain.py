"""Reads plain text, with the little markup that people type into it."""

import re

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.html import HtmlReader
from syllabify_lsp.markup.lines import rows_matching

_LEAD = r"[\s>]*+(?P<bullet>(?:[-*•]|\d{1,4}[.)])\s+(?=.*[^\W_]))?"
_NO_OPENING_WORD = r"""\n(?![ \t"'(“‘[_]*+(?:\d++ )?[^\W\d_])"""  # a verse's number may come first
_UNUSUAL = (_NO_OPENING_WORD, "<", "#", "&", r"\{", r"\[\^", r"\x1b\[", r":[^:\n]*+:")
_TRAILING_DIRECTIVE = r"(?i)(?<=\s)#\s?(syllabify\s*:.*)"


def read_plain(builder: Builder, first: int, last: int) -> None:
    html = HtmlReader(builder)
    source = builder.source
    fenced = False
    row = first
    # Most rows are only words, and go to the builder in runs.
    unusual = [first + index for index in rows_matching(source[first:last], _UNUSUAL)]
    for stop in [*unusual, last]:
        if row < stop and not fenced and not html.awaited:
            builder.restart(row)
            builder.verbatim(row, source[row:stop], may_restart=True)
            row = stop
        for text in source[row : min(stop + 1, last)]:
            if html.awaited:
                html.feed(row, 0, text)
            elif fenced:
                fenced = not text.lstrip().startswith("```")
                if fenced:
                    builder.fenced(row, text, 0)
                else:
                    builder.barrier(row)
                    builder.begin("stanza")
            elif text.strip():
                builder.restart(row)
                fenced = text.lstrip().startswith("```") and text.count("```") == 1
                if fenced:
                    builder.begin_fence(row, text.strip().lstrip("`"))
                else:
                    _read_row(builder, html, row, text)
            row += 1


def _read_row(builder: Builder, html: HtmlReader, row: int, text: str) -> None:
    if hashes := re.match(r"(?i)\s*(#+)(?:\s+|(?=syllabify))(?=\S)", text):
        remark = text[hashes.end() :]
        # Above a stanza it is a title, or a note that parts poems as a title does.
        if "syllabify" not in remark.lower() and not (row and builder.source[row - 1].strip()):
            builder.barrier(row)
        builder.comment(Span(row, hashes.start(1), len(text)), remark)
        return
    start = begin_row(builder, text, _LEAD)
    end = take_trailing_directive(builder, row, text)
    html.feed(row, start, text[start:end])


def begin_row(builder: Builder, text: str, lead: str) -> int:
    """Open a list item if the row has a bullet, and give the column where its text starts."""
    match = re.match(lead, text)
    if match and match["bullet"]:
        builder.begin("item")
    return match.end() if match else 0


def take_trailing_directive(builder: Builder, row: int, text: str) -> int:
    """Note a `# syllabify:` comment after the words, and give the column where they end."""
    match = re.search(_TRAILING_DIRECTIVE, text) if "#" in text else None
    if not match:
        return len(text)
    builder.comment(Span(row, *match.span()), match[1])
    return match.start()
