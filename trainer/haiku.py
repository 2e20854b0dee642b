"""How many forum haiku pass, and how many broken ones are caught: `python -m trainer.haiku`.

The rules were written while reading the development half alone. The other half is only scored.
"""

import argparse
import random
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.paths import CORPORA
from trainer.words.sources import counts

FORUM = CORPORA / "bfbarry/HaikuBot/data/lines.txt"
SHAPE = (5, 7, 5)
Haiku = tuple[str, ...]


def load_haiku(path: Path) -> list[Haiku]:
    rows = path.read_text("utf-8").split("\n")
    return [tuple(map(str.strip, row.rstrip(" $").split(" / "))) for row in rows if row.strip()]


def is_held_out(haiku: Haiku) -> bool:
    return zlib.crc32(" ".join(haiku).encode()) % 2 == 1


def passes(phonemizer: Phonemizer, poems: Sequence[Haiku]) -> list[bool]:
    tallies = iter(phonemizer.tally([line for poem in poems for line in poem]))
    counted = [[next(tallies) for _ in poem] for poem in poems]
    return [
        len(lines) == len(SHAPE) and all(t.allows(n) for t, n in zip(lines, SHAPE, strict=True))
        for lines in counted
    ]


def broken(poems: Sequence[Haiku], dictionary: Mapping[str, int]) -> Iterator[Haiku]:
    """Each poem that is 5-7-5 by the dictionary, with a one-syllable word added to or cut from
    one line: every line in turn, both ways."""
    generator = random.Random(0)
    worded = [[_words(line) for line in poem] for poem in poems]
    short = [w for poem in worded for line in poem for w in line if dictionary.get(w) == 1]
    for poem, lines in zip(poems, worded, strict=True):
        if any(word not in dictionary for line in lines for word in line):
            continue
        if tuple(sum(dictionary[word] for word in line) for line in lines) != SHAPE:
            continue
        for row, words in enumerate(lines):
            place = generator.randint(0, len(words))
            changes = [[*words[:place], generator.choice(short), *words[place:]]]
            if places := [i for i, word in enumerate(words) if dictionary[word] == 1]:
                place = generator.choice(places)
                changes.append(words[:place] + words[place + 1 :])
            for change in changes:
                yield (*poem[:row], " ".join(change), *poem[row + 1 :])


def _words(line: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)*", line.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, default=FORUM, help="one haiku to a row")
    parser.add_argument(
        "--rejected", action="store_true", help="list the development half's rejected haiku"
    )
    options = parser.parse_args()
    if not options.corpus.is_file():
        parser.error(f"{options.corpus} is missing; run data/prepare.py")
    phonemizer, poems = Phonemizer(), load_haiku(options.corpus)
    development = [poem for poem in poems if not is_held_out(poem)]
    if options.rejected:
        for poem, passed in zip(development, passes(phonemizer, development), strict=True):
            if not passed:
                lines = zip(poem, phonemizer.tally(poem), strict=True)
                print(" / ".join(f"{line} {tally.possible}" for line, tally in lines))
    dictionary = counts("train", "development", "held-out")
    held_out = list(filter(is_held_out, poems))
    for name, part in [("development", development), ("held out", held_out), ("all", poems)]:
        good, bad = passes(phonemizer, part), passes(phonemizer, list(broken(part, dictionary)))
        print(
            f"{name}: {_share(sum(good), len(good))} pass;",
            f"{_share(bad.count(False), len(bad))} broken ones are caught",
        )


def _share(some: int, whole: int) -> str:
    return f"{some / max(whole, 1):.2%} of {whole:,}"


if __name__ == "__main__":
    main()
