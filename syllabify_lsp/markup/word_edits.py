"""Following an edit to the words of one row, without reading the rest of its stanza."""

import re

from syllabify_lsp.markup.builder import PLAIN_SIGNS, Builder
from syllabify_lsp.markup.chords import rows_that_may_hold_chords
from syllabify_lsp.markup.formats import Reader
from syllabify_lsp.markup.limits import MAX_WORD
from syllabify_lsp.markup.lines import Block, Line, RawDirective

# A bar could make a table of the rows below, and a word in braces a comment.
_STARTS_WITH_A_WORD = r"(\s*)[\"'(“‘]*[^\W\d_][^|{}]*"
_MARKUP = rf"[^\w{PLAIN_SIGNS}]|_|:.*:"


def with_words_edited(
    block: Block, row: int, old: str, new: str, read: Reader, *, is_last: bool
) -> Block | None:
    """The block with one row changed; None if that could change how any other row reads."""
    markup = _markup_of(old)
    if not (row or block.continued) or markup is None or markup != _markup_of(new):
        return None
    before, after = (_read_alone(text, row, is_last, read) for text in (old, new))
    # A row that reads otherwise on its own is inside markup that another row opened.
    if not (before and after and block.reads_as(block.with_row(row, *before))):
        return None
    return block.with_row(row, *after) if len(before[0]) == len(after[0]) else None


def _markup_of(text: str) -> list[str] | None:
    """The indent and the words that hold any markup."""
    if len(text) > MAX_WORD or not (match := re.fullmatch(_STARTS_WITH_A_WORD, text)):
        return None
    if rows_that_may_hold_chords([text]):  # which depend on the rows around them
        return None
    return [match[1], *(word for word in text.split() if re.search(_MARKUP, word))]


def _read_alone(
    text: str, row: int, is_last: bool, read: Reader
) -> tuple[list[Line], list[RawDirective]] | None:
    """How the text reads between plain rows; None unless it is a line of their stanza."""
    builder = Builder(["above", text] if is_last else ["above", text, "below"], forms=())
    read(builder, 0, len(builder.source))
    builder.end_line()
    block, *others = builder.blocks
    lines = [line.moved(row - 1) for line in block.lines if line.row == 1]
    if others or block.kind != "stanza" or not lines:
        return None
    return lines, [it._replace(span=it.span._replace(line=row)) for it in block.directives]
