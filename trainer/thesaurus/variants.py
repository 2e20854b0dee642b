"""Contractions, and other ways to say the same thing at another length."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import NOMINAL

LISTED = Path(__file__).with_name("variants.tsv")
GROUPS = {
    "PHRASE": f"article determiner object {NOMINAL}",
    "CLAUSE": "subject article determiner",
    # "Can't you" is no "cannot you".
    "STATEMENT": "edge verb be have adverb ing adjective participle article preposition",
}
# A verb, its clitic, the words that take it, and what must follow.
CLITICS = (
    ("am", "'m", "i", "word"),
    ("are", "'re", "you we they", "word"),
    ("is", "'s", "he she it that there here what who where", "word"),
    ("has", "'s", "he she it that there what who", "participle be"),
    ("have", "'ve", "i you we they", "participle be adverb"),
    ("will", "'ll", "i you we they he she", "word"),
    ("would", "'d", "i you we they he she who", "verb be have adverb"),
    ("had", "'d", "i you we they he she who", "participle"),
)
NEGATED = "do does did is are was were has have had could would should must need"


class Pair(NamedTuple):
    long: str
    short: str
    shortening: float  # the score of going from long to short
    lengthening: float
    follows: str


def _pairs() -> Iterator[Pair]:
    for row in LISTED.read_text().splitlines():
        if not row.startswith("#"):
            long, short, shortening, lengthening, follows = row.split("\t")
            yield Pair(long, short, float(shortening), float(lengthening), follows)
    for verb, clitic, hosts, follows in CLITICS:
        score = 0.91 if verb == "has" else 0.9  # "it's been" is never "it is been"
        yield from (Pair(f"{h} {verb}", h + clitic, 0.9, score, follows) for h in hosts.split())
    for verb in NEGATED.split():
        yield Pair(f"{verb} not", f"{verb}n't", 0.9, 0.9, "STATEMENT")


def variant_rows() -> Iterator[tuple[str, str]]:
    for long, short, shortening, lengthening, follows in _pairs():
        for old, new, score in (long, short, shortening), (short, long, lengthening):
            if score:
                yield f">{old}", f"{new},{score},{GROUPS.get(follows, follows)}"
