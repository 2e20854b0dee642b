"""Which blocks of a document are verse, and so get counts and stress marks in an editor."""

from weakref import WeakKeyDictionary

from syllabify_lsp.engine.regions import Regions
from syllabify_lsp.forms.poem import Poem, poem_of
from syllabify_lsp.layout.verse import LineSigns, verse_weight
from syllabify_lsp.markup.document import Document
from syllabify_lsp.markup.lines import BLOCK_LINES, Block

_REACH = 12  # blocks on either side that have a say
_FADE = 0.85  # of that say, from one block to the next
_PLAIN = 3  # the weight from which a block can stand among any neighbours
_MOST = 8  # that one block's weight counts for
_LONGEST_FIRST_LINE = 100  # characters


class VerseFinder:
    def __init__(self, document: Document, regions: Regions, *, excluded: bool, readme: bool):
        """An excluded file has no verse, and a README or the like only what is declared."""
        self._document = document
        self._regions = regions
        self._excluded = excluded
        self.expects_verse = not (excluded or readme)
        self.signs = LineSigns()
        self._weights: WeakKeyDictionary[Block, float] = WeakKeyDictionary()

    def shows(self, poem: Poem) -> bool:
        """Whether a poem that has a form counts as verse here."""
        return self.expects_verse or not (self._excluded or poem.guessed)

    def is_verse(self, index: int) -> bool:
        """Whether a block that is in no such poem does."""
        blocks = self._document.blocks
        block, own = blocks[index], self._weight(index)
        if not (self.expects_verse and block.lines and block.kind in ("stanza", "item")):
            return False
        form = self._regions.borders.form_at(index)
        if form and (form.prose or form.follows_first_stanza):
            return False
        if block.continued and len(block.lines) < BLOCK_LINES:
            return self.is_verse(index - 1)
        if abs(own) >= _PLAIN:
            return own > 0
        if len(block.lines) == 1 and own <= -1:
            return len(blocks) == 1 and self._is_first_line(block)
        near = range(max(index - _REACH, 0), min(index + _REACH + 1, len(blocks)))
        others = sum(self._weight(at) * _FADE ** abs(at - index) for at in near if at != index)
        if not others and len(block.lines) == 1:
            return self._is_first_line(block)
        if own == 0:  # a title or a label
            return False
        if own > 0 and self._regions.at(index)[1].form:
            return True  # a poem's first line, most likely
        return own + max(-_PLAIN, min(others / 2, _PLAIN)) > 0

    def verse_in(self, poem: Poem) -> Poem | None:
        """A poem as the document lists it, less the stanzas that are prose or labels."""
        if poem.form:
            return poem if self.shows(poem) else None
        stanzas = [
            stanza
            for stanza in poem.counted_stanzas()
            if self.is_verse(self._document.block_at(stanza[0][0].row))
        ]
        return poem_of(stanzas, None)._replace(title=poem.title) if stanzas else None

    def _is_first_line(self, block: Block) -> bool:
        return block.kind == "stanza" and len(block.lines[0].text) <= _LONGEST_FIRST_LINE

    def _weight(self, index: int) -> float:
        block = self._document.blocks[index]
        if block not in self._weights:
            source, top = self._document.source, self._document.starts[index]
            weight = verse_weight(block, source, top, self.signs)
            self._weights[block] = max(-_MOST, min(weight, _MOST))
        return self._weights[block]
