"""Jose Llarena's Britfone, in the phonemes of `speech/accent.py`."""

import re
from collections.abc import Sequence
from itertools import product

from trainer.corpora import locate
from trainer.words.sources import count_vowels

BRITFONE = "JoseLlarena/Britfone"
_FILE = "britfone.main.3.0.1.csv"
_CONSONANTS = {
    "dʒ": "JH", "h": "HH", "j": "Y", "tʃ": "CH", "ð": "DH", "ŋ": "NG", "ɹ": "R", "ʃ": "SH",
    "ʒ": "ZH", "θ": "TH",
}  # fmt: skip
_VOWELS = {
    "aɪ": "AY", "aʊ": "AW", "eɪ": "EY", "i": "IY", "iː": "IY", "uː": "UW", "æ": "AE", "ɐ": "AH",
    "ɑː": "AA R", "ɒ": "AA", "ɔɪ": "OY", "ɔː": "AO R", "ə": "AH", "əʊ": "OW", "ɛ": "EH",
    "ɛə": "EH R", "ɜː": "ER", "ɪ": "IH", "ɪə": "IH AX", "ʊ": "UH", "ʊə": "UH AX",
}  # fmt: skip
_STRESSES = {"ˈ": "1", "ˌ": "2"}
# One syllable or two, as the speaker pleases: Britfone has both "media" and "fire" in two.
_EITHER_WAY = re.compile(r"([IU]H\d AX|A[YW]\d AH0)")


def pronunciations() -> dict[str, list[str]]:
    """In Britfone's order, which does not put the usual one first. AX is a glide, or a syllable."""
    listed: dict[str, list[str]] = {}
    for row in locate(f"{BRITFONE}/{_FILE}").read_text("utf-8").splitlines():
        entry, sounds = row.split(",")
        word = entry.partition("(")[0].lower()
        if re.fullmatch("[a-z']+", word):
            listed.setdefault(word, []).append(" ".join(map(_phoneme, sounds.split())))
    return listed


def _phoneme(sound: str) -> str:
    vowel = _VOWELS.get(sound.lstrip("ˈˌ"))
    if not vowel:
        return _CONSONANTS.get(sound, sound.upper())
    return vowel[:2] + _STRESSES.get(sound[0], "0") + vowel[2:]


def in_syllables(listed: Sequence[str], count: int) -> list[str]:
    """Those of the pronunciations that can be said in so many syllables, said so."""
    found = []
    for phonemes in listed:
        parts = _EITHER_WAY.split(phonemes)
        choices = [[part, _other_way(part)] if i % 2 else [part] for i, part in enumerate(parts)]
        found += [way for way in map("".join, product(*choices)) if count_vowels(way) == count][:1]
    return list(dict.fromkeys(map(_written, found)))


def _written(phonemes: str) -> str:
    """A weak vowel that could be a glide is ER0, so that "flower" rhymes with "flour"."""
    phonemes = phonemes.replace("ER0", "ER2").replace("AX", "R")
    return re.sub("((?:A[YW]|IY|UW)[12]) AH0", r"\1 ER0", phonemes)


def _other_way(sounds: str) -> str:
    if sounds.endswith("AH0"):
        return sounds.replace("AH0", "AX")
    return sounds.replace("IH", "IY").replace("UH", "UW").replace("AX", "AH0")


def counts(listed: Sequence[str], american: int) -> list[int]:
    """The count of each pronunciation. Most that may go either way have the American count."""
    return [
        american
        if in_syllables([said], american) and not re.search("IH1 AX( Z)?$", said)  # "idea"
        else count_vowels(said)
        for said in listed
    ]
