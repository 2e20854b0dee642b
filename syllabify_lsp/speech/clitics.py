"""Endings that lean on any word, and take a syllable or not by its last sound: 's, 'll, n't."""

from syllabify_lsp.core import Reading
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.parts import SIBILANTS, VOICELESS, Part, Verbalizations, derived_part

_SOUNDS = {
    "'s": "Z", "'d": "D", "'ed": "D", "'t": "T", "'ve": "V", "'ll": "L", "'re": "R", "n't": "N T",
    "'ing": "NG",
}  # fmt: skip
_UNVOICED = {"Z": "S", "D": "T"}
_DIPHTHONGS = ("AY", "AW", "OY", "OW", "EY")


def clitic_of(word: str) -> str:
    """The ending of a word in lower case, or nothing."""
    return next((c for c in ("n't", *_SOUNDS) if word.endswith(c) and word != c), "")


def with_clitic(lexicon: Lexicon, spoken: Verbalizations, clitic: str = "'s") -> Verbalizations:
    """The default gives the plural too, which sounds like the possessive."""
    return tuple([(*way[:-1], _part_with(lexicon, way[-1], clitic)) for way in spoken if way])


def _part_with(lexicon: Lexicon, part: Part, clitic: str) -> Part:
    readings = lexicon.readings(part) if isinstance(part, str) else part
    if isinstance(part, str) and not readings:
        return part + clitic  # for the guesser, which alone knows the last sound
    return tuple([it for reading in readings for it in readings_with_clitic(reading, clitic)])


def readings_with_clitic(reading: Reading, clitic: str) -> tuple[Reading, ...]:
    *earlier, last = reading.syllables or ("",)
    sound, final = _SOUNDS[clitic], reading.phonemes.rpartition(" ")[2]
    spelling = clitic.replace("'", "")
    vowel_and_sound = {"R": "ER0", "NG": "IH0 NG"}.get(sound, "AH0 " + sound)
    apart = derived_part([*reading.syllables, spelling], f"{reading.phonemes} {vowel_and_sound}")
    ending = _UNVOICED.get(sound, sound) if final in VOICELESS else sound
    together = derived_part([*earlier, last + spelling], f"{reading.phonemes} {ending}")
    if sound == "NG" or not reading.syllables:
        return apart
    if sound in ("Z", "D", "T"):
        clashes = {"Z": SIBILANTS, "D": ("T", "D"), "T": ()}[sound]
        return apart if final in clashes else together
    if final == "R" or final.startswith(_DIPHTHONGS):  # "there've", "snow'll"
        return together + apart
    return together if final[-1].isdigit() else apart
