"""Verse and prose that nobody has scanned, from Project Gutenberg and the rhyme corpus."""

import re
from collections.abc import Callable, Iterator, Sequence

from trainer import corpora
from trainer.corpora import Poem, letters
from trainer.stress.labelled import for_better_for_verse, literary_lab, paper_lines

EXCERPT = 100  # lines
SHINGLE = 5  # words; two lines that share so many in a row are taken for the same line


def _blocks(book: str) -> Iterator[list[str]]:
    """Stanzas and paragraphs. A wider gap gives an empty one."""
    text = re.sub(r"(?m)^RHYME.*\n\s*\n?|\[\d+\]|_| {2,}\d+ *$", "", book)
    for block in re.sub(r"(?m)^[ \t]+|[ \t]+$", "", text).split("\n\n"):
        if block.startswith("\n"):
            yield []
        yield block.strip().splitlines()


def _capitals(block: list[str]) -> float:
    return sum(line.lstrip("\"'(-")[:1].isupper() for line in block) / len(block)


def _is_stanza(block: list[str]) -> bool:
    plain = all(not line.isupper() and not re.search(r"[\d\[\]*]|   ", line) for line in block)
    return len(block) > 1 and plain and _capitals(block) > 0.85


def poems_in(book: str) -> Iterator[list[str]]:
    """Runs of stanzas with no heading between them. Long ones come an excerpt at a time."""
    poem: list[str] = []
    for block in [*_blocks(book), []]:
        if _is_stanza(block):
            poem += block
        else:
            yield from (poem[start : start + EXCERPT] for start in range(0, len(poem), EXCERPT))
            poem = []


def paragraphs_in(book: str) -> Iterator[list[str]]:
    """The prose of prefaces and notes, in its printed lines."""
    for block in _blocks(book):
        is_prose = len(block) > 3 and _capitals(block) < 0.4
        if is_prose and not re.search(r"\d|Gutenb", "".join(block)):
            yield block


def _fingerprints(line: str) -> set[str]:
    words = [letters(word) for word in re.split(r"[\s-]+", line)]
    starts = range(len(words) - SHINGLE + 1)
    return {letters(line), *("".join(words[i : i + SHINGLE]) for i in starts)} - {""}


def unseen(
    texts_in: Callable[[str], Iterator[list[str]]],
    more_books: Sequence[int] = (),
    more_tests: Sequence[Poem] = (),
) -> list[list[str]]:
    """The poems or paragraphs that share no line with a labelled set or with the sonnets."""
    labelled = [*for_better_for_verse(), *[poem.lines for poem in literary_lab()]]
    lines = [line.text for poem in labelled for line in poem]
    lines += [line.text for line in paper_lines()]
    lines += [line for poem in (*corpora.sonnets(), *more_tests) for line in poem]
    seen = set().union(*map(_fingerprints, lines))
    books = corpora.books([*corpora.METRICAL_BOOKS, *more_books])
    return [
        text
        for book in [*books, *corpora.chicago_poets()]
        for text in texts_in(book)
        if all(seen.isdisjoint(_fingerprints(line)) for line in text)
    ]
