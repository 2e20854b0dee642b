"""Where a British speaker's count differs from an American's."""

import re
from collections.abc import Iterator, Sequence

from syllabify_lsp.speech.lexicon.guess import BRITISH_SHORT
from trainer.lexicon import britfone
from trainer.scoring import edit_distance
from trainer.words.sources import count_vowels

_SAID = re.compile(r"(?<=[A-Z])(?<! [RWY]) (?:(?:EH|AO|AH)[02] R|ER0)(?= IY[02]( Z)?$)")
_AFTER_THE_STRESS = re.compile(r"1\D* ER0 IY\d( Z)?$")  # Britfone keeps the vowel of "salary"
# After a consonant, or at the end of "idea". Britfone has "mosaic" in two by a slip.
_WEAK_VOWEL = re.compile(r"(?<=[A-Z]) (?:[AI]H0|ER0|EH2|AO2)|(?<=IY1) AH0(?=( Z)?$)")


def shortened(word: str, american: Sequence[str]) -> list[str]:
    """Without the vowel of -ary, -ery or -ory, if that gives a new count."""
    if not BRITISH_SHORT.search(word) or _AFTER_THE_STRESS.search(american[0]):
        return []
    shorter = _SAID.sub(" R", american[0])
    return [] if count_vowels(shorter) in map(count_vowels, american) else [shorter]


def as_listed(american: Sequence[str], listed: Sequence[str]) -> list[str]:
    """For each lower count that only Britfone has, the nearest reading with a vowel less."""
    if american[0].endswith("AH0 N T"):  # Britfone writes no vowel in the N of "didn't"
        return []
    said = list(american)
    counts = britfone.counts(listed, count_vowels(american[0]))
    for count, british in sorted(zip(counts, listed, strict=True), reverse=True):
        shorter = [it for each in said for it in _less_a_vowel(each) if count_vowels(it) == count]
        if count and shorter and count not in map(count_vowels, said):
            said.append(min(shorter, key=lambda it: edit_distance(it.split(), british.split())))
    return said[len(american) :]


def _less_a_vowel(phonemes: str) -> Iterator[str]:
    for found in _WEAK_VOWEL.finditer(phonemes):
        left = " R" if found[0].startswith(" ER") else ""
        yield phonemes[: found.start()] + left + phonemes[found.end() :]


def usual_count(said: Sequence[str], listed: Sequence[str]) -> int:
    """The American one, unless Britfone has only others."""
    american = count_vowels(said[0])
    counts = [it for it in britfone.counts(listed, american) if it in map(count_vowels, said)]
    return counts[0] if counts and american not in counts else american
