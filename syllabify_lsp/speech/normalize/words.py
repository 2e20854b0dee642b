"""A written word, by its case and shape: APIs, getUserName, IPv6, shouldn't've."""

import re
from collections.abc import Sequence

from syllabify_lsp.speech.clitics import clitic_of, with_clitic
from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from syllabify_lsp.speech.normalize.abbreviations import listed_ways
from syllabify_lsp.speech.normalize.capitals import SURELY_A_WORD, capitals_ways, numeral_ways
from syllabify_lsp.speech.normalize.diacritics import accented_ways
from syllabify_lsp.speech.normalize.heteronyms import heteronym_ways
from syllabify_lsp.speech.normalize.numbers import number_phrases
from syllabify_lsp.speech.normalize.spelling import is_ordinary, is_pronounceable, unknown_ways
from syllabify_lsp.speech.parts import Ways, in_turn, said, spelled

_MOST_CLITICS = 3  # "y'all'd've"
_LOOKALIKES = str.maketrans("013", "oie")
_HUMPS = r"\d+(?:\.\d+)*|[A-Z]{2,}+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z][a-z']*"


def word_ways(text: str, senses: Sequence[str] = ()) -> Ways:
    """For a run of Latin letters, digits and apostrophes."""
    if ways := listed_ways(text, senses) or _in_sense(text, senses):
        return ways
    lexicon, word = load_lexicon(), unaccented(text)
    usual_case = text.isascii() and text[1:] == word[1:]
    if usual_case and word in lexicon:
        return ((word,),)
    if len(word) > 3 and text[-1] == "s" and (singular := listed_ways(text[:-1].rstrip("'"))):
        return with_clitic(singular)
    if usual_case and is_ordinary(word):
        return ((word,),)
    if "'" in word and (ways := _contracted(text, word, senses)):
        return ways
    if not text.isascii():
        return accented_ways(text) if word.replace("'", "").isalpha() else word_ways(word)
    if not text.replace("'", "").isalpha():
        return _respelled(text) or _humps(text)
    if usual_case or "'" in word:
        return ((word,),) if word in lexicon else unknown_ways(word)
    return _in_odd_case(text, word, senses)


def _in_sense(text: str, senses: Sequence[str]) -> Ways:
    """A numeral or a heteronym, as the words round it settle it."""
    if "numbered" in senses or "regnal" in senses:
        return numeral_ways(text, regnal="regnal" in senses)
    return heteronym_ways(text.lower(), senses) if senses else ()


def _contracted(text: str, word: str, senses: Sequence[str]) -> Ways:
    clitic = clitic_of(word)
    if not clitic or word.count("'") > _MOST_CLITICS:
        return ()
    if text.isupper() and word in load_lexicon() and "named" not in senses:  # IT'S
        return ((word,),)
    stem = text[: -len(clitic)].rstrip("'")
    if not stem or (clitic == "'d" and stem[1:].islower() and is_pronounceable(stem.lower())):
        return ()  # the guesser finds the stem of "lov'd"
    if len(stem) == 1 and stem.isascii() and not senses:
        return with_clitic(((spelled(stem),),), clitic)
    return with_clitic(word_ways(stem, senses), clitic)


def _in_odd_case(text: str, word: str, senses: Sequence[str]) -> Ways:
    if text.isupper():
        return capitals_ways(text, shouted="shouted" in senses)
    if plural := re.fullmatch("([A-Z]{2,})(?:s|(?<=[SXZH])es)", text):
        return with_clitic(word_ways(plural[1]))
    if (len(word) > 3 and word in load_lexicon()) or _is_everyday(word):  # WiFi, THe
        return ((word,),)
    return _humps(text)


def _is_everyday(word: str) -> bool:
    return len(word) > 2 and load_lexicon().frequency(word) >= SURELY_A_WORD


def _respelled(text: str) -> Ways:
    """A word with a sign that looks like a letter inside it: l0ve, Ke$ha."""
    if "$" in text:
        return word_ways(text.replace("$", "s"))
    word = text.lower().translate(_LOOKALIKES)
    return ((word,),) if len(word) > 3 and text[-1].isalpha() and _is_everyday(word) else ()


def _humps(text: str) -> Ways:
    """A name made of words, capitals and figures."""
    humps = re.findall(_HUMPS, text)
    if humps == [text] and text.isalpha():
        return unknown_ways(text.lower())
    return in_turn(map(_hump_ways, humps))


def _hump_ways(hump: str) -> Ways:
    if hump[0].isdigit():
        return said(*number_phrases(hump))
    if len(hump) == 1:
        return ((spelled(hump),),)
    return word_ways(hump)
