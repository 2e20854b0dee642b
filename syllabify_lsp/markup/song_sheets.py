"""Reads ChordPro's chord sheets and LRC's timed lyrics. Titles and sections become headings."""

import re

from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.chords import SECTION

_DIRECTIVE = r"\s*\{\s*(\w++)(?:-[\w!]++)?[\s:]*+(.*)\}\s*"
_SHORT_NAMES = {
    "t": "title",
    "ns": "new_song",
    "c": "comment",
    "ci": "comment",
    "cb": "comment",
    "comment_italic": "comment",
    "comment_box": "comment",
    "highlight": "comment",
    "sov": "start_of_verse",
    "soc": "start_of_chorus",
    "sob": "start_of_bridge",
    "sot": "start_of_tab",
    "sog": "start_of_grid",
    "eov": "end_of_verse",
    "eoc": "end_of_chorus",
    "eob": "end_of_bridge",
    "eot": "end_of_tab",
    "eog": "end_of_grid",
}
_NOT_SUNG = ("tab", "grid", "grille", "abc", "ly", "svg", "textblock", "strum", "musicxml")
_SECTION_LABEL = rf"(?i)\W*({SECTION}\b(?: \d+)?)"
# A chord or an annotation, a directive among words, a tag for type, what pads a word, a beat.
_CHORDPRO_MARKUP = (
    r"(?<=\w) - (?=\[[^\[\]]*\]\w)|\[[^\[\]]*\]|\{[^{}]*\}|</?[a-z]+\b[^<>]*>|\\$|(?<=\])-(?=\w)"
    r"|_+|(?<![^\s\]])[/|]+(?![^\s\[])"
)
_TIME = r"-?\d+:\d\d?(?:[.:,]\d+){0,2}"
# A line's or a word's time, who sings, and a sign for music.
_LRC_MARKUP = rf"\[{_TIME}\](?: ?(?:[MFD]|v\d+): ?)?|<{_TIME}>|[♪♫]"
_LRC_TAG = r"\s*\[([A-Za-z]+|#):\s*+(.*)\]\s*"


def read_chordpro(builder: Builder, first: int, last: int) -> None:
    awaited = ""  # the end of the section that is not sung
    for row, text in enumerate(builder.source[first:last], first):
        directive = re.fullmatch(_DIRECTIVE, text)
        name = directive[1].lower() if directive else ""
        name = _SHORT_NAMES.get(name, name)
        if awaited:
            awaited = "" if name == awaited else awaited
            builder.comment(Span(row, 0, len(text)))
        elif text.strip():
            builder.restart(row)
            if not directive:
                _read_row(builder, row, _CHORDPRO_MARKUP)
            elif (section := name.removeprefix("start_of_")) in _NOT_SUNG:
                awaited = f"end_of_{section}"
            else:
                _read_directive(builder, row, name, directive)


def read_lrc(builder: Builder, first: int, last: int) -> None:
    for row, text in enumerate(builder.source[first:last], first):
        if not text.strip():
            continue
        builder.restart(row)
        tag = re.fullmatch(_LRC_TAG, text)
        if not tag:
            # A time with no words is a pause, which parts stanzas as a blank row does.
            if re.sub(_LRC_MARKUP, "", text).strip():
                _read_row(builder, row, _LRC_MARKUP)
        elif tag[1].lower() == "ti":
            builder.heading(row, tag[2], *tag.span(2))
        elif tag[1] == "#":
            builder.comment(Span(row, text.index("["), tag.end(2) + 1), tag[2])


def _read_directive(builder: Builder, row: int, name: str, directive: re.Match[str]) -> None:
    whole = Span(row, directive.string.index("{"), directive.end(2) + 1)
    label = re.match(_SECTION_LABEL, re.sub(r"^label\s*=", "", directive[2]))
    if name == "title":
        builder.heading(row, directive[2], *directive.span(2))
    elif name == "new_song":
        builder.barrier(row)
    elif label and name.startswith(("start_of_", "comment")):
        builder.heading(row, label[1], whole.start, whole.end)
    elif re.fullmatch(f"start_of_{SECTION}", name):
        builder.heading(row, name.removeprefix("start_of_").title(), whole.start, whole.end)
    elif name.startswith(("start_of_", "end_of_")):
        builder.begin("stanza")
    else:
        builder.comment(whole)


def _read_row(builder: Builder, row: int, markup: str) -> None:
    text = builder.source[row]
    if comment := re.match(r"\s*(#+)", text):
        builder.comment(Span(row, comment.start(1), len(text)), text[comment.end() :])
    elif not any(map(str.isalnum, re.sub(markup, "", text))):  # chords alone
        builder.comment(Span(row, 0, len(text)))
    else:
        at = 0
        for mark in re.finditer(markup, text):
            builder.text(row, text[at : mark.start()], at)
            at = mark.end()
        builder.text(row, text[at:], at)
