"""Find words that rhyme with a word, whether or not a dictionary has it."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from syllabify_lsp.assist.rhyming.near import near_keys
from syllabify_lsp.container import Table
from syllabify_lsp.core import Word, in_full
from syllabify_lsp.prosody.rhyme.kinds import RhymeKind
from syllabify_lsp.prosody.rhyme.sounds import Sound, sounds_of
from syllabify_lsp.prosody.rhyme.spelling import plain_letters
from syllabify_lsp.speech.word_classes import CRUDE, FUNCTION_WORDS, PROCLITICS

_DISTANCE_WEIGHT = 6  # in the order of near rhymes, against powers of ten in a word's rarity
_SMALL_WORD = 5.5  # the rarity that stands for "to" or "of", which seldom end a line
_OTHER_LENGTH = 0.5  # added to the distance from "orange" as one syllable
_LIGHT_END = 1.0  # added to the rarity
_OTHER_STRESS = 2.0  # the same, for a rhyme on a reading with another stress or length
_RUN_TOGETHER = 0.35  # the distance from "lower" to "more", which few say alike
_BREAKING = ("AW", "AY", "OY")  # vowels after which all may drop that syllable: "flower", "flour"


class Rhyme(NamedTuple):
    word: str
    syllables: int
    stress: str
    kind: RhymeKind
    rarity: float  # 9 less its Zipf frequency
    distance: float = 0.0


def find_rhymes(index: Table, word: Word, *, near: bool = False) -> list[Rhyme]:
    """True rhymes, commonest first; then any `near` ones, by closeness too; then crude words."""
    alike = list(_true_rhymes(index, word))
    stress = word.readings[0].stress
    usual = word._replace(readings=tuple(it for it in word.readings if it.stress == stress))
    of_usual = set(alike if usual == word else _true_rhymes(index, usual))
    rhymes = [it for it in alike if it.kind != "near"]
    rhymes.sort(key=lambda it: _unusualness(it) + _OTHER_STRESS * (it not in of_usual))
    if near:
        looser = [it for it in alike if it.kind == "near"]
        rhymes += sorted([*looser, *_near_rhymes(index, word)], key=remoteness)
    found: dict[str, Rhyme] = {}
    itself = forms_of(word)
    for rhyme in rhymes:
        if rhyme.word.lower() not in itself:
            found.setdefault(rhyme.word, rhyme)
    return sorted(found.values(), key=is_crude)


def forms_of(word: Word) -> set[str]:
    """Its spellings in full, and with the endings that make no rhyme: "lov'd", "tissues"."""
    text = plain_letters(word.text)
    forms = {text, text.replace("'", ""), text.replace("'d", "ed"), text.replace("in'", "ing")}
    if any(map(str.isdigit, text)):
        syllables = word.readings[0].syllables
        forms |= {"".join(syllables[at:]).replace("ys", "ies") for at in range(len(syllables))}
    return forms | {f"{text}s", f"{text.removesuffix('e')}ed"}


def with_g_as(partner: Word, rhyme: str) -> str:
    """A rhyme for "cryin'" drops its g too, unless it is stressed there, as "sing" is."""
    is_dropped = plain_letters(partner.text).endswith("in'") and re.search("[aeiouy].*ing$", rhyme)
    return f"{rhyme[:-1]}'" if is_dropped else rhyme


def is_listed(index: Table, word: Word) -> bool:
    """Whether the index has the word itself, as it has no name or abbreviation."""
    return any(rhyme.word == word.text.lower() for rhyme in _true_rhymes(index, word))


def remoteness(rhyme: Rhyme) -> float:
    rarity = _SMALL_WORD if rhyme.word.lower() in FUNCTION_WORDS else rhyme.rarity
    return rarity + _DISTANCE_WEIGHT * rhyme.distance


def _unusualness(rhyme: Rhyme) -> float:
    """A rhyme on "for", or on the light end of "syndrome", is rarer than the word."""
    if rhyme.word in PROCLITICS:
        return _SMALL_WORD
    return rhyme.rarity + _LIGHT_END * rhyme.stress.rstrip("0").endswith("2")


def is_crude(rhyme: Rhyme) -> bool:
    return rhyme.word.partition(" ")[0] in CRUDE


def _true_rhymes(index: Table, word: Word) -> Iterator[Rhyme]:
    itself = plain_letters(word.text)
    sounds = [it for way in in_full(word.readings) for it in rhyming_sounds(itself, way.phonemes)]
    onsets = tuple(sound.onset for sound in sounds)
    keeps_syllables = any(not it.fall and it.vowel not in _BREAKING for it in sounds[:1])
    falls = {way.stress.endswith("0") and "1" in way.stress for way in in_full(word.readings)}
    for rank, text, stress, onset in _rows(index, [sound.rime for sound in sounds]):
        compound = onset.endswith(onsets) and text.endswith(itself)
        repeats = onset in onsets or (compound and len(stress) > len(word.readings[0].stress))
        kind: RhymeKind = "identical" if repeats else "perfect"
        rhyme = Rhyme(text, len(stress), stress, kind, int(rank) / 100)
        if keeps_syllables and stress.endswith("0") not in falls:
            rhyme = rhyme._replace(kind="near", distance=_RUN_TOGETHER)
        yield rhyme


def _near_rhymes(index: Table, word: Word) -> Iterator[Rhyme]:
    itself = plain_letters(word.text)
    distances: dict[str, float] = {}
    for reading in in_full(word.readings):
        extra = _OTHER_LENGTH if len(reading.stress) != len(word.readings[0].stress) else 0
        for sound in rhyming_sounds(itself, reading.phonemes):
            for key, distance in near_keys(index, itself, sound):
                distances[key] = min(distance + extra, distances.get(key, inf))
    for key, distance in sorted(distances.items()):
        for rank, text, stress, _ in _rows(index, [key]):
            yield Rhyme(text, len(stress), stress, "near", int(rank) / 100, distance)


def rhyming_sounds(word: str, phonemes: str) -> list[Sound]:
    """The ending, if there is a vowel, of a word said alone."""
    # The dictionary often puts a light stress on these endings, but "meadow" is no rhyme for "go".
    if word.endswith(("y", "i")):
        phonemes = re.sub("IY2$", "IY0", phonemes)
    elif re.search("(o|ow|oe|u|ue)[sd]?$", word) and not word.endswith(("shoe", "shoes")):
        phonemes = re.sub(r"(?<=1)(\D*[OU]W)2(?=( [ZD])?$)", r"\g<1>0", phonemes)
    return sounds_of(phonemes)[:1]


def _rows(index: Table, keys: Iterable[str]) -> list[list[str]]:
    """The words filed under some keys, commonest first: each one's rank, text, stress and onset."""
    rows = sorted(row for key in set(keys) for row in index.look_up(key))
    return [row.split(",") for row in rows]
