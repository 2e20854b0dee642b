"""Sounds that speakers differ on. CMUdict lists both ways for some such words, and one for most."""

import re
from typing import NamedTuple

import wordfreq

from trainer.words.sources import count_vowels

_OBSTRUENT = "(?:[BDFGKPSTVZ]|[CDJSTZ]H)"
_RAREST_STEM = 2.0  # a Zipf frequency
_NO_VOWEL = "(?! [AEIOU])"
_AFTER_LE = "[bcdfgkpstz]l(ing|er|est|ist)s?$|(bb|udd|gg|zz|^ting|ink|park|rumb)ly$"
_LOST_BEFORE_R = rf"^([^0-2]*1(?: [^0-2 ]+)* (?:{_OBSTRUENT}|M|N|L)) R(?= [A-Z]+0)"
_CLOTH_SPELLING = "o(g|ng|nk|f|ugh|th|s|n(e|s|$))"
_LIKE_FALL = "[^aeiou]*(?:in|re|be)?[^aeiou]+al[lk](?:ing|e[dnr]|ers|est|s|'s)?"
_CLOTH_SOUND = r"A[AO]([12])(?= (?:G|NG|F|TH|S|SH|N(?: Z)?$)\b(?!.*[12]))"


class Variant(NamedTuple):
    """Where a word matches `spelling`, its `sounds` may be said as `other`."""

    example: str
    spelling: str
    sounds: str
    other: str
    is_usual: bool = False


# Each variant lets some wrong lines pass. Those that rescue hardly a haiku are left out: "pale" and
# "world" in two, "quiet" and "being" in one. Metre allows more; see `prosody.licence`.
VARIANTS = (
    # A diphthong before R or L may break in two, or two syllables there may run into one.
    Variant(
        "fire",
        "^(?!.*ower).*([iy]r[ei]|our|oir)",
        rf"(A[YW]\d) ER0{_NO_VOWEL}",
        r"\1 R",
        is_usual=True,
    ),
    Variant("admire", "[iy]r[ei]|our|oir", rf"(A[YW]\d) R\b{_NO_VOWEL}", r"\1 ER0"),
    Variant("firing", "[iy]r(ing|y|er)|ouri|iery", "(A[YW][12]) R(?= [IE])", r"\1 ER0"),
    Variant("diary", "", "(A[YW][12]) ER0(?= [AEIOU])", r"\1 R"),
    Variant("liar", "i[ao]r|(y|i|igh)er", rf"(AY[12]) ER0{_NO_VOWEL}", r"\1 R"),
    Variant("layer", "^layer|mayor", "EY([12]) ER0", r"EH\1 R"),
    Variant("smile", "[iy]s?le|ild|oil|o[uw]l", rf"((?:AY|OY|AW)1) L\b{_NO_VOWEL}", r"\1 AH0 L"),
    Variant("trial", "ial|oyal|owel|iol", r"((?:AY|OY|AW)[12]) AH0 L\b", r"\1 L"),
    Variant("cruel", "uel|ual|ewel", r"(UW[12]) AH0 L\b", r"\1 L"),
    Variant("fuel", "[dfr]uel(?!ess)", r"(UW[12]) L\b", r"\1 AH0 L"),
    Variant("ideal", "^(un|sur)?real(i|$)|ideal|ordeal", r"(IY[12]) L\b", r"\1 AH0 L"),
    Variant("realize", "^realis|^realiz", r"(IY[12]) AH0 L\b", r"\1 L"),
    Variant("poem", "poem", "(OW1) AH0", r"\1"),
    Variant("ruin", "ruin", "(UW1) [AI]H0", r"\1"),
    # The L of "twinkle" may keep its syllable before an ending.
    Variant("twinkling", _AFTER_LE, rf"({_OBSTRUENT}) AH0 L(?= [AEI])", r"\1 L", is_usual=True),
    Variant("startling", _AFTER_LE, rf"({_OBSTRUENT}) L(?= IH0 NG| ER0| IY0)", r"\1 AH0 L"),
    # A weak vowel that is spelled may be said.
    Variant("basically", "ically$", "K L IY0$", "K AH0 L IY0"),
    Variant("beautifully", "fully$", "F L IY0$", "F AH0 L IY0"),
    Variant(
        "opera", "^(?!every)[^aeiouy]*[aeiou]+[^aeiouy]+[eo]r[aeiouy]", _LOST_BEFORE_R, r"\1 ER0"
    ),
    # A weak I or U before a vowel may be a syllable or a glide.
    Variant("assiduous", "[^qg]u(ous|al)", "(?<![0-2]) W AH0(?= [SL])", " UW0 AH0", is_usual=True),
    Variant("usual", "[^qg]ual", "(?<=H) (?:UW0|AH0 W) AH0(?= L)", " W AH0"),
    Variant("appalachia", "(ch|[cst])ia", "(?<=[CSZ]H) IY0 AH0", " AH0"),
    Variant("mongolia", "[aeiou][ln]i[au]", "(?<=[LN]) Y AH0", " IY0 AH0"),
)


def with_variants(word: str, listed: list[str]) -> list[str]:
    """The listed pronunciations, and one for each other count that a variant gives."""
    said = list(listed)
    for variant in VARIANTS:
        if not re.search(variant.spelling, word):
            continue
        if variant.spelling == _AFTER_LE and not _is_from_le(word):
            continue
        others = [re.sub(variant.sounds, variant.other, phonemes, count=1) for phonemes in said]
        for other in others:
            if count_vowels(other) not in map(count_vowels, said):
                said.append(other)
        if variant.is_usual:
            usual = count_vowels(others[0])
            said.sort(key=lambda phonemes: count_vowels(phonemes) != usual)
    return said


def with_cloth_vowels(word: str, listed: list[str]) -> list[str]:
    """Americans differ on the o of "dog" and "cloth", and CMUdict gives each such word one way.

    It also has "bought" and "falling" only as those say it for whom "caught" is "cot".
    """
    if re.search("a[uw]|ough", word) and not re.search("o(?!ugh)|a(?![uw])", word):
        others = [re.sub(r"AA([12])(?! R)", r"AO\1", phonemes) for phonemes in listed]
        return list(dict.fromkeys(others + listed))
    if re.fullmatch(_LIKE_FALL, word):
        others = [re.sub("AA1", "AO1", phonemes, count=1) for phonemes in listed]
        return list(dict.fromkeys(others + listed))
    if not re.search(_CLOTH_SPELLING, word) or re.search("a[uw]", word):
        return listed
    others = [
        re.sub(_CLOTH_SOUND, vowel + r"\1", said) for said in listed for vowel in ("AA", "AO")
    ]
    return list(dict.fromkeys(listed + others))


def _is_from_le(word: str) -> bool:
    """True of "twinkling", and not of "sibling"."""
    return wordfreq.zipf_frequency(word[: word.rindex("l")] + "le", "en") >= _RAREST_STEM
