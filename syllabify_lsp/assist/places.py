"""What stands at a place in a document, and the edits that can be made there."""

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


class Edit(NamedTuple):
    span: Span
    text: str


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]


def place_at(analysis: Analysis, row: int, column: int) -> Place | None:
    """A title, or any other line outside a poem, is given as a poem of one line."""
    for poem in analysis.poems_over(row, row):
        for number, line in enumerate(poem.lines):
            if line.row == row and line.start <= column <= line.end:
                return Place(poem, number, line.offset(column))
    document = analysis.document
    for index in filter(analysis.passages.is_spoken, analysis.passages.blocks_over(row, row)):
        block, top = document.blocks[index], document.starts[index]
        for line, tally in analysis.tallies.counted_over(block, top, range(row, row + 1)):
            if line.row == row and line.start <= column <= line.end:
                return Place(poem_of([[(line, tally)]], None), 0, line.offset(column))
    return None


def word_at(words: tuple[Word, ...], offset: int) -> Word | None:
    """The word under the cursor, or the one that it has just left."""
    return next((word for word in reversed(words) if word.start <= offset <= word.end), None)


def text_edit(line: Line, source: str, start: int, end: int, text: str) -> Edit | None:
    """Replace part of a line's text in its source row, unless markup runs through that part."""
    old = line.text[start:end]
    if not old and start:
        column = line.span(start - 1, start).end
        return Edit(Span(line.row, column, column), text)
    span = line.span(start, end)
    return Edit(span, text) if source[span.start : span.end] == old else None
