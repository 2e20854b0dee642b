"""Model-written drafts, marked with the edits that a poet would take.

A row is a poem, with " / " between its lines. The marks may nest, and each edit stands alone:

    [words]         may be cut
    (words)         may be cut too, though the line is the weaker for it
    <a|b c>         either may be added here
    {words=a|b c}   either may take their place

No other cut would come to a poet's mind.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import Candidate, TaggedWord, phrase_of, tag_line
from syllabify_lsp.assist.fixes.reading import trimmed
from syllabify_lsp.models.language.editor import Precedents
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus
from trainer.fixes.examples import FOLDER

FILES = {"drafts-haiku.txt": False, "drafts-metrical.txt": True}  # whether they have a metre
REVISED_SHARE = 0.35  # of the marks
_PLAIN_MARK = re.compile(r"[\[<{][^][<>{}()]+[]>}]")  # with none inside it
_NAME = r"[a-z,] [A-HJ-Z]"
_MARK = re.compile(r"(<[^>]*>|=[^}]*\}|[][(){])")

Edit = tuple[int, int, str]  # the first word, the end, and what takes their place


class MarkedLine(NamedTuple):
    text: str
    words: list[TaggedWord]
    edits: set[Edit]


class Draft(NamedTuple):
    lines: list[MarkedLine]
    has_metre: bool


def drafts(thesaurus: Thesaurus, seed: int = 0) -> Iterator[Draft]:
    """As they were written, or with any other seed, partly revised."""
    rng = Random(seed)
    for name, has_metre in FILES.items():
        for row in (FOLDER / name).read_text("utf-8").splitlines():
            lines = (revised(row, rng) if seed else row).split(" / ")
            yield Draft([marked_line(line, thesaurus) for line in lines], has_metre)


def revised(marked: str, rng: Random) -> str:
    """With some edits made, and marked so that each may be undone."""

    def made(mark: re.Match[str]) -> str:
        if rng.random() > REVISED_SHARE:
            return mark[0]
        opening, choices = mark[0][0], re.split("[=|]", mark[0][1:-1])
        new = choices.pop(rng.randrange(opening == "{", len(choices)))
        return {"[": f"<{new}>", "<": f"[{new}]", "{": f"{{{new}={'|'.join(choices)}}}"}[opening]

    return _PLAIN_MARK.sub(made, marked)


def marked_line(marked: str, thesaurus: Thesaurus) -> MarkedLine:
    text, starts, marks = "", [], []
    for piece in _MARK.split(marked):
        if piece in ("[", "(", "{"):
            starts.append(len(text))
        elif piece in ("]", ")"):
            marks.append((starts.pop(), len(text), ""))
        elif piece.startswith(("<", "=")):
            start = starts.pop() if piece[0] == "=" else len(text)
            marks += [(start, len(text), new) for new in piece[1:-1].split("|")]
        else:
            text += piece
    words, edits = tag_line(text, thesaurus), set()
    for start, stop, new in marks:
        if re.search(_NAME, f"{text[:start].rstrip()[-1:]} {new}"):  # it would lose its capital
            continue
        first, end = (sum(word.start < at for word in words) for at in (start, stop))
        first, end, new, _ = trimmed(Candidate(first, end, new, 0), words)
        # A word that is added before a comma is not one that is added after it.
        meets_mark = first == end < len(words) and text[stop : words[end].start].strip()
        if (new or first < end) and not meets_mark:
            edits.add((first, end, new))
    return MarkedLine(" ".join(text.split()), words, edits)


def precedents_in(poems: Sequence[Draft]) -> Precedents:
    """A phrase that was added only once is of use in no other poem."""
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in (line for poem in poems for line in poem.lines):
        for first, end, new in sorted(line.edits):
            if new:
                found[phrase_of(line.words[first:end])][new] += 1
    return {
        old: {new: count for new, count in counts.most_common() if old or count > 1}
        for old, counts in sorted(found.items())
    }
