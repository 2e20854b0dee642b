"""A document's poems as a reader would list them, those with no form among them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp.core import SILENT, Tally
from syllabify_lsp.engine.regions import Region, Regions
from syllabify_lsp.engine.tallies import Tallies
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, Stanza, poem_of
from syllabify_lsp.layout.haibun import looks_like_haibun
from syllabify_lsp.layout.labels import (
    header_size,
    is_byline,
    is_header,
    is_label,
    is_note,
    is_title,
    may_be_credit,
    names_collection,
    title_in,
)
from syllabify_lsp.markup.document import Document
from syllabify_lsp.markup.lines import Block, Line

_LONGEST_TITLE = 9  # words

Run = Sequence[tuple[int, Region]]


class _Title(NamedTuple):
    text: str
    is_marked: bool = False  # as a heading, in the file's own syntax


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
    """A poem with no title of its own takes the heading that stands above it."""
    heading = None
    for run in regions.runs(blocks):
        if form := _repeating_form(run):
            found = _one_poem(document, run, form)
        else:
            found = _several_poems(document, run, tallies)
        for item in found:
            if isinstance(item, _Title):
                heading = _better_title(heading, item)
            else:
                title = _better_title(heading, _Title(item.title)) if item.title else heading
                yield item._replace(title=title)
                heading = None


def _one_poem(document: Document, run: Run, form: Form) -> Iterator[_Title | Poem]:
    """Any headings, and then the poem of a form that repeats through all its stanzas."""
    stanzas: list[list[tuple[Line, Tally]]] = []
    title = None
    for index, region in run:
        if region.poems:
            title = title if stanzas else region.poems[0].title
            poems = (poem.moved(document.starts[index]) for poem in region.poems)
            _extend(stanzas, [it for poem in poems for it in poem.counted_stanzas()], region)
        elif not stanzas and _is_heading(document, region.blocks[0], opening=True):
            yield _title_of(region.blocks[0])
    if stanzas:
        parts = [poem for _, region in run for poem in region.poems]
        yield poem_of(stanzas, form, title)._replace(
            sections=tuple([it for poem in parts for it in poem.sections]),
            counterparts=tuple([it for poem in parts for it in poem.counterparts]),
            guessed=parts[0].guessed,
        )


def _several_poems(document: Document, run: Run, tallies: Tallies) -> Iterator[_Title | Poem]:
    """Headings and poems, in order. Neighbouring stanzas with no form make one poem."""
    stanzas: list[list[tuple[Line, Tally]]] = []
    for index, region in run:
        block, top = region.blocks[0], document.starts[index]
        if region.poems:
            if stanzas:
                yield _formless(stanzas, region.poems[0].counted_stanzas())
                stanzas = []
            yield from (poem.moved(top) for poem in region.poems)
        elif _is_heading(document, block, opening=not stanzas) or (
            not stanzas and _is_plain_title(document, index)
        ):
            if not stanzas:
                yield _title_of(block)
        elif not region.form and block.kind in ("stanza", "item"):
            spoken = [pair for pair in tallies.counted(block, top) if pair[1] != SILENT]
            lines = [line for line, _ in spoken]
            if not stanzas and (size := header_size(lines)):
                yield _Title(title_in(lines[:size]))
                spoken = spoken[size:]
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


def _title_of(block: Block) -> _Title:
    if block.kind == "heading":
        return _Title(block.lines[0].text, is_marked=True)
    return _Title(title_in(block.lines))


def _better_title(above: str | None, below: _Title) -> str | None:
    """The nearer one, unless it only says who wrote the poem, or when."""
    has_title = above is not None and not (is_label(above) or names_collection(above))
    if below.is_marked:
        is_credit = has_title and is_byline(below.text)
    else:
        is_credit = is_byline(below.text) or is_note(below.text)
        is_credit = is_credit or (has_title and may_be_credit(below.text))
    return above if is_credit else below.text


def _is_heading(document: Document, block: Block, *, opening: bool) -> bool:
    """Marked as one, or a stanza's number, or a title and perhaps an author above the poem."""
    if not block.lines or block.continued:
        return False
    if block.kind == "heading" or len(document.blocks) == 1 or len(block.lines) > 3:
        return block.kind == "heading"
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
