"""The guesser's counts for common words that the lexicon lacks, worked out ahead of time.

`python -m trainer.words guesses` compiles them, from the shipped networks.
"""

from functools import cache
from typing import NamedTuple

from syllabify_lsp.speech.compiled import GUESSES, look_up


class Guess(NamedTuple):
    is_ordinary: bool  # so that no rule comes before the guesser
    counts: tuple[int, ...]

    def row(self) -> str:
        return " ".join(map(str, [int(self.is_ordinary), *self.counts]))


def ready_guess(word: str) -> Guess | None:
    rows = look_up(GUESSES, word)
    return _from_row(rows[0]) if rows else None


@cache
def _from_row(row: str) -> Guess:
    is_ordinary, *counts = map(int, row.split())
    return Guess(bool(is_ordinary), tuple(counts))
