"""A document's poems as a reader would list them, those with no form among them."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from syllabify_lsp.core import SILENT, Tally
from syllabify_lsp.engine.regions import Region, Regions
from syllabify_lsp.engine.tallies import Tallies
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, Stanza, poem_of
from syllabify_lsp.layout.haibun import looks_like_haibun
from syllabify_lsp.layout.labels import (
    header_size,
    is_byline,
    is_dedication,
    is_epigraph,
    is_header,
    is_label,
    is_note,
    is_title,
)
from syllabify_lsp.markup.document import Document
from syllabify_lsp.markup.lines import Block, Line

_LONGEST_TITLE = 9  # words
_PREAMBLES = 3  # paragraphs, at most

Run = Sequence[tuple[int, Region]]


def checked_poems(regions: Regions, blocks: range) -> Iterator[tuple[int, Poem]]:
    """Each with its region's first block. Of one that goes on through several, the first part."""
    for run in regions.runs(blocks):
        poems = [(index, poem) for index, region in run for poem in region.poems]
        yield from poems[:1] if _repeating_form(run) else poems


def _repeating_form(run: Run) -> Form | None:
    """The form of a run, if it makes one poem of all its stanzas."""
    form = run[0][1].form
    return form if form and form.repeat and not form.chain else None


def list_poems(
    document: Document, regions: Regions, tallies: Tallies, blocks: range
) -> Iterator[Poem]:
    for run in regions.runs(blocks):
        if form := _repeating_form(run):
            yield from _one_poem(document, run, form)
        else:
            yield from _several_poems(document, run, tallies)


def _one_poem(document: Document, run: Run, form: Form) -> Iterator[Poem]:
    """The poem of a form that repeats through all its stanzas."""
    stanzas: list[list[tuple[Line, Tally]]] = []
    for index, region in run:
        poems = (poem.moved(document.starts[index]) for poem in region.poems)
        _extend(stanzas, [it for poem in poems for it in poem.counted_stanzas()], region)
    if stanzas:
        parts = [poem for _, region in run for poem in region.poems]
        yield poem_of(stanzas, form)._replace(
            sections=tuple([it for poem in parts for it in poem.sections]),
            counterparts=tuple([it for poem in parts for it in poem.counterparts]),
            guessed=parts[0].guessed,
        )


def _several_poems(document: Document, run: Run, tallies: Tallies) -> Iterator[Poem]:
    """Neighbouring stanzas with no form make one poem."""
    stanzas: list[list[tuple[Line, Tally]]] = []
    for index, region in run:
        block, top = region.blocks[0], document.starts[index]
        if region.poems:
            if stanzas:
                yield _formless(stanzas, region.poems[0].counted_stanzas())
                stanzas = []
            yield from (poem.moved(top) for poem in region.poems)
        elif not region.form and _may_be_stanza(document, index, opening=not stanzas):
            spoken = [pair for pair in tallies.counted(block, top) if pair[1] != SILENT]
            if not stanzas:
                spoken = spoken[header_size([line for line, _ in spoken]) :]
            spoken = [pair for pair in spoken if not is_note(pair[0].text)]
            _extend(stanzas, [spoken] if spoken else [], region)
    if stanzas:
        yield _formless(stanzas, [])


def _formless(stanzas: Sequence[Stanza], below: Sequence[Stanza]) -> Poem:
    return poem_of(stanzas, None)._replace(among_prose=looks_like_haibun([*stanzas, *below]))


def _extend(stanzas: list[list[tuple[Line, Tally]]], more: list[Stanza], region: Region) -> None:
    if stanzas and more and region.blocks[0].continued:
        stanzas[-1] += more.pop(0)
    stanzas += map(list, more)


def _may_be_stanza(document: Document, index: int, *, opening: bool) -> bool:
    block = document.blocks[index]
    if block.kind not in ("stanza", "item") or _is_heading(document, block, opening=opening):
        return False
    return not (opening and (_is_plain_title(document, index) or _is_preamble(document, index)))


def _is_preamble(document: Document, index: int) -> bool:
    """A dedication or an epigraph, above a poem."""
    block, *below = document.blocks[index : index + 1 + _PREAMBLES]
    if not (block.lines and below):
        return False
    if len(block.lines) == 1:
        return is_dedication(block.lines[0].text)
    near = takewhile(lambda it: it.kind == "stanza" and not it.parted, below)
    stanza = next((it.lines for it in near if len(it.lines) > 1), None)
    return bool(stanza and is_epigraph(block.lines, stanza))


def _is_heading(document: Document, block: Block, *, opening: bool) -> bool:
    """A stanza's number, or a title and perhaps an author above the poem."""
    if block.continued or len(document.blocks) == 1 or not 0 < len(block.lines) <= 3:
        return False
    first, *rest = block.lines
    if is_label(first.text) and not rest:
        return True
    is_signed = header_size(block.lines) == len(block.lines)
    return opening and (is_signed or (is_title(first.text) and is_header(rest)))


def _is_plain_title(document: Document, index: int) -> bool:
    """A short line with no stop, alone above a stanza or a byline, is a title in any case."""
    block, *below = document.blocks[index : index + 2]
    if len(block.lines) != 1 or block.kind != "stanza" or not (below and below[0].lines):
        return False
    text, (first, *rest) = block.lines[0].text, below[0].lines
    is_bare = text[0].isupper() and text[-1].isalnum() and len(text.split()) <= _LONGEST_TITLE
    return is_bare and not below[0].parted and (bool(rest) or is_byline(first.text))
