"""The labelled poets, unlabelled books and rap that rhyme is trained and measured on."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from trainer import corpora
from trainer.corpora import letters

# Shakespeare is in none of these, since his sonnets measure the rhyme rule.
TRAINING_POETS = (
    "byron",
    "constable",
    "dryden",
    "goldsmith",
    "jonson",
    "milton",
    "pope",
    "spenser",
)
TUNING_POETS = ("chesterton", "lodge", "sidney", "swift", "wordsworth")
TEST_POETS = ("brooke", "daniel", "finch", "turner")

MCFLOW = "Computational-Cognitive-Musicology-Lab/MCFlow/Humdrum"  # rap, which trains nothing
LINE_BREAKS = ("3", "4", "5")  # weaker breaks fall within a line


class Stanza(NamedTuple):
    lines: list[str]
    scheme: list[int]  # the same number for lines that rhyme


Poem = list[Stanza]


def read_poet(poet: str) -> list[Poem]:
    """A poet's part of the Chicago corpus, less stanzas whose scheme is of the wrong length."""
    raw = corpora.locate(f"{corpora.CHICAGO}/english_raw/{poet}.txt").read_bytes()
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        text = raw.decode("cp1252", "replace")
    poems = []
    for poem in re.split(r"^TITLE.*", text, flags=re.M)[1:]:
        parts = re.split(r"^RHYME (.*)", re.sub(r"(?m)^RHYME-POEM.*", "", poem), flags=re.M)
        stanzas = []
        for scheme, body in zip(parts[1::2], parts[2::2], strict=True):
            lines = [line.strip() for line in body.splitlines() if line.strip()]
            stanzas.append(Stanza(lines, expand_scheme(scheme, len(lines))))
        poems.append([stanza for stanza in stanzas if len(stanza.scheme) == len(stanza.lines)])
    return poems


def stanzas_by(poets: Iterable[str]) -> list[Stanza]:
    return [stanza for poet in poets for poem in read_poet(poet) for stanza in poem]


def expand_scheme(scheme: str, length: int) -> list[int]:
    """Number a scheme's letters. A star repeats it with new rhymes: "a a *" is couplets."""
    rhymes = scheme.replace("*", "").split()
    numbers = [rhymes.index(rhyme) for rhyme in rhymes]
    if "*" not in scheme:
        return numbers
    return [n - n % len(numbers) + numbers[n % len(numbers)] for n in range(length)]


def unlabelled_stanzas() -> list[corpora.Poem]:
    """Stanzas of the rhymed books that share no line with any poem that measures the model."""
    measured = [*corpora.sonnets(), *corpora.limericks()]
    measured += [stanza.lines for stanza in stanzas_by(TUNING_POETS + TEST_POETS)]
    for number in corpora.UNRHYMED_BOOKS.values():
        measured += corpora.book_stanzas(number)
    seen = {letters(line) for lines in measured for line in lines}
    return [
        lines
        for number in corpora.RHYMED_BOOKS
        for lines in corpora.book_stanzas(number)
        if seen.isdisjoint(map(letters, lines))
    ]


class RapLine(NamedTuple):
    text: str
    rhyme: str  # the letter of its last stressed syllable, if that has one


RapVerse = list[RapLine]


def rap_verses(*, held_out: bool) -> list[RapVerse]:
    """Of every second song. The rules were written while reading the half that is not held out."""
    files = sorted(corpora.locate(MCFLOW).glob("*.rap"))[1 if held_out else 0 :: 2]
    songs = (file.read_text("utf-8") for file in files)
    return [_rap_verse(verse) for song in songs for verse in re.split(r"(?m)^\*>.*", song)[1:]]


def _rap_verse(table: str) -> RapVerse:
    """The table has a row for each syllable, with a hyphen wherever its word goes on."""
    lines = [RapLine("", "")]
    for row in re.findall(r"(?m)^[^!*=\n].*", table):
        _, stress, _, pause, rhyme, _, lyric, *_ = row.split("\t")
        if pause in LINE_BREAKS:
            lines.append(RapLine("", ""))
        if syllable := re.sub(r"[^\w']|_", "", lyric):
            text = lines[-1].text + ("" if lyric.startswith("-") else " ") + syllable
            letter = re.sub("[^A-Z]", "", rhyme.upper())[:1] if stress == "1" else lines[-1].rhyme
            lines[-1] = RapLine(text.strip(), letter)
    return [line for line in lines if line.text]
