"""A word taken apart into stems and a suffix, and the counts and readings that they add up to."""

from itertools import accumulate, pairwise, product, takewhile
from typing import NamedTuple, Protocol

from syllabify_lsp.core import Accent, Reading
from syllabify_lsp.speech.parts import SIBILANTS, VOICELESS, derived_reading


class Sounds(NamedTuple):
    sounds: tuple[str, ...]
    letters: tuple[str, ...]  # that may end their spelling, before any silent e


def _table(rows: str) -> dict[str, tuple[Reading, ...]]:
    table: dict[str, tuple[Reading, ...]] = {}
    for row in rows.split(","):
        spelling, phonemes = row.split(maxsplit=1)
        syllables = tuple(spelling.split("-")) if any(map(str.isdigit, phonemes)) else ()
        table[spelling.replace("-", "")] = (derived_reading(syllables, phonemes),)
    return table


SUFFIXES = _table(
    "s Z, es Z, 's Z, ed D, 'd D, 'st S T, 'll L, ing IH0 NG, in' IH0 N, eth IH0 TH, est AH0 S T,"
    "er ER0, ish IH0 SH, y IY0, a-ble AH0 B AH0 L, ly L IY0, ness N AH0 S, less L AH0 S,"
    "ful F AH0 L, ment M AH0 N T, like L AY2 K, ship SH IH2 P, hood HH UH2 D, some S AH0 M,"
    "dom D AH0 M, ward W ER0 D, wise W AY2 Z, man M AH0 N, men M AH0 N"
)
# After some sounds these take a syllable of their own: "roses", "faded", "pond'll".
SYLLABIC = _table("s IH0 Z, es IH0 Z, 's IH0 Z, ed IH0 D, 'd IH0 D, 'st AH0 S T, 'll AH0 L")
_HISSING = Sounds(SIBILANTS, tuple("scxzghj"))
_STOPPED = Sounds(("T", "D"), tuple("td"))
_CONSONANT = Sounds(
    (*SIBILANTS, "B", "D", "DH", "F", "G", "K", "L", "M", "N", "NG", "P", "T", "TH", "V"),
    tuple("bcdfghjklmnpstvxz"),
)
SYLLABIC_AFTER = {
    **dict.fromkeys(("s", "es", "'s", "'st"), _HISSING),
    **dict.fromkeys(("ed", "'d"), _STOPPED),
    "'ll": _CONSONANT,
}

# British and older spellings, each with the dictionary's.
RESPELLINGS = {
    "our": "or",
    "ise": "ize",
    "isi": "izi",
    "isa": "iza",
    "yse": "yze",
    "tre": "ter",
    "bre": "ber",
    "ence": "ense",
    "ick": "ic",
    "lled": "led",
    "lling": "ling",
    "ller": "ler",
    "llous": "lous",
}


class Dictionary(Protocol):
    """Each method gives nothing, or 0, for a word that is unknown."""

    accent: Accent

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
    is_weak = any(reading.is_weak for reading in readings)
    return derived_reading(tuple(syllables), " ".join(said))._replace(is_weak=is_weak)


def _cut_like(text: str, syllables: tuple[str, ...]) -> list[str]:
    """Cut `text` as a spelling much like it is cut: "colour" as ("col", "or")."""
    spelling = "".join(syllables)
    same = sum(takewhile(bool, map(str.__eq__, text, spelling)))  # letters at the start
    growth = len(text) - len(spelling)
    cuts = [cut if cut <= same else cut + growth for cut in accumulate(map(len, syllables[:-1]))]
    pieces = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    is_spelled_out = growth < -2 or not all(pieces)  # "tv" is ("tee", "vee")
    return list(syllables) if is_spelled_out else pieces
