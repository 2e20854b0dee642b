"""Text as the language model reads it: lower-case words, pauses and line breaks."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

UNKNOWN, BREAK, PAUSE = range(3)
MARKS = ("?", "/", ",")  # how those three are listed

_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|(?:\s*(?:[,;:.!?()—–]|--| - ))+")


def tokens(line: str) -> list[str]:
    """Marks at either end are left out, since much verse is written without them."""
    decomposed = unicodedata.normalize("NFKD", line.lower().replace("’", "'"))
    plain = re.sub("[\u0300-\u036f]", "", decomposed)
    found = (token if token[0].isalnum() else MARKS[PAUSE] for token in _TOKEN.findall(plain))
    return " ".join(found).strip(", ").split()


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        """The marks come first, and then the words, commonest first."""
        self.words = words
        self._ids = {word: number for number, word in enumerate(words)}

    def id_of(self, token: str) -> int:
        return self._ids.get(token) or self._ids.get(token.removesuffix("'s"), UNKNOWN)

    def ids(self, text: str) -> list[int]:
        return list(map(self.id_of, tokens(text)))

    def passage(self, lines: Iterable[str]) -> list[int]:
        """A break stands before and after each line."""
        return [BREAK, *(number for line in lines for number in [*self.ids(line), BREAK])]
