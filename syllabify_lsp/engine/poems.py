"""A document's poems as a reader would list them, those with no form among them."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.core import SILENT
from syllabify_lsp.engine.regions import Region, Regions
from syllabify_lsp.engine.tallies import Tallies
from syllabify_lsp.forms.poem import Poem, Stanza, poem_of
from syllabify_lsp.layout.labels import is_header, is_label, is_title
from syllabify_lsp.markup.document import Document
from syllabify_lsp.markup.lines import LONG_BLOCK, Block

Run = Sequence[tuple[int, Region]]


def runs(regions: Regions, blocks: range) -> Iterator[Run]:
    """Regions, gathered wherever one poem could go on through them."""
    run: list[tuple[int, Region]] = []
    for index, region in regions.among(blocks):
        if run and regions.ends_poem(index):
            yield run
            run = []
        run.append((index, region))
    if run:
        yield run


def count_checked(run: Run) -> int:
    form, poems = run[0][1].form, sum([len(region.poems) for _, region in run])
    return min(poems, 1) if form and form.repeat else poems


def list_poems(
    document: Document, regions: Regions, tallies: Tallies, blocks: range, rows: range
) -> Iterator[Poem]:
    """Of a long stanza with no form, only the part around `rows` is listed."""
    title: str | None = None
    for run in runs(regions, blocks):
        stanzas: list[Stanza] = []  # of a poem that goes on from one region to the next
        form = run[0][1].form
        for index, region in run:
            block, top = region.blocks[0], document.starts[index]
            poems = [poem.moved(top) for poem in region.poems]
            if poems and form and form.repeat and not form.follows_first_stanza:
                title = title if stanzas else poems[0].title or title
                stanzas += [stanza for poem in poems for stanza in poem.counted_stanzas()]
            elif poems:
                if stanzas:
                    yield poem_of(stanzas, None, title)
                    stanzas, title = [], None
                yield poems[0]._replace(title=poems[0].title or title)
                yield from poems[1:]
                title = None
            elif block.lines and _is_heading(
                block, opening=not stanzas, alone=len(document.blocks) == 1
            ):
                title = title if stanzas else block.lines[0].text
                continue
            if not (form or poems) and block.kind in ("stanza", "item"):
                counted = tallies.counted_over(block, top, rows, step=LONG_BLOCK)
                spoken = [pair for pair in counted if pair[1] != SILENT]
                stanzas += [spoken] if spoken else []
        if stanzas:
            yield poem_of(stanzas, form, title)
            title = None


def _is_heading(block: Block, *, opening: bool, alone: bool) -> bool:
    """Marked as one, or a stanza's number, or a title and perhaps an author above the poem."""
    if block.kind == "heading" or alone or len(block.lines) > 3:
        return block.kind == "heading"
    first, *rest = block.lines
    if is_label(first.text) and not rest:
        return True
    return opening and is_title(first.text) and is_header(rest)
