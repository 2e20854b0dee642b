"""What the word model learns from: CMUdict, Moby and made-up spellings, less the held-out words."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from trainer.words import augment
from trainer.words.align import align
from trainer.words.sources import count_vowels, hyphenations, part_of, pronunciations

# Moby's slips: a piece with two sounded vowels, or with none.
_MISSPLIT = re.compile(
    r"[aeiouy][^aeiouy]+(?:[aio]|u(?!e)|y$|e(?![sd]?$)|(?<!l)les?$)|^(?!mc$|n't$)[^aeiouy]+$"
)
# Printers keep "prism", "fire" and "hour" whole, where CMUdict hears two syllables.
_PRINTED_WHOLE = re.compile(r"(sm|thm|[iy]re[sd]?|ours?|n't)$|^mc.")
_PRINTED_IN_FULL = "ically"  # which speech shortens


class Example(NamedTuple):
    word: str
    count: int | None  # type: ignore[assignment]
    syllables: tuple[str, ...] | None
    sounds: Sequence[str] | None  # one for each letter


def training_examples(seed: int) -> list[Example]:
    rng = random.Random(seed)
    listed, moby = pronunciations(), hyphenations()
    spoken = {word: said[0] for word, said in listed.items() if part_of(word) == "train"}
    splits = {
        word: pieces
        for word, pieces in moby.items()
        if part_of(word) == "train" and not any(map(_MISSPLIT.search, pieces))
    }

    def is_new(word: str) -> bool:
        return part_of(word) == "train" and word not in listed and word not in moby

    made_up = [*augment.respellings(spoken, rng), *augment.compounds(spoken, rng)]
    made_up += augment.initialisms(rng)
    spoken |= {word: said for word, said in made_up if is_new(word)}
    splits |= {"".join(kana): kana for kana in augment.romaji(rng) if is_new("".join(kana))}
    aligned = align(spoken)
    uses = Counter(sound for sounds in aligned.values() for sound in sounds)
    aligned = {
        word: sounds for word, sounds in aligned.items() if min(map(uses.__getitem__, sounds)) > 3
    }
    return [
        Example(
            word,
            count_vowels(spoken[word]) if word in spoken else _printed_count(splits[word]),
            splits.get(word),
            aligned.get(word),
        )
        for word in sorted(spoken.keys() | splits.keys())
    ]


def development_examples() -> list[Example]:
    """CMUdict's development words, aligned with the help of its training words."""
    spoken = {
        word: said[0] for word, said in pronunciations().items() if part_of(word) != "held-out"
    }
    return [
        Example(word, count_vowels(spoken[word]), None, sounds)
        for word, sounds in align(spoken).items()
        if part_of(word) == "development"
    ]


def _printed_count(pieces: tuple[str, ...]) -> int | None:
    """Moby's count, unless print and speech may differ."""
    differs = any(map(_PRINTED_WHOLE.search, pieces)) or "".join(pieces).endswith(_PRINTED_IN_FULL)
    return None if differs else len(pieces)
