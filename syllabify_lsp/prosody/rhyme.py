"""Rhyme: whether two lines rhyme and how, and the rhyme scheme of a poem."""

from collections.abc import Sequence
from typing import Literal

from syllabify_lsp.core import Word
from syllabify_lsp.prosody.rhyme_score import load_weights, rhyme_score
from syllabify_lsp.prosody.rhyme_scheme import label_poem
from syllabify_lsp.prosody.rhyme_sounds import Ending, Sound, ending_of

RhymeKind = Literal["perfect", "identical", "near", "historical", "eye"]

# Where a form asks for a rhyme, any score above this will do.
LENIENT = -1.0

# Vowels that have drifted apart since poets rhymed them, in alphabetical order.
DRIFTED = {
    ("AH", "UW"),  # love, prove
    ("AH", "OW"),  # come, home
    ("AH", "UH"),  # blood, good
    ("AA", "OW"),  # gone, alone
    ("AA", "AH"),  # wrong, tongue
    ("AH", "AO"),  # young, long
    ("AO", "OW"),  # lost, most
    ("AW", "OW"),  # brow, grow
    ("EY", "IY"),  # obey, tea
    ("EH", "IY"),  # best, feast
    ("AE", "EY"),  # have, grave
    ("AY", "OY"),  # line, join
    ("AY", "IH"),  # find, wind
    ("AY", "IY"),  # die, memory
}
DRIFTED_BEFORE_R = {("AA", "AO"), ("AA", "EH"), ("AA", "ER"), ("AO", "ER"), ("EH", "IH")}


def rhyme_kind(a: tuple[Word, ...], b: tuple[Word, ...]) -> RhymeKind | None:
    """How two lines rhyme, with all the licence that poets take where a form asks for a rhyme."""
    first, second = ending_of(a), ending_of(b)
    pairs = [(x, y) for x in first.sounds for y in second.sounds]
    alike = [(x, y) for x, y in pairs if x.rime == y.rime]
    if alike:
        repeated = first.word == second.word or all(x.onset == y.onset for x, y in alike)
        return "identical" if repeated else "perfect"
    if rhyme_score(first, second, load_weights()) > LENIENT:
        if any(_drifted(x, y) for x, y in pairs):
            return "historical"
        return "eye" if _for_the_eye(first, second) else "near"
    if any(_without_r(x) == _without_r(y) for x, y in pairs):
        return "near"
    return "eye" if _for_the_eye(first, second) else None


def rhyme_scheme(stanzas: Sequence[Sequence[tuple[Word, ...]]]) -> list[str]:
    """A label for each line of one poem: a, b, … z, aa. Lines that rhyme share one."""
    return [_letters(number) for number in label_poem(stanzas, load_weights())]


def _drifted(x: Sound, y: Sound) -> bool:
    vowels = tuple(sorted((x.last, y.last)))
    drifted = DRIFTED_BEFORE_R if x.coda.startswith("R") else DRIFTED
    weak_y = "IY" in vowels and "AY" in vowels
    return x.coda == y.coda and vowels in drifted and (weak_y or not (x.fall or y.fall))


def _for_the_eye(a: Ending, b: Ending) -> bool:
    """Spelled alike from the stressed vowel on, but said otherwise: cough and bough."""
    if not (a.sounds and b.sounds) or a.sounds[0].fall or b.sounds[0].fall:
        return False
    return a.spelled == b.spelled and len(a.spelled) > 1


def _without_r(sound: Sound) -> str:
    """The rime as most of England says it, where "dawn" rhymes with "morn"."""
    return sound.rime


def _letters(number: int) -> str:
    label = ""
    while number >= 0:
        number, letter = divmod(number, 26)
        label = chr(ord("a") + letter) + label
        number -= 1
    return label
