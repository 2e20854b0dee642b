"""The strain of reading a line in a given metre: the sum of the licences that it takes."""

import re
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from syllabify_lsp.caches import forgetful
from syllabify_lsp.core import ANY_STRESS, Reading, Word
from syllabify_lsp.prosody.licence import Variants
from syllabify_lsp.prosody.metre import Metre
from syllabify_lsp.speech.word_classes import ARTICLES, is_function_word

DEAREST_LICENCE = 3.0  # rare ways to say a word are still the poet's to choose
NEVER = float("inf")
INVERSION = 3.0  # after the first foot, where no pause excuses it
INVERSION_AFTER_PAUSE = 1.5
SECOND_INVERSION = 2.0  # more, straight after another
LIGHT_ENDING = 1.5  # a word such as "me" after the last beat
HEAVY_ENDING = 7.8  # any other word there
UNBEATEN = (0.6, 4.8)  # such a word elsewhere with no beat, if it has one syllable or more
ARTICLE_ON_BEAT = 2.0

_STARTS_REDUCED = re.compile(r"\D*(AH|IH|ER)0")


class _Rules(NamedTuple):
    """The strain of no, one or two offbeats in a row, and how much other things weigh."""

    opening: tuple[float, float, float]
    gap: tuple[float, float, float]
    ending: tuple[float, float, float]
    licence: float = 1.0  # triple metres have room for every syllable, and seldom slur one
    weak_beat: float = 1.0  # and their beats are too far apart to rest on a slight word


_RULES: dict[Metre, _Rules] = {
    "iambic": _Rules((7, 0, 6.2), (NEVER, 0, 6.2), (0, 1.7, NEVER)),
    "trochaic": _Rules((0, 4.5, NEVER), (NEVER, 0, 5.5), (0, 0, NEVER)),
    "anapestic": _Rules((3, 0, 0), (NEVER, 3, 0), (0, 0, 1), licence=2.5, weak_beat=3.0),
    "dactylic": _Rules((0, 3, 5), (NEVER, 1.5, 0), (0, 0, 0), licence=2.0),
}


class _Strains(NamedTuple):
    """What it costs to fit one word to the beats."""

    syllables: tuple[tuple[float, float], ...]  # for each, off the beat and on it
    unbeaten: float  # more, if none has a beat
    strongest: int


class Fault(NamedTuple):
    strain: float
    word: Word
    reading: Reading
    syllable: int
    on_beat: bool


_Place = tuple[int, int, bool]  # beats so far, offbeats since the last, whether that was inverted
Attempt = tuple[float, float, Fault | None]  # strain, the part owed to stress, its worst fault
_Passage = tuple[_Place, float, float, tuple[float, int, bool]]  # as those, for one word alone


def easiest_readings(words: Sequence[Word], metre: Metre, feet: int, limit: float) -> list[Attempt]:
    """The easiest reading for each way to end the line within `limit`, the easiest first."""
    rules = _RULES[metre]
    attempts: dict[_Place, Attempt] = {(0, 0, False): (0.0, 0.0, None)}
    for number, (word, ways) in enumerate(zip(words, Variants().of(words), strict=True)):
        paused = number > 0 and word.start - words[number - 1].end > 1
        name = number > 0 and word.text[:1].isupper()
        last = number == len(words) - 1
        before, attempts = attempts, {}
        for reading, licence in ways:
            strains = _strains(word.text, reading, name, last, rules.weak_beat)
            licence = rules.licence * min(licence, DEAREST_LICENCE)
            # To slur the last word and still run past the last beat is to take one licence twice.
            twice = last and len(reading.stress) < len(word.readings[0].stress)
            for place, (total, of_stress, worst) in before.items():
                for end, more, stress, own in _passages(place, strains, metre, feet, paused):
                    more += total + licence * (2 if twice and end[1] else 1)
                    if more <= limit and (end not in attempts or more < attempts[end][0]):
                        worse = own[0] > (worst.strain if worst else 0)
                        fault = Fault(own[0], word, reading, *own[1:]) if worse else worst
                        attempts[end] = more, of_stress + stress, fault
    ended = [
        (total + rules.ending[offbeats], of_stress, fault)
        for (beats, offbeats, inverted), (total, of_stress, fault) in attempts.items()
        if beats == feet and not inverted and rules.ending[offbeats] < NEVER
    ]
    return sorted((attempt for attempt in ended if attempt[0] <= limit), key=itemgetter(0))


