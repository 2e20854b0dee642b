"""American readings as another accent says them, syllable for syllable.

Each accent has a file, which `python -m trainer build` writes. A perceptron in it changes each
vowel by the sounds and letters round it, and a table has the words that differ further, such as
"schedule". The counts on which accents differ are in the lexicon.

British sounds are written in plain ARPAbet, so that rhyme and metre need no rules of their own. As
in British spelling, an R after a vowel only makes it long or a glide: "calf" is K AA1 R F and "law"
L AO1 R, where "cot" is K AA1 T. An R that is said follows it: "story" is S T AO1 R R IY0.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.container import Table
from syllabify_lsp.core import RESOURCES, Accent, Reading, Word

# Accents differ on the Y before a vowel ("new") and the R after it, as well as on the vowel.
NUCLEUS = re.compile(r"((?:\bY )?[A-Z]+[012](?: R\b){0,2})")
_LETTERS = re.compile("(.*?)([aeiou]+[wy]?|y|$)(.*)")

Weights = Mapping[str, Mapping[str, float]]  # for each feature, the weight of each outcome


class Vowel(NamedTuple):
    nucleus: str
    features: list[str]


def accent_file(accent: Accent) -> str:
    return os.path.join(RESOURCES, f"accent-{accent}.bin")


def table_key(reading: Reading) -> str:
    spelling = re.sub("[^a-z]", "", "".join(reading.syllables).lower())
    return f"{spelling} {reading.phonemes}"


class AccentConverter:
    def __init__(self, accent: Accent) -> None:
        self._accent = accent
        self._table = Table(accent_file(accent))
        self._weights = Cache(self._weights_of, 1 << 12)
        self._converted = Cache(self._ways_to_say, 1 << 12)

    def convert_word(self, word: Word) -> Word:
        return word._replace(readings=self.convert(word.readings))

    def convert(self, readings: Iterable[Reading]) -> tuple[Reading, ...]:
        """In the same order. Two that the accent says alike become one."""
        converted: dict[str, Reading] = {}
        for reading in readings:
            for said in self._converted[reading]:
                converted.setdefault(said.phonemes, said)
        return tuple(converted.values())

    def predicted(self, reading: Reading) -> Reading:
        return self._said(reading, predict(reading, self._weights), reading.is_weak)

    def _ways_to_say(self, reading: Reading) -> list[Reading]:
        listed = [] if reading.source == "user" else self._listed(reading)
        return listed or [self.predicted(reading)]

    def _listed(self, reading: Reading) -> list[Reading]:
        rows = self._table.look_up(table_key(reading))
        listed = [phonemes for row in rows for phonemes in row.split("|")]
        return [self._said(reading, phonemes, "1" not in phonemes) for phonemes in listed]

    def _said(self, reading: Reading, phonemes: str, is_weak: bool) -> Reading:
        stress = re.sub(r"[A-Z ]", "", phonemes)
        return Reading(reading.syllables, stress, phonemes, reading.source, is_weak, self._accent)

    def _weights_of(self, feature: str) -> Mapping[str, float]:
        rows = self._table.look_up(feature)
        return dict(json.loads(rows[0])) if rows else {}


def predict(reading: Reading, weights: Weights) -> str:
    """The phonemes, with each vowel changed to its likeliest outcome. `weights` has every key."""
    parts = NUCLEUS.split(reading.phonemes.replace("HH W ", "W "))
    for index, vowel in enumerate(vowels_of(reading)):
        scores: dict[str, float] = {}
        for feature in vowel.features:
            for outcome, weight in weights[feature].items():
                scores[outcome] = scores.get(outcome, 0) + weight
        parts[2 * index + 1] = max(scores, key=scores.__getitem__, default=vowel.nucleus)
    return "".join(parts)


def vowels_of(reading: Reading) -> list[Vowel]:
    parts = [part.strip() for part in NUCLEUS.split(reading.phonemes)]
    nuclei, consonants = parts[1::2], parts[::2]
    syllables = [re.sub("[^a-z]", "", syllable.lower()) for syllable in reading.syllables]
    syllables += [""] * (len(nuclei) - len(syllables))
    return [
        Vowel(nucleus, _features(index, nuclei, consonants, syllables))
        for index, nucleus in enumerate(nuclei)
    ]


def _features(
    index: int, nuclei: Sequence[str], consonants: Sequence[str], syllables: Sequence[str]
) -> list[str]:
    onset, coda = consonants[index], consonants[index + 1]
    before, after = onset.rpartition(" ")[2], coda.partition(" ")[0]
    next_vowel = nuclei[index + 1] if index + 1 < len(nuclei) else ""
    previous_stress = re.sub(r"\D", "", nuclei[index - 1]) if index else ""
    head, letters, tail = _LETTERS.findall(syllables[index])[0]
    tail += "".join(syllables[index + 1 :])
    is_before_vowel = bool(next_vowel) and not coda
    clues = [
        "",
        is_before_vowel,
        letters,
        (letters, is_before_vowel, tail[:1]),
        (letters, tail[:2]),
        (letters, tail[:3]),
        (letters, tail[:5]),
        (letters, before),
        (letters, after),
        (head, letters, tail[:2]),
        (before, after),
        (coda, bool(next_vowel)),
        (before, coda),
        (coda, next_vowel),
        (previous_stress, bool(next_vowel), letters),
        ("".join(syllables[:index])[-3:], head, letters, tail[:3]),
    ]
    return [f"{nuclei[index]}:{number}:{_joined(clue)}" for number, clue in enumerate(clues)]


def _joined(clue: object) -> str:
    return ",".join(map(str, clue)) if isinstance(clue, tuple) else str(clue)
