"""Whether most of a document's stanzas are haiku, kept up to date through edits."""

from syllabify_lsp.engine.tallies import Tallies
from syllabify_lsp.forms.auto import is_near, is_verse, may_hold_tercet, tercet_in
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.markup.document import Document, Splice
from syllabify_lsp.markup.lines import Block

_NO_STANZA, _OTHER, _HAIKU = range(3)


class HaikuCensus:
    def __init__(self, document: Document, tallies: Tallies, haiku: Form) -> None:
        self._document = document
        self._tallies = tallies
        self._haiku = haiku
        self._votes: bytearray | None = None  # taken only once a tercet depends on them
        self._most = False

    def tercet(self, block: Block) -> Poem | None:
        if not may_hold_tercet(block):
            return None
        return tercet_in(self._tallies.counted(block), self._haiku, self._tallies.speaker.tally)

    def is_haiku(self, tercet: Poem, *, alone: bool) -> bool:
        if alone and is_near(tercet, self._haiku):
            return True
        if self._votes is None:
            self._tallies.fetch(filter(may_hold_tercet, self._document.blocks))
            self._votes = bytearray(map(self._vote, self._document.blocks))
            self._most = self._votes.count(_HAIKU) > self._votes.count(_OTHER)
        return self._most

    def update(self, splice: Splice) -> bool:
        """Follow an edit, and say whether it tipped the balance."""
        if self._votes is None:
            return False
        self._votes[splice.at : splice.at + len(splice.removed)] = map(self._vote, splice.added)
        before, self._most = self._most, self._votes.count(_HAIKU) > self._votes.count(_OTHER)
        return before != self._most

    def _vote(self, block: Block) -> int:
        if (tercet := self.tercet(block)) and is_near(tercet, self._haiku):
            return _HAIKU
        return _OTHER if is_verse(block) else _NO_STANZA
