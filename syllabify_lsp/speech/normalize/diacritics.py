"""Accents that sound a vowel: café, belovèd, noösphere, Bashō."""

import re
from itertools import pairwise

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.clitics import with_clitic
from syllabify_lsp.speech.folding import as_written, unaccented
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.normalize.japanese import is_romaji, japanese_readings
from syllabify_lsp.speech.parts import Verbalization, Verbalizations, derived_part
from syllabify_lsp.speech.restress import ENDING_SOUNDS, accented_syllables, marks_stress

_ONSETS = {"": "", "c": "S", "ch": "SH", "g": "ZH", "j": "ZH", "qu": "K", "gu": "G", "s": "Z"}
_FINAL_E = r"((?:ch|[gq]u|[bcdfgjklmnprstvz])?)(?:ée?|ë)(s?)$"
_HIATUS = "(?<=[aeo])[ëïöü]|(?<=[aeo])[íú]|(?<=[íúé])[ao]"


def verbalize_accented(lexicon: Lexicon, text: str) -> Verbalizations:
    """The word without its accents is said, unless they show a syllable that it would lose."""
    lower, plain = text.lower(), unaccented(text)
    if marks_stress(lexicon, text) and not re.search("[aeo][íú]|[íú][ao]", lower):
        return ((_with_room_for_stresses(lexicon.readings(plain), text) or plain,),)
    if ending := re.search("(?<=..)ée?d$", lower):  # clichéd and sautéed, but not blesséd
        stem = lower[: ending.start() + 1]
        if lower.endswith("éed") or _sounds_last_e(lexicon, unaccented(stem)):
            return with_clitic(lexicon, verbalize_accented(lexicon, stem), "'d")
    if ending := re.search("(?<=..)[èéë](d|st|th)$", lower):
        return (_sounded_ending(lexicon, unaccented(lower[: ending.start()]), ending[1]),)
    if (ending := re.search(_FINAL_E, lower)) and re.search("[aeiouy]", plain[: ending.start()]):
        return (_sounded_e(lexicon, plain, unaccented(lower[: ending.start()]), *ending.groups()),)
    if hiatus := re.search(_HIATUS, lower):
        return _hiatus(lexicon, plain, len(unaccented(lower[: hiatus.start()])))
    if plain not in lexicon and re.search("[āēīōūôû]", lower) and is_romaji(plain):
        return ((japanese_readings(plain),),)
    return ((plain,),)


def _with_room_for_stresses(readings: tuple[Reading, ...], text: str) -> tuple[Reading, ...]:
    """Those with a syllable between any two accents, if there are any: Már·ga·rét."""

    def has_room(reading: Reading) -> bool:
        places = accented_syllables(reading._replace(syllables=as_written(reading.syllables, text)))
        return all(second - first > 1 for first, second in pairwise(places))

    return tuple(filter(has_room, readings)) or readings


def _sounds_last_e(lexicon: Lexicon, word: str) -> Verbalization:
    """The word's readings that end as "café" does, if it has any."""
    endings = tuple(f"{vowel}{stress}" for vowel in ("EY", "IY") for stress in "012")
    readings = lexicon.readings(word)
    sounded = tuple(
        reading
        for reading in readings
        if len(reading.stress) > 1 and reading.phonemes.removesuffix(" Z").endswith(endings)
    )
    return (sounded,) if sounded else ()


def _sounded_ending(lexicon: Lexicon, stem: str, consonants: str) -> Verbalization:
    """`bless` and `d` for blessèd."""
    sound = ENDING_SOUNDS[consonants]
    listed = lexicon.readings(f"{stem}e{consonants}")
    if sounded := tuple(r for r in listed if r.phonemes.endswith((f"H0 {sound}", f"H2 {sound}"))):
        return (sounded,)
    ending = derived_part(["e" + consonants], "IH0 " + sound)
    if listed and consonants == "d" and len(listed[0].syllables[-1]) > 2:
        *earlier, last = listed[0].syllables
        cut = [*earlier, last.removesuffix("ed")]
        return (derived_part(cut, listed[0].phonemes.rpartition(" ")[0]), ending)
    return (stem, ending)


def _sounded_e(lexicon: Lexicon, plain: str, stem: str, onset: str, plural: str) -> Verbalization:
    phonemes = f"{_ONSETS.get(onset, onset.upper())} EY1 {'Z' if plural else ''}".strip()
    return _sounds_last_e(lexicon, plain) or (stem, derived_part([plain[len(stem) :]], phonemes))


def _hiatus(lexicon: Lexicon, plain: str, cut: int) -> Verbalizations:
    """Two vowels are parted at `cut`, though a known word may have run them together."""
    readings = lexicon.readings(plain)
    parted = tuple(
        reading
        for reading in readings
        if any("".join(reading.syllables[:n]) == plain[:cut] for n in range(len(reading.stress)))
    )
    if parted:
        return ((parted,),)
    halves = (plain[:cut], plain[cut:])
    return ((plain,), halves) if readings else (halves,)
