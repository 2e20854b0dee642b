"""A scanned poem as syllables ready to be marked, for the terminal, the page and a hover alike."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.engine.scan import ScannedPoem
from syllabify_lsp.prosody.metre import metre_name
from syllabify_lsp.prosody.scansion.poems import ScannedLine

MARKS = {True: "/", False: "×"}
WITHIN_WORD = "·"

_LONGEST_SCHEME = 24  # lines; past that, the letters beside the lines say it better


class Syllable(NamedTuple):
    joint: str  # to the one before: a space, WITHIN_WORD, or nothing after a hyphen or a dash
    lead: str  # punctuation, and any word whose vowel is elided
    text: str
    tail: str
    stressed: bool
    opens_foot: bool  # other than the first


class MarkedLine(NamedTuple):
    number: int
    rhyme: str
    syllables: list[Syllable]
    unsaid: str  # the text of a line that has no syllables
    metre: str  # if it is not the poem's


def caption(poem: ScannedPoem) -> list[str]:
    """The form, the metre and the rhyme scheme, as far as the poem has them."""
    parts = [poem.form and poem.form.replace("-", " "), poem.scansion.name or "no regular metre"]
    rhymes = [label for label in poem.rhymes if label]
    if len(set(rhymes)) < len(rhymes) <= _LONGEST_SCHEME:
        labels = iter(poem.rhymes)
        stanzas = ("".join(islice(labels, len(stanza))) for stanza in poem.poem.stanzas)
        parts.append(f"rhymed {' '.join(stanzas)}")
    return [part for part in dict.fromkeys(parts) if part]


def marked_stanzas(poem: ScannedPoem) -> Iterator[list[MarkedLine]]:
    usual = poem.scansion.metre, poem.scansion.feet
    lines = (
        MarkedLine(
            line.row + 1,
            rhyme,
            marked_syllables(line.text, words, said),
            "" if said.syllables else line.text,
            metre_name(said.metre, said.feet)
            if said.metre and said.feet and (said.metre, said.feet) != usual
            else "",
        )
        for line, words, said, rhyme in zip(
            poem.poem.lines, poem.words, poem.scansion.lines, poem.rhymes, strict=True
        )
    )
    return (list(islice(lines, len(stanza))) for stanza in poem.poem.stanzas)


def marked_syllables(text: str, words: Sequence[Word], said: ScannedLine) -> list[Syllable]:
    sounded = [
        (word, reading.syllables)
        for word, reading in zip(words, said.readings, strict=True)
        if reading.syllables
    ]
    if not sounded:
        return []
    gaps = [
        _parted(text[before.end : after.start]) for (before, _), (after, _) in pairwise(sounded)
    ]
    gaps = [("", "", text[: sounded[0][0].start]), *gaps, (text[sounded[-1][0].end :], "", "")]
    foot_starts = set(said.foot_starts[1:])
    syllables: list[Syllable] = []
    for (_, spoken), ((_, joint, lead), (tail, _, _)) in zip(sounded, pairwise(gaps), strict=True):
        *parts, last = spoken
        for part, after in [*((part, "") for part in parts), (last, tail)]:
            place = len(syllables)
            stressed = said.stress[place] == "+"
            syllables.append(Syllable(joint, lead, part, after, stressed, place in foot_starts))
            joint, lead = WITHIN_WORD, ""
    return syllables


def _parted(gap: str) -> tuple[str, str, str]:
    """What lies between two words: the first one's tail, a space, and the second one's lead."""
    tail, space, lead = re.sub(r"\s+", " ", gap).partition(" ")
    return tail, space, lead
