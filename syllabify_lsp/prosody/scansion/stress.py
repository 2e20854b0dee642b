"""A line as it is read aloud: its stress, and the beats that leave their places in the metre."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import Array, Weights, part
from syllabify_lsp.models.tagger import beat_scores, mark_scores, read_words
from syllabify_lsp.models.weights import load_network
from syllabify_lsp.prosody.metre import METRES
from syllabify_lsp.prosody.scansion.beats import RHYME_OFF_BEAT, Beats
from syllabify_lsp.prosody.scansion.features import (
    FIRST_WORD,
    SYLLABLE_KINDS,
    SpokenLine,
    are_main_stresses,
    syllables_of,
    word_features,
)

TAGGER = os.path.join(RESOURCES, "stress.weights")
KIND = "stress tagger"
COMMON_WORDS = 200  # only these are met often enough in scanned verse to learn their stress
# Readers stress the beat that opens a trochaic or dactylic line, however slight its word. Too few
# such lines have been marked for the tagger to learn that, so these log odds are added.
OPENING_BEAT = 4.0
MAIN_STRESS = 3.0  # the same for that of a word such as "doctor", which anapests may hurry over
EDGE = 4  # syllables at each end of a line that know their place

_KIND, _FROM_START, _FROM_END, _BEAT, _METRE, SYLLABLE_FEATURES = accumulate(
    (FIRST_WORD + COMMON_WORDS + 1, SYLLABLE_KINDS, EDGE + 1, EDGE + 1, 5, 2 * len(METRES))
)
_KIND_COLUMN = -5
METRICAL_COLUMNS = slice(-2, None)
NO_METRE = _BEAT + 4
# Too little accentual verse has been marked to learn from, and it is most like anapests.
_METRE_ROWS = {metre: row for row, metre in enumerate(METRES)}
_METRE_ROWS["accentual"] = _METRE_ROWS["anapestic"]


class StressTagger(NamedTuple):
    vocabulary: dict[str, int]
    words: Weights
    beats: Weights  # layers over the syllables, as are the next
    stress: Weights
    regularity: Weights


class ReadWords(NamedTuple):
    """A row for each word, and a blank after each line."""

    features: Array
    meanings: Array
    beat_scores: Array


def load_tagger(path: str = TAGGER) -> StressTagger:
    weights, about = load_network(path, KIND)
    vocabulary = {word: number for number, word in enumerate(about["vocabulary"], 1)}
    return StressTagger(vocabulary, *[part(weights, name) for name in StressTagger._fields[1:]])


def read_lines(tagger: StressTagger, lines: Sequence[SpokenLine]) -> ReadWords:
    features = word_features(lines, tagger.vocabulary)
    meanings = read_words(tagger.words, features)
    return ReadWords(features, meanings, beat_scores(tagger.words, meanings))


def syllable_inputs(
    words: ReadWords, lines: Sequence[Beats], metrical: Sequence[bool]
) -> tuple[Array, Array]:
    """The two inputs of `mark_scores`: a row for each syllable, and a blank after each line."""
    lengths = np.array([len(line.beats) + 1 for line in lines])
    from_end = np.repeat(lengths.cumsum() - 1, lengths) - np.arange(lengths.sum())
    from_start = np.repeat(lengths - 1, lengths) - from_end
    word, kinds = np.zeros((2, len(from_end)), int)
    word[from_end > 0], kinds[from_end > 0] = syllables_of([line.readings for line in lines])
    beat = _marks([line.beats for line in lines])
    plain = _marks([line.plain for line in lines])
    metre = np.repeat([_METRE_ROWS[line.metre] for line in lines], lengths)
    features = np.column_stack(
        [
            words.features[word],
            _KIND + kinds,
            _FROM_START + np.minimum(from_start, EDGE),
            _FROM_END + np.minimum(from_end - 1, EDGE),
            _BEAT + 2 * plain + beat,
            _METRE + 2 * metre + plain,
        ]
    )
    spelling = features[:, words.features.shape[1] - 1]
    spelling[spelling > FIRST_WORD + COMMON_WORDS] = FIRST_WORD
    features[~np.repeat(metrical, lengths), METRICAL_COLUMNS] = NO_METRE
    features[from_end == 0] = 0
    return features, np.column_stack([words.meanings[word], words.beat_scores[word, kinds]])


def _marks(lines: Sequence[str]) -> Array:
    return np.frombuffer(f"{' '.join(lines)} ".encode(), np.uint8) == ord("+")


def as_read(
    tagger: StressTagger,
    words: ReadWords,
    lines: Sequence[Beats],
    metrical: Sequence[bool],
    rhymed: Sequence[bool],
) -> Iterator[tuple[str, str]]:
    """Each line's stress and beats, which may leave its metre."""
    features, meanings = syllable_inputs(words, lines, metrical)
    beats = mark_scores(tagger.beats, features, meanings)
    # Only a line in a metre has a stress apart from its beats.
    stress = mark_scores(tagger.stress, features, meanings) if any(metrical) else beats.copy()
    sizes = [len(line.plain) for line in lines]
    ends = np.cumsum(np.add(sizes, 1)) - 1
    starts = ends - sizes
    falling = [line.plain[0] == "+" and line.metre in ("trochaic", "dactylic") for line in lines]
    stress[starts[falling]] += OPENING_BEAT
    stress[are_main_stresses(features, features[:, _KIND_COLUMN] - _KIND)] += MAIN_STRESS
    beats[ends[rhymed] - 1] += RHYME_OFF_BEAT
    marks = likeliest_marks(np.concatenate([stress, beats]), sizes * 2)
    for number, start in enumerate(starts.tolist()):
        beaten = marks[len(lines) + number]
        if metrical[number]:
            yield marks[number], beaten
        else:  # with no metre for a stress to fall between, each is a beat
            yield beaten, _promoted(beaten, beats[start:, 0])


def _promoted(marks: str, scores: Array) -> str:
    """No reader lets four syllables or a whole line go by without a beat, however light."""
    if "+" not in marks:
        places = range(len(marks))
    elif run := re.search("-{4,}", marks):
        places = range(run.start() + 1, run.end() - 1)
    else:
        return marks
    place = max(places, key=scores.__getitem__)
    return _promoted(f"{marks[:place]}+{marks[place + 1 :]}", scores)


def likeliest_marks(scores: Array, lengths: Sequence[int]) -> list[str]:
    """The best marking of each line, by Viterbi's method. A history is two marks, as two bits."""
    sizes = np.array(lengths)
    starts = (sizes + 1).cumsum() - (sizes + 1)
    unmarked = np.maximum(scores, 0) + np.log1p(np.exp(-abs(scores)))  # the cost of a "-"
    ahead = np.zeros_like(scores)  # the least cost from each syllable to the end of its line
    choices = np.zeros(scores.shape, bool)  # (syllables, histories): whether "+" is the cheaper
    steps = [starts[sizes > place] + place for place in range(sizes.max())]
    for rows in reversed(steps):
        later = ahead[rows + 1]
        minus, plus = later[:, [0, 2, 0, 2]], later[:, [1, 3, 1, 3]] - scores[rows]
        ahead[rows], choices[rows] = unmarked[rows] + np.minimum(minus, plus), plus < minus
    histories = np.zeros(len(scores), int)
    for rows in steps:
        histories[rows + 1] = histories[rows] % 2 * 2 + choices[rows, histories[rows]]
    marks = np.frombuffer(b"-+", np.uint8)[histories[1:] % 2].tobytes().decode()
    return [
        marks[start : start + size] for start, size in zip(starts.tolist(), lengths, strict=True)
    ]
