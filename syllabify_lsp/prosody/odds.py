"""The log odds of a beat on each syllable, by its word and the syllables on either side.

This is a linear model, so that a keystroke needs no network. The trainer uses the same features.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, repeat
from math import inf
from operator import add
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.container import Table
from syllabify_lsp.core import ANY_STRESS, RESOURCES, Reading, Word
from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.word_classes import ARTICLES, LEANING, PROCLITICS, is_function_word

WEIGHTS = os.path.join(RESOURCES, "beat-odds.bin")
# The least odds of each class of syllable, which can bear a beat even before an inversion.
LEAST = {"m": 0.0, "s": 1.5, "p": -1.5}
LEAST_OF_SMALL_WORD = {"f": -2.0}
USERS_STRESS = 8.0
LAST_WORD = 7.0  # added for one that cannot lean on another, since a rhyme takes the beat

# What follows a syllable.
IN_WORD, SPACE, PAUSE, LINE_END = ".", " ", ",", "$"

_PAUSE = re.compile(r"[,;:.!?—–…()]|--| - ")
_VOWELS = re.compile(r"(\w\w)\d")
_CLASSES = str.maketrans("012" + ANY_STRESS, "uspx")  # unstressed, stressed, partly, unknown


class Setting(NamedTuple):
    """A reading of a word, where it stands in its line."""

    text: str
    reading: Reading
    is_long: bool  # as it is usually said
    is_name: bool
    is_told: bool  # its stress, by the writer
    joint: str


class Syllables(NamedTuple):
    """Those of a line. Each field has an item for each."""

    odds: Sequence[float]
    joints: str
    classes: str


def gaps_in(text: str, words: Sequence[Word]) -> list[str]:
    return [text[word.end : after.start] for word, after in pairwise(words)]


def joints_in(text: str, words: Sequence[Word]) -> list[str]:
    """What follows each word."""
    joints = [PAUSE if gap != " " and _PAUSE.search(gap) else SPACE for gap in gaps_in(text, words)]
    return [*joints, LINE_END]


def settings_of(
    text: str, words: Sequence[Word], readings: Sequence[Reading]
) -> list[tuple[str, Reading, bool, bool, bool, str]]:
    """The fields of each word's `Setting`. Most are only looked up, and a tuple is quicker."""
    return [
        (
            word.text,
            reading,
            len(word.readings[0].stress) > 1,
            word.text.istitle() and word is not words[0],
            word.has_fixed_stress and _is_writers_own(word),
            joint,
        )
        for word, reading, joint in zip(words, readings, joints_in(text, words), strict=False)
    ]


def _is_writers_own(word: Word) -> bool:
    """In the word list, or marked with an accent. A homograph's sense is only inferred."""
    return word.readings[0].source == "user" or not word.text.isascii()


def classes_of(setting: Setting) -> str:
    """A letter for each syllable, which is a capital before a pause.

    A monosyllable is an article, a link such as "for", another function word, or a main one.
    """
    if len(setting.reading.stress) != 1:
        classes = setting.reading.stress.translate(_CLASSES)
    elif setting.text.lower() in ARTICLES:
        classes = "a"
    elif setting.text.lower() in PROCLITICS:
        classes = "l"
    else:
        classes = "f" if is_function_word(setting.text) else "m"
    return classes if setting.joint == SPACE else classes[:-1] + classes[-1:].upper()


def own_features(setting: Setting) -> Iterator[list[str]]:
    """Those of each syllable that depend on no other word."""
    word, stress = plain_spelling(setting.text), setting.reading.stress
    if len(stress) == 1:
        yield [f"word {word}", f"word {word} {int(setting.joint != SPACE)}"]
        return
    vowels = iter(_VOWELS.findall(setting.reading.phonemes))
    is_small, is_name = int(is_function_word(word)), int(setting.is_name)
    for place, level in enumerate(stress):
        shape = f" {stress} "[place : place + 3]
        features = [
            f"shape {shape} {is_small}",
            f"name {level} {is_name}",
            f"vowel {shape} {next(vowels, None)}",
        ]
        if not setting.is_told:
            features.append(f"word {word} {stress} {place}")
        yield [] if level == ANY_STRESS else features


def contexts(classes: str) -> Iterator[tuple[str, str, str]]:
    """Each syllable's class, between those of its neighbours."""
    return zip(f"^{classes}", classes, f"{classes[1:]}$", strict=False)


def context_features(before: str, own: str, after: str) -> list[str]:
    if own.lower() == ANY_STRESS.translate(_CLASSES):
        return []
    pairs = [f"after {before}{own}", f"before {own}{after}"]
    return [f"class {own}", *pairs, f"between {before}{own}{after}"]


def ends_on_beat(last_word: str) -> bool:
    word = plain_spelling(last_word)
    return word not in LEANING and word not in PROCLITICS


def _as_told(stress: str) -> Iterator[float]:
    """A beat is wanted on the stress that a user gives, and none beside it."""
    for place, level in enumerate(stress):
        if level == "1":
            yield USERS_STRESS
        else:
            yield -USERS_STRESS if "1" in stress[max(place - 1, 0) : place + 2] else 0.0


class BeatOdds:
    def __init__(self, path: str = WEIGHTS) -> None:
        self._table = Table(path)
        self._weights = Cache(self._weight, 1 << 14)
        self._of_word = Cache(self._work_out, 1 << 13)
        self._of_context: Cache[tuple[str, str, str], float] = Cache(
            lambda context: self._sum(context_features(*context))
        )

    def of(self, text: str, words: Sequence[Word], readings: Sequence[Reading]) -> Syllables:
        bounded: list[tuple[float, float]] = []
        joints = classes = ""
        for setting in settings_of(text, words, readings):
            own_odds, own_joints, own_classes = self._of_word[setting]
            bounded += own_odds
            joints += own_joints
            classes += own_classes
        around = map(self._of_context.__getitem__, contexts(classes))
        odds = [
            own + more if own + more > least else least
            for (own, least), more in zip(bounded, around, strict=True)
        ]
        return Syllables(odds, joints, classes)

    def _work_out(self, fields: Iterable[object]) -> tuple[list[tuple[float, float]], str, str]:
        """Each syllable's own odds and the least that its neighbours leave it; joints; classes."""
        setting = Setting._make(fields)
        own = list(map(self._sum, own_features(setting)))
        if setting.joint == LINE_END and len(own) == 1 and ends_on_beat(setting.text):
            own[0] += LAST_WORD
        if setting.is_told and len(own) > 1:
            own = list(map(add, own, _as_told(setting.reading.stress)))
        classes = classes_of(setting)
        least = LEAST_OF_SMALL_WORD if is_function_word(setting.text) else LEAST
        kinds = classes.lower().replace("m", "s") if setting.is_long else classes.lower()
        joints = setting.joint.rjust(len(own), IN_WORD) if own else ""
        return list(zip(own, map(least.get, kinds, repeat(-inf)), strict=True)), joints, classes

    def _weight(self, feature: str) -> float:
        rows = self._table.look_up(feature)
        return float(rows[0]) if rows else 0.0

    def _sum(self, features: Sequence[str]) -> float:
        return sum(map(self._weights.__getitem__, features))
