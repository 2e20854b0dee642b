"""Measure the rules on stanzas of today: as they were written, and with one faulty line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp import check
from trainer.corpora import Poem
from trainer.paths import list_rows
from trainer.scoring import Options, share_true, table_head, table_row

PARTS = {"Tuning": "stress/stanzas.txt", "Held out": "stress/stanzas-held-out.txt"}
DUPLE = ("iambic", "trochaic", "common")  # how the names of such forms start


class Stumble(NamedTuple):
    number: int  # of its line, from 1
    kind: str
    poem: Poem


class Stanza(NamedTuple):
    form: str
    is_exact: bool
    poem: Poem
    stumbles: list[Stumble]


def read_stanzas(name: str) -> Iterator[Stanza]:
    for text in re.split("^@ ", "\n".join(list_rows(name)), flags=re.MULTILINE)[1:]:
        head, *rows = text.splitlines()
        form, level = head.split()
        poem = [row for row in rows if not row.startswith("! ")]
        stumbles = [_stumble(row, poem) for row in rows[len(poem) :]]
        yield Stanza(form, level == "exact", poem, stumbles)


def _stumble(row: str, poem: Poem) -> Stumble:
    _, number, kind, line = row.split(maxsplit=3)
    return Stumble(int(number), kind, [*poem[: int(number) - 1], line, *poem[int(number) :]])


def faulty_lines(poem: Poem, form: str, strictness: str) -> set[int]:
    """Some stanzas have near rhymes, which `strict` would rightly report, so it judges none."""
    found = check("\n".join(poem), form=form, settings={"strictness": strictness})
    return {it.line for it in found if strictness != "strict" or it.rule != "rhyme"}


def _shares(stanzas: Sequence[Stanza], strictness: str) -> list[str]:
    sound = [not faulty_lines(it.poem, it.form, strictness) for it in stanzas]
    caught = [
        stumble.number in faulty_lines(stumble.poem, it.form, strictness)
        for it in stanzas
        for stumble in it.stumbles
        if strictness != "strict" or stumble.kind != "wrench"
    ]
    return [share_true(sound), share_true(caught)]


def stumbles(options: Options) -> Iterator[str]:
    yield table_head("Part", "Metre", "Pass", "Caught", "Exact ones pass `strict`", "Caught")
    for part, name in PARTS.items():
        every = list(read_stanzas(name))
        for metre in "duple", "triple":
            stanzas = [it for it in every if it.form.startswith(DUPLE) == (metre == "duple")]
            exact = [it for it in stanzas if it.is_exact]
            yield table_row(part, metre, *_shares(stanzas, "normal"), *_shares(exact, "strict"))
