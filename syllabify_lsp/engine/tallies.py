"""The syllable counts of a document's blocks, made in batches and kept until an edit."""

from collections.abc import Iterable, Sequence

from syllabify_lsp.core import NOT_ENGLISH, Tally
from syllabify_lsp.forms.poem import Stanza
from syllabify_lsp.markup.lines import Block
from syllabify_lsp.speech.phonemizer import Phonemizer


class Tallies:
    def __init__(self, phonemizer: Phonemizer) -> None:
        self.phonemizer = phonemizer
        self._known: dict[Block, list[Tally]] = {}
        self._replaced: dict[str, Tally] = {}  # of the lines in the blocks that the last edit took

    def __contains__(self, block: Block) -> bool:
        return block in self._known

    def of(self, block: Block) -> list[Tally]:
        if block not in self._known:
            self.fetch([block])
        return self._known[block]

    def counted(self, block: Block, rows: int = 0) -> Stanza:
        """The block's lines, moved down so many rows, each with its tally."""
        lines = [line.moved(rows) for line in block.lines] if rows else block.lines
        return list(zip(lines, self.of(block), strict=True))

    def fetch(self, blocks: Iterable[Block]) -> None:
        fetch_together([(self, block) for block in blocks])

    def forget(self, blocks: Iterable[Block]) -> None:
        """Most of their lines come back in the blocks that replace them."""
        self._replaced = {
            line.text: tally
            for block in filter(self._known.__contains__, blocks)
            for line, tally in zip(block.lines, self._known.pop(block), strict=True)
            if tally != NOT_ENGLISH  # which may be its neighbour's doing
        }


def fetch_together(wanted: Sequence[tuple[Tallies, Block]]) -> None:
    """Count blocks that share a speaker in one call, as each call of the word model has a cost."""
    missing = [(tallies, block) for tallies, block in wanted if block not in tallies._known]
    if not missing:
        return
    phonemizer = missing[0][0].phonemizer
    texts = [
        it.text for own, block in missing for it in block.lines if it.text not in own._replaced
    ]
    counted = iter(phonemizer.tally(texts))
    for own, block in missing:
        found = [own._replaced.get(line.text) or next(counted) for line in block.lines]
        if NOT_ENGLISH in found:
            found = phonemizer.among_neighbours(*block.columns(0), found)
        own._known[block] = found
