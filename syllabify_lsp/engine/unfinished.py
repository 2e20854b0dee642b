"""A poem with a line being written: how it is meant, and which of its findings are sure."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from syllabify_lsp.core import Finding
from syllabify_lsp.engine.edits import Cursor, letters
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, poem_of
from syllabify_lsp.forms.targets import has_places, is_whole, room_for_line
from syllabify_lsp.layout.labels import may_be_label
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.metre import Length
from syllabify_lsp.speech.phonemizer import Phonemizer

OF_ONE_LINE = ("syllable-count", "metre", "tune", "not-english")  # rules that look at no other
_OPEN_LINE_BREAK = r" / |</?\w*$"  # a poem being typed on one row, or half of "<br>"
_SHORTEST_LINE = 5  # syllables, under a form that does not say


def rows_of(poem: Poem) -> range:
    return range(poem.lines[0].row, poem.lines[-1].row + 1)


class Unfinished:
    def __init__(self, poem: Poem, cursor: Cursor, phonemizer: Phonemizer) -> None:
        self.poem = poem
        self.rows = rows_of(poem)
        self._cursor = cursor
        self._phonemizer = phonemizer
        self._number = _number_in_hand(poem, cursor)

    def as_meant(self) -> list["Unfinished"]:
        """It may have been read with its title as a line, or as part of the poem above."""
        poem, form = self.poem, self.poem.form
        if not form or form.repeat:
            return [self]
        stanzas, ends = poem.counted_stanzas(), list(accumulate(poem.sizes))[:-1]
        if form.lines in ends and self._cursor.row > poem.lines[form.lines - 1].row:
            count = ends.index(form.lines) + 1
            parts = [stanzas[:count], stanzas[count:]]
        elif self._opens_with_title(form):
            parts = [[it for it in (stanzas[0][1:], *stanzas[1:]) if it]]
        else:
            return [self]
        return [Unfinished(poem_of(it, form), self._cursor, self._phonemizer) for it in parts if it]

    def is_being_written(self, source: Sequence[str]) -> bool:
        """Whether the line in hand is one of its lines, or could be one that it lacks."""
        poem, form, rows, row = self.poem, self.poem.form, self.rows, self._cursor.row
        if row in rows or poem.lacks:
            return True
        if form is None or (is_whole(poem) and not form.repeat):
            return False
        if rows.stop <= row and not any(map(letters, source[rows.stop : row + 1])):
            return True
        gap = max(rows.start - row, row - rows[-1])
        if form.divided:
            return gap <= 3  # a new stanza's first line may have been taken for a label
        is_spaced = len(poem.lines) == 1 or len(rows) > len(poem.lines)
        return gap <= (2 if is_spaced else 1)

    def is_settled(self) -> bool:
        """Whether the line in hand has its place in the poem, and is long enough for it."""
        if self._number is None or not has_places(self.poem):
            return False
        room = room_for_line(self.poem, self._number)
        return room is None or room.nearest(self.poem.tallies[self._number]) >= room.least

    def sure(self, current: list[Finding], standing: list[Finding]) -> Iterator[Finding]:
        """The current findings that finishing the line in hand would not take away."""
        is_settled, is_too_long = self.is_settled(), self._is_too_long()
        may_add = self._may_add_findings()
        before = {(it.span.line, it.rule, it.message) for it in standing}
        for finding in current:
            rule, (row, start, _), message, _ = finding
            stood = (row, rule, message) in before
            if rule == "line-count":
                sure = self._is_surplus(row) and (stood or self._is_plainly_verse())
            elif not self._is_in_hand(row, start):
                sure = stood or (rule in OF_ONE_LINE and may_add)
            elif rule in OF_ONE_LINE and is_too_long:
                sure = True
            else:
                sure = stood and (rule == "rhyme" or (rule in ("metre", "tune") and is_settled))
            if sure:
                yield finding

    def _is_in_hand(self, row: int, column: int) -> bool:
        if self._number is None:
            return False
        return row == self._cursor.row and column >= self.poem.lines[self._number].start

    def _may_add_findings(self) -> bool:
        """Whether the other lines have their places, so that what is newly wrong there is sure."""
        poem, number = self.poem, self._number
        if poem.form and poem.form.total and number is not None:
            return self._is_too_long()  # the total is reported on the last line, whichever it is
        is_at_end = self.rows[-1] < self._cursor.row or number == len(poem.lines) - 1
        return is_at_end or (self.is_settled() and is_whole(poem) and not poem.is_song)

    def _is_plainly_verse(self) -> bool:
        """One word is too little to tell a byline from one line too many."""
        return self._number is not None and " " in self.poem.lines[self._number].text

    def _is_surplus(self, row: int) -> bool:
        """Whether a wrong number of lines, reported in this row, is no matter of lines to come."""
        if not has_places(self.poem):
            return True
        stanza = next(it for it in self.poem.stanzas if row <= it[-1].row)
        return not stanza[0].row - 1 <= self._cursor.row <= stanza[-1].row + 1

    def _is_too_long(self) -> bool:
        """Whether the line in hand is, however its last word goes on."""
        poem, number = self.poem, self._number
        if number is None:
            return False
        room, line = room_for_line(poem, number), poem.lines[number]
        if room is None or re.search(_OPEN_LINE_BREAK, line.text):
            return False
        excess = min(poem.tallies[number].possible, default=0) - room.most
        unsure = self._unsure_syllables(line)
        if unsure and poem.form and poem.form.metre:
            unsure += 1  # the whole word may let the line take an extra offbeat
        return excess > unsure

    def _opens_with_title(self, form: Form) -> bool:
        """Whether its first line is a short label, and the rest fit no worse without it."""
        poem, row = self.poem, self._cursor.row
        if row <= self.rows[0] or (is_whole(poem) and row < self.rows[-1]):
            return False
        least = form.lengths[0].least if form.lengths else _SHORTEST_LINE
        if poem.tallies[0].usual >= least or not may_be_label(poem.lines[0].text):
            return False

        def missed(lengths: Sequence[Length]) -> int:
            total = 0
            for line, tally, want in zip(poem.lines[1:], poem.tallies[1:], lengths, strict=False):
                if line.row == row:
                    want = Length(0, want.most + self._unsure_syllables(line))
                total += want.miss(tally)
            return total

        return missed(form.lengths) <= missed((*form.lengths[1:], *form.lengths[-1:]))

    def _unsure_syllables(self, line: Line) -> int:
        """Half a word may sound longer than the whole: "wh" is spelled out."""
        (words,) = self._phonemizer.read([line.text])
        for word in words:
            reading = word.readings[0]
            is_spelled = word.text.isalpha() and len(reading.stress) >= len(word.text)
            is_at_cursor = word.end == line.offset(self._cursor.column)
            if is_at_cursor and (is_spelled or reading.source == "model"):
                return max(len(reading.stress) - 1, 0)
        return 0


def _number_in_hand(poem: Poem, cursor: Cursor) -> int | None:
    numbers = [number for number, line in enumerate(poem.lines) if line.row == cursor.row]
    if cursor.row_deleted or not numbers:
        return None
    return max([it for it in numbers if poem.lines[it].start <= cursor.column], default=numbers[0])
