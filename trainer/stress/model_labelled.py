"""Verse of every period, and free verse, with model-labelled beats."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from trainer import corpora
from trainer.corpora import checksum
from trainer.paths import list_rows
from trainer.stress.labelled import LabelledLine
from trainer.stress.unlabelled import poems_in

IN_BOOKS = "stress/beats-in-books.tsv"
MODERN = "stress/beats-modern.txt"
FREE_VERSE_BOOKS = [str(number) for number in corpora.FREE_VERSE_BOOKS.values()]
_NAMING_LINES = 6

Poem = Sequence[LabelledLine]


def by_kind(*, held_out: bool) -> dict[str, list[Poem]]:
    """A quarter of the poems are held out."""
    kinds: dict[str, list[Poem]] = {}
    for kind, poem in (*_in_books(), *_modern()):
        if (checksum([line.text for line in poem]) % 4 == 1) == held_out:
            kinds.setdefault(kind, []).append(poem)
    return kinds


def _in_books() -> Iterator[tuple[str, Poem]]:
    rows = (row.split("\t") for row in list_rows(IN_BOOKS))
    for source, labels in groupby(rows, lambda row: row[0]):
        books = corpora.chicago_poets() if source == "chicago" else [corpora.book(int(source))]
        poems = {checksum(it[:_NAMING_LINES]): it for book in books for it in poems_in(book)}
        kind = "Whitman and Masters" if source in FREE_VERSE_BOOKS else "Other books"
        for _, key, marks in labels:
            lines = zip(poems[int(key, 16)], marks.split(), strict=False)
            yield kind, [LabelledLine(text, (beats,)) for text, beats in lines]


def _modern() -> Iterator[tuple[str, Poem]]:
    for row in list_rows(MODERN):
        yield "Model-written poems", list(map(_marked_line, row.split(" / ")))


def _marked_line(marked: str) -> LabelledLine:
    syllables = [it for it in re.split(r"[\s·—–/-]+", marked) if re.search(r"\w", it)]
    beats = "".join("+" if "*" in syllable else "-" for syllable in syllables)
    return LabelledLine(re.sub("[*·]", "", marked), (beats,))
