"""Showing how verse sounds: stressed syllables, marks for the hints, and rhyme partners."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.places import Place, word_at
from syllabify_lsp.assist.scans import LONGEST, Sketches, pieces
from syllabify_lsp.core import Span
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.engine.passages import Passage
from syllabify_lsp.forms.auto import is_verse
from syllabify_lsp.forms.labels import is_prose
from syllabify_lsp.forms.poem import Poem, poem_of
from syllabify_lsp.settings.values import Hints

_MARKS = str.maketrans("+-", "/×")


def verse_in(poem: Poem) -> Iterator[Poem]:
    """The pieces of a poem that are worth scanning: not prose, nor a run of lone lines."""
    for piece in pieces(poem):
        stanzas = piece.stanzas
        lined = len(stanzas) == 1 or 2 * sum(len(stanza) > 1 for stanza in stanzas) > len(stanzas)
        if piece.form or (lined and 2 * sum(map(is_prose, stanzas)) < len(stanzas)):
            yield piece


def verse_of(analysis: Analysis, index: int, passage: Passage, rows: range) -> list[Poem]:
    """What may have its stress shown. A stanza with no form stands alone, so edits stay local."""
    block = passage.blocks[0]
    if passage.poems or passage.form:
        return [piece for poem in passage.poems for piece in pieces(poem)]
    # A line by itself may scan by chance.
    lone = len(analysis.document.blocks) == 1 and block.kind == "stanza" and block.lines
    if not (lone or is_verse(block)):
        return []
    top = analysis.document.starts[index]
    counted = analysis.tallies.counted_over(
        block, 0, range(rows.start - top, rows.stop - top), LONGEST
    )
    return list(verse_in(poem_of([counted], None))) if counted else []


def stressed_syllables(groups: Sequence[Sequence[Poem]], sketches: Sketches) -> list[list[Span]]:
    """For each group of poems, those in the lines that have a form or a metre."""
    sketched = iter(sketches.of([poem for poems in groups for poem in poems]))
    return [
        [
            line.span(*sketch.stressed[at : at + 2])
            for poem in poems
            for line, sketch in zip(poem.lines, next(sketched), strict=True)
            if poem.form or sketch.metre
            for at in range(0, len(sketch.stressed), 2)
        ]
        for poems in groups
    ]


def hint_marks(poems: Sequence[Poem], sketches: Sketches, shown: Hints) -> dict[int, list[str]]:
    """For each row, what follows the count of each line that has one."""
    marks: dict[int, list[str]] = {}
    for poem, sketched in zip(poems, sketches.of(poems), strict=True):
        for line, sketch in zip(poem.lines, sketched, strict=True):
            parts = [sketch.stress.translate(_MARKS) * shown.stress, sketch.rhyme * shown.rhyme]
            if sketch.stress:
                marks.setdefault(line.row, []).append(" ".join(filter(None, parts)))
    return marks


def rhyme_partners(place: Place, engine: Engine, sketches: Sketches) -> list[Span]:
    """The last words of the lines that rhyme with this one, if the cursor is on its last word."""
    (words,) = engine.speaker.read([place.line.text])
    poem = next((piece for piece in verse_in(place.poem) if place.line in piece.lines), None)
    if not (poem and words and word_at(words, place.offset) == words[-1]):
        return []
    labels = [sketch.rhyme for sketch in sketches.of([poem])[0]]
    label = labels[poem.lines.index(place.line)]
    lines = [line for line, other in zip(poem.lines, labels, strict=True) if label == other != ""]
    if len(lines) < 2:
        return []
    read = engine.speaker.read([line.text for line in lines])
    return [line.span(ws[-1].start, ws[-1].end) for line, ws in zip(lines, read, strict=True) if ws]
