"""How far apart two endings sound, and where the index files those that are close.

A distance of 0 is a true rhyme, 0.5 is "time" and "line", and 1 is "love" and "stood".
"""

from collections.abc import Iterator
from functools import partial

from syllabify_lsp.caches import Cache
from syllabify_lsp.container import Table
from syllabify_lsp.prosody.rhyme.kinds import DRIFTED, DRIFTED_BEFORE_R
from syllabify_lsp.prosody.rhyme.sounds import FAMILIES, VOICELESS, Sound, voiceless
from syllabify_lsp.prosody.rhyme.spelling import spelled_rime

FARTHEST = 1.2
# Vowels that are close in today's speech, in alphabetical order.
_NEIGHBOURS = {
    ("AA", "AO"),
    ("AE", "EH"),
    ("AH", "ER"),
    ("AO", "ER"),
    ("AW", "UH"),
    ("EH", "ER"),
    ("EH", "EY"),
    ("EH", "IH"),
    ("IH", "IY"),
    ("UH", "UW"),
}
_CLOSE_VOWELS = _NEIGHBOURS | DRIFTED
_CLOSE_VOWELS_BEFORE_R = _CLOSE_VOWELS | DRIFTED_BEFORE_R | {("AO", "UH"), ("AO", "AW")}
_SOFT = ("L", "M", "N", "NG", "R", "W", "Y", "HH")  # consonants that are hardly missed
_SUFFIXES = ("S", "Z", "T", "D")
_FOR_THE_EYE, _ON_LIGHT_ENDING, _ON_WEAK_ENDING = 0.7, 0.4, 1.1


def rime_rows(sound: Sound) -> list[tuple[str, str]]:
    """The index lists each rime with those that share its vowels, or its consonants."""
    row = ",".join([sound.vowel, sound.middle, sound.last, sound.coda, str(sound.fall)])
    return [(key, row) for key in _loose_keys(sound)]


def index_keys(word: str, sound: Sound) -> list[str]:
    """A word is filed under its rime, and under its last syllable if that can take a beat."""
    if sound.fall == 0:
        return [sound.rime, _eye_key(word, sound)]
    return [sound.rime, _light_key(word, sound)] if sound.fall > 1 else [sound.rime]


def near_keys(index: Table, word: str, sound: Sound) -> Iterator[tuple[str, float]]:
    """The keys of the index that hold near rhymes, each with its distance."""
    gaps = Cache(partial(_consonant_gap, sound.middle, is_last=False))
    ends = Cache(partial(_consonant_gap, sound.coda, is_last=True))
    for row in {row for key in _loose_keys(sound) for row in index.look_up(key)}:
        vowel, middle, last, coda, fall = row.split(",")
        other = Sound("", vowel, middle, last, coda, int(fall))
        distance = _vowel_gap(sound, other) + ends[coda]
        if distance <= FARTHEST and distance + gaps[middle] <= FARTHEST:
            yield other.rime, distance + gaps[middle]
    yield from _last_syllable_keys(word, sound)


def distance_between(a: Sound, b: Sound) -> float:
    consonants = _consonant_gap(a.middle, b.middle, is_last=False)
    return _vowel_gap(a, b) + consonants + _consonant_gap(a.coda, b.coda, is_last=True)


def _last_syllable_keys(word: str, sound: Sound) -> Iterator[tuple[str, float]]:
    """Verse puts a beat on the last syllable of "memory" or "temperate" to rhyme on it."""
    eye, last = _eye_key(word, sound), f"{sound.last}.{sound.coda}"
    if sound.fall == 0:
        yield eye, _FOR_THE_EYE
        if sound.coda:
            yield f"-{eye}", _FOR_THE_EYE  # date, temperate
        yield f"-{last}", _FOR_THE_EYE  # sea, memory
        if sound.last == "AY":
            yield f"-IY.{sound.coda}", FARTHEST  # die, memory
    elif sound.fall > 1:
        yield eye if sound.last == "AH" else last, _ON_LIGHT_ENDING
        yield _light_key(word, sound), _FOR_THE_EYE  # memory, history
        if sound.last == "IY":
            yield f"AY.{sound.coda}", FARTHEST
    elif sound.last not in ("AH", "ER"):
        yield last, _ON_WEAK_ENDING  # rainbow, snow


def _loose_keys(sound: Sound) -> tuple[str, str]:
    last = sound.last.replace("ER", "AH") if sound.fall else ""
    middle, coda = " ".join(voiceless(sound.middle)), " ".join(voiceless(sound.coda))
    return f"~{sound.vowel}.{sound.fall}.{last}", f"~~{middle}.{last}.{coda}"


def _eye_key(word: str, sound: Sound) -> str:
    return f"={spelled_rime(word)}.{sound.coda}"


def _light_key(word: str, sound: Sound) -> str:
    """The spelling tells what a reduced vowel becomes under a beat."""
    return "-" + (_eye_key(word, sound) if sound.last == "AH" else f"{sound.last}.{sound.coda}")


def _vowel_gap(a: Sound, b: Sound) -> float:
    if a.fall != b.fall:
        return 2 * FARTHEST
    ending = 0.3 if a.fall and a.last != b.last else 0.0
    if a.vowel == b.vowel:
        return ending
    follows = a.middle if a.fall else a.coda
    close = _CLOSE_VOWELS_BEFORE_R if follows.startswith("R") else _CLOSE_VOWELS
    if (min(a.vowel, b.vowel), max(a.vowel, b.vowel)) in close:
        return ending + (0.85 if follows else 1.1)
    return ending + (FARTHEST if follows else 2 * FARTHEST)


def _consonant_gap(first: str, second: str, *, is_last: bool) -> float:
    """The cheapest way to edit one run of phonemes into the other."""
    if first == second:
        return 0.0
    ours, theirs = first.split(), second.split()
    their_drops = _drop_costs(theirs, is_last)
    row = [sum(their_drops[:n], 0.0) for n in range(len(theirs) + 1)]
    for phoneme, drop in zip(ours, _drop_costs(ours, is_last), strict=True):
        above, row = row, [row[0] + drop]
        for n, other in enumerate(theirs):
            swapped = above[n] + _swap_cost(phoneme, other)
            row.append(min(swapped, above[n + 1] + drop, row[n] + their_drops[n]))
    return row[-1]


def _drop_costs(phonemes: list[str], is_last: bool) -> list[float]:
    """A consonant is missed less from a cluster than where it stands alone."""
    if len(phonemes) == 1:
        return [0.8 if phonemes[0] in _SOFT + _SUFFIXES else 1.0]
    costs = [0.5 if phoneme in _SOFT else 0.7 for phoneme in phonemes]
    if is_last and phonemes:
        costs[-1] = 0.45 if phonemes[-1] in _SUFFIXES else 0.8
    return costs


def _swap_cost(a: str, b: str) -> float:
    if a == b:
        return 0.0
    x, y = VOICELESS.get(a, a), VOICELESS.get(b, b)
    if x == y:
        return 0.35
    if FAMILIES.get(x, x) == FAMILIES.get(y, y):
        return 0.5 if (a == x) == (b == y) else 0.7
    if a in _SOFT and b in _SOFT:
        return 0.9
    return 1.1 if a in _SOFT or b in _SOFT else 0.8
