"""Whether one line can be read in a given metre, and if not, which syllable is in the way.

Each licence that a reading takes adds to its strain. A line fits if some reading's strain is
bearable: any ordinary licence or two will pass, and a heap of them will not.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from syllabify_lsp.core import Reading, Word
from syllabify_lsp.prosody.licence import ways_to_say
from syllabify_lsp.prosody.metre import FOOT, Metre, metre_name
from syllabify_lsp.prosody.small_words import ARTICLES, is_function_word

BEARABLE = 8.0
NEVER = float("inf")
INVERSION = 2.5  # after the first foot, where no pause excuses it
INVERSION_AFTER_PAUSE = 1.5


class Misfit(NamedTuple):
    start: int  # the offending syllable, in the line's text
    end: int
    reason: str
    excess: int  # syllables too many, or too few if negative; 0 if only the stress is wrong


class _Rules(NamedTuple):
    """The strain of no, one, two or three offbeats in a row."""

    opening: tuple[float, ...]
    gap: tuple[float, ...]
    ending: tuple[float, ...]


_RULES: dict[Metre, _Rules] = {
    "iambic": _Rules((6, 0, 5.5, NEVER), (NEVER, 0, 5.5, NEVER), (0, 2, NEVER, NEVER)),
    "trochaic": _Rules((0, 4.5, NEVER, NEVER), (NEVER, 0, 5.5, NEVER), (0, 0, NEVER, NEVER)),
    "anapestic": _Rules((3, 0, 0, 7), (NEVER, 3, 0, 7), (0, 0, 1, NEVER)),
    "dactylic": _Rules((0, 3, 5, NEVER), (NEVER, 1.5, 0, 7), (0, 0, 0, NEVER)),
}


class _Fault(NamedTuple):
    strain: float
    word: int
    reading: Reading
    syllable: int
    on_beat: bool


_Place = tuple[int, int, bool]  # beats so far, offbeats since the last, whether that was inverted
_Attempt = tuple[float, float, _Fault | None]  # strain, the part owed to stress, its worst fault


def misfit(words: Sequence[Word], metre: Metre, feet: int) -> Misfit | None:
    """What keeps a line from scanning, or None if ordinary poetic licence lets it scan."""
    if not any(word.readings[0].stress for word in words):
        return None
    strain, of_stress, fault = _easiest(words, metre, feet)
    if strain <= BEARABLE:
        return None
    length = _wrong_length(words, metre, feet)
    if fault and (not length or strain - of_stress <= 2):
        return _wrong_stress(words[fault.word], fault)
    reason = f"the line must be forced to make {feet} {metre} feet"
    return length or Misfit(words[0].start, words[-1].end, reason, 0)


def _easiest(words: Sequence[Word], metre: Metre, feet: int) -> _Attempt:
    rules = _RULES[metre]
    attempts: dict[_Place, _Attempt] = {(0, 0, False): (0.0, 0.0, None)}
    for number, (word, ways) in enumerate(zip(words, ways_to_say(words), strict=True)):
        paused = number > 0 and word.start - words[number - 1].end > 1
        name = number > 0 and word.text[:1].isupper()
        after_word: dict[_Place, _Attempt] = {}
        for reading, licence in ways:
            said = {place: (a + licence, b, c) for place, (a, b, c) in attempts.items()}
            for syllable, strains in enumerate(_strains(word.text, reading, name)):
                before, said = said, {}
                inversion = INVERSION_AFTER_PAUSE if paused and not syllable else INVERSION
                for place, (total, of_stress, worst) in before.items():
                    for step, cost in _steps(place, metre, feet, inversion):
                        on_beat = step[1] == 0
                        strain, fault = strains[on_beat], worst
                        if strain > (worst.strain if worst else 0):
                            fault = _Fault(strain, number, reading, syllable, on_beat)
                        _keep(said, step, (total + cost + strain, of_stress + strain, fault))
            for place, attempt in said.items():
                _keep(after_word, place, attempt)
        attempts = after_word
    ended = [
        (total + rules.ending[offbeats], of_stress, fault)
        for (beats, offbeats, inverted), (total, of_stress, fault) in attempts.items()
        if beats == feet and not inverted and rules.ending[offbeats] < NEVER
    ]
    return min(ended, key=lambda attempt: attempt[0], default=(NEVER, 0.0, None))


def _keep(attempts: dict[_Place, _Attempt], place: _Place, attempt: _Attempt) -> None:
    if place not in attempts or attempt[0] < attempts[place][0]:
        attempts[place] = attempt


def _steps(
    place: _Place, metre: Metre, feet: int, inversion: float
) -> Iterator[tuple[_Place, float]]:
    """Where one more syllable may lead, and at what strain."""
    beats, offbeats, inverted = place
    if offbeats < 3:
        yield (beats, offbeats + 1, inverted), 0.0
    if beats == feet:
        return
    rules = _RULES[metre]
    if inverted:
        strain = (NEVER, inversion + 2, 0.0, rules.gap[2])[offbeats]
    else:
        strain = (rules.gap if beats else rules.opening)[offbeats]
    if strain < NEVER:
        yield (beats + 1, 0, inverted and offbeats == 1), strain
    if metre == "iambic" and not offbeats and not inverted:
        yield (beats + 1, 0, True), inversion if beats else 0.0


@lru_cache(maxsize=1 << 14)
def _strains(text: str, reading: Reading, name: bool) -> tuple[tuple[float, float], ...]:
    """For each syllable, the strain of putting it off the beat, and on it."""
    stress = reading.stress
    if len(stress) == 1:
        if text.lower() in ARTICLES:
            return ((0, 1.5),)
        return ((0, 0.2),) if is_function_word(text) else ((0.6, 0),)
    # A guess may be wrong, a poet may say a name in their own way, and "into" bends to any line.
    sure = 0.3 if name or reading.source == "model" or is_function_word(text) else 1.0
    vowels = [sound for sound in reading.phonemes.split() if sound[-1].isdigit()]
    strains = []
    for place, (level, vowel) in enumerate(zip(stress, vowels, strict=True)):
        if level != "0":
            strains.append((sure * (3.0 if level == "1" else 0.3), 0.0))
        elif "1" not in stress[max(0, place - 1) : place + 2]:
            strains.append((0.0, 0.3))
        else:
            strains.append((0.0, sure * (4.0 if place else 2.0)))
    return tuple(strains)


def _wrong_length(words: Sequence[Word], metre: Metre, feet: int) -> Misfit | None:
    syllables = [(w, w.readings[0], i) for w in words for i in range(len(w.readings[0].stress))]
    full = feet * len(FOOT[metre])
    last_word, last_reading, _ = syllables[-1]
    slack = len(last_reading.stress) - len(last_reading.stress.rstrip("0"))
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


def _wrong_stress(word: Word, fault: _Fault) -> Misfit:
    syllables = fault.reading.syllables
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
