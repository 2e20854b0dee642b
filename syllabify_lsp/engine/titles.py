"""Which of the headings, names and numbers above a poem is its title."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.layout.labels import (
    is_byline,
    is_date,
    is_dedication,
    is_epigraph,
    is_label,
    is_prose,
    is_title,
)
from syllabify_lsp.layout.song_labels import label_of
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.speech.word_classes import CLOSED_TAGS

_NUMBER = r"(?i:(?:no|part|canto|stanza)\.? ?)?(?:\d{1,4}|[IVXLC]+)\.?"
_NAME = r"((?:[A-Z][^\W\d]*\.?,? ){1,3}[A-Z][\w'’-]+),?(?: \(?[\d –-]+\)?)?"
_NO_POET = r"(?i)trad(?:itional|\.)?(?: \w+){0,2}|nursery rhyme|folk ?song"
_COLLECTION = (
    r"(?i)\b(?:antholog|poe[mt]|verse|haiku|sonnets|limericks|songs|ballads|notebook|journal"
    r"|reader|handout)"
)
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


def with_titles(analysis: Analysis, poems: Iterable[Poem]) -> Iterator[Poem]:
    """`poems` are all those of the text, in order."""
    front_matter = analysis.document.front_matter
    open_headings = [Heading(front_matter.title, 0)] if front_matter.title else []
    previous = None
    for poem, following in pairwise(chain(poems, [None])):
        assert poem
        above = _headings(analysis, previous, poem.lines[0])
        if poem.is_song:  # "Verse 1" names only a part of it
            above = [it for it in above if not label_of(Line(0, 0, len(it.text), it.text))]
        for heading in above:
            if open_headings:
                is_taken = previous is not None and open_headings[-1] not in above
                if _is_about_title(heading, open_headings[-1], is_taken, analysis):
                    continue
            open_headings = [*(it for it in open_headings if it.level < heading.level), heading]
        is_titled = above or not (previous or following)
        yield poem._replace(title=_title(open_headings)) if is_titled else poem
        open_headings = [it for it in open_headings if it.level < _UNMARKED]
        previous = poem.lines[-1]


def _title(headings: Sequence[Heading]) -> str | None:
    """A number alone says too little."""
    texts = [heading.text for heading in headings]
    if texts and re.fullmatch(_NUMBER, texts[-1]):
        return ", ".join(texts[-2:])
    return texts[-1] if texts else None


def _headings(analysis: Analysis, previous: Line | None, first: Line) -> list[Heading]:
    """All that could be a title, between the last line of one poem and the first of the next."""
    document, found = analysis.document, {}
    top, _, after = previous.ending if previous else (document.front_matter.rows, 0, 0)
    for index in document.blocks_over(top, first.row)[-_NEAR:]:
        block, start = document.blocks[index], document.starts[index]
        lines = {
            (row, line.start): line
            for line in block.lines
            if (top, after) <= (row := start + line.row, line.start)
            and (row, line.end) <= (first.row, first.start)
        }
        if block.kind == "heading" and lines:
            level = block.level or 1
            later = (it.level for it in document.blocks[index + 1 : index + _NEAR])
            is_only_part = next(filter(None, later), 0) < level
            found[min(lines)] = Heading(lines[min(lines)].text, level, is_only_part)
        elif block.kind == "stanza" and lines and not is_prose([*lines.values()]):
            if is_epigraph(block.lines, [first]):
                continue
            opens_stanza = first.row < start + block.height
            for place, line in lines.items():
                if text := _as_title(line, opens_stanza):
                    found[place] = Heading(text, _UNMARKED)
    for row in {*range(max(top, first.row - _NEAR), first.row)} - {row for row, _ in found}:
        text = document.source[row]
        if len(text) <= _LONGEST and (marked := re.fullmatch(_TITLE_ROW, text)):
            found[row, 0] = Heading(marked[1], 0 if text[1] == "+" else 1)
    headings = [found[place] for place in sorted(found)]
    # A heading with none above it is the title, even "By Moonlight".
    return [
        it
        for n, it in enumerate(headings)
        if not is_byline(it.text) or (n == 0 and it.level < _UNMARKED)
    ]


def _as_title(line: Line, opens_stanza: bool) -> str:
    """What stands in the poem's own stanza has been found to be no line of it."""
    text = line.text
    if named := re.fullmatch(r"(?i)title\s?:\s*(.+)", text):
        return named[1]
    if is_dedication(text) and (line.emphasised or not text[0].isupper()):  # but "To Autumn"
        return ""
    if is_label(text):
        is_numbered = re.match(rf"{_NUMBER}$|(?i:sonnet|haiku|poem) ", text)
        return text if is_numbered or is_date(text) else ""
    is_short = is_title(text) or (text[-1].isalnum() and text[0].isupper())
    return text if (is_short or opens_stanza or line.emphasised) and len(text) <= _LONGEST else ""


def _is_about_title(heading: Heading, title: Heading, is_taken: bool, analysis: Analysis) -> bool:
    """Whether it is the poet's name, a subtitle, a date or the first stanza's number.

    A title `is_taken` if an earlier poem stands under it too.
    """
    is_collection = bool(re.search(_COLLECTION, title.text))
    if heading.level == _UNMARKED and (
        re.fullmatch(_NUMBER, heading.text) or is_date(heading.text)
    ):
        return not (is_taken or is_collection)
    if heading.level < title.level or (heading.level == title.level != _UNMARKED):
        return False
    if is_collection or is_date(title.text):
        return False
    is_unmarked = heading.level == _UNMARKED and not is_taken
    if is_unmarked and _is_source(heading.text, analysis):
        return True
    if _is_name(title.text, analysis):  # over another name, it may be a title: "Annabel Lee"
        upper, lower = (_ends_in_word(it.text, analysis) for it in (title, heading))
        return is_unmarked and _is_name(heading.text, analysis) and (upper or not lower)
    if title.level == _UNMARKED and not re.fullmatch(_NUMBER, title.text):
        return True
    return heading.is_only_part and _is_name(heading.text, analysis)


def _is_source(text: str, analysis: Analysis) -> bool:
    """Whether it stands in for a poet's name, or gives the name with the book."""
    poet = text.partition(", from ")[0]
    return bool(re.fullmatch(_NO_POET, poet)) or (poet != text and _is_name(poet, analysis))


def _ends_in_word(name: str, analysis: Analysis) -> bool:
    """As "Tintern Abbey" does, and a poet's name less often."""
    return bool(analysis.engine.thesaurus.usages(name.split()[-1].lower()))


def _is_name(text: str, analysis: Analysis) -> bool:
    """Capitalised, with a first word that is no ordinary one."""
    if not (name := re.fullmatch(_NAME, text)):
        return False
    first = name[1].split()[0].lower()
    if any(first in words for words in CLOSED_TAGS.values()):
        return False
    return first in _NAMES_AND_WORDS or not analysis.engine.thesaurus.usages(first)
