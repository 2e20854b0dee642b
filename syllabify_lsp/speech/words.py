"""A written word, by its case and shape: US, APIs, getUserName, IPv6, VIII."""

import re
from collections.abc import Sequence

from syllabify_lsp.speech.accents import accented_ways
from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.lexicon import load_lexicon
from syllabify_lsp.speech.listed import listed_ways
from syllabify_lsp.speech.numbers import combined, number_phrases, ordinal, roman_value
from syllabify_lsp.speech.parts import Ways, in_turn, said, spelled, with_s
from syllabify_lsp.speech.spelling import is_pronounceable, unknown_ways
from syllabify_lsp.speech.table import load_table, word_class

# Zipf frequencies from which a short word in capitals is taken for that word, not for letters.
_SURELY_A_WORD = 4.5
_LIKELY_A_WORD = 3.4
_HUMPS = r"\d+(?:\.\d+)*|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z][a-z']*"


def word_ways(text: str, senses: Sequence[str] = ()) -> Ways:
    """For a run of Latin letters, digits and apostrophes."""
    if listed := listed_ways(text, senses):
        return listed
    lexicon, word = load_lexicon(), unaccented(text)
    if senses and (ways := _in_sense(text, word, senses)):
        return ways
    ordinary = text[1:].islower() or len(text) == 1
    stem = text[:-2] if word.endswith("'s") else ""
    if stem and not (ordinary and text.isascii() and word in lexicon):
        return with_s(word_ways(stem, senses))
    if not text.isascii():
        return accented_ways(text) if word.replace("'", "").isalpha() else word_ways(word)
    if not text.replace("'", "").isalpha():
        return _humps(text)
    if text.isupper() and len(text) > 1:
        return _capitals(text, word, shouted="shouted" in senses)
    if text[:-1].isupper() and len(text) > 2 and text[-1] == "s":
        return with_s(word_ways(text[:-1]))
    if word in lexicon and (ordinary or len(word) > 4):
        return ((word,),)
    if word[-1] == "s" and len(word) > 3 and (singular := listed_ways(text[:-1])):
        return with_s(singular)
    return unknown_ways(word) if ordinary or "'" in word else _humps(text)


def _in_sense(text: str, word: str, senses: Sequence[str]) -> Ways:
    """A heteronym or a numeral, as the words round it settle it."""
    if row := load_table("heteronyms").get(word):
        for sense, count in zip(("verb", "nominal"), map(int, row.split()), strict=True):
            if sense in senses and text.isascii():
                readings = load_lexicon().readings(word)
                return ((tuple(sorted(readings, key=lambda r: len(r.stress) != count)),),)
    if ("numbered" in senses or "regnal" in senses) and (value := roman_value(text)):
        plain, regnal = number_phrases(str(value)), combined(["the"], ordinal(str(value)))
        return said(*regnal, *plain) if "regnal" in senses else said(*plain, text)
    return ()


def _capitals(text: str, word: str, shouted: bool) -> Ways:
    """An initialism, an acronym, a numeral, or a word that is only loud."""
    lexicon = load_lexicon()
    if "'" in word:
        return ((word,),)
    value = roman_value(text)
    if value and (re.fullmatch("[IVX]+", text) or (len(text) > 3 and word not in lexicon)):
        return said(*number_phrases(str(value)), *combined(["the"], ordinal(str(value))), text)
    letters = (spelled(word),)
    if word not in lexicon:
        ways = unknown_ways(word)
        if len(word) > 5 or re.search(r"(.)\1\1", word):
            return ways
        is_word = is_pronounceable(word) and (len(word) > 3 or shouted)
        return (*ways, letters) if is_word else (letters, *ways)
    frequency = lexicon.frequency(word)
    if len(word) == 2:
        if word in word_class("two-letter words"):
            return ((word,),)
        return ((word,), letters) if shouted else (letters, (word,))
    if len(word) > 3 or frequency >= _SURELY_A_WORD or shouted:
        return ((word,),)
    if frequency >= _LIKELY_A_WORD or re.fullmatch("[^aeiou]+[aeiouy]+[^aeiou]*", word):
        return ((word,), letters)
    return (letters, (word,))


def _humps(text: str) -> Ways:
    """A name made of words, capitals and figures."""
    humps = re.findall(_HUMPS, text)
    if len(humps) == 1 and not text[0].isdigit():
        return word_ways(unaccented(humps[0]))
    return in_turn(map(_hump_ways, humps))


def _hump_ways(hump: str) -> Ways:
    if hump[0].isdigit():
        return said(*number_phrases(hump))
    if len(hump) == 1:
        return ((spelled(hump),),)
    return word_ways(hump)
