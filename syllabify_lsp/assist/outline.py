"""Poems as the entries of an outline."""

from collections.abc import Iterator
from typing import NamedTuple

from syllabify_lsp.core import Span, plural
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.titles import with_titles
from syllabify_lsp.forms.poem import Poem

_LONGEST_NAME = 80


class Symbol(NamedTuple):
    name: str
    detail: str
    first: Span  # its first line, and its last
    last: Span
    children: tuple["Symbol", ...] = ()


def outline(analysis: Analysis) -> Iterator[Symbol]:
    poems = with_titles(analysis, analysis.poems_over(0, len(analysis.source)))
    verse = filter(None, map(analysis.verse.verse_in, poems))
    return filter(None, map(_symbol_of, verse))


def _symbol_of(poem: Poem) -> Symbol | None:
    """A poem is known by its title or else its first line. Lone lines have no entry."""
    if not poem.form and all(size == 1 for size in poem.sizes):
        return None
    first, last = poem.lines[0], poem.lines[-1]
    detail = poem.form.name if poem.form else plural(len(poem.lines), "line")
    name = (poem.title or first.text)[:_LONGEST_NAME]
    return Symbol(name, detail, first.whole, last.whole, tuple(_sections(poem)))


def _sections(song: Poem) -> Iterator[Symbol]:
    if len(song.sections) > 1 or any(section.label for section in song.sections):
        for section, lines in zip(song.sections, song.stanzas, strict=True):
            name = (section.label or lines[0].text)[:_LONGEST_NAME]
            yield Symbol(name, plural(len(lines), "line"), lines[0].whole, lines[-1].whole)
