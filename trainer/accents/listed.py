"""The counts that an accent's own dictionary gives, beside the American ones."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from trainer.scoring import edit_distance
from trainer.words.sources import count_vowels

# One syllable or two, as the speaker pleases: Britfone has both "media" and "fire" in two.
_EITHER_WAY = re.compile(r"([IU]H\d AX|A[YW]\d AH0)")
# After a consonant, or at the end of "idea". Britfone has "mosaic" in two by a slip.
_WEAK_VOWEL = re.compile(r"(?<=[A-Z]) (?:[AI]H0|ER0|EH2|AO2)|(?<=IY1) AH0(?=( Z)?$)")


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


def listed_counts(listed: Sequence[str], american: int) -> list[int]:
    """The count of each pronunciation. Most that may go either way have the American count."""
    return [
        american
        if in_syllables([said], american) and not re.search("IH1 AX( Z)?$", said)  # "idea"
        else count_vowels(said)
        for said in listed
    ]


def as_listed(american: Sequence[str], listed: Sequence[str]) -> list[str]:
    """For each lower count that is only listed, the nearest reading with a vowel less."""
    if american[0].endswith("AH0 N T"):  # Britfone writes no vowel in the N of "didn't"
        return []
    said = list(american)
    counts = listed_counts(listed, count_vowels(american[0]))
    for count, its_way in sorted(zip(counts, listed, strict=True), reverse=True):
        shorter = [it for each in said for it in _less_a_vowel(each) if count_vowels(it) == count]
        if count and shorter and count not in map(count_vowels, said):
            said.append(min(shorter, key=lambda it: edit_distance(it.split(), its_way.split())))
    return said[len(american) :]


def _less_a_vowel(phonemes: str) -> Iterator[str]:
    for found in _WEAK_VOWEL.finditer(phonemes):
        left = " R" if found[0].startswith(" ER") else ""
        yield phonemes[: found.start()] + left + phonemes[found.end() :]


def usual_count(said: Sequence[str], listed: Sequence[str]) -> int:
    """The American one, unless only others are listed."""
    american = count_vowels(said[0])
    counts = [it for it in listed_counts(listed, american) if it in map(count_vowels, said)]
    return counts[0] if counts and american not in counts else american
