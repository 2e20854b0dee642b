"""A scanned poem as syllables ready to be marked, for the terminal, the page and a hover alike."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.engine.scan import ScannedPoem
from syllabify_lsp.forms.rhymes import Rhymes, rhyming_words
from syllabify_lsp.prosody.metre import metre_name
from syllabify_lsp.prosody.rhyme.inner import RhymingWords
from syllabify_lsp.prosody.scansion.poems import ScannedLine

MARKS = {True: "/", False: "×"}
WITHIN_WORD = "·"

_GAP = r"([^ ]*(?: [-–—….]+(?= ))*)( ?)(.*)"  # a dash between spaces goes with the word before
_LONGEST_SCHEME = 24  # lines; past that, the letters beside the lines say it better


class Syllable(NamedTuple):
    joint: str  # to the one before: a space, WITHIN_WORD, or nothing after a hyphen or a dash
    lead: str  # punctuation, and any word whose vowel is elided
    text: str
    tail: str
    stressed: bool
    opens_foot: bool  # other than the first
    marks: str  # one, but more over a word that is not spelt as it is said: "/×" for "Dr"
    rhyme: str = ""  # the letter of its word's family, if that rhymes with anything


class MarkedLine(NamedTuple):
    number: int
    rhyme: str
    syllables: list[Syllable]
    unsaid: str  # the text of a line that has no syllables
    metre: str  # if it is not the poem's
    variations: tuple[str, ...]
    section: str
    difference: str  # from its counterpart, in a song

    @property
    def notes(self) -> str:
        rhythm = ", ".join(filter(None, [self.metre, *self.variations]))
        return "; ".join(filter(None, [self.difference, rhythm]))


def caption(poem: ScannedPoem) -> list[str]:
    """The form, the metre and the rhyme scheme, as far as the poem has them."""
    parts = list(_names(poem))
    rhymes = [label for label in poem.rhymes if label]
    if len(set(rhymes)) < len(rhymes) <= _LONGEST_SCHEME:
        labels = iter(poem.rhymes)
        stanzas = ("".join(islice(labels, len(stanza))) for stanza in poem.poem.stanzas)
        parts.append(f"rhymed {' '.join(stanzas)}")
    return parts


def _names(poem: ScannedPoem) -> Iterator[str]:
    """A poem has one name. What its form's name says of the metre is not said again."""
    form, metre = (poem.form or "").replace("-", " "), poem.scansion.name
    if form.endswith("couplet") and len(poem.poem.lines) > 2:
        form += "s"
    if form:
        yield form
    if not metre:
        yield "no regular metre"
    elif not form or not (form.endswith(("meter", " metre")) or metre.endswith(" metre")):
        yield metre
    elif not form.endswith(("meter", " metre")) and poem.scansion.metre:
        yield poem.scansion.metre


def marked_stanzas(poem: ScannedPoem) -> Iterator[list[MarkedLine]]:
    usual = poem.scansion.metre, poem.scansion.feet
    rhyming = rhyming_words(poem.words, Rhymes(poem.rhymes, poem.inner_rhymes))
    sections = poem.poem.section_labels

    def marked(number: int) -> MarkedLine:
        line, words, said = poem.poem.lines[number], poem.words[number], poem.scansion.lines[number]
        return MarkedLine(
            line.row + 1,
            poem.rhymes[number],
            marked_syllables(line.text, words, said, rhyming[number], as_written=True),
            "" if said.syllables else line.text,
            metre_name(said.metre, said.feet)
            if said.metre and said.feet and (said.metre, said.feet) != usual
            else "",
            said.variations,
            sections[number],
            poem.differences[number].brief,
        )

    lines = map(marked, range(len(poem.words)))
    return (list(islice(lines, len(stanza))) for stanza in poem.poem.stanzas)


def marked_syllables(
    text: str,
    words: Sequence[Word],
    said: ScannedLine,
    rhyming: Sequence[RhymingWords] = (),
    *,
    as_written: bool = False,
) -> list[Syllable]:
    """`as_written` keeps a number or an abbreviation whole, under the marks of all it says."""
    pairs = zip(words, said.readings, strict=True)
    sounded = [(word, reading.syllables) for word, reading in pairs if reading.syllables]
    if not sounded:
        return []
    gaps = [_parted(text[one.end : other.start]) for (one, _), (other, _) in pairwise(sounded)]
    gaps = [("", "", text[: sounded[0][0].start]), *gaps, (text[sounded[-1][0].end :], "", "")]
    foot_starts = said.foot_starts[1:]
    syllables: list[Syllable] = []
    end = 0
    for (word, parts), ((_, joint, lead), (tail, _, _)) in zip(
        sounded, pairwise(gaps), strict=True
    ):
        rhyme = ""
        for family in rhyming:
            if family.start <= word.start < family.end:
                rhyme = family.letter
        start, end = end, end + len(parts)
        for place, part in enumerate(parts, start):
            stressed, after = said.stress[place] == "+", tail if place == end - 1 else ""
            opens_foot, mark = place in foot_starts, MARKS[stressed]
            syllables.append(Syllable(joint, lead, part, after, stressed, opens_foot, mark, rhyme))
            joint, lead = WITHIN_WORD, ""
        if as_written and "".join(parts) != word.text:
            syllables[-len(parts) :] = [_whole(word, syllables[-len(parts) :])]
    return syllables


def _whole(word: Word, spoken: Sequence[Syllable]) -> Syllable:
    first, *later = spoken
    marks = first.marks + "".join(("|" if it.opens_foot else "") + it.marks for it in later)
    return first._replace(text=word.text, tail=spoken[-1].tail, marks=marks)


def _parted(gap: str) -> tuple[str, str, str]:
    """What lies between two words: the first one's tail, a space, and the second one's lead."""
    if gap == " ":
        return "", " ", ""
    tail, space, lead = re.findall(_GAP, re.sub(r"\s+", " ", gap))[0]
    return tail, space, lead
