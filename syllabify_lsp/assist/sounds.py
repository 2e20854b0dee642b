"""Showing how verse sounds: stressed syllables, marks for the hints, and rhyme partners."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.places import Place, word_at
from syllabify_lsp.assist.scans import Sketches, pieces
from syllabify_lsp.core import Span
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.labels import is_prose
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.settings.values import Hints

_MARKS = str.maketrans("+-", "/×")


def verse_in(poem: Poem) -> Iterator[Poem]:
    """The pieces of a poem that are worth scanning: not prose, nor a run of lone lines."""
    for piece in pieces(poem):
        stanzas = piece.stanzas
        lined = len(stanzas) == 1 or 2 * sum(len(stanza) > 1 for stanza in stanzas) > len(stanzas)
        if piece.form or (lined and 2 * sum(map(is_prose, stanzas)) < len(stanzas)):
            yield piece


def stressed_syllables(poems: Sequence[Poem], sketches: Sketches, *, lone: bool) -> list[Span]:
    """In poems that have a form or a metre. A line by itself may scan by chance, unless `lone`."""
    poems = [poem for poem in poems if poem.form or lone or len(poem.lines) > 1]
    return [
        line.span(*sketch.stressed[at : at + 2])
        for poem, sketched in zip(poems, sketches.of(poems), strict=True)
        for line, sketch in zip(poem.lines, sketched, strict=True)
        if poem.form or sketch.metre
        for at in range(0, len(sketch.stressed), 2)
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
