"""British English: Jose Llarena's Britfone, and a rule for the words that it lacks."""

import re
from collections.abc import Sequence

from syllabify_lsp.speech.ipa import CONSONANTS
from syllabify_lsp.speech.lexicon.guess import BRITISH_SHORT
from trainer.corpora import locate
from trainer.words.sources import count_vowels

CORPUS = "JoseLlarena/Britfone"
_FILE = "britfone.main.3.0.1.csv"
_CONSONANTS = {ipa: name for name, ipa in CONSONANTS.items()}
_VOWELS = {
    "aɪ": "AY", "aʊ": "AW", "eɪ": "EY", "i": "IY", "iː": "IY", "uː": "UW", "æ": "AE", "ɐ": "AH",
    "ɑː": "AA R", "ɒ": "AA", "ɔɪ": "OY", "ɔː": "AO R", "ə": "AH", "əʊ": "OW", "ɛ": "EH",
    "ɛə": "EH R", "ɜː": "ER", "ɪ": "IH", "ɪə": "IH AX", "ʊ": "UH", "ʊə": "UH AX",
}  # fmt: skip
_STRESSES = {"ˈ": "1", "ˌ": "2"}
_SAID = re.compile(r"(?<=[A-Z])(?<! [RWY]) (?:(?:EH|AO|AH)[02] R|ER0)(?= IY[02]( Z)?$)")
_AFTER_THE_STRESS = re.compile(r"1\D* ER0 IY\d( Z)?$")  # Britfone keeps the vowel of "salary"
_CLIPPED = {  # as they are commonly said, though Britfone has them in full
    "arbitrary": "AA1 R B IH0 T R IY0",
    "literature": "L IH1 T R AH0 CH ER0",
    "medicine": "M EH1 D S AH0 N",
    "medicines": "M EH1 D S AH0 N Z",
    "salisbury": "S AO1 L Z B R IY0",
    "venison": "V EH1 N S AH0 N",
}


def pronunciations() -> dict[str, list[str]]:
    """In Britfone's order, which does not put the usual one first. AX is a glide, or a syllable."""
    listed: dict[str, list[str]] = {}
    for row in locate(f"{CORPUS}/{_FILE}").read_text("utf-8").splitlines():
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


def shortened(word: str, american: Sequence[str]) -> list[str]:
    """Without the vowel of -ary, -ery or -ory, if that gives a new count."""
    if word in _CLIPPED:
        return [_CLIPPED[word]]
    if not BRITISH_SHORT.search(word) and not word.endswith(("uary", "uaries")):
        return []
    if _AFTER_THE_STRESS.search(american[0]):
        return []
    shorter = _SAID.sub(" R", american[0])
    shorter = re.sub(r"(?:UW0|AH0 W) EH2 R(?= IY)", "UH0 R", shorter)  # "January"
    shorter = re.sub(r"ER0 EH2 R(?= IY)", "ER0", shorter)  # "literary"
    return [] if count_vowels(shorter) in map(count_vowels, american) else [shorter]
