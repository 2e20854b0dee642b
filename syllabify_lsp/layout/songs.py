"""Gathering stanzas into a song, and telling which are sung to one tune."""

import re
from collections import Counter
from collections.abc import Sequence

from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, Stanza, poem_of
from syllabify_lsp.layout.labels import section_of
from syllabify_lsp.layout.stanzas import Found, is_stray_label, stanzas_in
from syllabify_lsp.speech.phonemizer import Phonemizer

_CHORD = r"[A-G][#b]?(?:maj|min|m|sus|dim|aug|add)?\d{0,2}(?:/[A-G][#b]?)?"


def find_song(blocks: Sequence[Stanza], form: Form, phonemizer: Phonemizer) -> list[Poem]:
    stanzas: list[Found] = []
    sections: list[str] = []
    announced = ""  # by a label that stands apart from its stanza
    for block in blocks:
        if len(block) == 1 and (announced := section_of(block[0][0].text)):
            continue
        sung = [(line, tally) for line, tally in block if not _is_chords(line.text)]
        for found in stanzas_in(sung, form, phonemizer):
            if len(found.lines) > 1 or not is_stray_label(found.lines, form):
                stanzas.append(found)
                sections.append(section_of(found.title or "") or announced)
                announced = ""
    if not stanzas:
        return []
    # A later stanza that comes again word for word is a chorus, labelled or not.
    words = [" ".join(line.text.lower() for line, _ in stanza.lines) for stanza in stanzas]
    times = Counter(each for each in words if each != words[0])
    sections = [it or each * (times[each] > 1) for it, each in zip(sections, words, strict=True)]
    song = poem_of([stanza.lines for stanza in stanzas], form, stanzas[0].title)
    return [song._replace(sections=tuple(sections))]


def _is_chords(text: str) -> bool:
    return text != "A" and all(re.fullmatch(_CHORD, part) for part in text.split())
