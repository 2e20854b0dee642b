"""Readings that are heard only in quick speech. They count and scan, and make no perfect rhyme."""

import re
from collections.abc import Iterator, Sequence

from trainer.paths import list_rows

_DROPPED = (
    r"(?<=[A-Z]) [TD]\b",  # "last", "friends", "twenty"
    r"(?<=F) TH\b| F(?= TH)",  # "fifth"
    r"(?<=\d) [AEIOU][A-Z][02]\b(?! [LR]\b)",  # "poem", "idea"; but "trial" does rhyme with "mile"
)


def listed_weak_forms() -> dict[str, list[str]]:
    """Those that no rule finds."""
    rows = (row.split(maxsplit=1) for row in list_rows("lexicon/weak-forms.txt"))
    return {word: given.split(" | ") for word, given in rows}


def weak_forms(said: Sequence[str]) -> set[str]:
    """Those without the stress of another, and those without a sound of an earlier one."""
    weak = {it for it in said if "1" not in it} if any("1" in it for it in said) else set()
    for index, phonemes in enumerate(said):
        weak.update(set(_with_a_sound_dropped(phonemes)).intersection(said[index + 1 :]))
    return weak


def _with_a_sound_dropped(phonemes: str) -> Iterator[str]:
    for sound in _DROPPED:
        for found in re.finditer(sound, phonemes):
            if found[0] != " ER0":  # "higher" does rhyme with "hire"
                yield phonemes[: found.start()] + phonemes[found.end() :]
