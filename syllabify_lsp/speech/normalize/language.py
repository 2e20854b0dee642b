"""Whether a line is plainly not English. A few loans, names or nonsense words leave it English."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from syllabify_lsp.speech.folding import WORD, fold, unaccented
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.normalize.japanese import is_romaji, looks_japanese
from syllabify_lsp.speech.table import load_table
from syllabify_lsp.speech.word_classes import ENGLISH_TOO, PLAINLY_ENGLISH

# The languages whose common words are in the lexicon, in the order of their bits.
LANGUAGES = ("es", "fr", "de", "it", "pt", "nl", "sv", "pl")
_FAMILIAR = 3.3  # the Zipf frequency from which English speakers know a word as their own
_ELIDED = r"(?i)\b([cdjlmnst]|qu|[dn]ell)'"  # l'eau
_SMALL_WORDS = {name: frozenset(row.split()) for name, row in load_table("languages").items()}
_TELLTALE = frozenset().union(*_SMALL_WORDS.values()) - ENGLISH_TOO
_BORROWED = [f" {phrase} " for phrase in load_table("borrowed")]


class _Clue(NamedTuple):
    word: str  # in lower case, without accents
    known: bool  # to the lexicon
    familiar: bool
    accented: bool
    is_name: bool
    languages: int  # a bit for each of `LANGUAGES`


def _words(folded: str) -> list[str]:
    """Words of letters alone, parted at their apostrophes."""
    return re.findall(WORD, re.sub(r"[\d']", " ", folded))


def _whole_words(folded: str) -> list[str]:
    """The same, with "o'er" as one word and "l'eau" as two."""
    parted = re.sub(_ELIDED, r"\1 ", folded) if "'" in folded else folded
    return re.findall(WORD, re.sub(r"\d", " ", parted))


def _is_suspect(lexicon: Lexicon, word: str) -> bool:
    """Whether a word in lower case is another language's, and not English too."""
    if word in lexicon:
        return word in _TELLTALE
    if "'" in word:
        return _is_suspect(lexicon, word.partition("'")[0])
    if not word.isascii() or word in _TELLTALE:
        return True
    return bool(lexicon.languages(word)) or looks_japanese(word)


def is_plainly_english(chunks: Sequence[str]) -> bool:
    """A quick test that most English lines pass, and no others."""
    return not PLAINLY_ENGLISH.isdisjoint(chunks) and "".join(chunks).isascii()


def may_be_foreign(lexicon: Lexicon, chunk: str) -> bool:
    """Whether the line is worth a closer look. A line with no such chunk is English."""
    return any(_is_suspect(lexicon, word) for word in _whole_words(fold(chunk)[0].lower()))


def is_english(lexicon: Lexicon, chunks: Sequence[str], own: Container[str]) -> bool:
    """`own` holds the words of the user's dictionary, which are English by decree."""
    text = " ".join(chunks)
    if not text.isascii():
        text = " ".join([fold(chunk)[0] for chunk in chunks])
        if _is_another_script(text):
            return False
    written = _whole_words(text)
    words = [unaccented(word) for word in written]
    if not PLAINLY_ENGLISH.isdisjoint(words):
        return True
    distinct = set(words)
    if len(distinct) < 2 or (len(distinct) < 4 and max(map(len, distinct)) < 4):  # "tra la la"
        return True
    phrase = f" {' '.join(words)} "
    if any(word in own for word in words) or any(loan in phrase for loan in _BORROWED):
        return True
    clues = [
        _clue(lexicon, text, word, is_inside=place > 0)
        for place, (text, word) in enumerate(zip(written, words, strict=True))
        if len(word) > 1 or word == "y"
    ]
    english = [c for c in clues if c.familiar and not (c.is_name or c.languages)]
    if 2 * sum(clue.word not in _TELLTALE for clue in english) >= len(clues):
        return True
    return not (_is_in_some_language(clues) or any(_is_in(name, clues) for name in _SMALL_WORDS))


def is_doubtful(lexicon: Lexicon, line: str, own: Container[str]) -> bool:
    """Whether a line that passes for English on its own would not beside a foreign one."""
    words = [unaccented(word) for word in _words(fold(line)[0])]
    if any(word in own or word in PLAINLY_ENGLISH for word in words):
        return False
    clues = [_clue(lexicon, word, word, is_inside=False) for word in words]
    foreign = sum(not clue.familiar or clue.word in _TELLTALE for clue in clues)
    english = sum(clue.familiar and not clue.languages for clue in clues)
    if foreign == english:
        return not all(clue.known for clue in clues)
    return foreign > english


def _clue(lexicon: Lexicon, text: str, word: str, is_inside: bool) -> _Clue:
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
    small_words = _SMALL_WORDS[language]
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
