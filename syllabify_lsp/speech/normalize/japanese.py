"""Romanised Japanese, in which every vowel is said, as an English speaker says it."""

import re

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.parts import derived_part

_ONSET = r"(?:[kgnhbpmr]y(?=[aou])|sh|t?ch|t?ts(?=u)|f(?=u)|w(?=[ao])|y(?=[aou])|[kgsztdnhbpmrj])"
_CODA = r"(?:n(?![aeiouy])|m(?=[bpm])|k(?=k)|p(?=p)|s(?=s)|t(?=t))"
_SYLLABLE = rf"({_ONSET}?)(a[aiu]|e[ei]|o[oui]|ii|uu|[aeiou])({_CODA}?)"
ROMAJI = rf"(?>{_SYLLABLE})++"
# Spellings that are common in Japanese and rare in the English words that could pass for it.
_TELLTALE = r"tsu|[kgnhbmr]y[aou]|zu|j[iou]|fu|shi|k[aou]|[aiou]k[ei].|[aeiou][yw][aou]|z[ao]|uu|kk"
_SOUNDS = {
    "a": "AA", "aa": "AA", "ai": "AY", "au": "AW", "e": "EH", "ee": "EY", "ei": "EY", "i": "IY",
    "ii": "IY", "o": "OW", "oi": "OY", "oo": "OW", "ou": "OW", "u": "UW", "uu": "UW",
    "ch": "CH", "h": "HH", "hy": "HH Y", "j": "JH", "sh": "SH", "tch": "CH", "tts": "T S",
}  # fmt: skip


def is_romaji(word: str) -> bool:
    """Whether Hepburn's system could have spelled the word."""
    return re.fullmatch(ROMAJI, word) is not None


def looks_japanese(word: str) -> bool:
    return word[-1] in "aeioun" and is_romaji(word) and re.search(_TELLTALE, word) is not None


def is_plainly_japanese(word: str) -> bool:
    """Whether a word that looks Japanese has a spelling that English words hardly ever have."""
    if re.search("(?:ie|i[dnsz]e|ene|[ao]te|aire)$", word):  # "ozonize", "banshie"
        return re.search("tsu|uu", word) is not None
    return re.search("tsu|[aou]z[aou]|iz[ao]|shi[^nrp]|uu", word) is not None


def japanese_readings(word: str) -> tuple[Reading, ...]:
    """With each pair of vowels as one syllable, and then with a pair that may part as two."""
    syllables = re.findall(_SYLLABLE, word)
    parted = []
    for onset, vowels, coda in syllables:
        if vowels in ("ai", "au", "ei", "ii", "oi"):
            parted += [(onset, vowels[0], ""), ("", vowels[1], coda)]
        elif onset[1:] == "y":  # English speakers make two of the kyo in Kyoto
            parted += [(onset, "", ""), ("", vowels, coda)]
        else:
            parted.append((onset, vowels, coda))
    return _reading(syllables) + (_reading(parted) if parted != syllables else ())


def _reading(syllables: list[tuple[str, str, str]]) -> tuple[Reading]:
    stressed = max(len(syllables) - 2, 0)
    sounds: list[str] = []
    for place, (onset, vowels, coda) in enumerate(syllables):
        consonants = onset if vowels else onset[0]
        vowel = "EY" if vowels == "e" and place == len(syllables) - 1 else _SOUNDS[vowels or "i"]
        stress = "1" if place == stressed else "2" if place == stressed - 2 else "0"
        sounds += [_SOUNDS.get(consonants) or " ".join(consonants.upper()), vowel + stress]
        if coda in ("n", "m"):
            sounds.append(coda.upper())
    return derived_part(list(map("".join, syllables)), " ".join(filter(None, sounds)))
