"""A document as regions: the smallest runs of blocks whose poems can be found on their own.

A region counts rows from its own first, so an edit elsewhere leaves all that is known of it true.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

from syllabify_lsp.core import Finding, Tally
from syllabify_lsp.engine.borders import FEW_BLOCKS, Borders
from syllabify_lsp.engine.declarations import Declarations
from syllabify_lsp.engine.haiku_census import HaikuCensus
from syllabify_lsp.engine.song_signs import SongSigns
from syllabify_lsp.engine.tallies import Tallies
from syllabify_lsp.forms.catalogue import Forms
from syllabify_lsp.forms.form import AUTO, Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.triplets import opens_with_couplets
from syllabify_lsp.layout.auto import may_hold_tercet
from syllabify_lsp.layout.poems import find_poems
from syllabify_lsp.markup.document import Document, Splice
from syllabify_lsp.markup.lines import BLOCK_LINES, Block, Line

if TYPE_CHECKING:
    from syllabify_lsp.layout.counterparts import SungStanza

_REACH = 3  # blocks on either side that a region's reading may depend on
_OPENING_ROWS = 300  # of a song, which set its tunes. Past them, each stanza is a region.


class Region:
    def __init__(
        self, blocks: list[Block], offsets: list[int], form: Form | None, opening: "Region | None"
    ) -> None:
        self.blocks = blocks
        self.offsets = offsets  # the first row of each block
        self.form = form  # the declared one
        self.opening = opening  # far into a song, the region that sets its tunes
        self.models: list[SungStanza] = []  # in a song, the stanzas that set them
        self.poems: list[Poem] = []
        self.findings: list[Finding] | None = None

    def is_same(self, other: "Region") -> bool:
        fields = attrgetter("blocks", "offsets", "form", "opening")
        return fields(self) == fields(other)


class Regions:
    """Each is read when first asked for, and kept until an edit comes near it."""

    def __init__(
        self, document: Document, tallies: Tallies, forms: Forms, default_form: str
    ) -> None:
        self._document = document
        self._tallies = tallies
        self._census = HaikuCensus(document, tallies, forms["haiku"])
        signs = SongSigns(document, self._census)
        self.declarations = Declarations(document, forms, default_form, signs)
        self.borders = Borders(document, self.declarations, forms)
        self._found: list[Region | None] = [None] * len(document.blocks)  # for each block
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

    def poems_in(self, blocks: range) -> list[Poem]:
        """Those regions' poems, with rows counted from the top of the text."""
        starts = self._document.starts
        return [it.moved(starts[at]) for at, region in self.among(blocks) for it in region.poems]

    def runs(self, blocks: range) -> Iterator[list[tuple[int, Region]]]:
        """Those regions, gathered wherever one poem could go on through them."""
        run: list[tuple[int, Region]] = []
        for index, region in self.among(blocks):
            if run and self.borders.ends_poem(index):
                yield run
                run = []
            run.append((index, region))
        if run:
            yield run

    def to_count(self, blocks: range) -> list[Block]:
        """Those of the blocks that must be counted before their poems can be found."""
        found, all_blocks = self._found, self._document.blocks
        return [all_blocks[at] for at in blocks if not found[at] and self._needs_counts(at)]

    def all_read(self) -> bool:
        return None not in self._found

    def is_checked(self, blocks: range) -> bool:
        found = self._found[blocks.start : blocks.stop]
        return all(it and not (it.poems and it.findings is None) for it in found)

    def update(self, splice: Splice) -> None:
        """Drop the regions that an edit may have changed."""
        found, size = self._found, len(self._document.blocks)
        has_new_forms = self.declarations.update(splice)
        has_tipped = self._census.update(splice)
        if has_new_forms or has_tipped or min(len(found), size) <= FEW_BLOCKS:
            self._found, self._set_aside = [None] * size, {}
            return
        shift = size - len(found)
        first, end = max(splice.at - _REACH, 0), min(splice.old.stop + _REACH, len(found))
        # Where a long stanza's regions start depends on all of it that is above them.
        while end < len(found) and self._document.is_continued(end + shift):
            end += 1
        while self._is_inside_region(first):
            first -= 1
        while self._is_inside_region(end):
            end += 1
        self._set_aside = {it.blocks[0]: it for it in found[first:end] if it}
        found[first:end] = [None] * (end - first + shift)
        if self._has_long_song and not self._is_far_into_song(first, end + shift):
            found[first:] = [None if it and it.opening else it for it in found[first:]]

    def _is_inside_region(self, index: int) -> bool:
        """Whether a region that has been read holds this block and the one above."""
        found = self._found
        return 0 < index < len(found) and found[index] is found[index - 1] is not None

    def _is_far_into_song(self, first: int, end: int) -> bool:
        """Whether one song goes on through these blocks, with the tunes that it had."""
        above = self._found[first - 1] if first else None
        below = self._found[end] if end < len(self._found) else None
        if not (above and below and above.opening and above.opening is below.opening):
            return False
        return not any(map(self.borders.ends_poem, range(first, end + 1)))

    def _needs_counts(self, index: int) -> bool:
        if self.declarations.form_at(index) == AUTO:
            return may_hold_tercet(self._document.blocks[index])
        return self.borders.form_at(index) is not None and self.borders.may_be_verse(index)

    def _first_of(self, index: int) -> int:
        """The first block of a region, at this block or above it."""
        if self._found[index]:
            while self._is_inside_region(index):
                index -= 1
        else:
            while not self._opens_region(index):
                index -= 1
        return index

    def _opens_region(self, index: int) -> bool:
        if self.borders.ends_poem(index) or (form := self.borders.form_at(index)) is None:
            return True
        if form.chain or form.prose:
            return False
        if form.follows_first_stanza:  # which is read from the top
            return self._found[index - 1] is not None
        if self._document.is_continued(index):
            return form.repeat and form.lines == 1 and self._is_full(index)
        return any(_is_whole(block, form) for block in self._document.blocks[index - 1 : index + 1])

    def _is_full(self, index: int) -> bool:
        """Whether a long stanza goes on in this block for more than a few last lines."""
        blocks = self._document.blocks
        return self._document.is_continued(index) and len(blocks[index].lines) >= BLOCK_LINES

    def _read(self, first: int) -> Region:
        form = self.borders.form_at(first)
        if form and form.follows_first_stanza:
            region = self._part_of_song(first)
        elif form and (part := self._part_of_long_stanza(first, form)):
            region = part
        else:
            end = first + 1
            while not self._opens_region(end):
                end += 1
            region = self._region(first, end)
        self._found[first : first + len(region.blocks)] = [region] * len(region.blocks)
        return region

    def _part_of_long_stanza(self, index: int, form: Form) -> Region | None:
        """One of its blocks stands alone if the pattern comes out even in it."""
        if not self._is_full(index + 1):
            return None
        if form.triplets:
            texts = [line.text for line in self._document.blocks[index + 1].lines]
            if not opens_with_couplets(texts, self._tallies.phonemizer):
                return None
        elif form.chain or not form.repeat:
            return None
        region = self._region(index, index + 1)
        return None if region.poems and len(region.poems[-1].lines) % form.lines else region

    def _part_of_song(self, first: int) -> Region:
        blocks, starts = self._document.blocks, self._document.starts
        above = None if self.borders.ends_poem(first) else self._found[first - 1]
        least_rows = 0 if above else _OPENING_ROWS
        end = first + 1
        while not self.borders.ends_poem(end):
            is_parted = len(blocks[end - 1].lines) > 1 and not blocks[end].continued
            if is_parted and starts[end] - starts[first] >= least_rows:
                self._has_long_song = True
                break
            end += 1
        return self._region(first, end, above and (above.opening or above))

    def _region(self, first: int, end: int, opening: Region | None = None) -> Region:
        blocks, starts = self._document.blocks[first:end], self._document.starts
        offsets = [start - starts[first] for start in starts[first:end]]
        region = Region(blocks, offsets, self.borders.form_at(first), opening)
        if region.form is None:
            region.poems = self._guessed_haiku(first)
        elif (old := self._set_aside.get(blocks[0])) and old.is_same(region):
            return old  # under a declared form, its neighbours decide only where it ends
        elif self.borders.may_be_verse(first):
            self._find_poems(region, region.form, first)
        return region

    def _guessed_haiku(self, index: int) -> list[Poem]:
        if self.declarations.form_at(index) != AUTO:
            return []
        tercet = self._census.tercet(self._document.blocks[index])
        if tercet and self._census.is_haiku(tercet, alone=self.borders.is_lone_stanza(index)):
            return [tercet]
        return []

    def _find_poems(self, region: Region, form: Form, first: int) -> None:
        phonemizer = self._tallies.phonemizer
        stanzas: list[list[tuple[Line, Tally]]] = []
        for block, offset in zip(region.blocks, region.offsets, strict=True):
            if not (stanzas and block.continued):
                stanzas.append([])
            stanzas[-1] += self._tallies.counted(block, offset)
        if form.follows_first_stanza:
            from syllabify_lsp.layout.songs import find_song

            above = region.opening.models if region.opening else []
            songs, region.models = find_song(stanzas, form, phonemizer, above)
            guessed = self.declarations.is_guessed(first)
            region.poems = [song._replace(guessed=guessed) for song in songs]
        else:
            sure = self.borders.must_hold_poem(first, first + len(region.blocks))
            region.poems = find_poems(stanzas, form, phonemizer, sure=sure)


def _is_whole(block: Block, form: Form) -> bool:
    """Whether a block can be read with no help from its neighbours."""
    fewest = min(form.lines, 2) if form.repeat else form.lines
    return len(block.lines) >= fewest or any(line.text.count(" / ") > 1 for line in block.lines)
