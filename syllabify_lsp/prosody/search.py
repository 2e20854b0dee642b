"""The cheapest way to read a line in a given metre, by Viterbi's method, a word at a time.

Each licence has a cost, and so has each stress that falls against the beat.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import ANY_STRESS, Reading, Word
from syllabify_lsp.prosody.licence import Variant, Variants
from syllabify_lsp.prosody.metre import Metre
from syllabify_lsp.speech.word_classes import ARTICLES, is_function_word

DEAREST_VARIANT = 3.0  # rare ways to say a word are still the poet's to choose
INVERSION = 3.0  # after the first foot, where no pause excuses it
INVERSION_AFTER_PAUSE = 1.5
SECOND_INVERSION = 2.0  # more, straight after another
LIGHT_ENDING = 1.5  # a word such as "me" after the last beat
HEAVY_ENDING = 7.8  # any other word there
SHORT_WORD_OFF_BEAT = 0.6  # such a word elsewhere with no beat
LONG_WORD_OFF_BEAT = 4.8
LIGHT_WORD_ON_BEAT = 0.3
ARTICLE_ON_BEAT = 2.0
UNKNOWN_ON_BEAT = 1.0  # a syllable of a guessed word, which may or may not bear it

INVERTED = "!"  # among "+" and "-", the beat of an inverted iamb

_STARTS_REDUCED = re.compile(r"\D*(AH|IH|ER)0")


class _MetreCosts(NamedTuple):
    """The cost of no, one or two offbeats in a row, and how much other things weigh."""

    opening: tuple[float, float, float]
    gap: tuple[float, float, float]
    ending: tuple[float, float, float]
    variant: float = 1.0  # triple metres have room for every syllable, and seldom slur one
    weak_beat: float = 1.0  # and their beats are too far apart to rest on a slight word


_COSTS: dict[Metre, _MetreCosts] = {
    "iambic": _MetreCosts((7, 0, 6.2), (inf, 0, 6.2), (0, 1.7, inf)),
    "trochaic": _MetreCosts((0, 4.5, inf), (inf, 0, 5.5), (0, 0, inf)),
    "anapestic": _MetreCosts((3, 0, 0), (inf, 3, 0), (0, 0, 1), variant=2.5, weak_beat=3.0),
    "dactylic": _MetreCosts((0, 3, 5), (inf, 1.5, 0), (0, 0, 0), variant=2.0),
}


class _WordCosts(NamedTuple):
    """What it costs to fit one reading of a word to the beats."""

    off_beat: tuple[float, ...]  # for each syllable
    on_beat: tuple[float, ...]
    beatless: float  # more, if none has a beat
    strongest: int


class State(NamedTuple):
    beats: int = 0  # so far
    offbeats: int = 0  # since the last beat
    inverted: bool = False  # whether that was


class Mismatch(NamedTuple):
    """A syllable whose stress goes against its place."""

    cost: float = 0.0
    syllable: int = 0
    on_beat: bool = False


class Transition(NamedTuple):
    """One word, laid on the beats."""

    end: State
    marks: str = ""  # one for each syllable
    cost: float = 0.0
    licence_cost: float = 0.0  # the part that is not owed to stress
    worst: Mismatch = Mismatch()


class Path(NamedTuple):
    """A line so far. It points back to the word before, so extending it copies nothing."""

    cost: float
    licence_cost: float
    reading: Reading
    transition: Transition
    previous: "Path | None"

    def by_word(self) -> list["Path"]:
        """The path as it stood after each word."""
        paths, path = [], self
        while path.previous:
            paths.append(path)
            path = path.previous
        return paths[::-1]


_START = Path(0.0, 0.0, Reading((), "", "", "dictionary"), Transition(State()), None)


class Search:
    def __init__(self, variants: Variants) -> None:
        self._variants = variants
        self._word_costs: Cache[tuple[str, Reading, bool, bool, Metre], _WordCosts]
        self._word_costs = Cache(lambda key: _word_costs(*key), 1 << 13)
        # Most words cost the same as many others, and so share their transitions from each state.
        self._transitions: Cache[
            tuple[_WordCosts, Metre, int, bool], Cache[State, list[Transition]]
        ]
        self._transitions = Cache(lambda key: Cache(partial(_transitions, *key)), 1 << 10)

    def paths(
        self,
        words: Sequence[Word],
        metre: Metre,
        feet: int,
        limit: float = inf,
        licence_limit: float = inf,
    ) -> list[Path]:
        """The cheapest path for each way to end the line within the limits, the cheapest first."""
        paths = [_START]
        for number, variants in enumerate(self._variants.of(words)):
            cheapest: dict[State, Path] = {}
            for path in self._extended(paths, words, number, variants, metre, feet):
                if path.cost <= limit and path.licence_cost <= licence_limit:
                    rival = cheapest.get(path.transition.end)
                    if rival is None or path.cost < rival.cost:
                        cheapest[path.transition.end] = path
            if not (paths := list(cheapest.values())):
                return []
        ended = [path for path in paths if path.transition.end.beats == feet]
        ended = [_with_ending(path, metre) for path in ended if not path.transition.end.inverted]
        ended = [it for it in ended if it.cost <= limit and it.licence_cost <= licence_limit]
        return sorted((path for path in ended if path.cost < inf), key=lambda path: path.cost)

    def _extended(
        self,
        paths: Sequence[Path],
        words: Sequence[Word],
        number: int,
        variants: Sequence[Variant],
        metre: Metre,
        feet: int,
    ) -> Iterator[Path]:
        """Each path, with each way to say one more word and to lay it on the beats."""
        word, is_last = words[number], number == len(words) - 1
        after_pause = number > 0 and word.start - words[number - 1].end > 1
        is_name = number > 0 and word.text[:1].isupper()
        for reading, rarity in variants:
            costs = self._word_costs[word.text, reading, is_name, is_last, metre]
            transitions = self._transitions[costs, metre, feet, after_pause]
            variant_cost = _COSTS[metre].variant * min(rarity, DEAREST_VARIANT)
            # To slur the last word and still run past the last beat is to take one licence twice.
            slurs_ending = is_last and len(reading.stress) < len(word.readings[0].stress)
            for path in paths:
                for step in transitions[path.transition.end]:
                    more = 2 * variant_cost if slurs_ending and step.end.offbeats else variant_cost
                    licence_cost = path.licence_cost + step.licence_cost + more
                    yield Path(path.cost + more + step.cost, licence_cost, reading, step, path)


def _with_ending(path: Path, metre: Metre) -> Path:
    more = _COSTS[metre].ending[path.transition.end.offbeats]
    return path._replace(cost=path.cost + more, licence_cost=path.licence_cost + more)


def _transitions(
    costs: _WordCosts, metre: Metre, feet: int, after_pause: bool, start: State
) -> list[Transition]:
    """Where one word may lead, each state by its cheapest way."""
    inversion = INVERSION_AFTER_PAUSE if after_pause else INVERSION
    found = [Transition(start)]
    for syllable in range(len(costs.on_beat)):
        cheapest: dict[State, Transition] = {}
        for before in found:
            for end, cost in _next_states(before.end, metre, feet, inversion, syllable == 0):
                longer = _with_syllable(before, end, cost, costs)
                if end not in cheapest or longer.cost < cheapest[end].cost:
                    cheapest[end] = longer
        found = list(cheapest.values())
    beatless = Mismatch(costs.beatless, costs.strongest, on_beat=False)
    return [
        it._replace(cost=it.cost + beatless.cost, worst=beatless) if set(it.marks) == {"-"} else it
        for it in found
    ]


def _with_syllable(before: Transition, end: State, cost: float, costs: _WordCosts) -> Transition:
    syllable = len(before.marks)
    if end.offbeats:
        mark, mismatch = "-", Mismatch(costs.off_beat[syllable], syllable, on_beat=False)
    else:
        mark = INVERTED if end.inverted else "+"
        mismatch = Mismatch(costs.on_beat[syllable], syllable, on_beat=True)
    return Transition(
        end=end,
        marks=before.marks + mark,
        cost=before.cost + cost + mismatch.cost,
        licence_cost=before.licence_cost + cost,
        worst=max(before.worst, mismatch),
    )


def _next_states(
    state: State, metre: Metre, feet: int, inversion: float, opens_word: bool
) -> Iterator[tuple[State, float]]:
    """Where one more syllable may lead, and at what cost."""
    beats, offbeats, inverted = state
    costs = _COSTS[metre]
    if offbeats < (3 if inverted else 2):
        yield State(beats, offbeats + 1, inverted), 0.0
    if beats == feet:
        return
    if inverted:
        cost = (inf, inversion + SECOND_INVERSION, 0.0, costs.gap[2])[offbeats]
    else:
        cost = (costs.gap if beats else costs.opening)[offbeats]
    if cost < inf:
        yield State(beats + 1, 0, inverted and offbeats == 1), cost
    if metre == "iambic" and opens_word and not offbeats and not inverted:
        yield State(beats + 1, 0, inverted=True), inversion if beats else 0.0


def _word_costs(
    text: str, reading: Reading, is_name: bool, is_last: bool, metre: Metre
) -> _WordCosts:
    stress, is_light = reading.stress, is_function_word(text)
    if is_last:
        beatless = LIGHT_ENDING if is_light and len(stress) == 1 else HEAVY_ENDING
    elif is_light:
        beatless = 0.0
    else:
        beatless = SHORT_WORD_OFF_BEAT if len(stress) == 1 else LONG_WORD_OFF_BEAT
    if len(stress) == 1:
        light = ARTICLE_ON_BEAT if text.lower() in ARTICLES else LIGHT_WORD_ON_BEAT
        on_beat = _COSTS[metre].weak_beat * light if is_light else 0.0
        return _WordCosts((0.0,), (on_beat,), beatless, strongest=0)
    # A poet may say a name in their own way, and "into" bends to any line.
    sure = 0.3 if is_name or is_light else 1.0
    return _WordCosts(
        off_beat=tuple(sure * {"1": 3.0, "2": 0.3}.get(level, 0.0) for level in stress),
        on_beat=tuple(_cost_on_beat(reading, syllable, sure) for syllable in range(len(stress))),
        beatless=beatless,
        strongest=max(0, stress.find("1")),
    )


def _cost_on_beat(reading: Reading, syllable: int, sure: float) -> float:
    stress = reading.stress
    if stress[syllable] == ANY_STRESS:
        return UNKNOWN_ON_BEAT
    if stress[syllable] != "0":
        return 0.0
    if "1" not in stress[max(0, syllable - 1) : syllable + 2]:
        return 0.3
    if syllable:
        return sure * 5.5
    if not _STARTS_REDUCED.match(reading.phonemes):  # the stress of "antique" may move back
        return sure * 0.5
    # And so may that of "unknown", but not that of "begin".
    return sure * (5.5 if reading.syllables[0][-1:] in "aeiouA" else 2.5)
