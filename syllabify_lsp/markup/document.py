"""A text as blocks, kept up to date through edits by reading only what they touch."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from typing import NamedTuple

from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.formats import Format
from syllabify_lsp.markup.front_matter import FrontMatter, read_front_matter
from syllabify_lsp.markup.lines import Block, Line
from syllabify_lsp.markup.word_edits import with_words_edited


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
        old, self.source[first:last] = self.source[first:last], rows
        if first == 0:
            self.source[0] = self.source[0].removeprefix("\ufeff")
        shift = len(rows) - (last - first)
        before = self.front_matter
        if first < before.examined:
            self.front_matter = self._front_matter()
        if self.front_matter.rows != before.rows or first < before.rows:
            first, last = 0, max(last, before.rows, self.front_matter.rows - shift)
        elif len(old) == len(rows) == 1 and (splice := self._edit_words(first, *old, *rows)):
            return splice

        restarts = self.restarts
        above = bisect_left(restarts, first)
        top = restarts[above - 1] if above else 0
        below = bisect_left(restarts, last + 2)  # a block looks at the two rows above it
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

        at, until = bisect_left(self.starts, top), bisect_left(self.starts, bottom - shift)
        kept = bisect_left(built.starts, bottom)
        removed, added = self.blocks[at:until], built.blocks[:kept]
        # Most of a long stanza above the edit reads as it did, and keeps what is known of it.
        same = 0
        for old_block, new_block, end in zip(removed, added, built.starts[1:kept], strict=False):
            if end > first or not (added[same + 1].continued and new_block.reads_as(old_block)):
                break
            same += 1
        splice = Splice(at + same, removed[same:], added[same:])
        self.blocks[at + same : until] = splice.added
        _splice_rows(self.starts, at, until, built.starts[:kept], shift)
        between = [row for row in built.restarts if top < row < bottom]
        _splice_rows(restarts, above, below, between, shift)
        return splice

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

    def _edit_words(self, row: int, old: str, new: str) -> Splice | None:
        """Where only the words of a line change, a long stanza need not be read again."""
        at = self.block_at(row)
        goes_on = self.is_continued(at + 1)
        if at < 0 or not (goes_on or self.is_continued(at)) or self.format.is_data:
            return None
        block, row = self.blocks[at], row - self.starts[at]
        is_last = not goes_on and block.first_from(row + 1) == len(block.lines)
        changed = with_words_edited(block, row, old, new, self.format.reader, is_last=is_last)
        if changed is None:
            return None
        self.blocks[at] = changed
        return Splice(at, [block], [changed])

    def _front_matter(self) -> FrontMatter:
        return FrontMatter() if self.format.is_data else read_front_matter(self.source)

    def _read(self, first: int, last: int) -> Builder:
        builder = Builder(self.source, self._forms, self.format.capacity)
        self.format.reader(builder, max(first, self.front_matter.rows), last)
        builder.end_line()
        return builder


def _splice_rows(rows: list[int], at: int, until: int, new: list[int], shift: int) -> None:
    if shift:
        rows[until:] = [row + shift for row in rows[until:]]
    rows[at:until] = new
