"""Which of the headings, names and numbers above a poem is its title."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.layout.labels import is_byline, is_label, is_prose, is_title
from syllabify_lsp.layout.song_labels import label_of
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.speech.word_classes import CLOSED_TAGS

_NUMBER = r"(?i:(?:no|part|canto|stanza)\.? ?)?(?:\d{1,4}|[IVXLC]+)\.?"
_NAME = r"((?:[A-Z][^\W\d]*\.?,? ){1,3}[A-Z][\w'’-]+),?(?: \(?[\d –-]+\)?)?"
_COLLECTION = r"(?i)\b(?:antholog|poe[mt]|verse|sonnets|songs|ballads|notebook|reader|handout)"
# Org's keyword, and a comment in plain text, which the readers take for no heading.
_TITLE_ROW = r"(?i)#(?:\+title:|#*(?= )(?!.*syllabify))\s*(\S.*?)\s*"
_NAMES_AND_WORDS = ("ben", "bill", "frank", "henry", "jack", "john", "lord", "mark", "sir", "tom")
_LONGEST = 120  # characters
_NEAR = 40  # blocks or rows in which a heading is looked for
_UNMARKED = 99  # the level of a title that is not marked as a heading


class Heading(NamedTuple):
    text: str
    level: int
    is_only_part: bool = True  # of the section above it


def with_titles(analysis: Analysis) -> Iterator[Poem]:
    document, poems = analysis.document, analysis.poems()
    open_headings = [Heading(document.front_matter.title, 0)] if document.front_matter.title else []
    top = document.front_matter.rows
    for poem in poems:
        above = list(_headings(analysis, top, poem.lines[0].row))
        if poem.is_song:  # "Verse 1" names only a part of it
            above = [it for it in above if not label_of(Line(0, 0, len(it.text), it.text))]
        is_titled = bool(above) or len(poems) == 1
        for heading in above:
            if open_headings and _is_about_title(heading, open_headings[-1], analysis):
                continue
            open_headings = [*(it for it in open_headings if it.level < heading.level), heading]
        title = _title(open_headings) if is_titled else None
        yield poem._replace(title=title or _on_its_row(poem))
        open_headings = [it for it in open_headings if it.level < _UNMARKED]
        top = poem.lines[-1].row + 1


def _on_its_row(poem: Poem) -> str | None:
    """In a page or a table of data, the title need not be in a row above."""
    return poem.title if poem.title and not is_byline(poem.title) else None


def _title(headings: Sequence[Heading]) -> str | None:
    """A number alone says too little."""
    texts = [heading.text for heading in headings]
    if texts and re.fullmatch(_NUMBER, texts[-1]):
        return ", ".join(texts[-2:])
    return texts[-1] if texts else None


def _headings(analysis: Analysis, top: int, end: int) -> Iterator[Heading]:
    """All in these rows that could be a title, from the top down."""
    document, found = analysis.document, {}
    for row in range(max(top, end - _NEAR), end):
        text = document.source[row]
        if len(text) <= _LONGEST and (marked := re.fullmatch(_TITLE_ROW, text)):
            found[row] = Heading(marked[1], 0 if text[1] == "+" else 1)
    for index in analysis.document.blocks_over(top, end)[-_NEAR:]:
        block, start = document.blocks[index], document.starts[index]
        lines = [line for line in block.lines if top <= start + line.row < end]
        if block.kind == "heading" and lines:
            level = block.level or 1
            later = (it.level for it in islice(document.blocks, index + 1, index + _NEAR))
            is_only_part = next(filter(None, later), 0) < level
            found[start + lines[0].row] = Heading(lines[0].text, level, is_only_part)
        elif block.kind == "stanza" and lines and not is_prose(lines):
            for line in lines:
                if text := _as_title(line.text):
                    found[start + line.row] = Heading(text, _UNMARKED)
    return (found[row] for row in sorted(found) if not is_byline(found[row].text))


def _as_title(text: str) -> str:
    if named := re.fullmatch(r"(?i)title\s?:\s*(.+)", text):
        return named[1]
    if is_label(text):
        is_numbered = re.match(rf"{_NUMBER}$|(?i:sonnet|haiku|poem) ", text)
        return text if is_numbered else ""
    is_short = is_title(text) or (text[-1].isalnum() and text[0].isupper())
    return text if is_short and len(text) <= _LONGEST else ""


def _is_about_title(heading: Heading, title: Heading, analysis: Analysis) -> bool:
    """Whether it is the poet's name, a subtitle or the first stanza's number."""
    if heading.level == _UNMARKED and re.fullmatch(_NUMBER, heading.text):
        return True
    if heading.level < title.level or (heading.level == title.level != _UNMARKED):
        return False
    if _is_name(title.text, analysis) or re.search(_COLLECTION, title.text):
        return False
    if title.level == _UNMARKED and not re.fullmatch(_NUMBER, title.text):
        return True
    return heading.is_only_part and _is_name(heading.text, analysis)


def _is_name(text: str, analysis: Analysis) -> bool:
    """Capitalised, with a first word that is no ordinary one."""
    if not (name := re.fullmatch(_NAME, text)):
        return False
    first = name[1].split()[0].lower()
    if any(first in words for words in CLOSED_TAGS.values()):
        return False
    return first in _NAMES_AND_WORDS or not analysis.engine.thesaurus.usages(first)
