"""Counting without running the rules, for the words whose answer the rules gave ahead of time.

A word is plain if the rules say it as the lexicon or the OOV counts list it, whatever words and
separators stand round it. Most listed words are, so `fast-path.bin` holds the rest. This file has
no rule of its own: what is not plain is left to the `Phonemizer`.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from syllabify_lsp.caches import Cache
from syllabify_lsp.container import Container, Layout
from syllabify_lsp.core import RESOURCES, Counts, Tally
from syllabify_lsp.speech.folding import straight_apostrophes

NOT_PLAIN_WORDS = os.path.join(RESOURCES, "fast-path.bin")
LAYOUT = Layout("fast path", ("trie",))
SEPARATORS = ',.;!?"()[]_–—“”…'  # silent between plain words, as are "--" and ": "
_TEXTS_AT_ONCE = 500  # few enough to stay in the processor's cache

# A word's counts are the digits of one number in this base, so that `sum` adds up a line:
# the least count, how many more are usual, and how many more than the least are possible.
_BASE = 1 << 20
NOT_PLAIN = -(_BASE**3) // 64  # which makes any sum negative


def spellings(word: str) -> tuple[str, str, str]:
    """Those that the rules were asked about."""
    capitalised = "'" + word[1:].capitalize() if word[0] == "'" else word.capitalize()  # 'Tis
    return word, capitalised, word.upper()


def separated(text: str) -> str:
    """With spaces for its separators."""
    text = f"{text} ".replace("--", " ").replace(": ", " ")
    for separator in SEPARATORS:
        text = text.replace(separator, " ")
    return text


class FastPath:
    def __init__(
        self,
        listed_counts: Callable[[str], Counts],
        own: Iterable[str],
        is_sung: Callable[[str], bool],
    ) -> None:
        """`own` is the user's words, of which those with punctuation may span a separator.

        A hyphen is a separator too, unless the text `is_sung`, as "lit-tle" is.
        """
        self._listed_counts = listed_counts
        self._is_sung = is_sung
        self._file = Container(NOT_PLAIN_WORDS, LAYOUT)
        self._not_plain = self._file.trie("trie")
        punctuated = separated(" ".join([word for word in own if not word.isalpha()]))
        self._own_parts = {part.strip("'") for part in punctuated.replace("-", " ").split()}
        self._words = Cache(self._sum_of_word, 1 << 16)
        self._packed = Cache(_pack, 1 << 10)
        self.tallies = Cache(_unpack, 1 << 12)  # of each sum that is not negative

    def sums(self, texts: Sequence[str]) -> list[int]:
        """For each text, a key of `tallies`; or a negative number, unless all its words are plain.

        No Python runs for a word that has been seen before.
        """
        sums: list[int] = []
        look_up = partial(map, self._words.__getitem__)
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            batch = [text.replace("\n", " ") for text in texts[start : start + _TEXTS_AT_ONCE]]
            words = map(str.split, separated(" \n".join(batch)).split("\n"))
            sums += map(sum, map(look_up, words))
        return sums

    def _sum_of_word(self, written: str) -> int:
        if not written.isascii():
            straight = straight_apostrophes(written)
            return self._words[straight] if straight.isascii() else NOT_PLAIN
        if "-" in written:
            pieces = written.replace("-", " ").split()
            return (
                NOT_PLAIN if self._is_sung(written) else sum(map(self._words.__getitem__, pieces))
            )
        word = written.lower()
        if (written != word and written not in spellings(word)) or written in self._not_plain:
            return NOT_PLAIN
        if self._own_parts and word.strip("'") in self._own_parts:
            return NOT_PLAIN
        return self._packed[self._listed_counts(word)]


def _pack(counts: Counts) -> int:
    if not counts:
        return NOT_PLAIN
    least, spread = min(counts), max(counts) - min(counts)
    if len(set(counts)) <= spread:  # it has a gap, which a sum cannot show
        return NOT_PLAIN
    return least + (counts[0] - least) * _BASE + spread * _BASE**2


def _unpack(total: int) -> Tally:
    rest, least = divmod(total, _BASE)
    spread, usual_more = divmod(rest, _BASE)
    return Tally(least + usual_more, ((2 << spread) - 1) << least)
