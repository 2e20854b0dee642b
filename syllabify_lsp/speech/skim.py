"""The quick first look at text, which settles its ordinary words and points out the rest.

Nine lines in ten hold only words that are said alike wherever they stand. Those are counted by
string operations on many lines at once, with no Python run for a word that has been seen before.
Whatever is settled here, the full rules must read in the same way.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING

from syllabify_lsp.caches import Cache
from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from syllabify_lsp.speech.lexicon.oov_counts import Guess
from syllabify_lsp.speech.marks import marks_for
from syllabify_lsp.speech.normalize.abbreviations import listed_keys
from syllabify_lsp.speech.normalize.capitals import LONGEST_INITIALISM, is_word_in_capitals
from syllabify_lsp.speech.normalize.context import cue_words
from syllabify_lsp.speech.normalize.language import is_suspect, telltale_words
from syllabify_lsp.speech.normalize.spelling import is_ordinary

if TYPE_CHECKING:
    from syllabify_lsp.speech.glossary import Glossary

NEEDS_CARE = "!"  # stands among the marks for what only the full rules can read
TO_READ = "\t"  # stands on both sides of a key that has yet to get its marks
LINE_BREAK = "\0"  # a word that stands between two lines
ORDINARY = "ordinary"  # the sense of a word that is plainly for the guesser

_PUNCTUATION = b',.;!?"()-\t\n\v\f\r'
_BLANKS = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_MARKS = {"": "", "'": "", LINE_BREAK: "\n"}
_LINES_AT_ONCE = 1024  # few enough that their words stay in the processor's cache
_LEAST_FOR_GLOSSARY = 1000  # bytes
# It is silent after a word. The bracket comes first, since that is what a search finds quickly.
_FOOTNOTE = r"\[(?:(?<=[a-z]{2}.)|(?<=[a-z]{2}[,.;:!?].))[0-9]+\]"
_OPENERS, _CLOSERS = "_*[“—–…", "_*]:”—–…"


class Skimmer:
    def __init__(
        self, own_words: Iterable[str], ready_guess: Callable[[str], Guess | None]
    ) -> None:
        self._ready_guess = ready_guess
        self.glossary: Glossary | None = None  # gives the same marks sooner, in a long text
        self._counts = load_lexicon().counts
        self._marks = Cache(self._marks_of)
        special = " ".join([*cue_words(), *telltale_words(), *listed_keys(), *own_words])
        # What stands beside "a" or "I" in "a.m." or "i.e." gives those away.
        self._special = frozenset(_spaced(special).split()) - {b"a", b"i"}

    def __call__(self, texts: Sequence[str]) -> list[str]:
        """The tally marks of each text."""
        marks = []
        for start in range(0, len(texts), _LINES_AT_ONCE):
            block = texts[start : start + _LINES_AT_ONCE]
            text = f" {LINE_BREAK} ".join(block)
            if text.count(LINE_BREAK) >= len(block):
                text = f" {LINE_BREAK} ".join([t.replace(LINE_BREAK, "\1") for t in block])
            marks += "".join(self._look_up(_spaced(text))).split("\n")
        return marks

    def forget(self) -> None:
        self._marks.clear()

    def _look_up(self, text: bytes) -> Sequence[str]:
        if self.glossary and len(text) > _LEAST_FOR_GLOSSARY:
            return self.glossary.look_up(text, self._marks)
        return itemgetter(b"", *text.split())(self._marks)  # type: ignore[no-any-return]

    def _marks_of(self, piece: bytes) -> str:
        if piece in self._special:
            return NEEDS_CARE
        if not piece.isalpha():
            return self._marks_with_signs(piece.decode())
        if piece.istitle():
            return self._marks[piece.lower()]
        if not piece.islower():
            return self._marks_of_capitals(piece)
        word = piece.decode()
        counts = self._counts(word)
        return marks_for(counts) if counts else self._put_off(word, word)

    def _marks_of_capitals(self, piece: bytes) -> str:
        word = piece.decode().lower()
        if not piece.isupper() or not piece.strip(b"IVXLCDM") or piece.lower() in self._special:
            return NEEDS_CARE
        if counts := self._counts(word):
            return marks_for(counts) if is_word_in_capitals(word) else NEEDS_CARE
        return self._put_off(piece.decode(), word) if len(word) > LONGEST_INITIALISM else NEEDS_CARE

    def _marks_with_signs(self, text: str) -> str:
        if text in _MARKS:
            return _MARKS[text]
        core = text.lstrip(_OPENERS).rstrip(_CLOSERS).replace("’", "'")
        if core != text:
            is_shortcode = text.count(":") > 1 or "_" in core
            return NEEDS_CARE if is_shortcode or len(core) == 1 else self._marks[core.encode()]
        word = text.lower()
        if not text.isascii() or word.encode() in self._special:
            return NEEDS_CARE
        if text[1:] == word[1:] and word[-1] != "'" and (counts := self._counts(word)):
            return marks_for(counts)
        core = text.strip("'")
        stem = core.partition("'")[0].encode()
        is_word = all(map(str.isalpha, core.split("'"))) and core[1:].islower()
        if not is_word or not self._special.isdisjoint([stem, stem.lower(), core.lower().encode()]):
            return NEEDS_CARE
        return self._put_off(text, word)

    def _put_off(self, text: str, word: str) -> str:
        """For a word that the lexicon lacks."""
        if word.removesuffix("s").encode() in self._special:
            return NEEDS_CARE
        if (guess := self._ready_guess(word)) and guess.is_ordinary:
            return marks_for(guess.counts)
        if is_suspect(word.strip("'").partition("'")[0]):
            return NEEDS_CARE
        key = f"{word} {ORDINARY}" if is_ordinary(word) else text
        return TO_READ + key + TO_READ


def _spaced(text: str) -> bytes:
    spoken = re.sub(_FOOTNOTE, " ", text) if "[" in text else text
    return spoken.encode(errors="replace").translate(_BLANKS)
