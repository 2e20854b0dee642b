"""Poems as the editor and its teacher learn from them. The files here are model-written."""

import re
from collections.abc import Collection, Iterator, Sequence
from math import nan
from random import Random
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import (
    Candidate,
    TaggedWord,
    phrase_of,
    split_line,
    tag_line,
)
from syllabify_lsp.assist.fixes.options import proposed_by_rules
from syllabify_lsp.assist.fixes.reading import LINE_BREAK, bounds, cuts_and_swaps, encoded, trimmed
from syllabify_lsp.models.language.editor import Phrases
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus
from trainer.corpora import Poem
from trainer.fixes.drafts import Draft, Edit
from trainer.paths import list_rows

# Whether a poet would think of an edit, would take it, and would find it harmless.
Targets = tuple[float, float, float]
MARKED, UNMARKED, UNKNOWN = (1, nan, nan), (0, nan, nan), (nan, nan, nan)
GOOD, WEAK, BAD = (nan, 1, 1), (nan, 0, 1), (nan, 0, 0)
LOST_SHARE, STRAY_SHARE, DOUBLED_SHARE = 0.4, 0.25, 0.02  # of the lines that may be broken
BARE_SHARE = 0.5  # of those poems, which lose their marks and capitals too


class Slip(NamedTuple):
    form: str
    poem: Poem
    row: int


class Example(NamedTuple):
    tokens: list[str]
    edits: dict[Edit, Targets]  # each by the tokens on either side of it, and its new words


def _rows(name: str) -> list[list[str]]:
    return [row.split("\t") for row in list_rows(f"fixes/{name}")]


def slips(name: str = "slips.tsv") -> Iterator[Slip]:
    """A row has a form and a poem's lines, of which the faulty one has a star."""
    for form, *lines in _rows(name):
        row = next(n for n, line in enumerate(lines) if line.startswith("*"))
        yield Slip(form, [line.removeprefix("*") for line in lines], row)


def plain_drafts() -> list[tuple[str, Poem]]:
    """A row has a form and a poem's lines, of which any may be faulty."""
    return [(form, lines) for form, *lines in _rows("plain-drafts.tsv")]


def labels(name: str = "labels.tsv") -> dict[str, dict[str, Targets]]:
    """A row has a line, and its good, weak and bad edits or fixes."""
    return {
        line: {
            label: targets
            for column, targets in zip(columns, (GOOD, WEAK, BAD), strict=False)
            for label in column.split("; ")
            if label
        }
        for line, *columns in _rows(name)
    }


def labelled(poems: Sequence[Draft]) -> tuple[list[Example], list[Example], list[Example]]:
    """Those to learn from first, those to learn from last, and the slips' faulty lines."""
    known = labels()
    faulty = {line: known.pop(line) for line in {it.poem[it.row] for it in slips()}}
    tuning = [(it.poem, it.form != "haiku") for it in slips()]
    first: list[tuple[Poem, bool]] = [
        ([line.text for line in it.lines()], it.has_metre) for it in poems
    ]
    first += [(row.split(" / "), False) for row in list_rows("fixes/short-poems.txt")]
    last = [(lines, form != "haiku") for form, lines in plain_drafts()]
    return (
        [_with_labels(*it, known) for it in first + tuning],
        [_with_labels(*it, known) for it in last],
        [_with_labels(*it, faulty) for it in tuning],
    )


def _with_labels(poem: Poem, has_metre: bool, known: dict[str, dict[str, Targets]]) -> Example:
    tokens, places = encoded(poem, has_metre)
    edits = {}
    for line, own in zip(poem, places, strict=True):
        words = split_line(line)
        for label, targets in known.get(line, {}).items():
            if edit := labelled_edit(label, words):
                edits[_placed(edit, own)] = targets
    return Example(tokens, edits)


def labelled_edit(label: str, words: Sequence[TaggedWord]) -> Candidate | None:
    """A label has the word before, what goes and what comes: "the [wet>]", "the [>wet]".

    A word before it that is not in this line is in the one above.
    """
    before, removed, added, _ = map(str.strip, re.split("[][>]", label))
    size = len(removed.split())
    for first in [*range(1, len(words) + 1), 0]:
        follows = words[first - 1].word == before if first else True
        if follows and phrase_of(words[first : first + size]) == removed:
            return trimmed(Candidate(first, first + size, added, 0), words)
    return None


def from_marks(poem: Draft, phrases: Phrases, rng: Random) -> Example:
    """The marked edits come first, and then the other cuts and swaps, shuffled."""
    lines = poem.lines()
    tokens, places = encoded([line.text for line in lines], poem.has_metre)
    marked, others = [], []
    for line, own in zip(lines, places, strict=True):
        for first, end, new in sorted(line.edits):
            if first < end or new in phrases.additions:
                marked.append((*bounds(own, first, end), new))
        others += [_placed(it, own) for it in cuts_and_swaps(line.words, phrases.swaps)]
    rng.shuffle(others)
    edits: dict[Edit, Targets] = dict.fromkeys(marked, MARKED)
    return Example(tokens, edits | {it: UNMARKED for it in others if it not in edits})


def from_rules(poem: Draft, thesaurus: Thesaurus, rng: Random) -> Example:
    texts = [line.text for line in poem.lines()]
    tokens, places = encoded(texts, poem.has_metre)
    edits = []
    for line, own in zip(texts, places, strict=True):
        words = tag_line(line, thesaurus)
        proposed = proposed_by_rules(line, words, poem.has_metre, thesaurus) if words else []
        edits += [_placed(trimmed(it, words), own) for it in proposed]
    rng.shuffle(edits)
    return Example(tokens, dict.fromkeys(edits, UNKNOWN))


def broken(sound: list[str], short: Collection[str], strays: Sequence[str], rng: Random) -> Example:
    """Some of its lines lose a short word or gain a stray one. The edits undo that."""
    if rng.random() < BARE_SHARE:
        sound = [token.lower() for token in sound if token not in ",.?"]
    kind, *lines, _ = map(str.split, " ".join(sound).split(LINE_BREAK))
    found = Example([*kind, LINE_BREAK], {})
    for line in lines:
        draw, start = rng.random(), len(found.tokens) - 1
        losable = [n for n, word in enumerate(line) if word in short]
        if draw < LOST_SHARE and losable and line[1:]:
            at = rng.choice(losable)
            found.edits[start + at, start + at + 1, line.pop(at)] = MARKED
        elif draw > 1 - STRAY_SHARE:
            is_doubled = losable and draw > 1 - DOUBLED_SHARE
            at = rng.choice(losable) if is_doubled else rng.randint(0, len(line))
            line.insert(at, line[at] if is_doubled else rng.choice(strays))
            found.edits[start + at, start + at + 2, ""] = MARKED
        found.tokens.extend([*line, LINE_BREAK])
    return found


def _placed(edit: Candidate, places: Sequence[int]) -> Edit:
    return *bounds(places, edit.first, edit.end), edit.words
