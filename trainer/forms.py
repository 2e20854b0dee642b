"""Measure the forms on real poems: how many pass, and how many are caught once they are broken.

python -m trainer.forms
"""

import re
from collections.abc import Callable, Iterator
from random import Random

from syllabify_lsp import check, pronounce
from trainer.paths import CORPORA, LIMERICKS, SONNETS

TRIALS = 5  # for each poem that passes

Lines = list[str]
_WORD = r"[A-Za-z][A-Za-z']*"


def sonnets() -> list[Lines]:
    return [
        poem.split("\n") for poem in re.split(r"\n\s*\n", (CORPORA / SONNETS).read_text().strip())
    ]


def limericks() -> list[Lines]:
    found = re.findall(r"(?m)^\d+\.\n\n((?:.+\n)+)", (CORPORA / LIMERICKS).read_text())
    return [[line.strip() for line in poem.splitlines()] for poem in found]


def passes(poem: Lines, form: str) -> bool:
    return all(found.severity == "info" for found in check("\n".join(poem), form=form))


def lengthened(poem: Lines, words: list[str], random: Random) -> Lines:
    """With a word of two syllables put before any word of one line."""
    at = random.randrange(len(poem))
    parts = poem[at].split()
    parts.insert(random.randrange(len(parts)), next(_drawn(words, 2, random)))
    return [*poem[:at], " ".join(parts), *poem[at + 1 :]]


def unrhymed(poem: Lines, words: list[str], random: Random) -> Lines:
    """With one line's last word swapped for one as long, whose last vowel is another."""
    at = random.randrange(len(poem))
    *_, last = re.finditer(_WORD, poem[at])
    drawn = _drawn(words, min(pronounce(last[0]).count, 3), random)
    new = next(word for word in drawn if _last_vowel(word) != _last_vowel(last[0]))
    return [*poem[:at], poem[at][: last.start()] + new + poem[at][last.end() :], *poem[at + 1 :]]


def _drawn(words: list[str], syllables: int, random: Random) -> Iterator[str]:
    while True:
        if pronounce(word := random.choice(words)).possible == [syllables]:
            yield word


def _last_vowel(word: str) -> str:
    """The last that is stressed, if any is."""
    phonemes = pronounce(word).readings[0].phonemes
    return str(
        (re.findall(r"(\w\w)[12]", phonemes) or re.findall(r"(\w\w)0", phonemes) or [""])[-1]
    )


def main() -> None:
    breakers: dict[str, Callable[[Lines, list[str], Random], Lines]] = {
        "a word added": lengthened,
        "a rhyme swapped": unrhymed,
    }
    for form, poems in (("sonnet", sonnets()), ("limerick", limericks())):
        random = Random(0)
        words = sorted(set(re.findall(r"\b[a-z]{3,}\b", " ".join(map(" ".join, poems)))))
        good = [poem for poem in poems if passes(poem, form)]
        print(f"{form}: {len(good)} of {len(poems)} pass ({len(good) / len(poems):.1%})")
        for name, broken in breakers.items():
            caught = [not passes(broken(poem, words, random), form) for poem in good * TRIALS]
            print(f"  with {name}: {sum(caught) / len(caught):.1%} of {len(caught)} caught")


if __name__ == "__main__":
    main()
