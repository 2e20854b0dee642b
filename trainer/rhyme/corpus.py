"""The verse that rhyme is trained and measured on."""

import re
from typing import NamedTuple

from trainer.paths import CORPORA, SONNETS

CHICAGO = CORPORA / "sravanareddy/rhymedata/english_raw"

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

# Books by their number in Project Gutenberg.
UNRHYMED_BOOKS = {"Paradise Lost": 26, "Evangeline": 2039, "Hiawatha": 19}
BOOK_OF_NONSENSE = 982
RHYMED_BOOKS = (13, 213, 328, 847, 1365, 2619, 2622, 8187, 12242, 13341, 15370, 18726)


class Stanza(NamedTuple):
    lines: list[str]
    scheme: list[int]  # the same number for lines that rhyme


Poem = list[Stanza]


def read_poet(poet: str) -> list[Poem]:
    """A poet's part of the Chicago corpus, less stanzas whose scheme is of the wrong length."""
    raw = (CHICAGO / f"{poet}.txt").read_bytes()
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
    letters = scheme.replace("*", "").split()
    numbers = [letters.index(letter) for letter in letters]
    if "*" not in scheme:
        return numbers
    return [n - n % len(numbers) + numbers[n % len(numbers)] for n in range(length)]


def paragraphs(text: str) -> list[list[str]]:
    blocks = re.split(r"\n\s*\n", text)
    return [[line.strip() for line in block.strip().splitlines()] for block in blocks]


def book_stanzas(number: int) -> list[list[str]]:
    """A book's paragraphs of verse, which are those whose lines all start with a capital."""
    (path,) = CORPORA.glob(f"GITenberg/*_{number}/*.txt")
    return [
        lines
        for lines in paragraphs(path.read_text("latin-1"))
        if len(lines) > 1 and all(re.match(r"\W*[A-Z].*[a-z]", line) for line in lines)
    ]


def unlabelled_stanzas() -> list[list[str]]:
    """Stanzas of the rhymed books that share no line with any poem that measures the model."""
    poems = [poem for poet in TUNING_POETS + TEST_POETS for poem in read_poet(poet)]
    measured = [stanza.lines for poem in (*poems, sonnets(), limericks()) for stanza in poem]
    measured += [lines for number in UNRHYMED_BOOKS.values() for lines in book_stanzas(number)]
    seen = {_letters(line) for lines in measured for line in lines}
    return [
        lines
        for number in RHYMED_BOOKS
        for lines in book_stanzas(number)
        if seen.isdisjoint(map(_letters, lines))
    ]


def _letters(line: str) -> str:
    return re.sub("[^a-z]", "", line.lower())


def sonnets() -> list[Stanza]:
    """Those of Shakespeare's sonnets that have fourteen lines."""
    scheme = expand_scheme("a b a b c d c d e f e f g g", 14)
    return [
        Stanza(lines, scheme)
        for lines in paragraphs((CORPORA / SONNETS).read_text())
        if len(lines) == 14
    ]


def limericks() -> list[Stanza]:
    scheme = expand_scheme("a a b b a", 5)
    return [Stanza(lines, scheme) for lines in book_stanzas(BOOK_OF_NONSENSE) if len(lines) == 5]
