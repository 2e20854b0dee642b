"""Verse and prose that nobody has scanned, from Project Gutenberg and the rhyme corpus."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from trainer.scoring import letters
from trainer.stress.labelled import for_better_for_verse, literary_lab, paper_lines, sonnets

PASSAGE = 100  # lines
SHINGLE = 5  # words; two lines that share so many in a row are taken for the same line


def books(corpora: Path) -> list[Path]:
    gutenberg = [p for p in corpora.glob("GITenberg/*/*.txt") if "Moby" not in p.parent.name]
    return sorted([*gutenberg, *corpora.glob("sravanareddy/rhymedata/english_raw/*.txt")])


def _blocks(book: Path) -> Iterator[list[str]]:
    """Stanzas and paragraphs. A wider gap gives an empty one."""
    text = re.sub(r"(?m)^RHYME.*\n\s*\n?|\[\d+\]|_| {2,}\d+ *$", "", book.read_text("latin-1"))
    for block in re.sub(r"(?m)^[ \t]+|[ \t]+$", "", text).split("\n\n"):
        if block.startswith("\n"):
            yield []
        yield block.strip().splitlines()


def _capitals(block: list[str]) -> float:
    return sum(line.lstrip("\"'(-")[:1].isupper() for line in block) / len(block)


def _is_stanza(block: list[str]) -> bool:
    plain = all(not line.isupper() and not re.search(r"[\d\[\]*]|   ", line) for line in block)
    return len(block) > 1 and plain and _capitals(block) > 0.85


def poems_in(book: Path) -> Iterator[list[str]]:
    """Runs of stanzas with no heading between them. Long ones come a passage at a time."""
    poem: list[str] = []
    for block in [*_blocks(book), []]:
        if _is_stanza(block):
            poem += block
        else:
            yield from (poem[start : start + PASSAGE] for start in range(0, len(poem), PASSAGE))
            poem = []


def paragraphs_in(book: Path) -> Iterator[list[str]]:
    """The prose of prefaces and notes, in its printed lines."""
    for block in _blocks(book):
        if (
            len(block) > 3
            and _capitals(block) < 0.4
            and not re.search(r"\d|Gutenb", "".join(block))
        ):
            yield block


def _fingerprints(line: str) -> set[str]:
    words = [letters(word) for word in re.split(r"[\s-]+", line)]
    starts = range(len(words) - SHINGLE + 1)
    return {letters(line), *("".join(words[i : i + SHINGLE]) for i in starts)} - {""}


def unseen(corpora: Path, texts_in: Callable[[Path], Iterator[list[str]]]) -> list[list[str]]:
    """The poems or paragraphs that share no line with a labelled set or with the sonnets."""
    labelled = [*for_better_for_verse(corpora), *[poem.lines for poem in literary_lab(corpora)]]
    lines = [line.text for poem in labelled for line in poem]
    lines += [line.text for line in paper_lines(corpora)]
    lines += [line for sonnet in sonnets(corpora) for line in sonnet]
    seen = set().union(*map(_fingerprints, lines))
    return [
        text
        for book in books(corpora)
        for text in texts_in(book)
        if all(seen.isdisjoint(_fingerprints(line)) for line in text)
    ]
