"""The ways that verse may say a word: its own readings, and those that poetic licence adds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from syllabify_lsp.core import Reading, Word

# What each licence costs, in nats: each unit makes it about a third as likely.
OTHER_READING = 0.7  # "preSENT", "ev'ry"
SLURRED = 2.0  # "radiant" and "wand'ring" in two, "being" and "heav'n" in one, "mak'st"
SYNCOPE = 3.0  # "des'late", "sp'rit"
SOUNDED_ENDING = 3.5  # "belovèd"
ELISION = 3.5  # "th' eternal", "many a"
DIAERESIS = 5.0  # "imaginati-on"

LONGEST_WORD = 8  # syllables; anything longer is a number or a jest, and takes no licence

_GLIDES = {"IY0": "Y", "IH0": "Y", "UW0": "W", "OW0": "W", "AH0": "W", "ER0": "R"}
_SONORANTS = ("L", "M", "N", "R")
_SLURRED_ENDINGS = ("V AH0 N", "V IH0 N", "V AH0 N Z", "V AH0 N TH", "AO1 L AH0 N", "OW1 L AH0 N")
_SYNCOPATED_ENDINGS = ("V AH0 L", "V AH0 L Z", "IH1 R AH0 T", "IH1 R AH0 T S", "IH1 R IH0 T S")
_PALATALS = ("SH", "ZH", "CH", "JH", "Y")


class Way(NamedTuple):
    reading: Reading
    cost: float


def ways_to_say(words: Sequence[Word]) -> list[tuple[Way, ...]]:
    """For each word of a line, one way for each pattern of stress, the usual one first."""
    ways = []
    before_vowel = False
    for word in reversed(words):
        ways.append(_ways(word.readings, before_vowel))
        before_vowel = word.readings[0].phonemes.startswith(("A", "E", "I", "O", "U"))
    return ways[::-1]


@lru_cache(maxsize=1 << 15)
def _ways(readings: tuple[Reading, ...], before_vowel: bool) -> tuple[Way, ...]:
    if before_vowel and readings[0].source != "user":
        found = [*_ways(readings, False), *_elisions(readings[0])]
    else:
        found = [Way(r, OTHER_READING * bool(rank)) for rank, r in enumerate(readings)]
        for reading, cost in found[:]:
            if reading.source != "user" and 0 < len(reading.stress) <= LONGEST_WORD:
                found += [Way(r, cost + more) for r, more in _licences(reading)]
    cheapest: dict[str, Way] = {}
    for way in sorted(found, key=lambda way: way.cost):
        stress = way.reading.stress
        cheapest.setdefault("1" if len(stress) == 1 else stress.replace("2", "0"), way)
    return tuple(cheapest.values())


def _licences(reading: Reading) -> Iterator[Way]:
    spelling = "".join(reading.syllables).lower()
    if spelling.endswith("ed"):
        yield from _sounded_ending(reading)
    if len(reading.stress) == 1:
        return
    sounds = reading.phonemes.split()
    vowels = [place for place, sound in enumerate(sounds) if sound[-1].isdigit()]
    for syllable, place in enumerate(vowels):
        if syllable == 0 or reading.stress[syllable] != "0":
            continue
        following = vowels[syllable + 1] if syllable + 1 < len(vowels) else None
        slack_follows = reading.stress[syllable + 1 : syllable + 2] == "0"
        if following == place + 1 and slack_follows and sounds[place] in _GLIDES:
            yield Way(_without(reading, syllable, _GLIDES[sounds[place]], onward=True), SLURRED)
        elif vowels[syllable - 1] == place - 1 and reading.stress[syllable - 1] != "0":
            yield Way(_without(reading, syllable), SLURRED)
        elif following == place + 2 and slack_follows and sounds[place + 1] in _SONORANTS:
            yield Way(_without(reading, syllable, onward=True), SYNCOPE)
    if reading.stress[-1] != "0":
        return
    last = len(vowels) - 1
    if reading.phonemes.endswith(_SLURRED_ENDINGS):
        yield Way(_without(reading, last), SLURRED)
    elif reading.phonemes.endswith(_SYNCOPATED_ENDINGS) or spelling.endswith("est"):
        yield Way(_without(reading, last), SYNCOPE)
    elif sounds[vowels[last] - 1] in _PALATALS:
        yield from _diaeresis(reading, sounds, vowels[last])


def _without(reading: Reading, syllable: int, glide: str = "", *, onward: bool = False) -> Reading:
    """Drop a syllable's vowel. Its letters join the syllable before, or the one after."""
    sounds = reading.phonemes.split()
    place = [i for i, sound in enumerate(sounds) if sound[-1].isdigit()][syllable]
    sounds[place : place + 1] = (glide or ("R" if sounds[place] == "ER0" else "")).split()
    first = syllable if onward else syllable - 1
    pieces = reading.syllables
    return Reading(
        (*pieces[:first], pieces[first] + pieces[first + 1], *pieces[first + 2 :]),
        reading.stress[:syllable] + reading.stress[syllable + 1 :],
        " ".join(sounds),
        reading.source,
    )


def _with_last_split(reading: Reading, at: int, sounds: Sequence[str]) -> Reading:
    *pieces, last = reading.syllables
    return Reading(
        (*pieces, last[:at], last[at:]), reading.stress + "0", " ".join(sounds), reading.source
    )


def _sounded_ending(reading: Reading) -> Iterator[Way]:
    *stem, ending = reading.phonemes.split()
    last = reading.syllables[-1].lower()
    # "Wicked" has its ending already, and "shed" and "freed" have none to sound.
    silent = stem and stem[-1] not in ("AH0", "IH0", "EH1", "EH2") and not last.endswith("eed")
    if silent and ending in ("D", "T") and any(letter in "aeiouy" for letter in last[:-2]):
        yield Way(_with_last_split(reading, -2, [*stem, "IH0", "D"]), SOUNDED_ENDING)


def _diaeresis(reading: Reading, sounds: list[str], vowel: int) -> Iterator[Way]:
    last = reading.syllables[-1].lower()
    at = max(last.find(pair) for pair in ("io", "ia", "ie", "ea", "eo"))
    if at >= 0 and not last.endswith(("ies", "ied")):
        onset = sounds[: vowel - (sounds[vowel - 1] == "Y")]
        yield Way(_with_last_split(reading, at + 1, [*onset, "IY0", *sounds[vowel:]]), DIAERESIS)


def _elisions(reading: Reading) -> Iterator[Way]:
    """A slack vowel at the end of a word may run into a vowel that starts the next."""
    *onset, vowel = reading.phonemes.split() or [""]
    if "".join(reading.syllables).lower() in ("the", "to"):
        yield Way(Reading((), "", " ".join(onset), reading.source), ELISION)
    elif len(reading.stress) > 1 and vowel in ("IY0", "OW0", "UW0"):
        yield Way(_without(reading, len(reading.stress) - 1, _GLIDES[vowel]), ELISION)
