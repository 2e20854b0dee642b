"""Measure rhyme by ear against the labelled rap of MCFlow, which trains nothing."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp import scan
from trainer import corpora
from trainer.rhyme.evaluate import PairCounts, rhyming_pairs, total
from trainer.scoring import Options

MCFLOW = "Computational-Cognitive-Musicology-Lab/MCFlow/Humdrum"
FARTHEST = 4  # lines between two that are scored as a pair
LINE_BREAKS = ("3", "4", "5")  # weaker breaks fall within a line


class RapLine(NamedTuple):
    text: str
    rhyme: str  # the letter of its last stressed syllable, if that has one


Verse = list[RapLine]


def verses(*, held_out: bool) -> list[Verse]:
    """Of every second song. The rules were written while reading the half that is not held out."""
    files = sorted(corpora.locate(MCFLOW).glob("*.rap"))[1 if held_out else 0 :: 2]
    songs = (file.read_text("utf-8") for file in files)
    return [_verse(verse) for song in songs for verse in re.split(r"(?m)^\*>.*", song)[1:]]


def _verse(table: str) -> Verse:
    """The table has a row for each syllable, with a hyphen wherever its word goes on."""
    lines = [RapLine("", "")]
    for row in re.findall(r"(?m)^[^!*=\n].*", table):
        _, stress, _, pause, rhyme, _, lyric, *_ = row.split("\t")
        if pause in LINE_BREAKS:
            lines.append(RapLine("", ""))
        if syllable := re.sub(r"[^\w']|_", "", lyric):
            text = lines[-1].text + ("" if lyric.startswith("-") else " ") + syllable
            letter = re.sub("[^A-Z]", "", rhyme.upper())[:1] if stress == "1" else lines[-1].rhyme
            lines[-1] = RapLine(text.strip(), letter)
    return [line for line in lines if line.text]


def _near_pairs(labels: Sequence[object]) -> set[tuple[int, int]]:
    return {(a, b) for a, b in rhyming_pairs(labels) if b - a <= FARTHEST}


def score_verse(verse: Verse, form: str) -> PairCounts:
    poems = scan("\n".join(line.text for line in verse), form=form)
    letters = {it.line: (poem.line, it.rhyme) for poem in poems for it in poem.lines}
    found = _near_pairs([letters.get(row, row) for row in range(1, len(verse) + 1)])
    labelled = _near_pairs([line.rhyme or number for number, line in enumerate(verse)])
    return PairCounts(len(labelled), len(found), len(labelled & found))


def schemes(options: Options) -> Iterator[str]:
    yield "| Songs | Form | Rhyming pairs | Precision | Recall | F1 |\n|---|---|---|---|---|---|"
    for name, held_out in ("Development half", False), ("Held-out half", True):
        for form in "free", "song":
            counts = total(score_verse(verse, form) for verse in verses(held_out=held_out))
            yield f"| {name} | `{form}` | {counts} |"
