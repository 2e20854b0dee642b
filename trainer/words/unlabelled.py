"""Spellings for the teachers to label. None is a held-out or a development word."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from wordfreq import iter_wordlist, top_n_list

from syllabify_lsp.models.letters import ALPHABET
from trainer.words.sources import part_of

_LANGUAGES = ("de", "es", "fr", "it", "nl", "pl", "sv")
_LONGEST = 24
_STARTS = ("un", "re", "be", "de", "dis", "en", "fore", "mc", "mis", "non", "out", "over", "pre")
_ENDS = (
    *("", "", "", "s", "s", "'s", "'s", "s'", "es", "ed", "ed", "ing", "ing", "er", "ers", "ly"),
    *("'d", "in'", "est", "eth", "'st", "ness", "less", "ful", "able", "ism", "ist", "ian", "man"),
    *("a", "e", "i", "o", "y", "ie", "ey", "le", "en", "ton", "son", "ville"),
)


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
