"""What stands at a place in a document, and the edits that can be made there."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from syllabify_lsp.core import Span, Word
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.forms.poem import Poem, poem_of
from syllabify_lsp.markup.lines import Line


class Place(NamedTuple):
    """It holds no part of the document, so it stays true through edits and across threads."""

    poem: Poem
    number: int  # of the line in the poem
    offset: int  # in the line's text

    @property
    def line(self) -> Line:
        return self.poem.lines[self.number]


class Change(NamedTuple):
    """Put `text` in place of `line.text[start:end]`."""

    line: Line
    start: int
    end: int
    text: str

    @property
    def result(self) -> str:
        return self.line.text[: self.start] + self.text + self.line.text[self.end :]


class Edit(NamedTuple):
    span: Span
    text: str


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]


def place_at(analysis: Analysis, row: int, column: int) -> Place | None:
    """A title, or any other line outside a poem, is given as a poem of one line."""
    for poem in analysis.poems_over(row, row):
        first = bisect_left(poem.lines, row, key=lambda line: line.ending.line)
        for number in range(first, bisect_right(poem.lines, row, key=lambda line: line.row)):
            line = poem.lines[number]
            if line.holds(row, column):
                return Place(poem, number, line.offset(column, row))
    document = analysis.document
    for index in filter(analysis.borders.is_spoken, analysis.document.blocks_over(row, row)):
        block, top = document.blocks[index], document.starts[index]
        for line, tally in analysis.tallies.counted(block, top):
            if line.holds(row, column):
                return Place(poem_of([[(line, tally)]], None), 0, line.offset(column, row))
    return None


def word_at(words: tuple[Word, ...], offset: int) -> Word | None:
    """The word under the cursor, or the one that it has just left."""
    return next((word for word in reversed(words) if word.start <= offset <= word.end), None)
