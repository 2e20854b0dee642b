"""A word taken apart into stems and a suffix, and the counts and readings that they add up to."""

from itertools import accumulate, pairwise, product, takewhile
from typing import NamedTuple, Protocol

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.lexicon.affixes import derived_reading
from syllabify_lsp.speech.parts import VOICELESS


class Dictionary(Protocol):
    """Each method gives nothing, or 0, for a word that is unknown."""

    def counts(self, word: str) -> tuple[int, ...]: ...
    def readings(self, word: str) -> tuple[Reading, ...]: ...
    def frequency(self, word: str) -> float: ...


class Morph(NamedTuple):
    text: str  # "mak", in "making"
    origin: str | tuple[Reading, ...]  # the dictionary's "make", or a suffix's readings


Derivation = tuple[Morph, ...]


def derived_counts(derivation: Derivation, dictionary: Dictionary) -> tuple[int, ...]:
    counts = [
        dictionary.counts(origin) if isinstance(origin, str) else [len(r.stress) for r in origin]
        for _, origin in derivation
    ]
    return tuple(dict.fromkeys(map(sum, product(*counts))))


def derived_readings(derivation: Derivation, dictionary: Dictionary) -> tuple[Reading, ...]:
    readings = [
        dictionary.readings(origin) if isinstance(origin, str) else origin
        for _, origin in derivation
    ]
    return tuple(dict.fromkeys(_join(derivation, chosen) for chosen in product(*readings)))


def _join(derivation: Derivation, readings: tuple[Reading, ...]) -> Reading:
    syllables: list[str] = []
    said: list[str] = []
    for (text, _), reading in zip(derivation, readings, strict=True):
        phonemes = reading.phonemes
        if reading.syllables:
            syllables += _cut_like(text, reading.syllables)
        else:
            syllables[-1] += text
            if said[-1] in VOICELESS:
                phonemes = {"Z": "S", "D": "T"}.get(phonemes, phonemes)
        if any("1" in phoneme for phoneme in said):  # a compound is stressed on its first word
            phonemes = phonemes.replace("1", "2")
        if text in ("ly", "ness") and said[-1:] == [phonemes[0]]:  # "coolly"
            said.pop()
        elif text in ("ly", "ful") and said[-1:] == ["IY0"]:  # "happily"
            said[-1] = "AH0"
        said += phonemes.split()
    return derived_reading(tuple(syllables), " ".join(said))


def _cut_like(text: str, syllables: tuple[str, ...]) -> list[str]:
    """Cut `text` as a spelling much like it is cut: "colour" as ("col", "or")."""
    spelling = "".join(syllables)
    same = sum(takewhile(bool, map(str.__eq__, text, spelling)))  # letters at the start
    growth = len(text) - len(spelling)
    cuts = [cut if cut <= same else cut + growth for cut in accumulate(map(len, syllables[:-1]))]
    pieces = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    is_spelled_out = growth < -2 or not all(pieces)  # "tv" is ("tee", "vee")
    return list(syllables) if is_spelled_out else pieces
