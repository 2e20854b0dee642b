"""Verse whose metre is known by its form or its syllables, and prose that is cut to look like it.

Half of each source is for tuning, and half is only scored.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import eq

from syllabify_lsp.prosody.prosody import Prosody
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


def sonnets_in_books() -> list[Poem]:
    """Rhymed poems of fourteen lines of about ten syllables, less those that other trials have."""
    others = [*corpora.sonnets(), *corpora.portuguese_sonnets(), *sonnets_by_others()]
    seen = {corpora.letters(poem[0]) for poem in others}
    prosody = Prosody(Phonemizer())
    sonnets: list[Poem] = []
    for book in corpora.books([*corpora.RHYMED_BOOKS, *corpora.LIGHT_VERSE_BOOKS]):
        for is_verse, stanzas in groupby(corpora.paragraphs(book), _has_long_lines):
            poem = list(chain(*stanzas))
            is_new = is_verse and len(poem) == SONNET_LINES and corpora.letters(poem[0]) not in seen
            if is_new and _is_like_a_sonnet(poem, prosody):
                seen.add(corpora.letters(poem[0]))
                sonnets.append(poem)
    return sonnets


def _has_long_lines(stanza: Poem) -> bool:
    return len(stanza) > 1 and all(re.match(r"\W*[A-Z].{20}.*[a-z]", line) for line in stanza)


def _is_like_a_sonnet(poem: Poem, prosody: Prosody) -> bool:
    """It is not in a shorter line, in blank verse or in couplets."""
    tallies = prosody.phonemizer.tally(poem)
    if min(it.usual for it in tallies) < 9 or sum(it.allows(PENTAMETER) for it in tallies) < 10:
        return False
    rhymes = prosody.rhymer.labels([prosody.phonemizer.read(poem)])
    return len(set(rhymes)) < 10 and sum(map(eq, rhymes[::2], rhymes[1::2])) < 6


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
