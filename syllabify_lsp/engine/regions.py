"""A document as regions: the smallest runs of blocks whose poems can be found on their own.

A region counts rows from its own first, so an edit elsewhere leaves all that is known of it true.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter

from syllabify_lsp.core import Finding, Tally
from syllabify_lsp.engine.declarations import Declarations
from syllabify_lsp.engine.haiku_census import HaikuCensus
from syllabify_lsp.engine.song_signs import SongSigns
from syllabify_lsp.engine.tallies import Tallies
from syllabify_lsp.forms.catalogue import Forms
from syllabify_lsp.forms.form import AUTO, Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.triplets import opens_with_couplets
from syllabify_lsp.layout.auto import is_verse, may_hold_tercet
from syllabify_lsp.layout.counterparts import SungStanza
from syllabify_lsp.layout.labels import is_code
from syllabify_lsp.layout.poems import find_poems
from syllabify_lsp.layout.song_labels import label_of
from syllabify_lsp.layout.songs import find_song
from syllabify_lsp.markup.document import Document, Splice
from syllabify_lsp.markup.lines import BLOCK_LINES, Block, Line

_REACH = 3  # blocks on either side that a region's reading may depend on
_FEW_BLOCKS = 12  # in a document this small, one region may be all the text there is
_OPENING_ROWS = 300  # of a song, which set its tunes. Past them, each stanza is a region.


class Region:
    __slots__ = (
        "__weakref__",
        "blocks",
        "findings",
        "form",
        "models",
        "offsets",
        "opening",
        "poems",
    )

    def __init__(self, blocks: list[Block], offsets: list[int], form: Form | None) -> None:
        self.blocks = blocks
        self.offsets = offsets  # the first row of each block
        self.form = form  # the declared one
        self.poems: list[Poem] = []
        self.findings: list[Finding] | None = None
        self.models: list[SungStanza] = []  # in a song, the stanzas that set its tunes
        self.opening: Region | None = None  # far into a song, the region that has those

    def is_same(self, other: "Region") -> bool:
        fields = attrgetter("blocks", "offsets", "form", "opening")
        return fields(self) == fields(other)


class Regions:
    def __init__(
        self, document: Document, tallies: Tallies, forms: Forms, default_form: str
    ) -> None:
        self._document = document
        self._tallies = tallies
        self._forms = forms
        self._census = HaikuCensus(document, tallies, forms["haiku"])
        signs = SongSigns(document, self._census)
        self.declarations = Declarations(document, forms, default_form, signs)
        self._found: list[Region | None] = [None] * len(document.blocks)
        self._set_aside: dict[Block, Region] = {}  # by the last edit, each under its first block
        self._has_long_song = False

    def __iter__(self) -> Iterator[tuple[int, Region]]:
        return self.among(range(len(self._found)))

    def among(self, blocks: range) -> Iterator[tuple[int, Region]]:
        """The regions that hold these blocks, each with the index of its first."""
        index = self._first_of(blocks.start) if blocks else blocks.stop
        while index < blocks.stop:
            region = self._found[index] or self._read(index)
            if index + len(region.blocks) > blocks.start:
                yield index, region
            index += len(region.blocks)

    def at(self, index: int) -> tuple[int, Region]:
        return next(self.among(range(index, index + 1)))

    def blocks_over(self, first: int, last: int) -> range:
        """The blocks that may have lines in rows `first` to `last`."""
        starts = self._document.starts
        above = bisect_left(starts, first)
        return range(max(above - 1, 0), bisect_right(starts, last))

    def to_count(self, blocks: range) -> list[Block]:
        """Those of the blocks that must be counted before their poems can be found."""
        found, all_blocks = self._found, self._document.blocks
        return [all_blocks[at] for at in blocks if not found[at] and self._needs_counts(at)]

    def all_read(self) -> bool:
        return None not in self._found

    def is_checked(self, blocks: range) -> bool:
        found = self._found[blocks.start : blocks.stop]
        return all(it and not (it.poems and it.findings is None) for it in found)

    def is_spoken(self, index: int) -> bool:
        """Indented or fenced text is code, unless a form is declared and it looks like none."""
        block = self._document.blocks[index]
        if block.kind != "literal":
            return True
        return self.declarations.form_at(index) in self._forms and not is_code(block.lines)

    def is_song(self, index: int) -> bool:
        form = self.form_at(index)
        return form is not None and form.follows_first_stanza

    def ends_poem(self, index: int) -> bool:
        """Whether no poem can run on into this block from the one above."""
        blocks = self._document.blocks
        if not 0 < index < len(blocks):
            return True
        block, above = blocks[index], blocks[index - 1]
        return (
            (block.parted and not (self._is_spread_out(index) or self._opens_section(index)))
            or block.fence != above.fence
            or not (self._may_be_verse(index) and self._may_be_verse(index - 1))
            or self.declarations.changes_form(index)
        )

    def update(self, splice: Splice) -> None:
        found, end = self._found, splice.at + len(splice.removed)
        few = len(found) <= _FEW_BLOCKS or len(self._document.blocks) <= _FEW_BLOCKS
        if self.declarations.update(splice) | self._census.update(splice) or few:
            self._found, self._set_aside = [None] * len(self._document.blocks), {}
            return
        shift = len(splice.added) - len(splice.removed)
        first, last = max(splice.at - _REACH, 0), min(end + _REACH, len(found))
        # Where a long stanza's regions start depends on all of it that is above them.
        while last < len(found) and self._document.is_continued(last + shift):
            last += 1
        while first and found[first] and found[first - 1] is found[first]:
            first -= 1
        while last < len(found) and found[last] and found[last] is found[last - 1]:
            last += 1
        self._set_aside = {it.blocks[0]: it for it in found[first:last] if it}
        found[first:last] = [None] * (last - first + shift)
        if self._has_long_song and not self._is_far_into_song(first, last + shift):
            found[first:] = [None if it and it.opening else it for it in found[first:]]

    def _is_far_into_song(self, first: int, end: int) -> bool:
        """Whether one song goes on through these blocks, with the tunes that it had."""
        above, below = self._found[first - 1] if first else None, self._found[end : end + 1]
        if not (above and above.opening and below and below[0]):
            return False
        is_parted = any(map(self.ends_poem, range(first, end + 1)))
        return below[0].opening is above.opening and not is_parted

    def _opens_section(self, index: int) -> bool:
        """Whether the block is in a song, and starts with a label such as "Verse 2"."""
        return self.is_song(index) and any(map(label_of, self._document.blocks[index].lines[:1]))

    def _may_be_verse(self, index: int) -> bool:
        block = self._document.blocks[index]
        if block.kind == "heading":  # "Verse 2" is part of a song
            return self._opens_section(index)
        return block.kind in ("stanza", "item") or (
            block.kind == "literal" and self.is_spoken(index)
        )

    def form_at(self, index: int) -> Form | None:
        return self._forms.get(self.declarations.form_at(index))

    def _is_spread_out(self, index: int) -> bool:
        """Whether the text is one poem, typed with wide gaps between its lines."""
        blocks, form = self._document.blocks, self.form_at(index)
        if form is None or len(blocks) > _FEW_BLOCKS:
            return False
        sizes = [len(block.lines) for block in blocks if block.kind == "stanza" and block.lines]
        return len(sizes) == form.lines and set(sizes) == {1}

    def _needs_counts(self, index: int) -> bool:
        name = self.declarations.form_at(index)
        if name == AUTO:
            return may_hold_tercet(self._document.blocks[index])
        return name in self._forms and self._may_be_verse(index)

    def _first_of(self, index: int) -> int:
        """The first block of a region, at this block or above it."""
        if region := self._found[index]:
            while index and self._found[index - 1] is region:
                index -= 1
            return index
        while not self._opens_region(index):
            index -= 1
        return index

    def _opens_region(self, index: int) -> bool:
        if self.ends_poem(index):
            return True
        form = self.form_at(index)
        if form is None or form.chain or form.prose:
            return form is None
        if form.follows_first_stanza:  # which is read from the top
            return self._found[index - 1] is not None
        if self._document.is_continued(index):
            return form.repeat and form.lines == 1 and self._is_full(index)
        return any(_is_whole(block, form) for block in self._document.blocks[index - 1 : index + 1])

    def _is_full(self, index: int) -> bool:
        """Whether a long stanza goes on in this block for more than a few last lines."""
        blocks = self._document.blocks
        return self._document.is_continued(index) and len(blocks[index].lines) >= BLOCK_LINES

    def _may_part_before(self, index: int, form: Form) -> bool:
        if form.triplets:
            texts = [line.text for line in self._document.blocks[index].lines]
            return opens_with_couplets(texts, self._tallies.phonemizer)
        return form.repeat and not form.chain

    def _read(self, first: int) -> Region:
        form, region = self.form_at(first), None
        if form and form.follows_first_stanza:
            region = self._part_of_song(first)
        elif form and self._is_full(first + 1) and self._may_part_before(first + 1, form):
            # A part of a long stanza stands alone if the pattern comes out even in it.
            region = self._region(first, first + 1)
            if sum(len(it.lines) for it in region.poems[-1:]) % form.lines:
                region = None
        if region is None:
            end = first + 1
            while not self._opens_region(end):
                end += 1
            region = self._region(first, end)
        self._found[first : first + len(region.blocks)] = [region] * len(region.blocks)
        return region

    def _part_of_song(self, first: int) -> Region:
        blocks, starts = self._document.blocks, self._document.starts
        above = None if self.ends_poem(first) else self._found[first - 1]
        least_rows = 0 if above else _OPENING_ROWS
        end = first + 1
        while not self.ends_poem(end):
            is_parted = len(blocks[end - 1].lines) > 1 and not blocks[end].continued
            if is_parted and starts[end] - starts[first] >= least_rows:
                self._has_long_song = True
                break
            end += 1
        return self._region(first, end, above and (above.opening or above))

    def _region(self, first: int, end: int, opening: Region | None = None) -> Region:
        blocks, starts = self._document.blocks[first:end], self._document.starts
        offsets = [start - starts[first] for start in starts[first:end]]
        name = self.declarations.form_at(first)
        region = Region(blocks, offsets, self._forms.get(name))
        region.opening = opening
        if region.form and (old := self._set_aside.get(blocks[0])) and old.is_same(region):
            return old  # under a declared form, its neighbours decide only where it ends
        if region.form and region.form.follows_first_stanza:
            if self._may_be_verse(first):
                self._find_song(region, region.form, self.declarations.is_guessed(first))
        elif region.form and self._may_be_verse(first):
            # In data, each string that was read at all stands where a poem should.
            is_entry = self._document.format.is_data
            sure = is_entry or bool(blocks[0].fence) or self._is_all_the_text(first, end)
            phonemizer = self._tallies.phonemizer
            region.poems = find_poems(self._stanzas(region), region.form, phonemizer, sure=sure)
        elif name == AUTO and (tercet := self._census.tercet(blocks[0])):
            alone = not (self._has_stanza_at(first, -1) or self._has_stanza_at(first, 1))
            region.poems = [tercet] if self._census.is_haiku(tercet, alone=alone) else []
        return region

    def _find_song(self, region: Region, form: Form, guessed: bool) -> None:
        above = region.opening.models if region.opening else []
        songs, region.models = find_song(
            self._stanzas(region), form, self._tallies.phonemizer, above
        )
        region.poems = [song._replace(guessed=guessed) for song in songs]

    def _stanzas(self, region: Region) -> list[list[tuple[Line, Tally]]]:
        stanzas: list[list[tuple[Line, Tally]]] = []
        for block, offset in zip(region.blocks, region.offsets, strict=True):
            if not (stanzas and block.continued):
                stanzas.append([])
            stanzas[-1] += self._tallies.counted(block, offset)
        return stanzas

    def _is_all_the_text(self, first: int, end: int) -> bool:
        """A list that is no poem is a list, even where there is nothing else."""
        blocks = self._document.blocks
        if len(blocks) > _FEW_BLOCKS or any(block.kind == "item" for block in blocks[first:end]):
            return False
        return all(it.kind == "heading" or not it.lines for it in blocks[:first] + blocks[end:])

    def _has_stanza_at(self, index: int, step: int) -> bool:
        """Whether the same poem has a stanza on that side, past a comment or a stanza's number."""
        for neighbour in (index + step, index + 2 * step):
            if self.ends_poem(max(neighbour, neighbour - step)):
                return False
            block = self._document.blocks[neighbour]
            if is_verse(block) or any(len(line.text) > 5 for line in block.lines):
                return is_verse(block)
        return False


def _is_whole(block: Block, form: Form) -> bool:
    """Whether a block can be read with no help from its neighbours."""
    fewest = min(form.lines, 2) if form.repeat else form.lines
    return len(block.lines) >= fewest or any(line.text.count(" / ") > 1 for line in block.lines)
