"""Whether one line can be read in a given metre, and if not, which syllable is in the way.

A line fits if some reading's strain is bearable: an ordinary licence or two will pass, and a heap
of them will not.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from syllabify_lsp.core import ANY_STRESS, Reading, Word
from syllabify_lsp.prosody.metre import FOOT, Metre, metre_name
from syllabify_lsp.prosody.strain import Fault, easiest_readings

BEARABLE = 8.0
PLAIN = 2.0  # the least strain on one syllable that is worth pointing at
SLIGHT = 2.0  # a line that needs no more licence than this has the right length


class Misfit(NamedTuple):
    start: int  # the offending syllable, in the line's text
    end: int
    reason: str
    excess: int  # syllables too many, or too few if negative; 0 if only the stress is wrong


def misfit(words: Sequence[Word], metre: Metre, feet: int) -> Misfit | None:
    """What keeps a line from scanning, or None if ordinary poetic licence lets it scan."""
    if not any(word.readings[0].stress for word in words):
        return None
    length = _wrong_length(words, metre, feet)
    # A line of the right length mostly scans, and a search within a limit shows that sooner.
    if not length and easiest_readings(words, metre, feet, BEARABLE):
        return None
    for strain, of_stress, fault in easiest_readings(words, metre, feet, inf):
        if strain <= BEARABLE:
            return None
        if not fault or fault.strain < PLAIN:
            continue
        # A last word left past the last beat shows only that the line is too long.
        if not length or (strain - of_stress <= SLIGHT and fault.word is not words[-1]):
            return _wrong_stress(fault)
    return length or _wrong_rhythm(words, metre, feet)


def _wrong_length(words: Sequence[Word], metre: Metre, feet: int) -> Misfit | None:
    syllables = [(w, w.readings[0], i) for w in words for i in range(len(w.readings[0].stress))]
    full = feet * len(FOOT[metre])
    last_reading = syllables[-1][1]
    slack = len(last_reading.stress) - len(last_reading.stress.rstrip("0" + ANY_STRESS))
    feminine = min(slack, len(FOOT[metre]) - 1) if len(last_reading.stress) > 1 else 0
    fewest, most = {
        "iambic": (full, full + feminine),
        "trochaic": (full - 1, full),
        "anapestic": (full - 1, full + feminine),
        "dactylic": (full - 2, full),
    }[metre]
    count = len(syllables)
    if fewest <= count <= most:
        return None
    bound = "too long" if count > most else "too short"
    room = (
        f"{fewest}" if fewest == most else f"{fewest} {'or' if most - fewest == 1 else 'to'} {most}"
    )
    noun = "syllable" if count == 1 else "syllables"
    reason = f"{bound} for {metre_name(metre, feet)}: {count} {noun}, expected {room}"
    excess = count - (most if count > most else fewest)
    return Misfit(*_span(*syllables[min(most, count - 1)]), reason, excess)


def _wrong_rhythm(words: Sequence[Word], metre: Metre, feet: int) -> Misfit:
    """For a line that has the right length, and no one syllable to blame."""
    for other in FOOT:
        if easiest_readings(words, other, feet, SLIGHT):
            reason = f"the line reads as {metre_name(other, feet)}, where {metre} is wanted"
            return Misfit(*_span(words[0], words[0].readings[0], 0), reason, 0)
    reason = f"the stresses do not fall as {metre_name(metre, feet)} needs"
    return Misfit(words[0].start, words[-1].end, reason, 0)


def _wrong_stress(fault: Fault) -> Misfit:
    word, syllables = fault.word, fault.reading.syllables
    if len(syllables) == 1:
        reason = f'a beat falls on "{word.text}", which is too light to bear it'
        if not fault.on_beat:
            reason = f'"{word.text}" is stressed, but falls between the beats'
    else:
        levels = zip(syllables, fault.reading.stress, strict=True)
        said = "·".join(s.upper() if level == "1" else s.lower() for s, level in levels)
        verb = "puts a beat on" if fault.on_beat else "has no beat for"
        reason = f'"{word.text}" is said {said}, but the metre {verb} "{syllables[fault.syllable]}"'
    return Misfit(*_span(word, fault.reading, fault.syllable), reason, 0)


def _span(word: Word, reading: Reading, syllable: int) -> tuple[int, int]:
    """Where a syllable is written. For a word not said as spelled ("21"), the whole word."""
    if "".join(reading.syllables).lower() != word.text.lower():
        return word.start, word.end
    start = word.start + sum(map(len, reading.syllables[:syllable]))
    return start, start + len(reading.syllables[syllable])
