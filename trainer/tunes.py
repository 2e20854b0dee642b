"""Measure the `tune` rule on hymns, with lines of another rhythm put into their later stanzas."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from syllabify_lsp import check, count
from trainer import corpora
from trainer.corpora import Poem
from trainer.scoring import HALVES, Options, share, share_true, table_head, table_row

SNARK = 13
OTHER_RHYTHMS = {
    "Trochaic, from *Hiawatha*": [corpora.UNRHYMED_BOOKS["Hiawatha"]],
    "Anapestic, from Lear and Carroll": [corpora.BOOK_OF_NONSENSE, SNARK],
}


def hymns(*, held_out: bool) -> list[list[Poem]]:
    """The stanzas of every second hymn. The rule was written on the half that is not held out."""
    found: list[list[Poem]] = []
    for lines in corpora.paragraphs(corpora.book(corpora.WATTS_HYMNS)):
        if (number := re.match(r"(\d+) +(.*)", lines[0])) and len(lines) > 3:
            if number[1] == "1":
                found.append([])
            found[-1].append([line.strip("[]") for line in (number[2], *lines[1:])])
    return [hymn for hymn in found if len(hymn) > 1][1 if held_out else 0 :: 2]


def marked_lines(stanzas: Sequence[Poem]) -> set[int]:
    text = "\n\n".join(map("\n".join, stanzas))
    return {it.line for it in check(text, form="lyrics") if it.rule == "tune"}


def _by_length(books: Sequence[int]) -> dict[int, list[str]]:
    """The books' lines that have only one count."""
    lines: dict[int, list[str]] = {}
    stanzas = [stanza for book in books for stanza in corpora.book_stanzas(book)]
    for line in count("\n".join(chain(*stanzas))):
        if len(line.possible) == 1 and line.count > 5:
            lines.setdefault(line.count, []).append(line.text)
    return lines


def _caught(hymn: list[Poem], others: dict[int, list[str]], rng: Random) -> Iterator[bool]:
    first = hymn[0]
    for stanza in (it for it in hymn[1:] if len(it) == len(first)):
        number = rng.randrange(len(stanza))
        if lines := others.get(sum(it.count for it in count(first[number]))):
            changed = [*stanza[:number], rng.choice(lines), *stanza[number + 1 :]]
            row = len(first) + 1 + number  # after a blank one
            yield row + 1 in marked_lines([first, changed])


def tunes(options: Options) -> Iterator[str]:
    others = list(map(_by_length, OTHER_RHYTHMS.values()))
    yield table_head("Hymns", "True lines marked", *OTHER_RHYTHMS)
    for name, held_out in HALVES.items():
        part, rng = hymns(held_out=held_out), Random(options.seed)
        later_lines = sum(len(stanza) for hymn in part for stanza in hymn[1:])
        marked = sum(len(marked_lines(hymn)) for hymn in part)
        caught = [[it for hymn in part for it in _caught(hymn, lines, rng)] for lines in others]
        yield table_row(name, share(marked, later_lines), *map(share_true, caught))
