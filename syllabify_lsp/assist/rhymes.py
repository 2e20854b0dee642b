"""Find words that rhyme with a word, whether or not a dictionary has it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp.container import Table
from syllabify_lsp.core import Word, in_full
from syllabify_lsp.prosody.rhyme.kinds import RhymeKind
from syllabify_lsp.prosody.rhyme.sounds import Sound, sounds_of
from syllabify_lsp.prosody.rhyme.spelling import plain_letters, spelled_rime

# Vowels that are close enough for a near rhyme.
NEIGHBOURS = {
    "AA": "AO AH",
    "AE": "EH",
    "AH": "AA UH UW",
    "AO": "AA OW",
    "AW": "OW",
    "AY": "OY",
    "EH": "IH AE EY",
    "ER": "AO EH",
    "EY": "EH",
    "IH": "IY EH",
    "IY": "IH",
    "OW": "AO AH",
    "OY": "AY",
    "UH": "UW AH",
    "UW": "UH",
}


class Rhyme(NamedTuple):
    word: str
    syllables: int
    stress: str
    kind: RhymeKind


def find_rhymes(
    index: Table, word: Word, *, syllables: int | None = None, near: bool = False
) -> list[Rhyme]:
    """Rhymes for any reading of a word, commonest first. `near` adds looser and looser ones."""
    itself = plain_letters(word.text)
    sounds = [
        sound for each in in_full(word.readings) for sound in rhyming_sounds(itself, each.phonemes)
    ]
    found: dict[str, Rhyme] = {}
    onsets = tuple(sound.onset for sound in sounds)
    for text, stress, onset in _rows(index, [sound.rime for sound in sounds]):
        compound = onset.endswith(onsets) and text.endswith(itself)
        repeats = onset in onsets or (compound and len(stress) > len(word.readings[0].stress))
        kind: RhymeKind = "identical" if repeats else "perfect"
        found.setdefault(text, Rhyme(text, len(stress), stress, kind))
    for tier in _near_keys(itself, sounds) if near else ():
        for text, stress, _ in _rows(index, tier):
            found.setdefault(text, Rhyme(text, len(stress), stress, "near"))
    return [
        rhyme
        for rhyme in found.values()
        if rhyme.word.lower() != itself and syllables in (None, rhyme.syllables)
    ]


def rhyming_sounds(word: str, phonemes: str) -> list[Sound]:
    """The ending, if there is a vowel, of a word said alone."""
    # The dictionary often puts a light stress on these endings, but "meadow" is no rhyme for "go".
    if word.endswith(("y", "i")):
        phonemes = re.sub("IY2$", "IY0", phonemes)
    elif word.endswith(("o", "ow")):
        phonemes = re.sub(r"(?<=1)(\D*OW)2$", r"\g<1>0", phonemes)
    return sounds_of(phonemes)[:1]


def _rows(index: Table, keys: Iterable[str]) -> list[list[str]]:
    """The words filed under some keys, commonest first, each with its stress and its onset."""
    rows = sorted(row for key in set(keys) for row in index.look_up(key))
    return [row.split(",")[1:] for row in rows]


def index_keys(word: str, sound: Sound) -> list[str]:
    """Where the index files a word: under its rime, and under each looser likeness of it."""
    keys = [sound.rime, _family_key(sound)]
    keys.append(_assonance_key(sound) if sound.fall else _eye_key(word, sound))
    return [*keys, _light_key(sound)] if sound.fall > 1 else keys


def _near_keys(word: str, sounds: Sequence[Sound]) -> Iterator[list[str]]:
    """Where to look for near rhymes, the closest first."""
    light = [sound for sound in sounds if sound.fall > 1]
    # Verse stresses the last syllable of "memory" or "temperate" to rhyme on it.
    yield [f"{s.last}.{s.coda}" if s.last != "AH" else _eye_key(word, s) for s in light]
    yield [_light_key(sound) for sound in light]
    yield [_family_key(sound) for sound in sounds] + [
        sound._replace(vowel=vowel).rime
        for sound in sounds
        for vowel in NEIGHBOURS[sound.vowel].split()
        if sound.coda or sound.fall
    ]
    yield [_assonance_key(sound) for sound in sounds if sound.fall]
    yield [f"OW.{sound.coda}" for sound in sounds if sound.last == "OW"]  # rainbow and snow


def _eye_key(word: str, sound: Sound) -> str:
    """Shared by "date" and "temperate"."""
    return f"={spelled_rime(word)}.{sound.coda}"


def _light_key(sound: Sound) -> str:
    """Shared by "memory" and "history"."""
    return f"-{sound.middle.split()[-1]}.{sound.last}.{sound.coda}"


def _family_key(sound: Sound) -> str:
    return f"~{sound.family_rime}"


def _assonance_key(sound: Sound) -> str:
    """Shared by "silver" and "river": the vowels and the end, whatever comes between."""
    return f"~{sound.fall}{sound._replace(middle='').rime}"
