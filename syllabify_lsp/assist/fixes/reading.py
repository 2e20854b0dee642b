"""What the editor network proposes for a line among its neighbours, and thinks of each edit."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from syllabify_lsp.assist.fixes.grammar import Candidate, TaggedWord, phrase_of, split_line
from syllabify_lsp.models.language.editor import Editor
from syllabify_lsp.models.language.vocabulary import BREAK, MARKS

Line = Sequence[TaggedWord]
LINE_BREAK = MARKS[BREAK]
_LONGEST_RUN = 6  # words
_MOST_ADDITIONS = 30  # of each length
_MOST_LOST = 8
_THINKABLE = -9.0  # the odds from which an addition is proposed


class Encoded(NamedTuple):
    tokens: list[str]
    places: list[list[int]]  # of each line's words among the tokens


class Verdict(NamedTuple):
    """Odds, as logarithms."""

    comes_to_mind: float
    pleases: float  # a poet would take the edit
    is_harmless: float  # it keeps the grammar and the sense
    repairs: float  # it puts back a lost word or cuts a stray one, against the line's being sound
    usually_pleases: float  # not odds: a listed swap's chance in any line, or else 0


class Reading:
    """Of one of the lines, whose words are `line`."""

    def __init__(self, text: Encoded, number: int, line: Line, editor: Editor) -> None:
        self._editor, self._line, self._places = editor, line, text.places[number]
        self._found = editor.read(text.tokens)
        self._gaps = np.array([bounds(self._places, n, n) for n in range(len(line) + 1)])

    def additions(self, lengths: Collection[int]) -> Iterator[Candidate]:
        """The likeliest with each of these numbers of syllables."""
        editor = self._editor
        odds = editor.addition_odds(self._found, self._gaps)
        for length in lengths:
            gaps, numbers = np.nonzero((odds > _THINKABLE) & (editor.syllables == length))
            for n in np.argsort(-odds[gaps, numbers])[:_MOST_ADDITIONS]:
                yield Candidate(int(gaps[n]), int(gaps[n]), editor.additions[numbers[n]], 0)

    def lost_words(self) -> Iterator[Candidate]:
        odds = self._editor.loss_odds(self._found, self._gaps)
        for at in np.argpartition(-odds, _MOST_LOST, axis=None)[:_MOST_LOST].tolist():
            gap, number = divmod(at, odds.shape[1])
            yield Candidate(gap, gap, self._editor.phrases.short_words[number], 0)

    def verdicts(self, candidates: Sequence[Candidate]) -> list[Verdict]:
        if not candidates:
            return []
        edits = [trimmed(it, self._line) for it in candidates]
        spans = np.array([bounds(self._places, it.first, it.end) for it in edits])
        odds = self._editor.edit_odds(self._found, spans, [it.words for it in edits])
        swaps = self._editor.phrases.swaps
        return [
            Verdict._make([*own, swaps.get(phrase_of(self._line[first:end]), {}).get(new, 0)])
            for own, (first, end, new, _) in zip(odds.tolist(), edits, strict=True)
        ]


def encoded(lines: Sequence[str], has_metre: bool) -> Encoded:
    """The kind of verse comes first. A break stands before and after each line."""
    tokens, places = ["verse" if has_metre else "haiku", LINE_BREAK], []
    for line in lines:
        words, own = split_line(line), []
        for n, word in enumerate(words, 1):
            own.append(len(tokens))
            tokens.append(word.word.capitalize() if word.name and not word.is_i else word.word)
            if word.closes:
                tokens += _pause(line[word.end : words[n].start if n < len(words) else None])
        tokens += [LINE_BREAK] if words else []
        places.append(own)
    return Encoded(tokens, places)


def _pause(marks: str) -> list[str]:
    if "?" in marks:
        return ["?"]
    if re.search("[.!;]", marks):
        return ["."]
    return [","] if marks.strip() else []


def runs(line: Line) -> Iterator[tuple[int, int]]:
    """The first and the end of each few words that no mark parts, short of the whole line."""
    for first in range(len(line)):
        for end in range(first + 1, min(first + _LONGEST_RUN, len(line)) + 1):
            if end - first < len(line):
                yield first, end
            if line[end - 1].closes:
                break


def cuts_and_swaps(line: Line, swaps: Mapping[str, Collection[str]]) -> Iterator[Candidate]:
    """No name is swapped."""
    for first, end in runs(line):
        yield Candidate(first, end, "", 0)
        if not any(it.name and not it.is_i for it in line[first:end]):
            for new in swaps.get(phrase_of(line[first:end]), ()):
                yield Candidate(first, end, new, 0)


def bounds(places: Sequence[int], first: int, end: int) -> tuple[int, int]:
    """The tokens on either side of a line's words[first:end]."""
    before = places[first] - 1 if first < len(places) else places[-1]
    return before, before + 1 if first == end else places[end - 1] + 1


def trimmed(candidate: Candidate, line: Line) -> Candidate:
    """Without the words that it leaves as they were."""
    first, end, words, sense = candidate
    new = words.lower().replace("*", phrase_of(line[first : first + 1])).replace(",", "").split()
    while new and first < end and new[0] == line[first].word:
        first, new = first + 1, new[1:]
    while new and first < end and new[-1] == line[end - 1].word:
        end, new = end - 1, new[:-1]
    return Candidate(first, end, " ".join(new), sense)