@forgetful(1 << 13)
def _passages(
    start: _Place, strains: _Strains, metre: Metre, feet: int, paused: bool
) -> list[_Passage]:
    """Where one word may lead, each place by its easiest way."""
    passages: list[_Passage] = [(start, 0.0, 0.0, (0.0, 0, False))]
    for syllable, by_beat in enumerate(strains.syllables):
        inversion = INVERSION_AFTER_PAUSE if paused else INVERSION
        easiest: dict[_Place, _Passage] = {}
        for place, total, of_stress, worst in passages:
            for step, cost in _steps(place, metre, feet, inversion, not syllable):
                on_beat = step[1] == 0
                strain = by_beat[on_beat]
                if step not in easiest or total + cost + strain < easiest[step][1]:
                    fault = max(worst, (strain, syllable, on_beat))
                    easiest[step] = step, total + cost + strain, of_stress + strain, fault
        passages = list(easiest.values())
    size, more = len(strains.syllables), strains.unbeaten
    return [
        (end, total + more, of_stress + more, (more, strains.strongest, False))
        if 0 < size <= end[1]
        else (end, total, of_stress, worst)
        for end, total, of_stress, worst in passages
    ]


def _steps(
    place: _Place, metre: Metre, feet: int, inversion: float, opens_word: bool
) -> Iterator[tuple[_Place, float]]:
    """Where one more syllable may lead, and at what strain."""
    beats, offbeats, inverted = place
    rules = _RULES[metre]
    if offbeats < 2 + inverted:
        yield (beats, offbeats + 1, inverted), 0.0
    if beats == feet:
        return
    if inverted:
        strain = (NEVER, inversion + SECOND_INVERSION, 0.0, rules.gap[2])[offbeats]
    else:
        strain = (rules.gap if beats else rules.opening)[offbeats]
    if strain < NEVER:
        yield (beats + 1, 0, inverted and offbeats == 1), strain
    if metre == "iambic" and opens_word and not offbeats and not inverted:
        yield (beats + 1, 0, True), inversion if beats else 0.0


@forgetful(1 << 14)
def _strains(text: str, reading: Reading, name: bool, last: bool, weak_beat: float) -> _Strains:
    stress, light = reading.stress, is_function_word(text)
    if last:
        unbeaten = LIGHT_ENDING if light and len(stress) == 1 else HEAVY_ENDING
    else:
        unbeaten = 0.0 if light else UNBEATEN[len(stress) > 1]
    if len(stress) == 1:
        on_beat = ARTICLE_ON_BEAT if text.lower() in ARTICLES else 0.3 * light
        return _Strains(((0.0, weak_beat * on_beat),), unbeaten, 0)
    # A guess may be wrong, a poet may say a name in their own way, and "into" bends to any line.
    sure = 0.3 if name or light or reading.source == "model" else 1.0
    syllables = []
    for place, level in enumerate(stress):
        if level == ANY_STRESS:
            syllables.append((0.0, 0.0))
        elif level != "0":
            syllables.append((sure * (3.0 if level == "1" else 0.3), 0.0))
        elif "1" not in stress[max(0, place - 1) : place + 2]:
            syllables.append((0.0, 0.3))
        elif place:
            syllables.append((0.0, sure * 5.5))
        elif not _STARTS_REDUCED.match(reading.phonemes):  # the stress of "antique" may move back
            syllables.append((0.0, sure * 0.5))
        else:  # and so may that of "unknown", but not that of "begin"
            syllables.append((0.0, sure * (5.5 if reading.syllables[0][-1:] in "aeiouA" else 2.5)))
    return _Strains(tuple(syllables), unbeaten, max(0, stress.find("1")))
