"""The spellings of songs: a dropped g, as in "lovin'", and sung hyphens, as in "sal-va-tion"."""

import re
from collections.abc import Container, Iterator, Sequence

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.parts import Verbalizations
from syllabify_lsp.speech.word_classes import ENDING_IN_IN

_HYPHENED = r"(?<![\w'])[A-Za-z']++(?:-[A-Za-z']++)++(?!\w)"
_ONLY_AN_ENDING = r"[bcdfgkpstz]l(?:e[sd]?|ing|eth)|[cgst]i(?:on|ous)s?|eth"
_A_WORD = 2.8  # the Zipf frequency from which a piece is taken for a word


def has_dropped_g(lexicon: Lexicon, word: str) -> bool:
    """For a word in lower case. With no apostrophe, "robin" and "raisin" are themselves."""
    bare = word.removesuffix("'")
    if not bare.endswith("in") or max(lexicon.counts(bare + "g"), default=0) < 2:
        return False
    if word != bare:
        return True
    return word not in ENDING_IN_IN and lexicon.frequency(word) < lexicon.frequency(word + "g")


def verbalize_dropped_g(lexicon: Lexicon, word: str) -> Verbalizations:
    if not has_dropped_g(lexicon, word):
        return ()
    readings = tuple(
        _without_g(it)
        for it in lexicon.readings(word.removesuffix("'") + "g")
        if it.phonemes.endswith("NG")
    )
    return ((readings,),) if readings else ()


def _without_g(reading: Reading) -> Reading:
    *earlier, last = reading.syllables
    return reading._replace(
        syllables=(*earlier, last[:-1]), phonemes=reading.phonemes[:-1], source="derived"
    )


def with_g_restored(lexicon: Lexicon, word: str, readings: Sequence[Reading]) -> list[Reading]:
    """A word that has dropped its g may be said in full too, so it rhymes with either spelling."""
    if not (word.endswith("in'") or has_dropped_g(lexicon, word)):
        return list(readings)
    with_n = [reading for reading in readings if re.search(r"IH[02] N$", reading.phonemes)]
    return [*readings, *(it._replace(phonemes=it.phonemes + "G") for it in with_n)]


def sung_words(lexicon: Lexicon, text: str, own: Container[str]) -> Iterator[re.Match[str]]:
    """The words in a text that hyphens part into their syllables."""
    for match in re.finditer(_HYPHENED, text):
        if _is_one_word(lexicon, match[0].lower().strip("'").split("-"), own):
            yield match


def _is_one_word(lexicon: Lexicon, pieces: list[str], own: Container[str]) -> bool:
    word = "".join(pieces)
    if word in own or any(piece in own for piece in pieces):
        return word in own
    counts = lexicon.counts(word + "g" if has_dropped_g(lexicon, word) else word)
    counts = counts or lexicon.counts(word.removesuffix("'s"))
    if not counts:
        return re.fullmatch(_ONLY_AN_ENDING, pieces[-1]) is not None
    if len(pieces) in counts:  # which "co-op" and "re-cover" have not
        return True
    return counts[0] > len(pieces) and min(map(lexicon.frequency, pieces)) < _A_WORD


def as_sung(lexicon: Lexicon, text: str, spoken: Verbalizations) -> Verbalizations:
    """The hyphens choose among a word's lengths, as in "bless-ed"; but not in "fire-side"."""
    pieces = text.lower().split("-")
    (part, *rest), *others = spoken
    readings = lexicon.readings(part) if isinstance(part, str) else part
    fitting = [reading for reading in readings if len(reading.stress) == len(pieces)]
    sung = tuple([reading._replace(syllables=tuple(pieces)) for reading in fitting])
    if rest or not sung:
        return spoken
    may_vary = any(len(lexicon.counts(piece)) > 1 for piece in pieces)
    return ((sung,), (part,), *others) if may_vary else ((sung,),)
