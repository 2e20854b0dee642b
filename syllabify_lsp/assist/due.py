"""What a poem's earlier lines ask of the line that is being written."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from syllabify_lsp.core import Tally
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, poem_of
from syllabify_lsp.forms.targets import due_endings, with_places
from syllabify_lsp.layout.labels import is_label, is_title
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.speech.folding import WORD, plain_spelling
from syllabify_lsp.speech.phonemizer import Phonemizer

_LINES_READ = 24  # of a long stanza
_UNRHYMED = "blank-verse"


def poem_above(analysis: Analysis, row: int) -> Poem | None:
    """The earlier lines that bear on this row, or None in prose."""
    for poem in reversed(list(analysis.verse_over(max(row - 2, 0), row))):
        size, form = sum(line.row < row for line in poem.lines), poem.form
        if not size:
            continue
        if poem.is_song and size < len(poem.lines) and poem.lines[size].row == row:
            return _sung_above(poem, size, analysis.engine.phonemizer)
        gap = row - poem.lines[size - 1].row
        if form is None or leaves_rhyme_open(form):
            return _stanzas_above(poem, size, gap)
        if gap > (2 if form.divided or form.chain else 1):
            return None
        start = 0
        if form.repeat and not form.chain:
            start = poem.stanza_of(size - 1).start
            start += max(size - start - _LINES_READ, 0) // form.lines * form.lines
        return poem.part(slice(start, size))
    return _first_line_above(analysis, row)


def this_round(above: Poem, prosody: Prosody) -> Poem | None:
    """The lines that the next one is matched with in its form; None if the form is complete."""
    above = with_places(above, prosody, unfinished=True)
    form, size = above.form, len(above.lines)
    if form is None or leaves_rhyme_open(form):
        return above
    begun = size % form.lines if form.repeat else size
    return above.part(slice(size - begun, size)) if 0 < begun < form.lines else None


def endings_to_offer(above: Poem, text: str, prosody: Prosody) -> Iterator[tuple[str, int]]:
    """Each word or phrase that is due, and how many of its characters the line has so far."""
    line = plain_spelling(text)
    starts = [word.start() for word in re.finditer(WORD, line)]
    if not line[-1:].isalnum():
        starts.append(len(line))
    for ending in due_endings(above, len(above.lines), text, prosody):
        plain = plain_spelling(ending)
        if line.rstrip(" ,.;:!?—–-").endswith(f" {plain}"):
            continue
        typed = [len(line) - start for start in starts if plain.startswith(line[start:])]
        if typed and typed[0] < len(plain):
            yield ending, typed[0]


def leaves_rhyme_open(form: Form) -> bool:
    """As a song or a bare metre does, but not a haiku."""
    is_set = form.schemes or form.refrains or form.chain or form.prose
    return form.repeat and not is_set and form.name != _UNRHYMED


def _stanzas_above(poem: Poem, size: int, gap: int) -> Poem | None:
    """Of the poem's first `size` lines, the last stanza and the one before it."""
    begun = Poem(poem.lines[:size], poem.tallies[:size], poem.sizes, poem.form)
    stanzas = [stanza for stanza in begun.counted_stanzas() if stanza]
    # One line and a blank is more often a heading over prose.
    double_spaced = len(stanzas) > 1 and all(len(it) == 1 for it in stanzas[-_LINES_READ:])
    if gap == 2 and double_spaced:
        stanzas = [[line for stanza in stanzas for line in stanza]]
    elif gap > 1:
        return None
    verse = [list(dropwhile(_is_heading, stanza[-_LINES_READ:])) for stanza in stanzas[-2:]]
    return poem_of(list(filter(None, verse)), poem.form) if verse[-1] else None


def _sung_above(song: Poem, number: int, phonemizer: Phonemizer) -> Poem | None:
    """A line's own stanza, after the one that sets its tune. Its counterpart comes last."""
    start = max(song.stanza_of(number).start, number - _LINES_READ)
    stanzas = song.part(slice(start, number)).counted_stanzas()
    if start == number:
        return None
    if counterpart := song.counterpart_of(number):
        texts = counterpart.stanza[:_LINES_READ]
        lines = [Line(0, 0, len(text), text) for text in texts]
        stanzas.insert(0, list(zip(lines, phonemizer.tally(texts), strict=True)))
    above = poem_of(stanzas, song.form)
    return above._replace(counterparts=(*[None] * len(above.lines), counterpart))


def _is_heading(counted: tuple[Line, Tally]) -> bool:
    text = counted[0].text
    return is_label(text) or (is_title(text) and not text.isupper())


def _first_line_above(analysis: Analysis, row: int) -> Poem | None:
    """A line alone is no poem yet, but its second line is being begun."""
    for index, region in analysis.regions.among(analysis.document.blocks_over(row - 1, row)):
        block, top = region.blocks[-1], analysis.document.starts[index] + region.offsets[-1]
        if (
            region.form
            and block.kind == "stanza"
            and [top + n.row for n in block.lines[:2]] == [row - 1]
        ):
            tallies = tuple(analysis.tallies.of(block))
            return Poem((block.lines[0].moved(top),), tallies, (1,), region.form)
    return None
