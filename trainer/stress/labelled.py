"""Loaders for the verse that people have scanned."""

import csv
import re
from itertools import groupby, product
from statistics import mode
from typing import NamedTuple
from xml.etree import ElementTree

from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from trainer.corpora import letters, locate

PAPER = "pplantinga/prosodic-stress/linePhonesWithStress.txt"
FOR_BETTER_FOR_VERSE = "waynegraham/for_better_for_verse/poems"
LITERARY_LAB = "quadrismegistus/prosodic/data/tagged_samples/tagged-sample-litlab-2016.txt"

TEMPLATES = {"Author - Title.xml", "Poet - Title.xml", "test.xml"}


class PaperLine(NamedTuple):
    stress: tuple[str, ...]  # the accepted readings
    sounds: tuple[str, ...]  # "S-AY-1" for each syllable
    spelling: str  # "How si -lent -ly,"
    syllables: tuple[str, ...]

    @property
    def text(self) -> str:
        return self.spelling.replace(" -", "")


class LabelledLine(NamedTuple):
    text: str
    marks: tuple[str, ...]  # the accepted readings
    beats: tuple[str, ...] = ()  # those that go with them, where the marks are of stress
    foot: str = ""  # of the line's metre, such as "-+"


class LabelledPoem(NamedTuple):
    metre: str
    lines: tuple[LabelledLine, ...]


def paper_lines() -> list[PaperLine]:
    rows = (row.split("\t") for row in locate(PAPER).read_text("utf-8").splitlines())
    return [
        PaperLine(tuple(stress.split("|")), tuple(sounds.split()), spelling, _syllables(spelling))
        for stress, sounds, spelling in rows
    ]


def _syllables(spelling: str) -> tuple[str, ...]:
    """The file leaves some syllables joined by a hyphen, a dash or a comma."""
    return tuple(re.findall(r"[^\w\s&]*[\w'’&]+(?:[^\w\s-]|--+)*", spelling))


def for_better_for_verse() -> list[tuple[LabelledLine, ...]]:
    """Poems marked for stress. Each comes once, though some stand twice under two names."""
    lexicon = Lexicon()
    poems = []
    seen: set[str] = set()
    for path in sorted(locate(FOR_BETTER_FOR_VERSE).glob("*.xml")):
        if path.name in TEMPLATES:
            continue
        root = ElementTree.parse(path).getroot()
        marked = (_tei_line(line, lexicon) for line in root.iterfind(".//{*}l[@real]"))
        lines = tuple(line for line in marked if line.text)
        keys = {letters(line.text) for line in lines}
        if 2 * len(keys & seen) < len(keys):
            poems.append(lines)
        seen |= keys
    return poems


def _tei_line(line: ElementTree.Element, lexicon: Lexicon) -> LabelledLine:
    text = ""
    for foot in line.iterfind("{*}seg"):
        for mark in foot.iterfind(".//{*}sb"):
            mark.text = "|"
        part = "".join(foot.itertext()).replace(">sb/>", "")
        # <sb/> marks a break inside a word. A few feet lack it, and others lack their last space.
        parted = re.search(r"\w+\|\w+$", f"{text.replace('|', '')}|{re.split(r'[^a-z]', part)[0]}")
        whole = parted and parted[0].replace("|", "").lower() in lexicon
        text += part if whole else f" {part}"
    text = " ".join(re.sub(r"\|\s*|(?<=\w-)\s+", "", text).split())
    # "^" is an offbeat past the last foot, and "(-)" is one that a reader may leave out.
    real = line.attrib["real"].replace("^", "-")
    both = f"{real.replace('(-)', '-')}|{real.replace('(-)', '')}"
    marks = tuple(dict.fromkeys(re.findall("[-+]+", both)))
    feet = line.findall("{*}seg")
    met = line.get("met", "")
    usual = met[: len(met) // met.count("+")] if "+" in met else ""
    ways = map("".join, product(*[_beats_of_foot(foot, usual) for foot in feet]))
    beats = {it for it in ways if len(it) in map(len, marks) and it.count("+") == met.count("+")}
    return LabelledLine(text, marks, tuple(sorted(beats)), usual)


def _beats_of_foot(foot: ElementTree.Element, usual: str) -> set[str]:
    """A foot has one beat: its one stress, or else the one that the metre gives it."""
    met = foot.get("met", usual)
    beats = set()
    for real in foot.get("real", met).replace("^", "-").split("|"):
        if real.count("+") == 1:
            beats.add(real)
        elif met.startswith("+"):
            beats.add("+".ljust(len(real), "-"))
        else:
            beats.add("-+".rjust(len(real), "-") if real.count("+") else met.ljust(len(real), "-"))
    return beats


def literary_lab() -> list[LabelledPoem]:
    """Poems marked for beats, and used for nothing but the final measure."""
    with locate(LITERARY_LAB).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    marks = str.maketrans("sw", "+-")
    poems = [list(poem) for _, poem in groupby(rows, lambda row: row["PoemID"])]
    return [
        LabelledPoem(
            mode(row["Meter Scheme"] for row in poem),
            tuple(LabelledLine(row["line"], (row["parse"].translate(marks),)) for row in poem),
        )
        for poem in poems
    ]
