"""A written word, by its case and shape: US, APIs, getUserName, IPv6, VIII."""

import re
from collections.abc import Sequence

from syllabify_lsp.speech.accents import accented_ways
from syllabify_lsp.speech.clitics import clitic_of, with_clitic
from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.heteronyms import heteronym_ways
from syllabify_lsp.speech.lexicon import load_lexicon
from syllabify_lsp.speech.listed import listed_ways
from syllabify_lsp.speech.numbers import combined, number_phrases, ordinal, roman_value
from syllabify_lsp.speech.parts import Ways, in_turn, said, settled, spelled
from syllabify_lsp.speech.spelling import is_pronounceable, is_stretched, unknown_ways
from syllabify_lsp.speech.table import word_class

# Zipf frequencies from which a short word in capitals is taken for that word, not for letters.
_SURELY_A_WORD = 4.5
_LIKELY_A_WORD = 3.4
_MOST_CLITICS = 3  # "y'all'd've"
_HUMPS = r"\d+(?:\.\d+)*|[A-Z]{2,}+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z][a-z']*"


def word_ways(text: str, senses: Sequence[str] = ()) -> Ways:
    """For a run of Latin letters, digits and apostrophes."""
    word = unaccented(text)
    if ways := listed_ways(text, senses) or (senses and _in_sense(text, senses)):
        return ways
    ordinary = text.isascii() and text[1:] == word[1:]
    if ordinary and word in load_lexicon():
        return ((word,),)
    if "'" in word and (ways := _contracted(text, word, senses)):
        return ways
    if not text.isascii():
        return accented_ways(text) if word.replace("'", "").isalpha() else word_ways(word)
    if not text.replace("'", "").isalpha():
        return _humps(text)
    if text.isupper():
        return _capitals(text, word, shouted="shouted" in senses)
    if plural := re.fullmatch("([A-Z]{2,})(?:s|(?<=[SXZH])es)", text):
        return with_clitic(word_ways(plural[1]))
    if len(word) > 3 and word in load_lexicon():  # WiFi, YouTube
        return ((word,),)
    if len(word) > 3 and word[-1] == "s" and (singular := listed_ways(text[:-1])):
        return with_clitic(singular)
    return unknown_ways(word) if ordinary or "'" in word else _humps(text)


def _in_sense(text: str, senses: Sequence[str]) -> Ways:
    """A heteronym or a numeral, as the words round it settle it."""
    if ("numbered" in senses or "regnal" in senses) and (value := roman_value(text)):
        plain, regnal = number_phrases(str(value)), combined(["the"], ordinal(str(value)))
        return said(*regnal, *plain) if "regnal" in senses else said(*plain, text)
    return heteronym_ways(text.lower(), senses)


def _contracted(text: str, word: str, senses: Sequence[str]) -> Ways:
    clitic = clitic_of(word)
    if not clitic or word.count("'") > _MOST_CLITICS:
        return ()
    stem = text[: -len(clitic)].rstrip("'")
    if text.isupper() and word in load_lexicon() and "named" not in senses:  # IT'S
        return ((word,),)
    if not stem or (clitic == "'d" and stem[1:].islower()):
        return ()  # the guesser finds the stem of "lov'd"
    if len(stem) == 1 and stem.isascii():
        return with_clitic(((spelled(stem),),), clitic)
    return with_clitic(word_ways(stem, senses), clitic)


def _capitals(text: str, word: str, shouted: bool) -> Ways:
    """An initialism, an acronym, a numeral, or a word that is only loud."""
    lexicon = load_lexicon()
    if "'" in word:
        return ((word,),)
    if is_stretched(word) and word not in lexicon and (shouted or not roman_value(text)):
        return unknown_ways(word)
    value = roman_value(text)
    if value and (re.fullmatch("[IVX]+", text) or (len(text) > 3 and word not in lexicon)):
        return said(*number_phrases(str(value)), *combined(["the"], ordinal(str(value))), text)
    letters = (spelled(word),)
    if word not in lexicon:
        return _unknown_capitals(word, shouted)
    if len(word) == 2:
        if word in word_class("two-letter words"):
            return ((word,),)
        return ((word,), letters) if shouted else (letters, (word,))
    frequency = lexicon.frequency(word)
    if len(word) > 3 or frequency >= _SURELY_A_WORD or shouted:
        return ((word,),)
    if frequency >= _LIKELY_A_WORD or re.fullmatch("[^aeiou]+[aeiouy]+[^aeiou]*", word):
        return ((word,), letters)
    return (letters, (word,))


def _unknown_capitals(word: str, shouted: bool) -> Ways:
    letters = (spelled(word),)
    if re.fullmatch("[^aeiou][aeiou][bdgmpt]l", word):  # YAML, REPL
        return ((word[:-1], settled(["l"], "AH0 L")), letters)
    if not is_pronounceable(word) and len(word) <= 5:
        return (letters,)
    ways = unknown_ways(word)
    if len(word) > 5:
        return ways
    # Two vowels at the start are seldom an acronym's: AARP, IAEA.
    is_word = shouted or (len(word) > 3 and not re.match("[aeiou]{2}", word))
    return (*ways, letters) if is_word else (letters, *ways)


def _humps(text: str) -> Ways:
    """A name made of words, capitals and figures."""
    humps = re.findall(_HUMPS, text)
    if humps == [text]:
        return unknown_ways(text.lower())
    return in_turn(map(_hump_ways, humps))


def _hump_ways(hump: str) -> Ways:
    if hump[0].isdigit():
        return said(*number_phrases(hump))
    if len(hump) == 1:
        return ((spelled(hump),),)
    return word_ways(hump)
