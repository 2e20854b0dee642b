"""Moving a word's stress to where its writer puts it, in the word list or with an accent."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from syllabify_lsp.core import ANY_STRESS, Reading, Word
from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.word_classes import ACCENTED_LOANS

ACUTE = "\u0301"
ENDING_SOUNDS = {"d": "D", "st": "S T", "th": "TH"}  # after an e that may be sounded
_NOT_FRENCH = "[áíóúý]|^un|(ing|ly|ness|less|ful)$"
_MARKS = {"1": "+", "0": "-"}  # a secondary stress may be either
# What a weak vowel becomes under stress, by the letter that spells it.
_FULL_VOWELS = {
    "AH0": {"a": "AE1", "e": "EH1", "i": "IH1", "o": "AA1", "y": "IH1"},
    "IH0": {"e": "EH1"},
    "ER0": {"a": "AE1 R", "o": "AO1 R"},
}


def marks_stress(lexicon: Lexicon, text: str) -> bool:
    """Whether a word's accents are acutes that stress it, unlike those of café and blesséd."""
    lower, plain = text.lower(), unaccented(text)
    marks = set(filter(unicodedata.combining, unicodedata.normalize("NFD", lower)))
    if marks != {ACUTE} or plain.removesuffix("s") in ACCENTED_LOANS or plain in ACCENTED_LOANS:
        return False
    readings = lexicon.readings(plain)
    if ending := re.search("é(d|st|th)$", lower):  # "protést", but not "blesséd"
        sounds = ENDING_SOUNDS[ending[1]]
        return any(re.search(rf"EH\d {sounds}$", reading.phonemes) for reading in readings)
    if re.search("[aeiouyáéíóú].*é[e']?s?$", lower):
        return False
    return bool(readings or re.search(_NOT_FRENCH, lower))


def accented_syllables(reading: Reading) -> list[int]:
    decomposed = [unicodedata.normalize("NFD", syllable) for syllable in reading.syllables]
    return [index for index, syllable in enumerate(decomposed) if ACUTE in syllable]


def stressed_on(readings: Sequence[Reading], syllables: Collection[int]) -> list[Reading]:
    """Of readings of one length, those that stress these syllables; or else the first, changed."""
    if not syllables:  # the word is not said as it is spelled
        return list(readings)
    right = [it for it in readings if _main_stresses(it) == set(syllables)]
    return right or [_restressed(readings[0], syllables)]


def _main_stresses(reading: Reading) -> set[int]:
    return {index for index, level in enumerate(reading.stress) if level == "1"}


def as_accented(readings: Sequence[Reading]) -> list[Reading]:
    """The readings of a word whose acute accents mark its stresses. Each length keeps its place."""
    found = []
    for count in dict.fromkeys([len(reading.stress) for reading in readings]):
        alike = [reading for reading in readings if len(reading.stress) == count]
        found += stressed_on(alike, accented_syllables(alike[0]))
    return found


def with_fixed_stress(words: Sequence[Word], readings: Sequence[Reading], marks: str) -> str:
    """A line's marks, "+" or "-" for each syllable, with those of fixed stresses put right."""
    settled = [
        _MARKS.get(level) if word.has_fixed_stress else None
        for word, reading in zip(words, readings, strict=True)
        for level in reading.stress
    ]
    return "".join([written or mark for written, mark in zip(settled, marks, strict=True)])


def _restressed(reading: Reading, stressed: Collection[int]) -> Reading:
    sounds = reading.phonemes.split()
    vowels = [place for place, sound in enumerate(sounds) if sound[-1] in "012" + ANY_STRESS]
    levels = []
    for index, place in enumerate(vowels):
        vowel = sounds[place]
        if index in stressed:
            level = "1"
        elif vowel[-1] not in "12" or index - 1 in stressed or index + 1 in stressed:
            level = "0"
        else:
            level = "2"
        letter = re.sub("[^aeiouy]", "", unaccented(reading.syllables[index]))[:1]
        full = _FULL_VOWELS.get(vowel, {}).get(letter) if level == "1" else None
        sounds[place] = full or vowel[:-1] + level
        levels.append(level)
    return reading._replace(stress="".join(levels), phonemes=" ".join(sounds))
