"""The words that the networks learn from. None is held out.

CMUdict, Moby and respellings come with labels. The teachers label the other spellings.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordfreq import iter_wordlist, top_n_list

from syllabify_lsp.models.letters import ALPHABET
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
_LANGUAGES = ("de", "es", "fr", "it", "nl", "pl", "sv")
_LONGEST = 24
_STARTS = ("un", "re", "be", "de", "dis", "en", "fore", "mc", "mis", "non", "out", "over", "pre")
_ENDS = (
    *("", "", "", "s", "s", "'s", "'s", "s'", "es", "ed", "ed", "ing", "ing", "er", "ers", "ly"),
    *("'d", "in'", "est", "eth", "'st", "ness", "less", "ful", "able", "ism", "ist", "ian", "man"),
    *("a", "e", "i", "o", "y", "ie", "ey", "le", "en", "ton", "son", "ville"),
)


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


def real_words(known: Iterable[str]) -> list[str]:
    """`known`, with the names, slang and foreign words that users will type."""
    foreign = (word for language in _LANGUAGES for word in top_n_list(language, 15_000))
    return sorted(_usable({*known, *iter_wordlist("en"), *foreign}))


def made_up_words(known: Sequence[str], tries: int, seed: int) -> list[str]:
    """Near neighbours of `known` words, which show how far each one's example carries."""
    rng = random.Random(seed)
    return sorted(_usable({*_spliced(known, tries // 2, rng), *_altered(known, tries // 2, rng)}))


def _spliced(known: Sequence[str], tries: int, rng: random.Random) -> Iterator[str]:
    """The start of one word and the end of another, joined at three letters that they share."""
    ends = defaultdict(list)
    for word in known:
        for place in range(len(word) - 2):
            ends[word[place : place + 3]].append(word[place:])
    for word in rng.choices([word for word in known if len(word) > 3], k=tries):
        place = rng.randrange(1, len(word) - 2)
        yield word[:place] + rng.choice(ends[word[place : place + 3]])


def _altered(known: Sequence[str], tries: int, rng: random.Random) -> Iterator[str]:
    for word in rng.choices(known, k=tries):
        kind, place = rng.random(), rng.randrange(len(word))
        if kind < 0.55:
            yield word[: max(3, len(word) - rng.choice((0, 0, 1, 1, 2, 3)))] + rng.choice(_ENDS)
        elif kind < 0.65:
            yield rng.choice(_STARTS) + word
        elif kind < 0.75:
            yield word + rng.choice(("", "", "-")) + rng.choice(known)[-rng.randint(3, 12) :]
        else:
            letter = rng.choice(["", *rng.choice(known)])
            yield word[:place] + letter + word[place + rng.randint(0, 1) :]


def _usable(words: Iterable[str]) -> Iterator[str]:
    is_spelled = set(ALPHABET).issuperset
    return (w for w in words if 0 < len(w) <= _LONGEST and is_spelled(w) and part_of(w) == "train")
