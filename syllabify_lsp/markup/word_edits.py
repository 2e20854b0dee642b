"""Following an edit to the words of one row, without reading the rest of its stanza."""

import re

from syllabify_lsp.markup.builder import PLAIN_SIGNS, Builder
from syllabify_lsp.markup.formats import Reader
from syllabify_lsp.markup.limits import MAX_WORD
from syllabify_lsp.markup.lines import Block, Line

# A bar could make a table of the rows below, and a word in braces a comment.
_STARTS_WITH_A_WORD = r"(\s*)[\"'(“‘]*[^\W\d_][^|{}]*"
_MARKUP = rf"[^\w{PLAIN_SIGNS}]|_|:.*:"


def reworded(block: Block, row: int, old: str, new: str, read: Reader) -> Block | None:
    """The block with one row changed; None if that could change how any other row reads."""
    markup = _markup_of(old)
    if not row or markup is None or markup != _markup_of(new):
        return None
    start, stop = block.first_from(row), block.first_from(row + 1)
    before, after = (_lines_of(text, row, stop < len(block.lines), read) for text in (old, new))
    # A row that reads otherwise on its own is inside markup that another row opened.
    if not before or not after or before != block.lines[start:stop]:
        return None
    return block.with_lines(start, stop, after)


def _markup_of(text: str) -> list[str] | None:
    """The indent and the words that hold any markup."""
    if len(text) > MAX_WORD or not (match := re.fullmatch(_STARTS_WITH_A_WORD, text)):
        return None
    return [match[1], *(word for word in text.split() if re.search(_MARKUP, word))]


def _lines_of(text: str, row: int, has_more: bool, read: Reader) -> list[Line]:
    """How the text reads between plain rows; no lines unless it is part of their stanza."""
    builder = Builder(["above", text, *["below"] * has_more], forms=())
    read(builder, 0, len(builder.source))
    builder.end_line()
    block, *others = builder.blocks
    is_verse = not others and block.kind == "stanza" and not block.directives
    return [line.moved(row - 1) for line in block.lines if is_verse and line.row == 1]
