"""A word in capitals: an initialism, an acronym, a Roman numeral, or a plain word."""

import re

from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.normalize.numbers import combined, number_phrases, ordinal, roman_value
from syllabify_lsp.speech.normalize.spelling import (
    is_pronounceable,
    is_stretched,
    verbalize_unknown,
)
from syllabify_lsp.speech.parts import Verbalizations, derived_part, from_phrases, spelled
from syllabify_lsp.speech.word_classes import THREE_LETTER_WORDS, TWO_LETTER_WORDS

# Zipf frequencies from which three capitals are taken for a word, not for letters.
SURELY_A_WORD = 4.5
_LIKELY_A_WORD = 3.2
LONGEST_INITIALISM = 5


def is_word_in_capitals(lexicon: Lexicon, word: str) -> bool:
    """Whether a word of the lexicon, here in lower case, is still itself in capitals."""
    if len(word) == 2:
        return word in TWO_LETTER_WORDS
    return len(word) > 3 or lexicon.frequency(word) >= SURELY_A_WORD


def verbalize_numeral(numeral: str, regnal: bool) -> Verbalizations:
    """None if it is not a well-formed one."""
    value = str(roman_value(numeral))
    if value == "0":
        return ()
    plain, as_title = number_phrases(value), combined(["the"], ordinal(value))
    return from_phrases(*as_title, *plain) if regnal else from_phrases(*plain, *as_title, numeral)


def verbalize_capitals(lexicon: Lexicon, text: str, shouted: bool) -> Verbalizations:
    """For two or more letters from A to Z. `shouted` says that its neighbours are capitals too."""
    word = text.lower()
    known = word in lexicon
    is_plainly_roman = not text.strip("IVX") or (len(text) > 3 and not known)
    if is_plainly_roman and (spoken := verbalize_numeral(text, regnal=False)):
        return spoken
    if word in THREE_LETTER_WORDS:
        return ((word,),) if shouted else ((word,), (spelled(word),))
    if not known:
        return _unknown(lexicon, word, shouted)
    if is_word_in_capitals(lexicon, word) or (shouted and len(word) > 2):
        return ((word,),)
    looks_like_a_word = len(word) > 2 and (
        lexicon.frequency(word) >= _LIKELY_A_WORD
        or re.fullmatch("[^aeiou]+[aeiouy]+[^aeiou]*", word)
    )
    spoken = ((word,), (spelled(word),))
    return spoken if shouted or looks_like_a_word else spoken[::-1]


def _unknown(lexicon: Lexicon, word: str, shouted: bool) -> Verbalizations:
    if len(word) > LONGEST_INITIALISM or is_stretched(lexicon, word):
        return verbalize_unknown(lexicon, word)
    letters = (spelled(word),)
    if re.fullmatch("[^aeiou][aeiou][bdgmpt]l", word):  # YAML, REPL
        return ((word[:-1], derived_part(["l"], "AH0 L")), letters)
    if not is_pronounceable(word):
        return (letters,)
    # Two vowels at the start are seldom an acronym's: AARP, IAEA.
    is_word = len(word) > (2 if shouted else 3) and not re.match("[aeiou]{2}", word)
    as_word = verbalize_unknown(lexicon, word)
    return (*as_word, letters) if is_word else (letters, *as_word)
