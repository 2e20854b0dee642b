"""Which blocks of a document may be verse, and where one poem cannot run on into the next."""

from syllabify_lsp.engine.declarations import Declarations
from syllabify_lsp.forms.catalogue import Forms
from syllabify_lsp.forms.form import Form
from syllabify_lsp.layout.auto import is_verse
from syllabify_lsp.layout.labels import is_code
from syllabify_lsp.layout.song_labels import label_of
from syllabify_lsp.markup.document import Document

FEW_BLOCKS = 12  # in a document this small, one poem may be all the text there is


class Borders:
    """It keeps nothing, so it stays true through edits."""

    def __init__(self, document: Document, declarations: Declarations, forms: Forms) -> None:
        self._document = document
        self._declarations = declarations
        self._forms = forms

    def form_at(self, index: int) -> Form | None:
        return self._forms.get(self._declarations.form_at(index))

    def is_song(self, index: int) -> bool:
        form = self.form_at(index)
        return form is not None and form.follows_first_stanza

    def is_spoken(self, index: int) -> bool:
        """Indented or fenced text is code, unless a form is declared and it looks like none."""
        block = self._document.blocks[index]
        if block.kind != "literal":
            return True
        return self.form_at(index) is not None and not is_code(block.lines)

    def may_be_verse(self, index: int) -> bool:
        kind = self._document.blocks[index].kind
        if kind == "heading":  # "Verse 2" is part of a song
            return self._opens_section(index)
        return kind in ("stanza", "item", "literal") and self.is_spoken(index)

    def ends_poem(self, index: int) -> bool:
        """Whether no poem can run on into this block from the one above."""
        blocks = self._document.blocks
        if not 0 < index < len(blocks):
            return True
        block, above = blocks[index], blocks[index - 1]
        return (
            (block.parted and not (self._is_spread_out(index) or self._opens_section(index)))
            or block.fence != above.fence
            or not (self.may_be_verse(index) and self.may_be_verse(index - 1))
            or self._declarations.changes_form(index)
        )

    def must_hold_poem(self, first: int, end: int) -> bool:
        """Whether these blocks are an entry of a data file, a poem's fence, or all the text."""
        blocks = self._document.blocks
        if self._document.format.is_data or blocks[first].fence:
            return True
        # A list that is no poem is a list, even where there is nothing else.
        if len(blocks) > FEW_BLOCKS or any(block.kind == "item" for block in blocks[first:end]):
            return False
        return all(it.kind == "heading" or not it.lines for it in blocks[:first] + blocks[end:])

    def is_lone_stanza(self, index: int) -> bool:
        return not (self._has_stanza_at(index, -1) or self._has_stanza_at(index, 1))

    def _has_stanza_at(self, index: int, step: int) -> bool:
        """Whether the same poem has a stanza on that side, past a comment or a stanza's number."""
        for neighbour in (index + step, index + 2 * step):
            if self.ends_poem(max(neighbour, neighbour - step)):
                return False
            block = self._document.blocks[neighbour]
            if is_verse(block) or any(len(line.text) > 5 for line in block.lines):
                return is_verse(block)
        return False

    def _opens_section(self, index: int) -> bool:
        """Whether the block is in a song, and starts with a label such as "Verse 2"."""
        return self.is_song(index) and any(map(label_of, self._document.blocks[index].lines[:1]))

    def _is_spread_out(self, index: int) -> bool:
        """Whether the text is one poem, typed with wide gaps between its lines."""
        blocks, form = self._document.blocks, self.form_at(index)
        if form is None or len(blocks) > FEW_BLOCKS:
            return False
        sizes = [len(block.lines) for block in blocks if block.kind == "stanza" and block.lines]
        return len(sizes) == form.lines and set(sizes) == {1}
