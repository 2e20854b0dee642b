"""Verse whose metre is known by its form or its syllables, and prose that is cut to look like it.

Half of each source is for tuning, and half is only scored.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer import corpora
from trainer.corpora import Poem
from trainer.stress.unlabelled import paragraphs_in

SONNETEERS = ("Brooke", "Constable", "Daniel", "Lodge", "Sidney", "Smith", "Wordsworth")
SONNET_LINES = 14
PENTAMETER = 10  # syllables


def sonnets_by_others() -> list[Poem]:
    """Stanzas of fourteen lines in the rhyme corpus."""
    return [
        stanza
        for poet in corpora.chicago_poets()
        if poet.partition("\n")[0].split()[-1] in SONNETEERS
        for stanza in corpora.paragraphs(poet)
        if len(stanza) == SONNET_LINES
    ]


def hymn_stanzas() -> list[Poem]:
    """Watts's, all of which are iambic."""
    (book,) = corpora.books([corpora.WATTS_HYMNS])
    numbered = [it for it in corpora.paragraphs(book) if re.match(r"\d+ \W*[A-Z]", it[0])]
    return [[re.sub(r"^\d+ |[\[\]]", "", line) for line in it] for it in numbered]


def with_syllables(stanzas: Iterable[Poem], syllables: Sequence[int]) -> list[Poem]:
    phonemizer = Phonemizer()
    return [
        stanza
        for stanza in stanzas
        if len(stanza) == len(syllables)
        and all(it.allows(n) for it, n in zip(phonemizer.tally(stanza), syllables, strict=True))
    ]


def long_lines(limericks: Iterable[Poem]) -> list[Poem]:
    return [[poem[0], poem[1], poem[4]] for poem in limericks]


def cut_prose() -> list[Poem]:
    """The prefaces and notes of the books, in stanzas of four lines of ten syllables."""
    phonemizer = Phonemizer()
    stanzas: list[Poem] = []
    for book in corpora.books(corpora.METRICAL_BOOKS):
        for paragraph in paragraphs_in(book):
            words = " ".join(paragraph).split()
            counts = [tally.usual for tally in phonemizer.tally(words)]
            stanzas += _cut(words, counts)
    return list(map(list, dict.fromkeys(map(tuple, stanzas))))  # each book has the same licence


def _cut(words: Sequence[str], counts: Sequence[int]) -> Iterator[Poem]:
    """A word that would run over the end of a line starts a new stanza."""
    lines: list[str] = []
    start = 0
    for end in range(1, len(words) + 1):
        size = sum(counts[start:end])
        if size == PENTAMETER:
            lines.append(" ".join(words[start:end]))
            start = end
        elif size > PENTAMETER:
            lines, start = [], end - 1
        if len(lines) == 4:
            yield lines
            lines = []
