"""What a rhyme hears and sees at the end of a line."""

import re
from functools import lru_cache
from typing import NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.prosody.rhyme_spelling import modern_readings, plain_letters, spelled_rime

# Words that can lean on the one before, so that "upon it" rhymes with "bonnet".
LEANING = frozenset(
    "all am are be do for he her him his in is it man me men much not of off on one out she sir so"  # noqa: SIM905
    " thee them then there this to too up us was we ye you".split()
)

# Accents part these differently before R, and no rhyme depends on the difference.
BEFORE_R = {"IY": "IH", "EY": "EH", "AE": "EH", "OW": "AO", "UW": "UH"}
VOWEL = re.compile(r"([A-Z]+)([012])")


class Sound(NamedTuple):
    """One way to say an ending. The examples are for "tenderness"."""

    onset: str  # "T": the consonants before the last stress
    vowel: str  # "EH": the vowel that bears it
    middle: str  # "N D ER R N": all between that vowel and the last
    last: str  # "AH": the last vowel, which is the stressed one in a masculine ending
    coda: str  # "S"
    fall: int  # 2: the syllables after the stress

    @property
    def rime(self) -> str:
        """All that a perfect rhyme must share."""
        tail = f"{self.middle}.{self.last}." if self.fall else ""
        return f"{self.vowel}.{tail}{self.coda}"


class Ending(NamedTuple):
    """The end of a line, in every way that it might be said."""

    word: str
    spelled: str  # "ove" for love, prove and loue
    guessed: bool  # no dictionary vouches for the sounds
    sounds: tuple[Sound, ...]
    strained: tuple[Sound, ...]  # those that only a rhyme calls for, such as -èd


def ending_of(words: tuple[Word, ...]) -> Ending:
    """The ending of a line. That of a silent line has no sounds."""
    if not words:
        return Ending("", "", False, (), ())
    last = words[-1]
    phonemes = tuple(reading.phonemes for reading in last.readings)
    before = words[-2].readings[0].phonemes if len(words) > 1 and _leans(last) else ""
    return _ending(last.text, phonemes, last.readings[0].source, before)


def _leans(word: Word) -> bool:
    return word.text.lower() in LEANING or not word.readings[0].stress


@lru_cache(maxsize=8192)
def _ending(text: str, phonemes: tuple[str, ...], source: str, before: str) -> Ending:
    word = plain_letters(text)
    guessed = source in ("model", "derived")
    modern = modern_readings(word) if guessed else ()
    said = [*modern, *phonemes]
    if before:
        said += [f"{before} {_unstressed(each)}" for each in phonemes]
    sounds = tuple(dict.fromkeys(sound for each in said for sound in sounds_of(each)))
    strained: tuple[Sound, ...] = ()
    if word.endswith("ed") and sounds and sounds[0].coda != "D" and sounds[0].fall:
        strained = tuple(sounds_of(f"{said[0][:-1]}AH0 D")[:1])
    return Ending(word, spelled_rime(word), source == "model" and not modern, sounds, strained)


def _unstressed(phonemes: str) -> str:
    """A word as it is said when it leans: "her" is "er"."""
    return VOWEL.sub(r"\g<1>0", phonemes.removeprefix("HH "))


def sounds_of(phonemes: str) -> list[Sound]:
    """The endings of one pronunciation: two where a weak stress follows a strong (meadow)."""
    parts = VOWEL.split(phonemes)  # consonants, vowel, stress, consonants, …
    consonants = [part.strip() for part in parts[::3]]
    vowels, stresses = parts[1::3], parts[2::3]
    for n in reversed(range(len(vowels))):
        if vowels[n] == "ER":
            consonants[n + 1] = f"R {consonants[n + 1].removeprefix('R')}".replace(
                "  ", " "
            ).strip()
            if n and stresses[n] == "0" and not consonants[n] and stresses[n - 1] != "0":
                del vowels[n], stresses[n], consonants[n]  # flower is flour, and higher is hire
        elif consonants[n + 1].startswith("R") and stresses[n] != "0":
            vowels[n] = BEFORE_R.get(vowels[n], vowels[n])
        elif vowels[n] == "IH" and stresses[n] == "0":
            vowels[n] = "AH" if consonants[n + 1] else "IY"
    if not vowels:
        return []
    last = len(vowels) - 1
    stressed = [n for n, stress in enumerate(stresses) if stress != "0"] or [last]
    anchors = stressed[-1:]
    if stresses[anchors[0]] == "2" and anchors[0] - 1 in stressed:
        anchors.append(anchors[0] - 1)
    sounds = []
    for anchor in anchors:
        between = [consonants[anchor + 1]] if anchor < last else []
        for n in range(anchor + 1, last):
            between += vowels[n], consonants[n + 1]
        middle = " ".join(filter(None, between))
        sounds.append(
            Sound(
                consonants[anchor],
                vowels[anchor],
                middle,
                vowels[-1],
                consonants[-1],
                last - anchor,
            )
        )
    return sounds
