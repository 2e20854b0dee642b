"""What a stretch of text says, before any word of it is looked up or guessed.

The rules for reading text give these values. Counts and readings are both worked out from them,
so the two always agree, and counting needs no phonemes.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from syllabify_lsp.core import Reading

Part = str | tuple[Reading, ...]  # a word in lower case, or readings that a rule has worked out
Verbalization = tuple[Part, ...]  # parts said one after another: ("twenty", "one")
Verbalizations = tuple[Verbalization, ...]  # the usual one first

MOST_VERBALIZATIONS = 16
_LETTER_NAMES = {
    "a": "EY1", "b": "B IY1", "c": "S IY1", "d": "D IY1", "e": "IY1", "f": "EH1 F",
    "g": "JH IY1", "h": "EY1 CH", "i": "AY1", "j": "JH EY1", "k": "K EY1", "l": "EH1 L",
    "m": "EH1 M", "n": "EH1 N", "o": "OW1", "p": "P IY1", "q": "K Y UW1", "r": "AA1 R",
    "s": "EH1 S", "t": "T IY1", "u": "Y UW1", "v": "V IY1", "w": "D AH1 B AH0 L Y UW0",
    "x": "EH1 K S", "y": "W AY1", "z": "Z IY1",
}  # fmt: skip
SIBILANTS = ("S", "Z", "SH", "ZH", "CH", "JH")
VOICELESS = ("P", "T", "K", "F", "TH", "S", "SH", "CH")


class OwnReading(NamedTuple):
    """What the user's word list says of a word: a count, and perhaps its split or its sounds."""

    count: int  # type: ignore[assignment]  # it hides tuple.count
    syllables: tuple[str, ...] = ()
    stressed: int = 0  # the index of the one of them that has the main stress
    phonemes: str = ""


OwnWords = Mapping[str, tuple[OwnReading, ...]]


class Token(NamedTuple):
    start: int
    end: int
    verbalizations: Verbalizations
    own: tuple[OwnReading, ...] = ()  # which overrule those


def derived_reading(syllables: Sequence[str], phonemes: str) -> Reading:
    return Reading(tuple(syllables), "".join(filter(str.isdigit, phonemes)), phonemes, "derived")


def derived_part(syllables: Sequence[str], phonemes: str) -> tuple[Reading]:
    """A part whose sound a rule has worked out."""
    return (derived_reading(syllables, phonemes),)


def spelled(letters: str) -> tuple[Reading]:
    """Letters from a to z, said by their names, with the main stress on the last."""
    letters = letters.lower()
    names = " ".join([_LETTER_NAMES[letter] for letter in letters])
    syllables = " ".join(letters).replace("w", "dou ble u").split()
    return derived_part(syllables, names.replace("1", "2", len(letters) - 1))


def from_phrases(*phrases: str) -> Verbalizations:
    """Capitals are spelled out: `from_phrases("engine X")`."""
    return tuple(map(_parts_of, dict.fromkeys(phrases)))


def _parts_of(phrase: str) -> Verbalization:
    words = phrase.split()
    return tuple(words if phrase.islower() else [spelled(w) if w.isupper() else w for w in words])


def in_turn(stretches: Iterable[Verbalizations]) -> Verbalizations:
    """The ways to say several stretches, one after another."""
    choices = islice(product(*stretches), MOST_VERBALIZATIONS)
    return tuple([tuple(chain.from_iterable(choice)) for choice in choices])


def one_for_each_count(parts: Iterable[Sequence[Reading]]) -> list[list[Reading]]:
    """A choice of one reading from every part, for each total that they allow, the usual first."""
    choices: dict[int, list[Reading]] = {0: []}
    for readings in parts:
        if len(readings) == 1:  # no list is copied, since a number may have thousands of parts
            for chosen in choices.values():
                chosen += readings
            continue
        longer: dict[int, list[Reading]] = {}
        for (total, chosen), reading in product(choices.items(), readings):
            longer.setdefault(total + len(reading.stress), [*chosen, reading])
        choices = longer
    return list(choices.values())
