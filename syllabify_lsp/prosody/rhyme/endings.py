"""What a rhyme hears and sees at the end of a line."""

import re
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import Reading, Word, in_full
from syllabify_lsp.prosody.rhyme.sounds import VOWEL, Sound, sounds_of, voiceless
from syllabify_lsp.prosody.rhyme.spelling import modern_readings, plain_letters, spelled_rime
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.word_classes import LEANING, is_function_word

# Ways of saying that only a rhyme calls for: the spelling, its usual sound, and what that becomes.
FORCED = (
    (re.compile("ed$"), re.compile("(0(?: [A-Z]+)*) [DT]$"), r"\1 AH0 D"),  # burièd
    (re.compile("'n$"), re.compile(" N$"), " AH0 N"),  # giv'n with heaven
)
GREEK_NAME = re.compile("[aeiouy].*[^aeiou]es?$")  # Dryades, Euphrosyne


class Ending(NamedTuple):
    """The end of a line, in every way that it might be said."""

    word: str
    spelled: str  # "ove" for love, prove and loue
    guessed: bool  # no dictionary vouches for the sounds
    sounds: tuple[Sound, ...]
    forced: tuple[Sound, ...]
    blurred: frozenset[str]  # its rimes with R silent, as in England, and with M as N
    echoes: frozenset[str]  # two endings that share none of these can't rhyme at all


class Endings:
    def __init__(self, lexicon: Lexicon) -> None:
        self._known: Cache[tuple[str, tuple[Reading, ...], str], Ending] = Cache(
            lambda key: _ending(*key, lexicon), 1 << 12
        )
        self.usual_rime = Cache(_usual_rime, 1 << 13)  # of any word, and quicker than its ending
        self.is_small = Cache(is_function_word, 1 << 13)

    def of(self, words: tuple[Word, ...]) -> Ending:
        """The ending of a line. That of a silent line has no sounds."""
        if not words:
            return self._known["", (), ""]
        *leant_on, last = last_words(words)
        before = leant_on[0].readings[0].phonemes if leant_on else ""
        return self._known[last.text, last.readings, before]


def _usual_rime(readings: tuple[Reading, ...]) -> str:
    return next((sound.rime for sound in sounds_of(in_full(readings)[0].phonemes)), "")


def last_words(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """Those that make a line's ending: two, if the last can lean on the one before it."""
    last = words[-1]
    leans = last.text.lower() in LEANING or not last.readings[0].stress
    return words[-2:] if leans else words[-1:]


def _ending(text: str, readings: tuple[Reading, ...], before: str, lexicon: Lexicon) -> Ending:
    word = plain_letters(text)
    sources = {reading.source for reading in readings}
    modern = modern_readings(word, lexicon) if sources & {"model", "derived"} else ()
    guessed = "model" in sources and not modern
    said = [*modern, *(reading.phonemes for reading in in_full(readings))]
    forced_phonemes = [
        sound.sub(replacement, each)
        for spelling, sound, replacement in FORCED
        if spelling.search(word)
        for each in said[:1]
    ]
    if guessed and text.istitle() and GREEK_NAME.search(word):
        forced_phonemes.append("IY2 Z" if word.endswith("s") else "IY2")
    if before:
        said += [f"{before} {unstressed(reading.phonemes)}" for reading in readings]
    sounds = tuple(dict.fromkeys(sound for each in said for sound in sounds_of(each)))
    forced = tuple(s for each in forced_phonemes for s in sounds_of(each)[:1] if s not in sounds)
    spelled = spelled_rime(word)
    blurred = frozenset([sound.in_england().rime.replace("M", "N") for sound in sounds])
    echoes = frozenset([echo for sound in sounds + forced for echo in _echoes(sound, spelled)])
    return Ending(word, spelled, guessed, sounds, forced, blurred, echoes | blurred)


def unstressed(phonemes: str) -> str:
    """A word as it is said when it leans: "her" is "er"."""
    return VOWEL.sub(r"\g<1>0", phonemes.removeprefix("HH "))


def _echoes(sound: Sound, spelled: str) -> tuple[str, ...]:
    coda = "".join(voiceless(sound.coda)).removeprefix("R")
    return spelled, sound.vowel, sound.last, f"-{coda}"
