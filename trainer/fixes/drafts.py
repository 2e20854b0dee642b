"""Model-written drafts, marked with the edits that a poet would take.

A row is a poem, with " / " between its lines. The marks may nest, and each edit stands alone:

    [words]         may be cut
    (words)         may be cut too, though the line is the weaker for it
    <a|b c>         either may be added here
    {words=a|b c}   either may take their place

No other cut would come to a poet's mind.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import Candidate, TaggedWord, phrase_of, split_line
from syllabify_lsp.assist.fixes.reading import trimmed
from trainer.paths import list_rows

FILES = {"drafts-haiku.txt": False, "drafts-metrical.txt": True}  # whether they have a metre
REVISED_SHARE = 0.35  # of the marks
_WORDS = r"[A-Za-z][\w' -]*"
_CHOICES = rf"{_WORDS}(?:\|{_WORDS})*"
_ADDITION, _SWAP = re.compile(rf"<({_CHOICES})>"), re.compile(rf"\{{({_WORDS})=({_CHOICES})\}}")
_CUT = re.compile(r"\[[^][()/]+\]|\([^][()/]+\)")
_PLAIN_MARK = re.compile(r"[\[<{][^][<>{}()]+[]>}]")  # with none inside it
_NAME = r"[a-z,] [A-HJ-Z]"
_MARK = re.compile(r"(<[^>]*>|=[^}]*\}|[][(){])")

Edit = tuple[int, int, str]  # the first word, the end, and what takes their place


class MarkedLine(NamedTuple):
    text: str
    words: list[TaggedWord]
    edits: set[Edit]


class Draft(NamedTuple):
    marked: str
    has_metre: bool

    def lines(self) -> list[MarkedLine]:
        return list(map(marked_line, self.marked.split(" / ")))

    def revised(self, rng: Random) -> "Draft":
        """With some edits made, and marked so that each may be undone."""

        def made(mark: re.Match[str]) -> str:
            if rng.random() > REVISED_SHARE:
                return mark[0]
            opening, choices = mark[0][0], re.split("[=|]", mark[0][1:-1])
            new = choices.pop(rng.randrange(opening == "{", len(choices)))
            others = "|".join(choices)
            return {"[": f"<{new}>", "<": f"[{new}]", "{": f"{{{new}={others}}}"}[opening]

        return self._replace(marked=_PLAIN_MARK.sub(made, self.marked))


def drafts() -> list[Draft]:
    return [Draft(row, FILES[name]) for name in FILES for row in list_rows(f"fixes/{name}")]


def is_well_formed(marked: str) -> bool:
    rest, cuts = _SWAP.sub("a", _ADDITION.sub("", marked)), 1
    while cuts:
        rest, cuts = _CUT.subn(lambda cut: cut[0][1:-1], rest)
    return not re.search("[][()<>{}=|]", rest)


def marked_line(marked: str) -> MarkedLine:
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
    words, edits = split_line(text), set()
    for start, stop, new in marks:
        if re.search(_NAME, f"{text[:start].rstrip()[-1:]} {new}"):  # it would lose its capital
            continue
        first, end = (sum(word.start < at for word in words) for at in (start, stop))
        first, end, new, _ = trimmed(Candidate(first, end, new, 0), words)
        # A word that is added before a comma is not one that is added after it.
        meets_mark = first == end < len(words) and text[stop : words[end].start].strip()
        if words and (new or first < end) and not meets_mark:
            edits.add((first, end, new))
    return MarkedLine(" ".join(text.split()), words, edits)


def changes_in(poems: Sequence[Draft]) -> Counter[tuple[str, str]]:
    """How often each phrase gives way to another, or is added in the place of ""."""
    marked = "\n".join(poem.marked for poem in poems)
    marks = Counter(f"<{it}>" for it in _ADDITION.findall(marked))
    for old, choices in _SWAP.findall(marked):
        marks.update((f"{{{old}={choices}}}", f"{{{choices.partition('|')[0]}={old}}}"))
    found: Counter[tuple[str, str]] = Counter()
    for mark, count in marks.items():
        found.update(dict.fromkeys(_changes_of(mark), count))
    return found


def _changes_of(mark: str) -> Iterator[tuple[str, str]]:
    line = marked_line(f"and {mark}")  # after a word, a capital is a name's
    if not any(it.name and not it.is_i for it in line.words):
        edits = sorted(line.edits)
        yield from ((phrase_of(line.words[first:end]), new) for first, end, new in edits if new)
