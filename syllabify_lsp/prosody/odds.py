"""The log odds of a beat on each syllable, by its word and the syllables on either side.

This is a linear model, so that a keystroke needs no network. The trainer uses the same features.
"""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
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

# What lies before a syllable.
IN_WORD, SPACE, PAUSE = ".", " ", ","

_PAUSE = re.compile(r"[,;:.!?—–…()]|--| - ")
_VOWELS = re.compile(r"(\w\w)\d")
_CLASSES = str.maketrans("012" + ANY_STRESS, "uspx")  # unstressed, stressed, partly, unknown


class Setting(NamedTuple):
    """A word where it stands in its line."""

    text: str
    is_long: bool  # as it is usually said
    is_name: bool
    is_told: bool  # its stress, by the writer
    after_pause: bool
    before_pause: bool
    is_last: bool


class Syllables(NamedTuple):
    """Those of a line. Each field has an item for each."""

    odds: Sequence[float]
    joints: str
    classes: str


class _WordOdds(NamedTuple):
    own: list[float]
    least: list[float]  # whatever their neighbours
    joints: str
    classes: str


def pauses_in(text: str, words: Sequence[Word]) -> list[bool]:
    """Whether there is one between each word and the next."""
    return [bool(_PAUSE.search(text, word.end, after.start)) for word, after in pairwise(words)]


def settings_of(text: str, words: Sequence[Word]) -> list[Setting]:
    pauses, last = [False, *pauses_in(text, words), True], len(words) - 1
    return [
        Setting(
            word.text,
            len(word.readings[0].stress) > 1,
            at > 0 and word.text.istitle(),
            word.has_fixed_stress and _is_writers_own(word),
            pauses[at],
            pauses[at + 1],
            at == last,
        )
        for at, word in enumerate(words)
    ]


def _is_writers_own(word: Word) -> bool:
    """In the word list, or marked with an accent. A homograph's sense is only inferred."""
    return word.readings[0].source == "user" or not word.text.isascii()


def classes_of(setting: Setting, reading: Reading) -> str:
    """A letter for each syllable, which is a capital before a pause.

    A monosyllable is an article, a link such as "for", another function word, or a main one.
    """
    classes = reading.stress.translate(_CLASSES)
    if len(classes) == 1 and setting.text.lower() in ARTICLES:
        classes = "a"
    elif len(classes) == 1 and setting.text.lower() in PROCLITICS:
        classes = "l"
    elif len(classes) == 1:
        classes = "f" if is_function_word(setting.text) else "m"
    return classes[:-1] + classes[-1:].upper() if setting.before_pause else classes


def own_features(setting: Setting, reading: Reading) -> Iterator[list[str]]:
    """Those of each syllable that depend on no other word."""
    word, stress = plain_spelling(setting.text), reading.stress
    if len(stress) == 1:
        yield [f"word {word}", f"word {word} {setting.before_pause:d}"]
        return
    vowels = dict(enumerate(_VOWELS.findall(reading.phonemes)))
    is_small = is_function_word(word)
    for place, level in enumerate(stress):
        shape = f" {stress} "[place : place + 3]
        features = [
            f"shape {shape} {is_small:d}",
            f"name {level} {setting.is_name:d}",
            f"vowel {shape} {vowels.get(place)}",
        ]
        if not setting.is_told:
            features.append(f"word {word} {stress} {place}")
        yield [] if level == ANY_STRESS else features


def contexts(classes: str) -> list[str]:
    """Each syllable's class, between those of its neighbours."""
    padded = f"^{classes}$"
    return [padded[place : place + 3] for place in range(len(classes))]


def context_features(context: str) -> list[str]:
    own = context[1]
    if own.lower() == ANY_STRESS.translate(_CLASSES):
        return []
    return [f"class {own}", f"after {context[:2]}", f"before {context[1:]}", f"between {context}"]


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
        self._of_word: Cache[tuple[Setting, Reading], _WordOdds] = Cache(
            lambda key: self._work_out(*key), 1 << 13
        )
        self._of_context: Cache[str, float] = Cache(lambda it: self._sum(context_features(it)))

    def of(self, settings: Sequence[Setting], readings: Sequence[Reading]) -> Syllables:
        own: list[float] = []
        least: list[float] = []
        joints = classes = ""
        for word in map(self._of_word.__getitem__, zip(settings, readings, strict=True)):
            own += word.own
            least += word.least
            joints += word.joints
            classes += word.classes
        around = map(self._of_context.__getitem__, contexts(classes))
        return Syllables(list(map(max, map(add, own, around), least)), joints, classes)

    def _work_out(self, setting: Setting, reading: Reading) -> _WordOdds:
        own = [self._sum(features) for features in own_features(setting, reading)]
        if setting.is_last and len(own) == 1 and ends_on_beat(setting.text):
            own[0] += LAST_WORD
        if setting.is_told and len(own) > 1:
            own = list(map(add, own, _as_told(reading.stress)))
        classes = classes_of(setting, reading)
        bends = is_function_word(setting.text)
        kinds = classes.lower().replace("m", "s") if setting.is_long else classes.lower()
        least = [(LEAST_OF_SMALL_WORD if bends else LEAST).get(kind, -inf) for kind in kinds]
        joints = (PAUSE if setting.after_pause else SPACE).ljust(len(own), IN_WORD)[: len(own)]
        return _WordOdds(own, least, joints, classes)

    def _weight(self, feature: str) -> float:
        rows = self._table.look_up(feature)
        return float(rows[0]) if rows else 0.0

    def _sum(self, features: Sequence[str]) -> float:
        return sum(map(self._weights.__getitem__, features))
