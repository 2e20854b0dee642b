"""What the tagger is shown of words and syllables. The trainer uses the same functions."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from syllabify_lsp.core import Word
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.small_words import is_function_word, plain_spelling

Line = tuple[str, Sequence[Word]]

SYLLABLE_KINDS = 48
_ENDINGS = ("ing", "ed", "'d", "ly", "est", "st", "eth", "er", "'s", "ss", "s", "y", "e", "n", "t")
_SHAPES = ("1", "0", "10", "01", "12", "21", "100", "010", "102", "201", "120")
_PAUSES = {",": 2, "-": 3, ";": 4, ":": 4, ".": 4, "—": 4, "–": 4, "!": 5, "?": 5}
_LINE_END = 6

# The features share one table, in which each has a range of rows. Row 0 is the blank.
_PAUSE, _CLASS, _ENDING, _SHAPE, FIRST_WORD = accumulate(
    (1, 2 * _LINE_END, 4, len(_ENDINGS) + 1, len(_SHAPES) + 1)
)


@lru_cache(maxsize=1 << 10)
def syllable_kinds(stress: str) -> tuple[int, ...]:
    """A syllable's kind is its own stress in the dictionary, and that of its neighbours."""
    levels = [3, *map(int, stress), 3]
    return tuple([16 * levels[i + 1] + 4 * levels[i] + levels[i + 2] for i in range(len(stress))])


@lru_cache(maxsize=1 << 10)
def pause(between: str) -> int:
    """The kind of break that the text between two words makes: 0 for none."""
    if "--" in between or " - " in between:
        return _PAUSES["—"]
    return max([_PAUSES.get(mark, 1) for mark in between if not mark.isspace()], default=0)


def word_features(lines: Sequence[Line], vocabulary: Mapping[str, int]) -> Array:
    """(words, 5): a row for each word, and a blank after each line. The last column is the word.

    `vocabulary` numbers the words that the tagger knows, from 1.
    """
    kinds: dict[str, int] = {}
    rows = [(0, 0, 0, 0)]
    places, pauses = [], []
    for text, words in lines:
        for word in words:
            if word.text not in kinds:
                kinds[word.text] = len(rows)
                rows.append(_own_features(word, vocabulary))
        places += [kinds[word.text] for word in words]
        places.append(0)
        pauses += [_PAUSE + pause(text[word.end : after.start]) for word, after in pairwise(words)]
        pauses += (_PAUSE + _LINE_END + pause(text[words[-1].end : words[-1].end + 3]), 0)
    return np.column_stack([pauses, np.array(rows)[places]])


def _own_features(word: Word, vocabulary: Mapping[str, int]) -> tuple[int, int, int, int]:
    spelling, stress = plain_spelling(word.text), word.readings[0].stress
    ending = next(end for end in (*_ENDINGS, "") if spelling.endswith(end))
    return (
        _CLASS + 2 * is_function_word(spelling) + word.text[:1].isupper(),
        _ENDING + (_ENDINGS.index(ending) + 1 if ending else 0),
        _SHAPE + (_SHAPES.index(stress) + 1 if stress in _SHAPES else 0),
        FIRST_WORD + vocabulary.get(spelling, 0),
    )
