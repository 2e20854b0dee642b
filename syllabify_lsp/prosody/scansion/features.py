"""What the tagger is shown of words and syllables. The trainer uses the same functions."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import Reading, Word
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.odds import gaps_in
from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.word_classes import is_function_word

SpokenLine = tuple[str, Sequence[Word]]

_ENDINGS = ("ing", "ed", "'d", "ly", "est", "st", "eth", "er", "'s", "ss", "s", "y", "e", "n", "t")
_SHAPES = ("1", "0", "10", "01", "12", "21", "100", "010", "102", "201", "120")
_PAUSES = {",": 2, "-": 3, ";": 4, ":": 4, ".": 4, "—": 4, "–": 4, "!": 5, "?": 5}
_LINE_END = 6

# The features share one table, in which each has a range of rows. Row 0 is the blank.
_PAUSE, _CLASS, _ENDING, _SHAPE, FIRST_WORD = accumulate(
    (1, 2 * _LINE_END, 6, len(_ENDINGS) + 1, len(_SHAPES) + 1)
)
_ENDING_ROWS = {ending: row for row, ending in enumerate(_ENDINGS, _ENDING + 1)}
_SHAPE_ROWS = {shape: row for row, shape in enumerate(_SHAPES, _SHAPE + 1)}

SYLLABLE_KINDS = 48
_LEVELS = bytes.maketrans(b"012 ", bytes(range(4)))
_BETWEEN_WORDS = 3


class SyllableRows(NamedTuple):
    """A row for each syllable of several lines."""

    words: Array  # its word's row, where each line is followed by a blank row
    kinds: Array  # its stress in the dictionary, and that of its neighbours in the word


def size_of(line: SpokenLine) -> int:
    return sum([len(word.readings[0].stress) for word in line[1]])


def pause(between: str) -> int:
    """The kind of break that the text between two words makes: 0 for none."""
    if "--" in between or " - " in between:
        return _PAUSES["—"]
    return max([_PAUSES.get(mark, 1) for mark in between if not mark.isspace()], default=0)


def word_features(lines: Sequence[SpokenLine], vocabulary: Mapping[str, int]) -> Array:
    """(words, 5): a row for each word, and a blank after each line. The last column is the word.

    `vocabulary` numbers the words that the tagger knows, from 1.
    """
    distinct: dict[tuple[str, Reading], int] = {}
    pause_of = Cache(pause)
    places: list[int] = []
    pauses: list[int] = []
    for text, words in lines:
        places += [distinct.setdefault((w.text, w.readings[0]), len(distinct)) for w in words]
        places.append(-1)
        pauses += map(pause_of.__getitem__, gaps_in(text, words))
        pauses += (_LINE_END + pause_of[text[words[-1].end :][:3]], -_PAUSE)
    own = [*[_own_features(text, usual, vocabulary) for text, usual in distinct], (0, 0, 0, 0)]
    return np.column_stack([_PAUSE + np.array(pauses), np.array(own)[places]])


def _own_features(text: str, usual: Reading, vocabulary: Mapping[str, int]) -> tuple[int, ...]:
    spelling = plain_spelling(text)
    row = _ENDING_ROWS.get
    kind = 2 if usual.source == "model" else is_function_word(spelling)
    return (
        _CLASS + 2 * kind + text[:1].isupper(),
        row(spelling[-3:]) or row(spelling[-2:]) or row(spelling[-1:], _ENDING),
        _SHAPE_ROWS.get(usual.stress, _SHAPE),
        FIRST_WORD + vocabulary.get(spelling, 0),
    )


def are_main_stresses(words: Array, kinds: Array) -> Array:
    """Those of longer words, other than function words. `words` has a row for each syllable."""
    is_small = (words[:, 1] - _CLASS) // 2 == 1
    level, neighbours = np.divmod(kinds, 16)
    is_alone = neighbours == 4 * _BETWEEN_WORDS + _BETWEEN_WORDS
    return (level == 1) & ~is_alone & ~is_small


def syllables_of(lines: Iterable[Sequence[Reading]]) -> SyllableRows:
    stress = "  ".join([" ".join([reading.stress for reading in line]) for line in lines])
    levels = np.frombuffer(f" {stress} ".encode().translate(_LEVELS), np.uint8).astype(int)
    (places,) = np.nonzero(levels != _BETWEEN_WORDS)
    kinds = 16 * levels[places] + 4 * levels[places - 1] + levels[places + 1]
    return SyllableRows(places - 1 - np.arange(len(places)), kinds)
