"""Whether most of a document's stanzas are haiku, kept up to date through edits."""

from syllabify_lsp.engine.tallies import Tallies
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.layout.auto import Likeness, is_verse, likeness, may_hold_tercet, tercet_in
from syllabify_lsp.markup.document import Document, Splice
from syllabify_lsp.markup.lines import Block

_NO_STANZA = len(Likeness)  # a vote is this, or a likeness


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
        return tercet_in(self._tallies.counted(block), self._haiku, self._tallies.phonemizer)

    def resembles_haiku(self, block: Block) -> bool:
        tercet = self.tercet(block)
        return tercet is not None and likeness(tercet, self._haiku) >= Likeness.ONE_WRONG_LINE

    def is_haiku(self, tercet: Poem, *, alone: bool) -> bool:
        like = likeness(tercet, self._haiku)
        if like == Likeness.MEMO:
            return False
        if alone and like >= Likeness.ONE_WRONG_LINE:
            return True
        if self._votes is None:
            self._tallies.fetch(filter(may_hold_tercet, self._document.blocks))
            self._votes = bytearray(map(self._vote, self._document.blocks))
            self._most = _is_collection(self._votes)
        return self._most

    def update(self, splice: Splice) -> bool:
        """Follow an edit, and say whether it tipped the balance."""
        if self._votes is None:
            return False
        self._votes[splice.old] = map(self._vote, splice.added)
        before, self._most = self._most, _is_collection(self._votes)
        return before != self._most

    def _vote(self, block: Block) -> int:
        if tercet := self.tercet(block):
            return likeness(tercet, self._haiku)
        return Likeness.UNLIKE if is_verse(block) else _NO_STANZA


def _is_collection(votes: bytearray) -> bool:
    """Short tercets of free verse often come within a line of 5-7-5, and seldom hit it."""
    exact, near = votes.count(Likeness.EXACT), votes.count(Likeness.ONE_WRONG_LINE)
    others = votes.count(Likeness.UNLIKE) + votes.count(Likeness.MEMO)
    return exact + near > others and 2 * exact + near >= others + 2
