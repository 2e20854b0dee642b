"""The ARPAbet phonemes, and their spelling in the International Phonetic Alphabet."""

import re

from syllabify_lsp.core import Accent

VOWELS = {
    "AA": "ɑ", "AE": "æ", "AH": "ʌ", "AO": "ɔ", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ", "ER": "ɝ",
    "EY": "eɪ", "IH": "ɪ", "IY": "i", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "u",
}  # fmt: skip
CONSONANTS = {
    "B": "b", "CH": "tʃ", "D": "d", "DH": "ð", "F": "f", "G": "ɡ", "HH": "h", "JH": "dʒ",
    "K": "k", "L": "l", "M": "m", "N": "n", "NG": "ŋ", "P": "p", "R": "ɹ", "S": "s", "SH": "ʃ",
    "T": "t", "TH": "θ", "V": "v", "W": "w", "Y": "j", "Z": "z", "ZH": "ʒ",
}  # fmt: skip
_REDUCED = {"AH0": "ə", "ER0": "ɚ"}
_BRITISH = {
    "AA": "ɑː", "AO": "ɔː", "AX": "ə", "ER": "ɜː", "IY": "iː", "IY0": "i", "OH": "ɒ", "OW": "əʊ",
    "UW": "uː", "UW0": "u",
}  # fmt: skip
_SPELLINGS = {"us": VOWELS | _REDUCED, "gb": VOWELS | _REDUCED | _BRITISH}
# From the way that `speech/accent.py` writes British sounds, to the way that dictionaries do.
_BRITISH_RESPELLINGS = (
    (r"AA(\d)(?! R(?! [AEIOU]))", r"OH\1"),
    (r"(A[AO]\d) R", r"\1"),
    (r"R(?! [AEIOUY])\b(?<!ER)", "AX"),
    ("ER0", "AH0"),
)
_STRESS_MARKS = {"0": "", "1": "ˈ", "2": "ˌ"}
# The clusters that can open a syllable, which a stress mark goes before.
_CLUSTERS = (
    "spl spɹ stɹ skɹ skw skj spj sp st sk sm sn sl sw sf pl bl kl ɡl fl pɹ bɹ tɹ dɹ kɹ ɡɹ fɹ θɹ "
    "ʃɹ tw dw kw ɡw θw hw pj bj kj ɡj fj vj mj hj"
)

PHONEMES = (*CONSONANTS, *(vowel + stress for vowel in VOWELS for stress in _STRESS_MARKS))


def as_shown(phonemes: str, accent: Accent) -> str:
    """British ones gain two symbols: OH, the vowel of "lot", and AX, the glide that ends "here"."""
    for sounds, shown in _BRITISH_RESPELLINGS if accent == "gb" else ():
        phonemes = re.sub(sounds, shown, phonemes)
    return phonemes


def to_ipa(phonemes: str, accent: Accent = "us") -> str:
    """`W IH1 S P ER0` is `ˈwɪspɚ`. A word of one syllable gets no stress mark."""
    sounds, vowels = as_shown(phonemes, accent).split(), _SPELLINGS[accent]
    marked = sum(sound[-1].isdigit() for sound in sounds) > 1
    written: list[str] = []
    consonants: list[str] = []
    for sound in sounds:
        if sound in CONSONANTS:
            consonants.append(CONSONANTS[sound])
            continue
        coda = _coda_length(consonants) if written else 0
        mark = _STRESS_MARKS.get(sound[-1], "") if marked else ""
        vowel = vowels.get(sound) or vowels[sound[:-1]]
        written += [*consonants[:coda], mark, *consonants[coda:], vowel]
        consonants = []
    return "".join(written + consonants)


def _coda_length(consonants: list[str]) -> int:
    """How many of the consonants between two vowels close the first syllable."""
    for length in range(len(consonants)):
        onset = consonants[length:]
        if "".join(onset) in _CLUSTERS.split() or (len(onset) == 1 and onset != ["ŋ"]):
            return length
    return len(consonants)
