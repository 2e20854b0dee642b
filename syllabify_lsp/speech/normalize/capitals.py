"""A word in capitals: an initialism, an acronym, a Roman numeral, or a word that is only loud."""

import re

from syllabify_lsp.speech.lexicon.dictionary import load_lexicon
from syllabify_lsp.speech.normalize.numbers import combined, number_phrases, ordinal, roman_value
from syllabify_lsp.speech.normalize.spelling import is_pronounceable, is_stretched, unknown_ways
from syllabify_lsp.speech.parts import Ways, said, settled, spelled
from syllabify_lsp.speech.word_classes import TWO_LETTER_WORDS

# Zipf frequencies from which three capitals are taken for a word, not for letters.
SURELY_A_WORD = 4.5
_LIKELY_A_WORD = 3.2
LONGEST_INITIALISM = 5


def is_only_loud(word: str) -> bool:
    """Whether a word of the lexicon, here in lower case, is still itself in capitals."""
    if len(word) == 2:
        return word in TWO_LETTER_WORDS
    return len(word) > 3 or load_lexicon().frequency(word) >= SURELY_A_WORD


def numeral_ways(numeral: str, regnal: bool) -> Ways:
    """None if it is not a well-formed one."""
    value = str(roman_value(numeral))
    if value == "0":
        return ()
    plain, as_title = number_phrases(value), combined(["the"], ordinal(value))
    return said(*as_title, *plain) if regnal else said(*plain, *as_title, numeral)


def capitals_ways(text: str, shouted: bool) -> Ways:
    """For two or more letters from A to Z. `shouted` says that its neighbours are capitals too."""
    lexicon, word = load_lexicon(), text.lower()
    known = word in lexicon
    is_plainly_roman = not text.strip("IVX") or (len(text) > 3 and not known)
    if is_plainly_roman and (ways := numeral_ways(text, regnal=False)):
        return ways
    if not known:
        return _unknown(word, shouted)
    if is_only_loud(word) or (shouted and len(word) > 2):
        return ((word,),)
    looks_like_a_word = len(word) > 2 and (
        lexicon.frequency(word) >= _LIKELY_A_WORD
        or re.fullmatch("[^aeiou]+[aeiouy]+[^aeiou]*", word)
    )
    ways = ((word,), (spelled(word),))
    return ways if shouted or looks_like_a_word else ways[::-1]


def _unknown(word: str, shouted: bool) -> Ways:
    if len(word) > LONGEST_INITIALISM or is_stretched(word):
        return unknown_ways(word)
    letters = (spelled(word),)
    if re.fullmatch("[^aeiou][aeiou][bdgmpt]l", word):  # YAML, REPL
        return ((word[:-1], settled(["l"], "AH0 L")), letters)
    if not is_pronounceable(word):
        return (letters,)
    # Two vowels at the start are seldom an acronym's: AARP, IAEA.
    is_word = len(word) > (2 if shouted else 3) and not re.match("[aeiou]{2}", word)
    return (*unknown_ways(word), letters) if is_word else (letters, *unknown_ways(word))
