"""Whether a line is plainly not English. A few loans, names or nonsense words leave it English."""

import re
from collections.abc import Container, Sequence
from functools import cache
from typing import NamedTuple

from syllabify_lsp.speech.folding import WORD, fold, unaccented
from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from syllabify_lsp.speech.normalize.japanese import is_romaji, looks_japanese
from syllabify_lsp.speech.table import load_table
from syllabify_lsp.speech.word_classes import ENGLISH_TOO, PLAINLY_ENGLISH

# The languages whose common words are in the lexicon, in the order of their bits.
LANGUAGES = ("es", "fr", "de", "it", "pt", "nl", "sv", "pl")
_FAMILIAR = 3.3  # the Zipf frequency from which English speakers know a word as their own
_ELIDED = r"(?i)\b([cdjlmnst]|qu|[dn]ell)'"  # l'eau


class _Clue(NamedTuple):
    word: str  # in lower case, without accents
    known: bool  # to the lexicon
    familiar: bool
    accented: bool
    is_name: bool
    languages: int  # a bit for each of `LANGUAGES`


@cache
def _small_words() -> dict[str, frozenset[str]]:
    return {language: frozenset(row.split()) for language, row in load_table("languages").items()}


@cache
def telltale_words() -> frozenset[str]:
    """Small words of other languages that are not English too."""
    return frozenset().union(*_small_words().values()) - ENGLISH_TOO


def _words(folded: str, *, whole: bool = False) -> list[str]:
    """Words of letters alone. Unless `whole`, they are parted at their apostrophes."""
    return re.findall(WORD, re.sub(r"\d" if whole else r"[\d']", " ", folded))


def is_suspect(word: str) -> bool:
    """Whether English lacks a word, here in lower case, that another language has."""
    lexicon = load_lexicon()
    return bool(lexicon.languages(word) or looks_japanese(word)) and word not in lexicon


def is_plainly_english(chunks: Sequence[str]) -> bool:
    """A quick test that most English lines pass, and no others."""
    return not PLAINLY_ENGLISH.isdisjoint(chunks) and "".join(chunks).isascii()


def may_be_foreign(chunk: str) -> bool:
    """Whether the line is worth a closer look. A line with no such chunk is English."""
    words = _words(fold(chunk)[0].lower())
    return any(not word.isascii() or word in telltale_words() or is_suspect(word) for word in words)


def is_english(chunks: Sequence[str], own: Container[str]) -> bool:
    """`own` holds the words of the user's dictionary, which are English by decree."""
    text = " ".join(chunks)
    if not text.isascii():
        text = " ".join([fold(chunk)[0] for chunk in chunks])
        if _is_another_script(text):
            return False
    written = _words(re.sub(_ELIDED, r"\1 ", text), whole=True)
    words = [unaccented(word) for word in written]
    if not PLAINLY_ENGLISH.isdisjoint(words):
        return True
    distinct = set(words)
    if len(distinct) < 2 or (len(distinct) < 4 and max(map(len, distinct)) < 4):  # "tra la la"
        return True
    phrase = f" {' '.join(words)} "
    if any(word in own for word in words) or any(loan in phrase for loan in _borrowed()):
        return True
    clues = [
        _clue(text, word, is_inside=place > 0)
        for place, (text, word) in enumerate(zip(written, words, strict=True))
        if len(word) > 1 or word == "y"
    ]
    english = [c for c in clues if c.familiar and not (c.is_name or c.languages)]
    if 2 * sum(clue.word not in telltale_words() for clue in english) >= len(clues):
        return True
    return not (_is_in_some_language(clues) or any(_is_in(name, clues) for name in _small_words()))


def is_doubtful(line: str, own: Container[str]) -> bool:
    """Whether a line that passes for English on its own would not beside a foreign one."""
    words = [unaccented(word) for word in _words(fold(line)[0])]
    if any(word in own or word in PLAINLY_ENGLISH for word in words):
        return False
    clues = [_clue(word, word, is_inside=False) for word in words]
    foreign = sum(not clue.familiar or clue.word in telltale_words() for clue in clues)
    english = sum(clue.familiar and not clue.languages for clue in clues)
    if foreign == english:
        return not all(clue.known for clue in clues)
    return foreign > english


@cache
def _borrowed() -> list[str]:
    return [f" {phrase} " for phrase in load_table("borrowed")]


def _clue(text: str, word: str, is_inside: bool) -> _Clue:
    lexicon = load_lexicon()
    known = word in lexicon
    familiar = known and lexicon.frequency(word) >= _FAMILIAR
    is_name = is_inside and text.istitle()
    return _Clue(word, known, familiar, not text.isascii(), is_name, lexicon.languages(word))


def _is_another_script(text: str) -> bool:
    """Letters that stand alone among symbols are a face or a formula, as in (ツ) and 2π."""
    latin = other = 0
    for word in _words(text):
        plain = unaccented(word)
        foreign = sum(letter.isalpha() and not letter.isascii() for letter in plain)
        latin += len(plain) - foreign
        if foreign > 1 or (word == text and not re.match("[Α-ω]", word)):
            other += foreign
    return other > 0 and 2 * other >= latin


def _is_in_some_language(clues: Sequence[_Clue]) -> bool:
    """With no list of a language's words: hardly a word is English, and some have accents."""
    strange = [clue for clue in clues if not clue.known and not clue.is_name]
    accented = any(clue.accented and not is_romaji(clue.word) for clue in strange)
    english = sum(clue.familiar and not clue.accented and len(clue.word) > 3 for clue in clues)
    return accented and not english and len(strange) > 1


def _is_in(language: str, clues: Sequence[_Clue]) -> bool:
    """Small words, words that English lacks and shared words speak for it; English ones against."""
    small_words = _small_words()[language]
    bit = 1 << LANGUAGES.index(language) if language in LANGUAGES else 0
    if not bit and small_words.isdisjoint(clue.word for clue in clues):
        return False
    small = strange = shared = english = 0
    for word, known, familiar, _, is_name, languages in clues:
        belongs = is_romaji(word) if language == "ja" else bool(languages & bit)
        if word in small_words:
            small += 1
        elif is_name and (known or language != "de"):  # German gives every noun a capital
            continue
        elif not known:
            strange += belongs or (language == "la" and word[-1] in "aeimost")
        elif belongs:
            shared += not familiar or language != "ja"
        else:
            english += familiar
    if 4 * english >= len(clues) or 2 * (small + strange + shared) <= len(clues):
        return False
    if language == "la":  # its words are known only by their endings
        return strange > 1
    if small:
        return strange > 0 or small + shared > 2
    return strange > 1 or (strange > 0 and strange + shared == len(clues) > 2)
