"""Noticing a song sheet that declares no form, by its labels or its chords."""

import re
from collections.abc import Sequence

from syllabify_lsp.engine.haiku_census import HaikuCensus
from syllabify_lsp.layout.labels import is_remark
from syllabify_lsp.layout.song_labels import CHORUS, VERSE, Label, label_of
from syllabify_lsp.markup.document import Document, Splice
from syllabify_lsp.markup.lines import Line

_NOTHING, _HINT, _SIGN, _SPEECH, _BORDER = range(5)  # two hints make a sign
_BLOCKS_TO_A_SIGN = 16  # at most, so that one "Chorus" makes no song of a book
_TOP_ROWS = 3  # of a block, in which a label is looked for
_LONG_SENTENCE = 40  # characters
_LONGEST_SUNG = 120  # characters
_SPEAKER = re.compile(r"[*_]{0,2}[A-Z][A-Z ]{1,20}[A-Z][*_]{0,2}[:.]")
# Most blocks fail this, and so a book is counted without making its lines.
_MAY_BE_LABEL = re.compile(
    r"(?i)[\W_]*(?:\w{1,8}[ _-])??"
    r"(?:verse|chorus|refrain|bridge|hook|intro|outro|solo|original)"
)


class SongSigns:
    """A sheet reaches between headings, rules or wide gaps, but past those of its own sections."""

    def __init__(self, document: Document, census: HaikuCensus) -> None:
        self._census = census
        self._document = document
        self._marks = bytearray(map(self._mark, range(len(document.blocks))))
        self._last_asked = range(0), False

    def is_song(self, index: int) -> bool:
        sheet, is_song = self._last_asked
        if index not in sheet:
            marks = self._marks
            start, end = max(marks.rfind(_BORDER, 0, index + 1), 0), marks.find(_BORDER, index + 1)
            end = len(marks) if end < 0 else end
            signs = marks.count(_SIGN, start, end) + marks.count(_HINT, start, end) // 2
            is_play = marks.count(_SPEECH, start, end) > signs
            is_song = not is_play and signs * _BLOCKS_TO_A_SIGN >= end - start
            self._last_asked = range(start, end), is_song
        return is_song

    def update(self, splice: Splice) -> bool:
        """Follow an edit, and say whether it made or unmade a song beyond the blocks it touched."""
        start = max(splice.at - 1, 0)  # a label's mark depends on the block below it
        old_end, end = splice.old.stop, splice.at + len(splice.added)
        before = self._around(start, old_end)
        self._marks[start:old_end] = map(self._mark, range(start, end))
        self._last_asked = range(0), False
        return before != self._around(start, end)

    def _around(self, start: int, end: int) -> list[bool]:
        return [0 <= at < len(self._marks) and self.is_song(at) for at in (start - 1, end)]

    def _mark(self, index: int) -> int:
        block, top = self._document.blocks[index], self._document.starts[index]
        if block.kind == "barrier":
            return _BORDER
        if len(block.chords) > 1:
            return _SIGN
        rows = self._document.source[top : top + _TOP_ROWS]
        if block.kind == "heading" or any(map(_MAY_BE_LABEL.match, rows)):
            for number, line in enumerate(block.lines[:_TOP_ROWS]):
                if label := label_of(line):
                    is_bracketed = line.text.startswith("[")
                    if is_bracketed or self._may_be_sung(index, number, label):
                        return _mark_of(label, is_bracketed)
                    return _NOTHING
        if block.chords and block.kind == "stanza" and not self._census.resembles_haiku(block):
            return _HINT
        if block.kind == "heading" or block.parted:
            return _BORDER
        return _SPEECH if _SPEAKER.match(rows[0]) else _NOTHING

    def _may_be_sung(self, index: int, number: int, label: Label) -> bool:
        """A commentary has its "Verse 3" too, and a haiku may be called "Chorus"."""
        blocks = self._document.blocks
        block = blocks[index]
        lines = [*filter(None, [label.words]), *block.lines[number + 1 :]]
        if not lines and index + 1 < len(blocks):
            block = blocks[index + 1]
            lines = list(block.lines)
        return not (_are_sentences(lines) or self._census.resembles_haiku(block))


def _are_sentences(lines: Sequence[Line]) -> bool:
    widest = max((len(line.text) for line in lines if " / " not in line.text), default=0)
    return widest > _LONGEST_SUNG or (widest > _LONG_SENTENCE and is_remark(lines))


def _mark_of(label: Label, is_bracketed: bool) -> int:
    """A manual may have an "Intro" or a "Hook"."""
    is_sure = label.kind in (VERSE, CHORUS, "refrain") and not label.words
    if is_sure or (is_bracketed and label.kind):
        return _SIGN
    return _HINT if label.kind in (VERSE, CHORUS) else _NOTHING
