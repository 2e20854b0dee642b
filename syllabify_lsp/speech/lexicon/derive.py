"""Finds the dictionary's stem in a word that it lacks: "moonlit's", "lov'd", "driftin'".

The search goes by spellings and counts where it can, as fetching phonemes costs more. Prefixes and
most compounds are left to the networks, which count them as well and stress them better.
"""

import re

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.lexicon.morphs import (
    RESPELLINGS,
    SUFFIXES,
    SYLLABIC,
    SYLLABIC_AFTER,
    Derivation,
    Dictionary,
    Morph,
)
from syllabify_lsp.speech.parts import derived_reading

_VOWELS = "aeiouy"
_ATTESTED = 2.5  # Zipf frequencies; rarer entries are mostly surnames, which are poor stems
_COMMON = 3.4
_SUFFIXES_BY_END = {
    end: tuple(sorted((s for s in SUFFIXES if s[-1] == end), key=len, reverse=True))
    for end in {suffix[-1] for suffix in SUFFIXES}
}
_RESPELLED = re.compile("|".join(RESPELLINGS))
_INFLECTIONS = ("s", "es", "'s", "'ll", "ed", "'d", "ing")
_BEFORE_S = r".* (S|Z|SH|ZH|CH|JH)(?= [AI]H0 Z$)|.*(?= Z$)|.* (P|T|K|F|TH)(?= S$)"
_STEM_SOUNDS = {
    "'s": _BEFORE_S,
    "s": _BEFORE_S,
    "ed": r".* [TD](?= [AI]H0 D$)|.*(?<!H0)(?= [TD]$)",
    "ing": r".*(?= IH0 NG$)",
}
_SILENT_OR_SOUNDED = re.compile("([^aeiouy]e|[aiou])$")  # the last vowel letter, as a rule
_OPEN = re.compile(r"[^R]\d$")
_SHORT_HEAD = re.compile("[^aeiouy]*(?:[aeiouy]{1,2}[^aeiouy]{1,2}e|our)(?=[^aeiouy]...)")
_SEEMS_COMPOUND = re.compile("^none|^ace|e(?:r[aei]|rose|line)")  # "literate", "vaseline"
_NOT_SUFFIXED = ("ay", "ey", "oy", "eer", "ically", "fully")
_SOUNDED_ED = re.compile("(?<=[^td]ed)(ly|ness)$")


def derive(word: str, dictionary: Dictionary) -> Derivation | None:
    for rule in (_shortened, _suffixed, _respelled, _uninflected, _compound):
        if derivation := rule(word, dictionary):
            return derivation
    return None


def _shortened(word: str, dictionary: Dictionary) -> Derivation | None:
    """A dropped g, as in "somethin'", or an elided vowel, as in "murd'rous"."""
    if word.endswith(("in", "in'")) and len(word) > 4:
        in_full = dictionary.readings(word.removesuffix("'") + "g")
        said = [r for r in in_full if r.phonemes.endswith("IH0 NG")]
        readings = [derived_reading(r.syllables, r.phonemes[:-1]) for r in said]
        return (Morph(word, tuple(readings)),) if readings else None
    before, apostrophe, after = word.partition("'")
    if not (apostrophe and len(before) > 1 and after.startswith(("r", "n", "l"))):
        return None
    for vowel in "eoaiu":
        in_full = dictionary.readings(before + vowel + after)
        if readings := [short for r in in_full if (short := _elided(r, len(before)))]:
            return (Morph(word, tuple(readings)),)
    return None


def _elided(reading: Reading, place: int) -> Reading | None:
    """The reading without the weak vowel that is spelled at `place`."""
    syllables = list(reading.syllables)
    lost = 0
    while lost < len(syllables) and place >= len(syllables[lost]):
        place -= len(syllables[lost])
        lost += 1
    if lost == 0 or reading.stress[lost : lost + 1] != "0":
        return None
    phonemes = reading.phonemes.split()
    vowel = [i for i, phoneme in enumerate(phonemes) if phoneme[-1].isdigit()][lost]
    phonemes[vowel : vowel + 1] = ["R"] if phonemes[vowel] == "ER0" else []
    syllables[lost - 1] += syllables.pop(lost)
    return derived_reading(tuple(syllables), " ".join(phonemes))


def _suffixed(word: str, dictionary: Dictionary) -> Derivation | None:
    if word.endswith(_NOT_SUFFIXED):
        return None
    if _SOUNDED_ED.search(word):  # "advisedly" has a syllable that "advised" lacks
        participles = dictionary.readings(_SOUNDED_ED.sub("", word))
        if any(participle.stress.endswith("1") for participle in participles):
            return None
    for suffix in filter(word.endswith, _SUFFIXES_BY_END.get(word[-1], ())):
        if len(word) > len(suffix) + 2:
            spellings = _stem_spellings(word[: -len(suffix)], suffix, dictionary)
            if stems := [it for it in spellings if _may_be_stem(it, word, suffix, dictionary)]:
                stem = max(stems, key=dictionary.frequency) if stems[1:] else stems[0]
                if suffix in _INFLECTIONS or dictionary.frequency(stem) >= _ATTESTED:
                    return _attach(word, stem, suffix, dictionary)
    return None


