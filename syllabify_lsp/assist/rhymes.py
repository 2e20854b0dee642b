"""Find words that rhyme with a word, whether or not a dictionary has it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from syllabify_lsp.assist.tables import RHYME_INDEX, look_up
from syllabify_lsp.core import Word
from syllabify_lsp.prosody.rhyme import RhymeKind
from syllabify_lsp.prosody.rhyme.sounds import Sound, family, sounds_of
from syllabify_lsp.prosody.rhyme.spelling import plain_letters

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


def find_rhymes(word: Word, *, syllables: int | None = None, near: bool = False) -> list[Rhyme]:
    """Rhymes for any reading of a word, commonest first. `near` adds near rhymes after them."""
    itself = plain_letters(word.text)
    sounds = [sound for each in word.readings for sound in rhyming_sounds(itself, each.phonemes)]
    found: dict[str, Rhyme] = {}
    for text, stress, onset, sound in _rows((sound.rime, sound) for sound in sounds):
        compound = onset.endswith(sound.onset) and text.endswith(itself)
        repeats = onset == sound.onset or (compound and len(stress) > len(word.readings[0].stress))
        found.setdefault(
            text, Rhyme(text, len(stress), stress, "identical" if repeats else "perfect")
        )
    if near:
        for text, stress, _, _ in _rows((key, s) for s in sounds for key in _near_keys(s)):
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


def _rows(searches: Iterable[tuple[str, Sound]]) -> Iterator[tuple[str, str, str, Sound]]:
    """Each word filed under a key, its stress, its onset, and the sound that was looked for."""
    rows = sorted((row, sound) for key, sound in searches for row in look_up(RHYME_INDEX, key))
    for row, sound in rows:
        _, text, stress, onset = row.split(",")
        yield text, stress, onset, sound


def index_keys(sound: Sound) -> list[str]:
    """Where the index files a word: under its rime, and under each looser likeness of it."""
    keys = [sound.rime, f"~{sound.family_rime}"]
    if sound.fall:
        keys.append(_assonance_key(sound))
    if sound.fall > 1:
        keys.append(_light_key(sound))
    return keys


def _near_keys(sound: Sound) -> Iterator[str]:
    yield from index_keys(sound)[1:]
    if sound.coda or sound.fall:
        yield from (sound._replace(vowel=v).rime for v in NEIGHBOURS[sound.vowel].split())
    if sound.fall > 1 or (sound.fall and sound.last == "OW"):
        yield f"{sound.last}.{sound.coda}"  # memory and sea, rainbow and snow


def _assonance_key(sound: Sound) -> str:
    """Shared by "silver" and "river": the vowels and the end, whatever comes between."""
    return f"~{sound.fall}{sound._replace(middle='', coda=family(sound.coda)).rime}"


def _light_key(sound: Sound) -> str:
    """Shared by "memory" and "history": a last syllable that verse may stress."""
    return f"-{sound.middle.split()[-1]}.{sound.last}.{sound.coda}"
