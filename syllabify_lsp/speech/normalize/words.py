"""A written word, by its case and shape: APIs, getUserName, IPv6, shouldn't've."""

import re
from collections.abc import Sequence

from syllabify_lsp.speech.clitics import clitic_of, with_clitic
from syllabify_lsp.speech.folding import unaccented
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.normalize.abbreviations import expand
from syllabify_lsp.speech.normalize.capitals import (
    SURELY_A_WORD,
    verbalize_capitals,
    verbalize_numeral,
)
from syllabify_lsp.speech.normalize.diacritics import verbalize_accented
from syllabify_lsp.speech.normalize.numbers import number_phrases
from syllabify_lsp.speech.normalize.songs import verbalize_dropped_g
from syllabify_lsp.speech.normalize.spelling import is_ordinary, is_pronounceable, verbalize_unknown
from syllabify_lsp.speech.parts import Verbalizations, from_phrases, in_turn, spelled

_MOST_CLITICS = 3  # "y'all'd've"
_LOOKALIKES = str.maketrans("013", "oie")
_HUMPS = r"\d+(?:\.\d+)*|[A-Z]{2,}+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z][a-z']*"


def verbalize_word(lexicon: Lexicon, text: str, tags: Sequence[str] = ()) -> Verbalizations:
    """For a run of Latin letters, digits and apostrophes."""
    if spoken := expand(text, tags):
        return spoken
    may_be_numeral = "numbered" in tags or "regnal" in tags
    if may_be_numeral and (spoken := verbalize_numeral(text, regnal="regnal" in tags)):
        return spoken
    word = unaccented(text)
    usual_case = text.isascii() and text[1:] == word[1:]
    if text.isascii() and (spoken := verbalize_dropped_g(lexicon, word)):
        return spoken
    if usual_case and word in lexicon:
        return ((word,),)
    if len(word) > 3 and text[-1] == "s" and (singular := expand(text[:-1].rstrip("'"))):
        return with_clitic(lexicon, singular)
    if usual_case and is_ordinary(word):
        return ((word,),)
    if "'" in word and (spoken := _contracted(lexicon, text, word, tags)):
        return spoken
    if not text.isascii():
        if word.replace("'", "").isalpha():
            return verbalize_accented(lexicon, text)
        return verbalize_word(lexicon, word)
    if not text.replace("'", "").isalpha():
        return _respelled(lexicon, text) or _humps(lexicon, text)
    if usual_case or "'" in word:
        return ((word,),) if word in lexicon else verbalize_unknown(lexicon, word)
    return _in_odd_case(lexicon, text, word, tags)


def _contracted(lexicon: Lexicon, text: str, word: str, tags: Sequence[str]) -> Verbalizations:
    clitic = clitic_of(word)
    if not clitic or word.count("'") > _MOST_CLITICS:
        return ()
    if text.isupper() and word in lexicon and "named" not in tags:  # IT'S
        return ((word,),)
    stem = text[: -len(clitic)].rstrip("'")
    if not stem or (clitic == "'d" and stem[1:].islower() and is_pronounceable(stem.lower())):
        return ()  # the guesser finds the stem of "lov'd"
    if len(stem) == 1 and stem.isascii() and not tags:
        return with_clitic(lexicon, ((spelled(stem),),), clitic)
    return with_clitic(lexicon, verbalize_word(lexicon, stem, tags), clitic)


def _in_odd_case(lexicon: Lexicon, text: str, word: str, tags: Sequence[str]) -> Verbalizations:
    if text.isupper():
        return verbalize_capitals(lexicon, text, shouted="shouted" in tags)
    if plural := re.fullmatch("([A-Z]{2,})(?:s|(?<=[SXZH])es)", text):
        return with_clitic(lexicon, verbalize_word(lexicon, plural[1]))
    if (len(word) > 3 and word in lexicon) or _is_everyday(lexicon, word):  # WiFi, THe
        return ((word,),)
    return _humps(lexicon, text)


def _is_everyday(lexicon: Lexicon, word: str) -> bool:
    return len(word) > 2 and lexicon.frequency(word) >= SURELY_A_WORD


def _respelled(lexicon: Lexicon, text: str) -> Verbalizations:
    """A word with a sign that looks like a letter inside it: l0ve, Ke$ha."""
    if "$" in text:
        return verbalize_word(lexicon, text.replace("$", "s"))
    word = text.lower().translate(_LOOKALIKES)
    is_word = len(word) > 3 and text[-1].isalpha() and _is_everyday(lexicon, word)
    return ((word,),) if is_word else ()


def _humps(lexicon: Lexicon, text: str) -> Verbalizations:
    """A name made of words, capitals and figures."""
    humps = re.findall(_HUMPS, text)
    if humps == [text] and text.isalpha():
        return verbalize_unknown(lexicon, text.lower())
    return in_turn(_verbalize_hump(lexicon, hump) for hump in humps)


def _verbalize_hump(lexicon: Lexicon, hump: str) -> Verbalizations:
    if hump[0].isdigit():
        return from_phrases(*number_phrases(hump))
    if len(hump) == 1:
        return ((spelled(hump),),)
    return verbalize_word(lexicon, hump)
