"""Accents that sound a vowel: café, belovèd, noösphere, Bashō."""

import re

from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.japanese import is_romaji, japanese_readings
from syllabify_lsp.speech.lexicon import load_lexicon
from syllabify_lsp.speech.parts import Way, Ways, settled

_ONSETS = {"": "", "c": "S", "ch": "SH", "g": "ZH", "j": "ZH", "qu": "K", "gu": "G", "s": "Z"}
_FINAL_E = r"((?:ch|[gq]u|[bcdfgjklmnprstvz])?)(?:é|ée|ë)(s?)$"


def accented_ways(text: str) -> Ways:
    """The word without its accents is said, unless they show a syllable that it would lose."""
    lower, plain = text.lower(), unaccented(text)
    if ending := re.search("(?<=..)[èéë](d|st|th)$", lower):
        return (_sounded_ending(unaccented(lower[: ending.start()]), ending[1]),)
    if (ending := re.search(_FINAL_E, lower)) and re.search("[aeiouy]", plain[: ending.start()]):
        return (_sounded_e(plain, unaccented(lower[: ending.start()]), *ending.groups()),)
    if hiatus := re.search("(?<=[aeo])[ëïöü]|(?<=[aeo])[íú]|(?<=[íúé])[aeo]", lower):
        return (_hiatus(plain, len(unaccented(lower[: hiatus.start()]))),)
    if plain not in load_lexicon() and re.search("[āēīōūôû]", lower) and is_romaji(plain):
        return ((japanese_readings(plain),),)
    return ((plain,),)


def _sounded_ending(stem: str, consonants: str) -> Way:
    """`bless` and `d` for blessèd."""
    sound = {"d": "D", "st": "S T", "th": "TH"}[consonants]
    lexicon = load_lexicon()
    past = lexicon.readings(f"{stem}e{consonants}")
    if sounded := tuple(r for r in past if r.phonemes.endswith((f"H0 {sound}", f"H2 {sound}"))):
        return (sounded,)
    ending = settled(["e" + consonants], "IH0 " + sound)
    if past and consonants == "d":
        *earlier, last = past[0].syllables
        cut = [*earlier, last.removesuffix("ed")]
        return (settled(cut, past[0].phonemes.rpartition(" ")[0]), ending)
    return (stem, ending)


def _sounded_e(plain: str, stem: str, onset: str, plural: str) -> Way:
    endings = tuple(f"{vowel}{stress}" for vowel in ("EY", "IY") for stress in "012")
    readings = load_lexicon().readings(plain)
    if sounded := tuple(r for r in readings if r.phonemes.removesuffix(" Z").endswith(endings)):
        return (sounded,)
    phonemes = f"{_ONSETS.get(onset, onset.upper())} EY1 {'Z' if plural else ''}".strip()
    return (stem, settled([plain[len(stem) :]], phonemes))


def _hiatus(plain: str, cut: int) -> Way:
    readings = load_lexicon().readings(plain)
    parted = tuple(
        reading
        for reading in readings
        if any("".join(reading.syllables[:n]) == plain[:cut] for n in range(len(reading.stress)))
    )
    return (parted,) if parted else (plain[:cut], plain[cut:])
