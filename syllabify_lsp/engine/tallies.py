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
        for block in blocks:
            self._known.pop(block, None)


def fetch_together(wanted: Sequence[tuple[Tallies, Block]]) -> None:
    """Count blocks that share a speaker in one call, as each call of the word model has a cost."""
    missing = [(tallies, block) for tallies, block in wanted if block not in tallies._known]
    if not missing:
        return
    found = missing[0][0].phonemizer.tally([line.text for _, b in missing for line in b.lines])
    start = 0
    for tallies, block in missing:
        own = found[start : (start := start + len(block.lines))]
        if NOT_ENGLISH in own:
            own = tallies.phonemizer.among_neighbours(*block.columns(0), own)
        tallies._known[block] = own
