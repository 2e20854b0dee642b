"""A text as blocks, kept up to date through edits by reading only what they touch."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from typing import NamedTuple

from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.formats import Format
from syllabify_lsp.markup.front_matter import FrontMatter, read_front_matter
from syllabify_lsp.markup.lines import Block, Line
from syllabify_lsp.markup.templates import first_affected


class Splice(NamedTuple):
    """What an edit did to the list of blocks."""

    at: int
    removed: list[Block]
    added: list[Block]

    @property
    def old(self) -> slice:
        """Where the removed blocks were."""
        return slice(self.at, self.at + len(self.removed))


class Document:
    def __init__(self, text: str, format: Format, forms: Container[str]) -> None:
        """`forms` are the names that make a fence hold verse."""
        self.format = format
        # Editors end a row at CRLF, LF or CR. `splitlines` would end one at a form feed too.
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.format.capacity.check_text(text)
        self.source = text.split("\n")
        self._forms = forms
        self.front_matter = self._front_matter()
        built = self._read(0, len(self.source))
        self.blocks, self.starts, self.restarts = built.blocks, built.starts, built.restarts

    def replace(self, first: int, last: int, rows: list[str]) -> Splice:
        """Put `rows` in place of `source[first:last]`. After an error, the blocks are stale."""
        self.source[first:last] = rows
        if first == 0:
            self.source[0] = self.source[0].removeprefix("\ufeff")
        shift = len(rows) - (last - first)
        first = first_affected(self.source, range(first, last + shift))
        before = self.front_matter
        if first < before.examined:
            self.front_matter = self._front_matter()
        if self.front_matter.rows != before.rows or first < before.rows:
            first, last = 0, max(last, before.rows, self.front_matter.rows - shift)

        top, bottom, built = self._read_around(first, last, shift)
        at = self._long_stanza_at(top) or bisect_left(self.starts, top)
        kept = bisect_left(built.starts, bottom)
        blocks, starts = built.blocks[:kept], built.starts[:kept]
        if index := self._long_stanza_at(bottom - shift):
            rest = self._builder()
            rest.resume(blocks.pop(), starts.pop(), bottom)
            until = self._cut_again(rest, index, bottom, shift)
            blocks, starts = blocks + rest.blocks, starts + rest.starts
        else:
            until = bisect_left(self.starts, bottom - shift)
        return self._splice(range(at, until), blocks, starts, range(first, last + shift), shift)

    def block_at(self, row: int) -> int:
        """The index of the last block that starts in that row or above it."""
        return bisect_right(self.starts, row) - 1

    def blocks_over(self, first: int, last: int) -> range:
        """The blocks that may have lines in rows `first` to `last`."""
        above = bisect_left(self.starts, first)
        return range(max(above - 1, 0), bisect_right(self.starts, last))

    def lines_over(self, first: int, last: int) -> Iterator[Line]:
        """The lines that start in those rows, with rows counted from the top of the text."""
        for index in self.blocks_over(first, last):
            block, top = self.blocks[index], self.starts[index]
            start, stop = block.first_from(first - top), block.first_from(last - top + 1)
            yield from (line.moved(top) for line in block.lines[start:stop])

    def stanza_of(self, index: int) -> range:
        """This block, and any others that the same stanza is cut into."""
        start, stop = index, index + 1
        while self.blocks[start].continued:
            start -= 1
        while self.is_continued(stop):
            stop += 1
        return range(start, stop)

    def is_continued(self, index: int) -> bool:
        return index < len(self.blocks) and self.blocks[index].continued

    def _read_around(self, first: int, last: int, shift: int) -> tuple[int, int, Builder]:
        """Read from a restart above an edit to one below it. Gives those rows, and what is read."""
        restarts = self.restarts
        # A block looks at the two rows above it, and a line of a long stanza at the two below.
        above = bisect_left(restarts, first - 1 if self._long_stanza_at(first - 1) else first)
        below = bisect_left(restarts, last + 2)
        top = restarts[above - 1] if above else 0
        step = 1
        while below < len(restarts):
            bottom = restarts[below] + shift
            built = self._read(top, bottom + 1)
            if built.restarts[-1:] == [bottom]:
                break
            # The edit opened a fence or a comment, so more of the text reads differently.
            below += step
            step *= 4
        else:
            bottom = len(self.source)
            built = self._read(top, bottom)
        between = [row for row in built.restarts if top < row < bottom]
        _splice_rows(restarts, above, below, between, shift)
        return top, bottom, built

    def _long_stanza_at(self, row: int) -> int | None:
        """The block that has this row, if it is one of a long stanza's later ones."""
        for index in self.blocks_over(row, row):
            block = self.blocks[index]
            if block.continued and row < self.starts[index] + block.height:
                return index
        return None

    def _cut_again(self, builder: Builder, index: int, row: int, shift: int) -> int:
        """Add a long stanza from a row on, until it is cut as it was. Gives the next old block.

        A line's fit and its rhyme depend on its number in the stanza, so every block stays full.
        """
        while True:
            block, top = self.blocks[index], self.starts[index] + shift
            builder.carry(block, top, range(max(row, top), top + block.height))
            index += 1
            if builder.is_full or not self.is_continued(index):
                return index

    def _splice(
        self, old: range, blocks: list[Block], starts: list[int], edited: range, shift: int
    ) -> Splice:
        """Blocks that are clear of the edit and read as they did stay, with all that is known."""

        def stays(index: int, new: int, moved: int) -> bool:
            is_in_place = self.starts[index] + moved == starts[new]
            return is_in_place and self.blocks[index].reads_as(blocks[new])

        at, until, first, end = old.start, old.stop, 0, len(blocks)
        while at + 1 < until and first + 1 < end and starts[first + 1] < edited.start:
            if not stays(at, first, 0):
                break
            at, first = at + 1, first + 1
        while at + 1 < until and first + 1 < end and starts[end - 1] >= edited.stop:
            if not stays(until - 1, end - 1, shift):
                break
            until, end = until - 1, end - 1
        splice = Splice(at, self.blocks[at:until], blocks[first:end])
        self.blocks[at:until] = splice.added
        _splice_rows(self.starts, at, until, starts[first:end], shift)
        return splice

    def _front_matter(self) -> FrontMatter:
        return FrontMatter() if self.format.is_data else read_front_matter(self.source)

    def _builder(self) -> Builder:
        return Builder(self.source, self._forms, self.format.capacity)

    def _read(self, first: int, last: int) -> Builder:
        builder = self._builder()
        if first and (index := self._long_stanza_at(first)):
            builder.resume(self.blocks[index], self.starts[index], first)
        self.format.reader(builder, max(first, self.front_matter.rows), last)
        builder.end_line()
        return builder


def _splice_rows(rows: list[int], at: int, until: int, new: list[int], shift: int) -> None:
    if shift:
        rows[until:] = [row + shift for row in rows[until:]]
    rows[at:until] = new
