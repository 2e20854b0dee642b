"""The quick first look at text, which settles its ordinary words and points out the rest.

Nine lines in ten hold only words that are said alike wherever they stand. Those are counted by
string operations on many lines at once, with no Python run for a word that has been seen before.
"""

import re
from collections.abc import Iterable, Sequence
from operator import itemgetter

from syllabify_lsp.speech.context import cue_words
from syllabify_lsp.speech.language import is_suspect, telltale_words
from syllabify_lsp.speech.lexicon import load_lexicon
from syllabify_lsp.speech.listed import listed_words
from syllabify_lsp.speech.marks import marks_for
from syllabify_lsp.speech.memo import Memo

NEEDS_CARE = "!"  # stands among the marks for what only the full rules can read
PUT_OFF = "\t"  # stands on both sides of a chunk, in place of marks that it has yet to get

_PUNCTUATION = b',.;!?"()-'
_BLANKS = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_LINE_BREAK = "\0"
_LINES_AT_ONCE = 1024  # few enough that their words stay in the processor's cache
_OPENERS, _CLOSERS = "'_*[‘“—–…", "'_*]:’”—–…"


class Skimmer:
    def __init__(self, own_words: Iterable[str]) -> None:
        self._lexicon = load_lexicon()
        self._marks = Memo(self._marks_of)
        own_parts = {part for word in own_words for part in _letter_runs(word)}
        self._special = cue_words() | listed_words() | telltale_words() | own_parts

    def __call__(self, texts: Sequence[str]) -> list[str]:
        """The tally marks of each text."""
        marks = []
        for start in range(0, len(texts), _LINES_AT_ONCE):
            block = texts[start : start + _LINES_AT_ONCE]
            text = f" {_LINE_BREAK} ".join(block)
            if text.count(_LINE_BREAK) >= len(block):
                text = f" {_LINE_BREAK} ".join([t.replace(_LINE_BREAK, "\1") for t in block])
            pieces = text.encode(errors="replace").translate(_BLANKS).split()
            marks += "".join(itemgetter(b"", *pieces)(self._marks)).split("\n")
        return marks

    def _marks_of(self, piece: bytes) -> str:
        text = piece.decode()
        word = text.lower()
        if word in self._special:
            return NEEDS_CARE
        ordinary_case = text == word or text == word.capitalize()
        if ordinary_case and (counts := self._lexicon.counts(word)):
            return marks_for(counts)
        core = text.lstrip(_OPENERS).rstrip(_CLOSERS).replace("’", "'")
        if not core:
            return ""
        if text == _LINE_BREAK:
            return "\n"
        word = core.lower()
        is_word = core.isascii() and core.replace("'", "").isalpha() and len(core) > 1
        if not is_word or core[1:] != word[1:] or word in self._special or is_suspect(word):
            return NEEDS_CARE
        return PUT_OFF + text + PUT_OFF


def _letter_runs(word: str) -> list[str]:
    return re.findall("[a-z']+", word)
