"""The pinned corpora, and the poems in them that models are trained and measured on."""

import csv
import re
import zlib
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from syllabify_lsp.core import SyllabifyError, Word
from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.paths import CORPORA, NOTES, ROOT

Poem = Sequence[str]  # its lines

CHICAGO = "sravanareddy/rhymedata"
CLOUD_HAIKU = "do-community/cloud_haiku/_haikus"
FORUM_HAIKU = "bfbarry/HaikuBot/data/lines.txt"
MODERN_LIMERICKS = "spenc34/wwdtm-limerick-solver/2018Limericks.txt"
SONNETS = "quadrismegistus/prosodic/corpora/corppoetry_en/en.shakespeare.txt"
_IN_MAC_ROMAN = ("brooke", "byron")  # the rhyme corpus's other files are in UTF-8, with stray bytes

# Books by their number in Project Gutenberg.
BOOK_OF_NONSENSE = 982
BOOK_OF_HUMOROUS_VERSE = 23972
DON_JUAN = 21700
MOTHER_GOOSE = 10607
RIVERS_TO_THE_SEA = 596
WATTS_HYMNS = 13341  # all iambic
SONNETS_FROM_THE_PORTUGUESE = 2002
RHYMED_BOOKS = (13, 213, 328, 847, 1365, 2619, 2622, 8187, 12242, 13341, 15370, 18726)
UNRHYMED_BOOKS = {"Paradise Lost": 26, "Evangeline": 2039, "Hiawatha": 19}
METRICAL_BOOKS = (BOOK_OF_NONSENSE, *RHYMED_BOOKS, *UNRHYMED_BOOKS.values())
LIGHT_VERSE_BOOKS = (136, 995, 2620, 2621, 3026, 18338, BOOK_OF_HUMOROUS_VERSE, 27424)
FREE_VERSE_BOOKS = {"Leaves of Grass": 1322, "Spoon River Anthology": 1280}


class Corpus(NamedTuple):
    repository: str
    commit: str
    sha256: str  # of its files' names and contents
    files: str  # patterns, parted by spaces

    def includes(self, path: str) -> bool:
        return any(fnmatchcase(path, pattern) for pattern in self.files.split())

    def files_under(self, root: Path) -> dict[str, Path]:
        """The pinned files in a copy of the repository, by their paths in it."""
        found = {file.relative_to(root).as_posix(): file for file in sorted(root.rglob("*"))}
        return {
            name: file for name, file in found.items() if self.includes(name) and file.is_file()
        }


def pinned_corpora() -> dict[str, Corpus]:
    with (ROOT / "data" / "corpora.tsv").open(encoding="utf-8") as pins:
        return {row["repository"]: Corpus(**row) for row in csv.DictReader(pins, delimiter="\t")}


def locate(name: str) -> Path:
    """A file or folder of the corpora, named OWNER/REPOSITORY/PATH."""
    if not (CORPORA / name).exists():
        raise SyllabifyError(f"{CORPORA / name}: missing; run `python data/prepare.py`")
    return CORPORA / name


def book_corpus(number: int) -> Corpus:
    (corpus,) = (pin for name, pin in pinned_corpora().items() if name.endswith(f"_{number}"))
    return corpus


def book(number: int) -> str:
    pin = book_corpus(number)
    return locate(f"{pin.repository}/{pin.files}").read_text("latin-1")


def books(numbers: Iterable[int]) -> list[str]:
    """The whole text of each, in the order of their titles."""
    return [book(number) for number in sorted(numbers, key=book_corpus)]


def chicago_poets() -> list[str]:
    """The whole text of each poet's file in the Chicago Rhyming Poetry Corpus."""
    files = pinned_corpora()[CHICAGO].files_under(locate(CHICAGO))
    return [
        file.read_text("mac-roman" if file.stem in _IN_MAC_ROMAN else "utf-8", "ignore")
        for name, file in files.items()
        if name != "README.txt"
    ]


def paragraphs(text: str) -> list[Poem]:
    blocks = re.split(r"\n\s*\n", text.strip())
    return [[line.strip() for line in block.splitlines()] for block in blocks]


def book_stanzas(number: int) -> list[Poem]:
    """A book's paragraphs of verse, which are those whose lines all start with a capital."""
    return [
        lines
        for lines in paragraphs(book(number))
        if len(lines) > 1 and all(re.match(r"\W*[A-Z].*[a-z]", line) for line in lines)
    ]


def sonnets() -> list[Poem]:
    return paragraphs(locate(SONNETS).read_text("utf-8"))


def limericks() -> list[Poem]:
    return [lines for lines in book_stanzas(BOOK_OF_NONSENSE) if len(lines) == 5]


def portuguese_sonnets() -> list[Poem]:
    stanzas = paragraphs(book(SONNETS_FROM_THE_PORTUGUESE))
    return [lines for lines in stanzas if len(lines) == 14 and lines[-1][0].isupper()]


def modern_limericks() -> list[Poem]:
    """Each follows an address and a number, and its last word has a row of its own."""
    entries = paragraphs(locate(MODERN_LIMERICKS).read_text("utf-8"))
    return [[*rows[2:6], " ".join(rows[6:])] for rows in entries if len(rows) == 8]


def forum_haiku() -> list[Poem]:
    rows = locate(FORUM_HAIKU).read_text("utf-8").split("\n")
    return [_slashed(row.rstrip(" $")) for row in rows if row.strip()]


def checksum(poem: Poem) -> int:
    return zlib.crc32(" ".join(poem).encode())


def is_held_out(poem: Poem) -> bool:
    """The rules were written while reading the other half of its source."""
    return checksum(poem) % 2 == 1


def cloud_haiku() -> list[Poem]:
    """The Markdown below each file's front matter."""
    files = sorted(locate(CLOUD_HAIKU).glob("*.md"))
    bodies = (file.read_text("utf-8", "replace").rpartition("---")[2] for file in files)
    return [body.strip().splitlines() for body in bodies]


def notes(part: str) -> list[Poem]:
    """Model-written lists and messages of three lines, none of which is a haiku."""
    return list(map(_slashed, (NOTES / f"{part}.txt").read_text("utf-8").splitlines()))


def _slashed(row: str) -> Poem:
    return [line.strip() for line in row.split(" / ")]


def letters(line: str) -> str:
    """What is left of a line when editions differ in case, spacing and punctuation."""
    return re.sub("[^a-z]", "", line.lower())


def read_aloud(poems: Iterable[Poem]) -> list[list[tuple[Word, ...]]]:
    """The words of each line. All go in one batch, since a call to a network has a fixed cost."""
    poems = list(poems)
    spoken = iter(Phonemizer().read(list(chain(*poems))))
    return [[next(spoken) for _ in poem] for poem in poems]
