"""Telling the verse of a haibun from its prose."""

import re
from collections.abc import Iterator, Sequence

from syllabify_lsp.core import SILENT
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, Stanza, poem_of
from syllabify_lsp.layout.labels import is_label, is_prose, is_remark, may_be_label

_NARROWEST = 48  # characters in a row of prose
_SENTENCE_END = r"[.!?…:][\"'”’)]*$"
_HAIKU = 17  # syllables
_LEAST_PROSE = 30  # syllables, for a text to be taken for a haibun unasked


def split_haibun(blocks: Sequence[Stanza], form: Form) -> tuple[list[Stanza], list[Stanza]]:
    """Its paragraphs, and its stanzas. Titles and bylines are neither."""
    room = form.total.most if form.total else sum(it.most for it in form.lengths) or _HAIKU
    prose: list[Stanza] = []
    verse: list[Stanza] = []
    doubtful: list[Stanza] = []
    for block in blocks:
        for lines in _parts([it for it in block if it[1] != SILENT and not is_label(it[0].text)]):
            text = lines[0][0].text
            if _is_paragraph(lines, room):
                prose.append(lines)
            elif len(lines) > 1 or text[0].islower() or " / " in text:
                verse.append(lines)
            elif prose and not may_be_label(text):
                doubtful.append(lines)
    # One line with a capital is more often a paragraph just begun than a haiku.
    return prose, verse or [it for it in doubtful if _syllables(it) <= room]


def lacking_part(prose: Sequence[Stanza], poems: Sequence[Poem], form: Form) -> list[Poem]:
    """The poems of a whole text, marked if it has no prose or no verse."""
    if prose and not poems:
        return [poem_of([[(prose[-1][-1][0], SILENT)]], form)._replace(lacks="verse")]
    if poems and not prose:
        return [poems[0]._replace(lacks="prose"), *poems[1:]]
    return list(poems)


def looks_like_haibun(stanzas: Sequence[Stanza]) -> bool:
    """Paragraphs, and a haiku at the start or the end of them."""
    is_haiku = [len(it) == 3 and _syllables(it) <= _HAIKU + 2 for it in stanzas]
    prose = [it for it, short in zip(stanzas, is_haiku, strict=True) if not short]
    return (
        (is_haiku[0] or is_haiku[-1])
        and sum(map(_syllables, prose)) >= _LEAST_PROSE
        and all(len(it) == 1 or is_prose([line for line, _ in it]) for it in prose)
    )


def _parts(lines: Stanza) -> Iterator[Stanza]:
    """A haiku may follow its paragraph with no blank line between."""
    for size in (3, 2):
        above, below = lines[:-size], lines[-size:]
        is_short = all(len(line.text) < _NARROWEST for line, _ in below)
        ends = above and re.search(_SENTENCE_END, above[-1][0].text)
        if ends and is_short and len(above[0][0].text) >= _NARROWEST:
            yield from (above, below)
            return
    if lines:
        yield lines


def _is_paragraph(lines: Stanza, room: int) -> bool:
    bare = [line for line, _ in lines]
    is_closed = bool(re.search(_SENTENCE_END, bare[-1].text))
    if len(lines) == 1:
        is_sentence = is_closed and not bare[0].text[0].islower()
        return (is_sentence or _syllables(lines) > 1.5 * room) and " / " not in bare[0].text
    if _syllables(lines) <= room:
        return False
    is_dialogue = all(re.search(_SENTENCE_END, line.text) for line in bare)
    is_wrapped = is_closed and _syllables(lines) > 2 * room
    return is_prose(bare, _NARROWEST) or is_remark(bare) or is_dialogue or is_wrapped


def _syllables(lines: Stanza) -> int:
    return sum(tally.usual for _, tally in lines)
