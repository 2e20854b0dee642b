"""Find words that rhyme with a word, whether or not a dictionary has it."""

from collections.abc import Iterator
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
    sounds = [sound for reading in word.readings for sound in sounds_of(reading.phonemes)[:1]]
    found: dict[str, Rhyme] = {}
    for kind in ("perfect", "near") if near else ("perfect",):
        rows = [
            (row.split(","), sound)
            for sound in sounds
            for key in (_near_keys(sound) if kind == "near" else [sound.rime])
            for row in look_up(RHYME_INDEX, key)
        ]
        for (_, text, stress, onset), sound in sorted(rows):
            if syllables in (None, len(stress)):
                repeats = kind == "perfect" and onset == sound.onset
                found.setdefault(
                    text, Rhyme(text, len(stress), stress, "identical" if repeats else kind)
                )
    itself = plain_letters(word.text)
    return [rhyme for rhyme in found.values() if rhyme.word.lower() != itself]


def index_keys(sound: Sound) -> list[str]:
    """Where the index files a word: under its rime, and under each looser likeness of it."""
    keys = [sound.rime, _family_key(sound)]
    if sound.fall:
        keys.append(_assonance_key(sound))
    if sound.fall > 1:
        keys.append(_light_key(sound))
    return keys


def _near_keys(sound: Sound) -> Iterator[str]:
    yield from index_keys(sound)[1:]
    if sound.coda or sound.fall:
        yield from (sound._replace(vowel=v).rime for v in NEIGHBOURS[sound.vowel].split())
    if sound.fall > 1:
        yield f"{sound.last}.{sound.coda}"  # memory and sea


def _family_key(sound: Sound) -> str:
    """Shared by "time" and "line", or "deep" and "sweet"."""
    return f"~{sound._replace(middle=family(sound.middle), coda=family(sound.coda)).rime}"


def _assonance_key(sound: Sound) -> str:
    """Shared by "silver" and "river": the vowels and the end, whatever comes between."""
    return f"~{sound.fall}{sound._replace(middle='', coda=family(sound.coda)).rime}"


def _light_key(sound: Sound) -> str:
    """Shared by "memory" and "history": a last syllable that verse may stress."""
    return f"-{sound.middle.split()[-1]}.{sound.last}.{sound.coda}"
