"""Poems as the entries of an outline."""

from typing import NamedTuple

from syllabify_lsp.core import Span, plural
from syllabify_lsp.forms.poem import Poem

_LONGEST_NAME = 80


class Symbol(NamedTuple):
    name: str
    detail: str
    first: Span  # its first line, and its last
    last: Span


def symbol_of(poem: Poem) -> Symbol | None:
    """A poem is known by its title or else its first line. Lone lines have no entry."""
    if not poem.form and all(size == 1 for size in poem.sizes):
        return None
    first, last = poem.lines[0], poem.lines[-1]
    detail = poem.form.name if poem.form else plural(len(poem.lines), "line")
    return Symbol((poem.title or first.text)[:_LONGEST_NAME], detail, first.whole, last.whole)
