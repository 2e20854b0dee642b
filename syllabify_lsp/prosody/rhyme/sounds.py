"""The part of a pronunciation that a rhyme hears."""

import re
from typing import NamedTuple

# Accents part these differently before R, and no rhyme depends on the difference.
BEFORE_R = {"IY": "IH", "EY": "EH", "AE": "EH", "OW": "AO", "UW": "UH"}
VOICELESS = {"B": "P", "D": "T", "G": "K", "V": "F", "Z": "S", "DH": "TH", "ZH": "SH", "JH": "CH"}
FAMILIES = {"P": "T", "K": "T", "F": "S", "TH": "S", "SH": "S", "CH": "S", "M": "N", "NG": "N"}
VOWEL = re.compile(r"([A-Z]+)([012])")
SILENT_R = re.compile(r"\bR (?![AEIOU])")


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

    @property
    def family_rime(self) -> str:
        """Shared by "time" and "line", or "deep" and "sweet"."""
        return self._replace(middle=family(self.middle), coda=family(self.coda)).rime

    def in_england(self) -> "Sound":
        """As most of England says it: "dawn" is "morn", and "Moldavia" is "behaviour"."""
        middle, fall = SILENT_R.sub("", self.middle), self.fall
        last = "AH" if fall and self.last == "ER" else self.last
        if middle.endswith("IY") and last == "AH":
            middle, fall = middle.removesuffix("IY") + "Y", fall - 1
        coda = self.coda.removeprefix("R").strip()
        return Sound(self.onset, self.vowel, middle, last, coda, fall)


def sounds_of(phonemes: str) -> list[Sound]:
    """The endings of one pronunciation: two where a weak stress follows a strong (meadow)."""
    vowels, stresses, consonants = evened_out(phonemes)
    if not vowels:
        return []
    last = len(vowels) - 1
    stressed = [n for n, stress in enumerate(stresses) if stress != "0"] or [last]
    anchors = stressed[-1:]
    if stresses[anchors[0]] == "2" and anchors[0] - 1 in stressed:
        anchors.append(anchors[0] - 1)
    sounds = []
    for n in anchors:
        between = [part for m in range(n, last) for part in (vowels[m], consonants[m + 1]) if part]
        middle = " ".join(between[1:])
        sounds.append(Sound(consonants[n], vowels[n], middle, vowels[-1], consonants[-1], last - n))
    return sounds


def evened_out(phonemes: str) -> tuple[list[str], list[str], list[str]]:
    """The vowels, their stresses and the consonants around them, less what no rhyme hears."""
    parts = VOWEL.split(phonemes)
    vowels, stresses = parts[1::3], parts[2::3]
    consonants = [part.strip() for part in parts[::3]]
    for n in reversed(range(len(vowels))):
        if vowels[n] == "ER":
            consonants[n + 1] = " ".join(["R", *consonants[n + 1].removeprefix("R").split()])
            if n and stresses[n] == "0" and not consonants[n] and stresses[n - 1] != "0":
                del vowels[n], stresses[n], consonants[n]  # flower is flour, and higher is hire
        elif consonants[n + 1].startswith("R") and stresses[n] != "0":
            vowels[n] = BEFORE_R.get(vowels[n], vowels[n])
        elif vowels[n] == "IH" and stresses[n] == "0":
            vowels[n] = "AH" if consonants[n + 1] else "IY"
    return vowels, stresses, consonants


def voiceless(phonemes: str) -> list[str]:
    return [VOICELESS.get(phoneme, phoneme) for phoneme in phonemes.split()]


def family(phonemes: str) -> str:
    """The phonemes with each stop, each fricative and each nasal made one."""
    return " ".join(FAMILIES.get(phoneme, phoneme) for phoneme in voiceless(phonemes))


def likeness(a: str, b: str) -> str:
    """How two runs of consonants differ."""
    if a == b:
        return "same"
    short, long = sorted((voiceless(a), voiceless(b)), key=len)
    if short == long:
        return "voicing"
    if len(short) == len(long):
        if family(a) == family(b):
            return "family"
        return "swap" if sum(x != y for x, y in zip(short, long, strict=True)) == 1 else "other"
    for n, extra in enumerate(long):
        if long[:n] + long[n + 1 :] == short:
            return "r" if extra == "R" else "inner" if n < len(short) else "outer"
    return "other"
