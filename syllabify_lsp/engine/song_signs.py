"""Noticing a song sheet that declares no form, by its labels or its chords."""

import re
from collections.abc import Iterable

from syllabify_lsp.layout.song_labels import CHORUS, VERSE, Label, label_of
from syllabify_lsp.markup.document import Document, Splice

_NOTHING, _HINT, _SIGN, _BORDER = range(4)  # two hints make a sign
_BLOCKS_TO_A_SIGN = 16  # at most, so that one "Chorus" makes no song of a book
_TOP_ROWS = 3  # of a block, in which a label is looked for
# Most blocks fail this, and so a book is counted without making its lines.
_MAY_BE_LABEL = re.compile(
    r"(?i)[\W_]*(?:\w{1,8}[ _-])??"
    r"(?:verse|chorus|refrain|bridge|hook|intro|outro|solo|original)"
)


class SongSigns:
    """A sheet reaches between headings, rules or wide gaps, but past those of its own sections."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._marks = self._marks_of(range(len(document.blocks)))
        self._last_asked = range(0), False

    def has_any(self) -> bool:
        return _SIGN in self._marks or _HINT in self._marks

    def is_song(self, index: int) -> bool:
        sheet, is_song = self._last_asked
        if index not in sheet:
            marks = self._marks
            start, end = max(marks.rfind(_BORDER, 0, index + 1), 0), marks.find(_BORDER, index + 1)
            end = len(marks) if end < 0 else end
            signs = marks.count(_SIGN, start, end) + marks.count(_HINT, start, end) // 2
            is_song = signs * _BLOCKS_TO_A_SIGN >= end - start
            self._last_asked = range(start, end), is_song
        return is_song

    def update(self, splice: Splice) -> bool:
        """Follow an edit, and say whether it made or unmade a song beyond the blocks it touched."""
        at, marks = splice.at, self._marks
        before = self._around(at, at + len(splice.removed))
        marks[at : at + len(splice.removed)] = self._marks_of(range(at, at + len(splice.added)))
        self._last_asked = range(0), False
        return before != self._around(at, at + len(splice.added))

    def _around(self, start: int, end: int) -> list[bool]:
        return [0 <= at < len(self._marks) and self.is_song(at) for at in (start - 1, end)]

    def _marks_of(self, blocks: Iterable[int]) -> bytearray:
        return bytearray(map(self._mark, blocks))

    def _mark(self, index: int) -> int:
        block, top = self._document.blocks[index], self._document.starts[index]
        if block.kind == "barrier":
            return _BORDER
        if block.chords > 1:
            return _SIGN
        rows = self._document.source[top : top + _TOP_ROWS]
        if block.kind == "heading" or any(map(_MAY_BE_LABEL.match, rows)):
            for line in block.lines[:_TOP_ROWS]:
                if label := label_of(line):
                    return _mark_of(label, line.text.startswith("["))
        if block.chords and block.kind == "stanza":
            return _HINT
        return _BORDER if block.kind == "heading" or block.parted else _NOTHING


def _mark_of(label: Label, is_bracketed: bool) -> int:
    """A manual may have an "Intro" or a "Hook"."""
    is_sure = label.kind in (VERSE, CHORUS, "refrain") and not label.words
    if is_sure or (is_bracketed and label.kind):
        return _SIGN
    return _HINT if label.kind in (VERSE, CHORUS) else _NOTHING
