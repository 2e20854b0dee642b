"""Finds the dictionary's stems in a word that it lacks: "moonlit's", "lov'd", "codebase".

The search goes by spellings and counts where it can, as fetching phonemes costs more.
"""

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.affixes import (
    PREFIXES,
    RESPELLINGS,
    SIBILANTS,
    SUFFIXES,
    SYLLABIC,
    derived_reading,
)
from syllabify_lsp.speech.morphs import Derivation, Dictionary, Morph

_VOWELS = "aeiouy"
_LONGEST = 30
_COMMON = 3.0  # a Zipf frequency; rarer entries are mostly surnames, which are poor stems
_SUFFIXES_BY_END = {
    end: tuple(sorted((s for s in SUFFIXES if s[-1] == end), key=len, reverse=True))
    for end in {suffix[-1] for suffix in SUFFIXES}
}
_PREFIXES = tuple(sorted(PREFIXES, key=len, reverse=True))
_INFLECTIONS = ("s", "es", "'s", "ed", "'d")


def derive(word: str, dictionary: Dictionary) -> Derivation | None:
    if len(word) > _LONGEST:
        return None
    for rule in (_shortened, _suffixed, _respelled, _prefixed, _compound, _suffixed_twice):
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
    for suffix in _SUFFIXES_BY_END.get(word[-1], ()):
        if word.endswith(suffix) and len(word) > len(suffix) + 2:
            base = word[: -len(suffix)]
            if stem := _stem(base, suffix, dictionary):
                return _attach(word, stem, suffix, dictionary)
    return None


def _stem(base: str, suffix: str, dictionary: Dictionary) -> str | None:
    """The word that is spelled `base` before the suffix: "hop" for "hopp", "hope" for "hop"."""
    last = base[-1]
    if suffix[0] not in _VOWELS and suffix not in ("'d", "'st"):
        spellings = [base[:-1] + "y" if last == "i" and suffix[-1] != "s" or suffix in ("ness", "less") and last == "i" else base]
    elif suffix == "es":
        spellings = [base[:-1] + "y"] if last == "i" else [base] if last in "sxzho" else []
        if last in "sz" and dictionary.counts(base + "e"):
            return None
    elif last == "i":
        spellings = [base[:-1] + "y"]
    elif last == base[-2] and last not in _VOWELS:
        spellings = [base, base[:-1], base + "e"]
    elif last in "lr" and base[-2] not in _VOWELS + "rw" and suffix not in ("ed", "'d"):
        return None  # "ambling" has lost a syllable of "amble"
    elif last not in "aeiouwxy" and base[-2] in _VOWELS and base[-3] not in _VOWELS:
        # A stressed short vowel would have doubled its consonant.
        spellings = [base + "e"]
        if not dictionary.counts(base + "e") and (suffix[0] == "'" or dictionary.counts(base)[:1] != (1,)):
            spellings = [base]
    else:
        spellings = [base, base + "e"]
    known = [spelling for spelling in spellings if dictionary.counts(spelling)]
    if not known:
        return None
    stem = max(known, key=dictionary.frequency) if known[1:] else known[0]
    return stem


def _attach(word: str, stem: str, suffix: str, dictionary: Dictionary) -> Derivation:
    ending = SUFFIXES[suffix]
    alike = SIBILANTS if suffix[-1] in "st" else ("T", "D")
    if not ending[0].syllables and suffix != "'ll" and stem.removesuffix("e")[-1] in "scxzghjtd":
        if dictionary.readings(stem)[0].phonemes.rpartition(" ")[2] in alike:
            suffix = suffix if suffix != "s" else "es"
            ending = SYLLABIC[suffix]
    cut = min(len(stem), len(word) - len(suffix))
    return Morph(word[:cut], stem), Morph(word[cut:], ending)


def _respelled(word: str, dictionary: Dictionary) -> Derivation | None:
    for spelling, usual in RESPELLINGS:
        if word.find(spelling, 3) > 0:
            stem = usual.join(word.rsplit(spelling, 1))
            if dictionary.counts(stem):
                return (Morph(word, stem),)
    return None


def _prefixed(word: str, dictionary: Dictionary) -> Derivation | None:
    for prefix in filter(word.startswith, _PREFIXES if word.startswith(_PREFIXES) else ()):
        rest = word[len(prefix) :]
        if len(rest) > 3 and dictionary.frequency(rest) >= 2:
            return Morph(prefix, PREFIXES[prefix]), Morph(rest, rest)
    return None


def _compound(word: str, dictionary: Dictionary) -> Derivation | None:
    best, rarest = None, _COMMON
    for cut in range(3, len(word) - 3):
        head, tail = word[:cut], word[cut:]
        if dictionary.counts(tail) and tail[0] not in _VOWELS:
            frequency = min(dictionary.frequency(head) - (cut == 3), dictionary.frequency(tail))
            if frequency >= rarest:
                best, rarest = (Morph(head, head), Morph(tail, tail)), frequency
    return best


def _suffixed_twice(word: str, dictionary: Dictionary) -> Derivation | None:
    """A plural or possessive of a word that is itself derived: "dreamings"."""
    suffix = "'s" if word.endswith("'s") else "s"
    base = word.removesuffix(suffix)
    if base == word or len(base) < 5 or base.removesuffix("e")[-1] in "scxzhj" or base.endswith("ge"):
        return None
    derivation = _suffixed(base, dictionary) or _prefixed(base, dictionary) or _compound(base, dictionary)
    return derivation and (*derivation, Morph(suffix, SUFFIXES[suffix]))
