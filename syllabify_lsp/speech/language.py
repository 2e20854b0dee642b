"""Whether a line is plainly not English. A few loans, names or nonsense words leave it English."""

import re
from collections.abc import Container, Sequence
from functools import cache

from syllabify_lsp.speech.folding import fold, unaccented
from syllabify_lsp.speech.japanese import is_romaji, looks_japanese
from syllabify_lsp.speech.lexicon import load_lexicon
from syllabify_lsp.speech.table import load_table, word_class

# The languages whose common words are in the lexicon, in the order of their bits.
LANGUAGES = ("es", "fr", "de", "it", "pt", "nl", "sv", "pl")
_FAMILIAR = 3.3  # the Zipf frequency from which English speakers know a word as their own
_WORD = r"[^\W\d_]+"


@cache
def telltale_words() -> frozenset[str]:
    """Small words of other languages that are not English too."""
    return frozenset(" ".join(load_table("languages").values()).split())


def is_suspect(word: str) -> bool:
    """Whether a word in lower case that English lacks belongs to another language."""
    lexicon = load_lexicon()
    return word not in lexicon and bool(lexicon.languages(word) or looks_japanese(word))


def may_be_foreign(chunk: str) -> bool:
    """Whether the line is worth a closer look. A line with no such chunk is English."""
    words = map(unaccented, re.findall(_WORD, fold(chunk)[0]))
    return any(not word.isascii() or word in telltale_words() or is_suspect(word) for word in words)


def is_english(chunks: Sequence[str], own: Container[str]) -> bool:
    text = " ".join(chunks)
    if not text.isascii():
        text = " ".join([fold(chunk)[0] for chunk in chunks])
        if _is_another_script(text):
            return False
    written = re.findall(_WORD, text)
    words = [unaccented(word) for word in written]
    if not word_class("plainly english").isdisjoint(words) or any(word in own for word in words):
        return True
    phrase = f" {' '.join(words)} "
    if any(f" {borrowed} " in phrase for borrowed in load_table("borrowed")):
        return True
    if len(set(words)) < 2:
        return True
    return not any(_is_in(language, written, words) for language in load_table("languages"))


def _is_another_script(text: str) -> bool:
    """Letters that stand alone among symbols are a face or a formula, as in (ツ) and 2π."""
    latin = other = 0
    for word in re.findall(_WORD, text):
        plain = unaccented(word)
        foreign = sum(letter.isalpha() and not letter.isascii() for letter in plain)
        latin += len(plain) - foreign
        if foreign > 1 or (word in text.split(" ", 1) and not re.match("[Α-ω]", word)):
            other += foreign
    return other > 0 and 2 * other >= latin


def _is_in(language: str, written: Sequence[str], words: Sequence[str]) -> bool:
    lexicon = load_lexicon()
    small_words = load_table("languages")[language].split()
    bit = 1 << LANGUAGES.index(language) if language in LANGUAGES else 0
    small = strange = loans = english = 0
    for place, word in enumerate(words):
        known = word in lexicon
        belongs = is_romaji(word) if language == "ja" else bool(lexicon.languages(word) & bit)
        is_name = place > 0 and written[place].istitle() and (known or language != "de")
        if word in small_words:
            small += 1
        elif is_name:
            continue
        elif not known:
            strange += belongs or (language == "la" and bool(re.search("[aeimost]$", word)))
        elif belongs:
            loans += lexicon.frequency(word) < _FAMILIAR or language != "ja"
        elif len(word) > 1:
            english += lexicon.frequency(word) >= _FAMILIAR
    if 4 * english >= len(words) or 2 * (small + strange + loans) <= len(words):
        return False
    if language == "la":
        return small > 0 and strange > 1
    return strange > 1 or (small > 0 and (strange > 0 or small + loans > 2))