def _may_be_stem(stem: str, word: str, suffix: str, dictionary: Dictionary) -> bool:
    """An ending takes the place of a silent e, and no other: "latter" is not from "latte"."""
    if not dictionary.counts(stem):
        return False
    if suffix in ("ed", "'d") or not stem.endswith("e") or word != stem[:-1] + suffix:
        return True
    return stem[-2] in _VOWELS or not _OPEN.search(dictionary.readings(stem)[0].phonemes)


def _stem_spellings(base: str, suffix: str, dictionary: Dictionary) -> list[str]:
    """The words that are spelled `base` before the suffix: "hop" for "hopp", "hope" for "hop"."""
    last, with_e = base[-1], base + "e"
    if last == "i" and suffix not in ("s", "'s", "ing"):
        with_y = base[:-1] + "y"
        return [with_y, with_e] if suffix in ("ed", "'d") else [with_y]
    if suffix == "es":  # "roses" is left to "s"
        return [base] if last in "sxzho" and not dictionary.counts(with_e) else []
    if suffix[0] not in _VOWELS and suffix not in ("'d", "'st"):
        return [] if suffix == "s" and last in "s'" else [base]
    if last == "e" and suffix[0] == "e":  # "agreed" is from "agree", and "hayseed" from no "hayse"
        return [with_e]
    if last == base[-2] and last not in _VOWELS:
        # "Caressed" is not from "cares".
        return [base, with_e] if base.endswith("ess") else [base, base[:-1], with_e]
    if last in "lr" and base[-2] not in _VOWELS + "rw" and suffix not in ("ed", "'d"):
        return []  # "ambling" has lost a syllable of "amble"
    if last not in _VOWELS + "wx" and base[-2] in _VOWELS and base[-3] not in _VOWELS:
        # A stressed short vowel would have doubled its consonant.
        is_short = suffix[0] != "'" and dictionary.counts(base)[:1] == (1,)
        return [with_e] if is_short or dictionary.counts(with_e) else [base]
    return [base, with_e]


def _attach(word: str, stem: str, suffix: str, dictionary: Dictionary) -> Derivation:
    ending = SUFFIXES[suffix]
    if suffix in SYLLABIC_AFTER and stem.removesuffix("e").endswith(SYLLABIC_AFTER[suffix].letters):
        last_sound = dictionary.readings(stem)[0].phonemes.rpartition(" ")[2]
        if last_sound in SYLLABIC_AFTER[suffix].sounds:
            suffix = "es" if suffix == "s" and stem[-1] == "e" else suffix
            ending = SYLLABIC[suffix]
    cut = min(len(stem), len(word) - len(suffix))
    return Morph(word[:cut], stem), Morph(word[cut:], ending)


def _uninflected(word: str, dictionary: Dictionary) -> Derivation | None:
    """A word that the dictionary has only with an ending: "fledgling", from "fledglings"."""
    if len(word) < 4 or word[-1] == "'":
        return None
    for suffix in _STEM_SOUNDS:
        spelling = (word.removesuffix("e") if suffix[0] in _VOWELS else word) + suffix
        if dictionary.counts(spelling) and _is_only_stem(word, spelling, suffix, dictionary):
            in_full = dictionary.readings(spelling)
            if readings := [stem for r in in_full if (stem := _without(r, word, suffix))]:
                return (Morph(word, tuple(readings)),)
    return None


def _is_only_stem(word: str, spelling: str, suffix: str, dictionary: Dictionary) -> bool:
    """Whether `spelling` comes from the word and no other: "hoped" is not from "hop"."""
    stems = _stem_spellings(spelling.removesuffix(suffix), suffix, dictionary)
    return word in stems and not _suffixed(spelling, dictionary)


def _without(reading: Reading, word: str, suffix: str) -> Reading | None:
    """The reading of `word`, from that of the word with the suffix."""
    if not (found := re.match(_STEM_SOUNDS[suffix], reading.phonemes)):
        return None
    phonemes = found[0]
    if _SILENT_OR_SOUNDED.search(word) and (word[-1] == "e") == bool(_OPEN.search(phonemes)):
        return None  # a foreign plural, as in "artes", or an ending that took the last vowel
    count = sum(map(str.isdigit, phonemes))
    start = reading.syllables[: count - 1]
    end = word.removeprefix("".join(start))
    is_cut_well = count and end and "".join((*start, end)) == word
    return derived_reading((*start, end), phonemes) if is_cut_well else None


def _respelled(word: str, dictionary: Dictionary) -> Derivation | None:
    for found in _RESPELLED.finditer(word, 3):
        stem = word[: found.start()] + RESPELLINGS[found[0]] + word[found.end() :]
        if dictionary.counts(stem):
            return (Morph(word, stem),)
    return None


def _compound(word: str, dictionary: Dictionary) -> Derivation | None:
    """Two common words, of which the networks may lengthen the first: "pinecone", "sourdough"."""
    if (found := _SHORT_HEAD.match(word)) and not _SEEMS_COMPOUND.search(word, 0, found.end() + 4):
        head, tail = found[0], word[found.end() :]
        if dictionary.frequency(tail) >= _COMMON and dictionary.frequency(head) >= _COMMON:
            return Morph(head, head), Morph(tail, tail)
    return None
