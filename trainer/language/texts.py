"""What the language model is trained on, and the poets who are kept from it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from syllabify_lsp.models.language.vocabulary import MARKS, tokens
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.prosody.rhyme.shapes import shape_of
from trainer import corpora
from trainer.corpora import Poem, letters
from trainer.rhyme.corpus import TEST_POETS, TRAINING_POETS, TUNING_POETS, read_poet, stanzas_by
from trainer.stress.unlabelled import poems_in
from trainer.tagger import wikipedia
from trainer.thesaurus.wordnet import WordNet

TUNING_BOOK, TEST_BOOK = 995, 213  # Robert Service and Banjo Paterson
BOOKS = (
    *(number for number in corpora.METRICAL_BOOKS if number != TEST_BOOK),
    *corpora.FREE_VERSE_BOOKS.values(),
    *(136, 596, 941, 2620, 2621, 3026, corpora.MOTHER_GOOSE, 18338, 21700, 23972, 27424),
)
WORDS = 32_000
RHYME_REACH = 3  # lines
VERSE_SHARE = 0.6  # of a word's probability; the rest is its frequency in today's English

# The anthologies sign a poem with its poet's name.
_SIGNED = re.compile(r"(?m)^(.*\[\d{4}.*\]|\s+_[A-Z][\w. ]+_\.?)\s*$")
_HELD_OUT = re.compile("|".join([*TUNING_POETS, *TEST_POETS, "winchilsea", "paterson"]), re.I)
_ELIDED = re.compile(r"(?i)\b(?!(?:she|you|they|who|there|that)')([a-z]{3,})'d\b")


def spelled_out(line: str) -> str:
    """Today's spelling of such words as "lov'd"."""
    return _ELIDED.sub(r"\1ed", line)


def poets(names: tuple[str, ...]) -> list[Poem]:
    poems = (poem for name in names for poem in read_poet(name))
    return [[line for stanza in poem for line in stanza.lines] for poem in poems]


def tuning_stanzas() -> list[Poem]:
    return _stanzas(TUNING_POETS, TUNING_BOOK)


def test_stanzas() -> list[Poem]:
    return _stanzas(TEST_POETS, TEST_BOOK)


def _stanzas(names: tuple[str, ...], book: int) -> list[Poem]:
    labelled = [stanza.lines for stanza in stanzas_by(names)]
    return [list(map(spelled_out, lines)) for lines in [*labelled, *corpora.book_stanzas(book)]]


class RhymedLine(NamedTuple):
    above: Poem
    back: int  # how many lines back its partner is
    text: str


def rhymed_lines(stanzas: list[Poem], prosody: Prosody) -> list[RhymedLine]:
    """The lines that `scan` finds to rhyme with one shortly before them."""
    found = []
    for lines in stanzas:
        labels = prosody.rhymer.labels([prosody.phonemizer.read(lines)])
        for number, back in enumerate(shape_of(labels, RHYME_REACH)):
            if back:
                above = lines[max(number - RHYME_REACH, 0) : number]
                found.append(RhymedLine(above, back, lines[number]))
    return found


def book_poems(number: int) -> Iterator[Poem]:
    """Less those that an anthology has by a poet who is held out."""
    book = corpora.book(number)
    if number == corpora.FREE_VERSE_BOOKS["Leaves of Grass"]:  # its long lines run over
        book = re.sub(r"\n {4,}(?=[a-z])", " ", book)
    *parts, unsigned = _SIGNED.split(book)
    for text, poet in zip([*parts[::2], unsigned], [*parts[1::2], ""], strict=True):
        if not _HELD_OUT.search(poet):
            yield from poems_in(text)


def verse() -> list[Poem]:
    """Each poem once, and none that shares a line with one that measures the product."""
    measured = [*poets(TUNING_POETS + TEST_POETS), *corpora.sonnets()]
    for number in TUNING_BOOK, TEST_BOOK, corpora.SONNETS_FROM_THE_PORTUGUESE:
        measured += corpora.book_stanzas(number)
    barred = {letters(line) for poem in measured for line in poem if len(line) > 25}
    poems = [*poets((*TRAINING_POETS, "shakespeare")), *(p for n in BOOKS for p in book_poems(n))]
    kept: list[Poem] = []
    seen: set[str] = set()
    for poem in poems:
        lines = set(map(letters, poem))
        if barred.isdisjoint(lines) and 2 * len(lines & seen) < len(lines):
            kept.append(list(map(spelled_out, poem)))
            seen |= lines
    return kept


def prose() -> list[Poem]:
    """Sentences of today's English, each as a poem of one line."""
    sentences = re.findall(r'"([^"]+ [^"]+)"', WordNet().glosses)
    sentences += [sentence.text for sentence in wikipedia.sentences()]
    return [[sentence] for sentence in dict.fromkeys(sentences)]


def word_probabilities(poems: list[Poem]) -> dict[str, float]:
    """The marks, and then the vocabulary, commonest first."""
    import wordfreq

    lines = [line for poem in poems for line in poem]
    counts = Counter(token for line in lines for token in tokens(line))
    counts[MARKS[1]] = len(lines)
    total, today = counts.total(), wordfreq.get_frequency_dict("en")
    shares = {
        word: VERSE_SHARE * counts[word] / total + (1 - VERSE_SHARE) * today.get(word, 0)
        for word in sorted({*counts, *today})
        if re.fullmatch("[a-z']+", word)
    }
    # A word that no text here has is mostly a name, so it needs to be commoner.
    ranked = sorted(shares, key=lambda word: -shares[word] / (1 if counts[word] else 3))
    words = sorted(ranked[: WORDS - len(MARKS)], key=lambda word: -shares[word])
    found = {mark: counts[mark] / total for mark in MARKS} | {word: shares[word] for word in words}
    found[MARKS[0]] = sum(shares[word] for word in ranked[len(words) :])
    whole = sum(found.values())
    return {word: share / whole for word, share in found.items()}
