"""Whether two lines rhyme, and how."""

import re
from itertools import product
from typing import Literal

from syllabify_lsp.prosody.rhyme.endings import Ending
from syllabify_lsp.prosody.rhyme.score import Weights, rhyme_score
from syllabify_lsp.prosody.rhyme.sounds import Sound, voiceless

RhymeKind = Literal["perfect", "identical", "near", "historical", "eye"]

# Where a form asks for a rhyme, any score above this will do.
LENIENT = -1.0

_INFLECTED = re.compile("(?:[^s]s|[^e]ed|'d)$")
_INFLECTION = re.compile(r" ?\b[SZDT]$")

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


def exact_kind(first: Ending, second: Ending) -> RhymeKind | None:
    """How two endings rhyme, if they sound alike from the stressed vowel on."""
    alike = [(x, y) for x in first.sounds for y in second.sounds if x.rime == y.rime]
    if not alike:
        return None
    repeated = first.word == second.word or all(x.onset == y.onset for x, y in alike)
    return "identical" if repeated else "perfect"


def loose_kind(first: Ending, second: Ending, weights: Weights) -> RhymeKind | None:
    """How others do, with all the licence that poets take where a form asks for a rhyme."""
    pairs = [(x, y) for x in first.sounds for y in second.sounds]
    if rhyme_score(first, second, weights) > LENIENT:
        if any(_drifted(x, y) for x, y in pairs):
            return "historical"
        return "eye" if _for_the_eye(first, second) else "near"
    if _for_the_eye(first, second):
        return "eye"
    if any(x.family_rime == y.family_rime for x, y in pairs):
        return "near"
    bare = set(product(_uninflected(first), _uninflected(second))).difference(pairs)
    return (
        "near" if any(x.family_rime == y.family_rime or _drifted(x, y) for x, y in bare) else None
    )


def is_true(first: Ending, second: Ending) -> bool:
    """A word whose sounds are a guess may be said as it is spelled."""
    if exact_kind(first, second):
        return True
    if not (first.guessed or second.guessed) or first.spelled != second.spelled:
        return False
    known = [sound for it in (first, second) if not it.guessed for sound in it.sounds[:1]]
    letters = 2 * (known[0].fall if known else 1) + 2  # back to the stress: "buffalo", "gruffalo"
    return bool(known and not known[0].fall) or first.word[-letters:] == second.word[-letters:]


def is_slant(first: Ending, second: Ending) -> bool:
    """Whether they share their stressed vowel, or their last consonant: "room" and "storm"."""
    return any(
        x.vowel == y.vowel or (x.coda and voiceless(x.coda)[-1:] == voiceless(y.coda)[-1:])
        for x in first.sounds
        for y in second.sounds
    )


def is_consonance(first: Ending, second: Ending) -> bool:
    """Whether their last stresses end in the same consonants: "late" and "night"."""
    ours, theirs = (
        {sound.coda.removeprefix("R ") for sound in ending.sounds if sound.coda and not sound.fall}
        for ending in (first, second)
    )
    return not ours.isdisjoint(theirs)


def _uninflected(ending: Ending) -> list[Sound]:
    """Its sounds with and without -s or -ed, so that "songs" rhymes with "long"."""
    is_inflected = _INFLECTED.search(ending.word)
    bare = [it._replace(coda=_INFLECTION.sub("", it.coda)) for it in ending.sounds if is_inflected]
    return [*ending.sounds, *bare]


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
