"""The user's own dictionary, the `[words]` of the settings."""

from collections.abc import Mapping

from syllabify_lsp.speech.folding import fold, unaccented
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.parts import SIBILANTS

_SIBILANT_SPELLINGS = ("s", "x", "z", "ch", "sh", "ce", "ge", "se", "ze")


def own_counts(
    lexicon: Lexicon, words: Mapping[str, tuple[int, ...]]
) -> dict[str, tuple[int, ...]]:
    """The words as tokens are looked up, with their plurals and possessives."""
    given = {unaccented(fold(word)[0]): tuple(counts) for word, counts in words.items() if word}
    carried = {}
    for word, counts in given.items():
        extra = 1 if counts and _ends_in_sibilant(lexicon, word, counts[0]) else 0
        plural = word + ("es" if extra and word[-1] != "e" else "s")
        forms = [word + "'s", plural, *([word[:-1] + "ies"] if word[-1] == "y" else [])]
        for form in forms:
            # A setting for "hi" says nothing of "his".
            if lexicon.frequency(form) < max(lexicon.frequency(word) + 0.5, 5):
                carried[form] = tuple(count + extra for count in counts)
    return carried | given


def _ends_in_sibilant(lexicon: Lexicon, word: str, count: int) -> bool:
    for reading in lexicon.readings(word):
        if len(reading.stress) == count:
            return reading.phonemes.rpartition(" ")[2] in SIBILANTS
    return word.endswith(_SIBILANT_SPELLINGS)
