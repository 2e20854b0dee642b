"""Measure the quick fixes on broken haiku."""

import random
import re
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp.assist.fixes.rewording import rewordings
from syllabify_lsp.assist.fixes.writing import Rewording
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.settings.values import Settings
from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from trainer.paths import CORPORA

FORUM = CORPORA / "bfbarry/HaikuBot/data/lines.txt"
HAIKU = (5, 7, 5)
COMPOUND = re.compile(r"[a-z]+(?:'[a-z]+)?", re.I)


class Miscount(NamedTuple):
    line: str
    wanted: int
    preceding: str


def forum_haiku(half: int) -> list[list[str]]:
    """Half of the haiku: 0 for working on the fixes, 1 for their published figures."""
    rows = FORUM.read_text().splitlines()[half::2]
    poems = [[line.strip() for line in row.rstrip(" $").split("/")] for row in rows]
    return [poem for poem in poems if len(poem) == len(HAIKU)]


def dictionary_count(line: str) -> int | None:
    counts = [load_lexicon().counts(word.lower()) for word in COMPOUND.findall(line)]
    return sum(count[0] for count in counts) if all(counts) else None


def _lines(poem: Sequence[str]) -> list[Miscount]:
    return list(map(Miscount, poem, HAIKU, ["", *poem]))


def broken_lines(poems: Sequence[list[str]]) -> Iterator[Miscount]:
    """From each true haiku, a line with a word of one syllable cut, or added from any haiku."""
    sound = [poem for poem in poems if tuple(map(dictionary_count, poem)) == HAIKU]
    words = COMPOUND.findall(" ".join(line for poem in sound for line in poem))
    spare = [word.lower() for word in words if dictionary_count(word) == 1]
    rng = random.Random(0)
    for poem in sound:
        chosen = rng.choice(_lines(poem))
        parts = chosen.line.split()
        short = [n for n, part in enumerate(parts) if dictionary_count(part) == 1]
        if short and rng.random() < 0.5:
            del parts[rng.choice(short)]
        else:
            parts.insert(rng.randint(0, len(parts)), rng.choice(spare))
        yield chosen._replace(line=" ".join(parts))


def miscounted_lines(poems: Sequence[list[str]]) -> Iterator[Miscount]:
    """Lines that their own writers got wrong, in haiku that are otherwise right."""
    for poem in poems:
        wrong = [each for each in _lines(poem) if dictionary_count(each.line) != each.wanted]
        if len(wrong) == 1 and dictionary_count(wrong[0].line):
            yield wrong[0]


def fixes(miscount: Miscount, engine: Engine) -> list[Rewording]:
    line, wanted, preceding = miscount
    (tally,) = engine.phonemizer.tally([line])
    return rewordings(
        line,
        lambda text: engine.phonemizer.tally([text])[0].allows(wanted),
        engine,
        {wanted - count for count in tally.possible},
        preceding,
    )


def report(name: str, miscounts: Sequence[Miscount], shown: int) -> None:
    engine = Engine(Settings())
    tallies = engine.phonemizer.tally([each.line for each in miscounts])
    found = [m for m, tally in zip(miscounts, tallies, strict=True) if not tally.allows(m.wanted)]
    start = time.process_time()
    offers = [(miscount, fixes(miscount, engine)) for miscount in found]
    each = (time.process_time() - start) / len(found)
    fixed = [(miscount, offered) for miscount, offered in offers if offered]
    print(
        f"{name}: {len(fixed)} of {len(found)} ({len(fixed) / len(found):.1%}) are offered a fix,"
        f" {sum(len(offered) for _, offered in fixed) / len(fixed):.1f} on average;"
        f" {1000 * each:.1f} ms a line"
    )
    for (line, _, preceding), offered in random.Random(0).sample(fixed, shown):
        print(f"  {preceding} / {line}  ->  {offered[0].applied_to(line)}")
