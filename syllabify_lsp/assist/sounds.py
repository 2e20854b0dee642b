"""Showing how verse sounds: stressed syllables, marks for the hints, and rhyme partners."""

from collections.abc import Sequence

from syllabify_lsp.assist.places import Place
from syllabify_lsp.assist.scans import ScansionCache, part_with, scan_parts
from syllabify_lsp.core import Span
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.engine.regions import Region
from syllabify_lsp.forms.poem import Poem, poem_of
from syllabify_lsp.settings.values import Hints

_MARKS = str.maketrans("+-", "/×")


def in_verse(analysis: Analysis, place: Place) -> Place | None:
    """The place, with any prose taken out of its poem; None if it is in prose itself."""
    poem = analysis.verse.verse_in(place.poem)
    if poem is None or place.line not in poem.lines:
        return None
    return Place(poem, poem.lines.index(place.line), place.offset)


def verse_of(analysis: Analysis, region: Region) -> list[Poem]:
    """What may have its stress shown. A stanza with no form stands alone, so edits stay local."""
    if region.poems or region.form:
        poems = filter(analysis.verse.shows, region.poems)
        return [part for poem in poems for part in scan_parts(poem)]
    block = region.blocks[0]
    # Among others, a line by itself may scan by chance.
    if len(block.lines) == 1 and len(analysis.document.blocks) > 1:
        return []
    counted = analysis.tallies.counted(block)
    return list(scan_parts(poem_of([counted], None))) if counted else []


def stressed_syllables(
    groups: Sequence[Sequence[Poem]], scansions: ScansionCache
) -> list[list[Span]]:
    """For each group of poems, those in the lines that have a form or a metre."""
    scanned = iter(scansions.of([poem for poems in groups for poem in poems]))
    return [
        [
            line.span(*marked.stressed[at : at + 2])
            for poem in poems
            for line, marked in zip(poem.lines, next(scanned), strict=True)
            if poem.form or marked.metre
            for at in range(0, len(marked.stressed), 2)
        ]
        for poems in groups
    ]


def hint_marks(
    poems: Sequence[Poem], scansions: ScansionCache, shown: Hints
) -> dict[int, list[str]]:
    """For each row, what follows the count of each line that has one."""
    marks: dict[int, list[str]] = {}
    for poem, scanned in zip(poems, scansions.of(poems), strict=True):
        for line, marked in zip(poem.lines, scanned, strict=True):
            parts = [
                marked.stress.translate(_MARKS) if shown.stress else "",
                marked.rhyme if shown.rhyme else "",
            ]
            if marked.stress:
                marks.setdefault(line.ending.line, []).append(" ".join(filter(None, parts)))
    return marks


def rhyme_partners(place: Place, engine: Engine) -> list[Span]:
    """The word at the cursor and all that rhyme with it, at the ends of lines or inside them."""
    from syllabify_lsp.forms.rhymes import rhymes_of, rhyming_words

    poem = part_with(place)
    words = engine.phonemizer.read(poem.english)
    rhyming = rhyming_words(words, rhymes_of(poem, words, engine.prosody.rhymer))
    in_line = rhyming[poem.lines.index(place.line)]
    letters = [it.letter for it in in_line if it.start <= place.offset <= it.end]
    return [
        line.span(it.start, it.end)
        for line, found in zip(poem.lines, rhyming, strict=True)
        for it in found
        if it.letter in letters[-1:]
    ]
