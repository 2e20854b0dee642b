"""The labelled poets and unlabelled books that the rhyme model is trained and measured on."""

import re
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


def expand_scheme(scheme: str, length: int) -> list[int]:
    """Number a scheme's letters. A star repeats it with new rhymes: "a a *" is couplets."""
    rhymes = scheme.replace("*", "").split()
    numbers = [rhymes.index(rhyme) for rhyme in rhymes]
    if "*" not in scheme:
        return numbers
    return [n - n % len(numbers) + numbers[n % len(numbers)] for n in range(length)]


def unlabelled_stanzas() -> list[corpora.Poem]:
    """Stanzas of the rhymed books that share no line with any poem that measures the model."""
    poems = [poem for poet in TUNING_POETS + TEST_POETS for poem in read_poet(poet)]
    measured = [*corpora.sonnets(), *corpora.limericks()]
    measured += [stanza.lines for poem in poems for stanza in poem]
    for number in corpora.UNRHYMED_BOOKS.values():
        measured += corpora.book_stanzas(number)
    seen = {letters(line) for lines in measured for line in lines}
    return [
        lines
        for number in corpora.RHYMED_BOOKS
        for lines in corpora.book_stanzas(number)
        if seen.isdisjoint(map(letters, lines))
    ]
