"""What the editor network proposes for a line among its neighbours, and thinks of each edit."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from syllabify_lsp.assist.fixes.grammar import Candidate, TaggedWord, phrase_of
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.models.language.editor import Precedents
from syllabify_lsp.models.language.model import LanguageModel
from syllabify_lsp.models.language.vocabulary import BREAK, MARKS, PAUSE
from syllabify_lsp.speech.tagging import TAGS

Line = Sequence[TaggedWord]
_LONGEST_RUN = 6  # words
_MOST_SWAPS = 16  # for one phrase
_MOST_ADDITIONS = 50
_LIKELY, _THINKABLE = -2.5, -8.0  # the odds from which an edit is proposed


class Encoded(NamedTuple):
    inputs: Array  # (tokens, features)
    places: list[list[int]]  # of each line's words among the tokens


class Verdict(NamedTuple):
    """What the network and the marked drafts say of an edit. Odds are logarithms."""

    comes_to_mind: float
    pleases: float
    is_harmless: float
    precedents: int

    @property
    def is_likely(self) -> bool:
        return self.pleases > _LIKELY and self.comes_to_mind > _THINKABLE


class Reading:
    """Of one of the lines."""

    def __init__(self, lines: Sequence[Line], number: int, has_metre: bool, engine: Engine) -> None:
        inputs, places = encoded(lines, has_metre, engine.language_model)
        self._editor, self._line, self._places = engine.editor, lines[number], places[number]
        self._found = self._editor.read(inputs)

    def proposals(self) -> dict[Candidate, Verdict]:
        """The edits that the network thinks at all likely. No rule vouches for their sense."""
        line, editor = self._line, self._editor
        found = [Candidate(first, end, "", 0) for first, end in runs(line)]
        found += [Candidate(*it, 0) for it in swaps(line, editor.precedents)]
        gaps = np.array([bounds(self._places, n, n) for n in range(len(line) + 1)])
        likeliest = np.argsort(-editor.addition_odds(self._found, gaps), axis=None)
        for at in likeliest[:_MOST_ADDITIONS].tolist():
            n, phrase = divmod(at, len(editor.additions))
            found.append(Candidate(n, n, editor.additions[phrase], 0))
        verdicts = zip(found, self.verdicts(found), strict=True)
        return {candidate: verdict for candidate, verdict in verdicts if verdict.is_likely}

    def verdicts(self, candidates: Sequence[Candidate]) -> list[Verdict]:
        if not candidates:
            return []
        line, editor = self._line, self._editor
        edits = [trimmed(it, line) for it in candidates]
        spans = np.array([bounds(self._places, it.first, it.end) for it in edits])
        odds = editor.edit_odds(self._found, spans, [it.words for it in edits]).tolist()
        return [
            Verdict._make([*own, editor.precedents.get(phrase_of(line[first:end]), {}).get(new, 0)])
            for own, (first, end, new, _) in zip(odds, edits, strict=True)
        ]


def encoded(lines: Sequence[Line], has_metre: bool, model: LanguageModel) -> Encoded:
    """A break stands before and after each line, and a pause for any marks between two words."""
    words, facts = [MARKS[BREAK]], [[0.0] * (len(TAGS) + 3)]
    places: list[list[int]] = [[] for _ in lines]
    for line, own in zip(lines, places, strict=True):
        for token in line:
            own.append(len(words))
            words.append(token.word.rpartition("-")[2])
            tags = [token.tags.get(tag, 0.0) for tag in TAGS]
            facts.append([*tags, token.word.endswith("'s"), token.name, token.ends_set_phrase])
            if token.closes:
                words.append(MARKS[BREAK if token is line[-1] else PAUSE])
                facts.append(facts[0])
    columns = [model.vectors(words), facts, np.full(len(words), has_metre)]
    return Encoded(np.column_stack(columns).astype(np.float32), places)


def runs(line: Line) -> Iterator[tuple[int, int]]:
    """The first and the end of each few words that no mark parts, short of the whole line."""
    for first in range(len(line)):
        for end in range(first + 1, min(first + _LONGEST_RUN, len(line)) + 1):
            if end - first < len(line):
                yield first, end
            if line[end - 1].closes:
                break


def swaps(line: Line, precedents: Precedents) -> Iterator[tuple[int, int, str]]:
    """Names stay."""
    for first, end in runs(line):
        if not any(it.name and not it.is_i for it in line[first:end]):
            for new in islice(precedents.get(phrase_of(line[first:end]), ()), _MOST_SWAPS):
                yield first, end, new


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
