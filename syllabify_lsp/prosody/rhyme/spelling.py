"""Spelling, as far as rhyme needs it: rhymes for the eye, and the spellings of old books."""

import re
import unicodedata

from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.lexicon.dictionary import Lexicon

LONGEST_WORD = 24  # the letters before these can't bear on a rhyme

# Each gives a modern spelling for an old one: loue, ioy, memorie, fayre, chaunce, sunne, teares.
MODERNISINGS = (
    (r"(?<=[aeioulr])u(?=[aeiy'])", "v"),
    (r"^v(?=[^aeiouy])", "u"),
    (r"^i(?=[aeou])", "j"),
    (r"(?<=[^aeiou])ie$|(?<=y)e$", lambda match: "y" if match[0] == "ie" else ""),
    (r"y(?=[^aeiou'])", "i"),
    (r"au(?=n)", "a"),
    (r"([^aeiou])\1(?:e(?=s?$)|$)", r"\1"),
    (r"(?<=[^aeiou][^aeiou])e(?=s?$)|(?<=[aeiou][aeiou][^aeiou])e(?=s?$)|(?<=[ewx])e$", ""),
    (r"(?<=[^e])'?d$|(?<=[cfhkps])'?t$", "ed"),
)


def plain_letters(text: str) -> str:
    """A word's last letters, in lower case and without accents."""
    text = plain_spelling(text[-LONGEST_WORD:])
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def modern_readings(word: str, lexicon: Lexicon) -> tuple[str, ...]:
    """The phonemes of the commonest word of which this could be an old spelling."""
    spellings = {word}
    for old, modern in MODERNISINGS:
        spellings |= {re.sub(old, modern, spelling) for spelling in spellings}
    best = max(sorted(spellings), key=lexicon.frequency)
    return tuple(reading.phonemes for reading in lexicon.readings(best))


RIME = re.compile(r"([aeiou]+)([^aeiou]*)(e[ds]?)?$")
OLD_V = re.compile(r"(?<=[aeiolr])u(?=e[ds]?$)")


def spelled_rime(word: str) -> str:
    """The letters from the last sounded vowel on, with old spellings evened out."""
    word = word.replace("'d", "ed").replace("'", "").replace("y", "i").replace("qu", "kw")
    if not word.endswith(("blue", "clue", "glue", "true", "crue", "alue")):
        word = OLD_V.sub("v", word)
    match = RIME.search(word)
    if not match:
        return word
    vowels, consonants, mute = match[1], match[2], match[3] or ""
    if len(vowels) > 1 or len(consonants) > 1:
        mute = mute[1:]  # the e of golde and teares lengthens nothing
    if consonants[:1] == consonants[1:2]:
        consonants = consonants[1:]
    return vowels + consonants + mute
