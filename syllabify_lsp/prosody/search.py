"""The cheapest way to lay a line's syllables on a metre's beats, by Viterbi's method.

Each licence has a cost, and so has each syllable that goes against its odds of a beat.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from syllabify_lsp.prosody.metre import FOOT, METRES, TRIPLE, Metre
from syllabify_lsp.prosody.odds import IN_WORD, PAUSE, Syllables

INVERTED = "!-"  # among "+" and "-", an iamb that is turned about
RIVAL_COST = 6.0  # the most at which a line is said to read as another metre
PAUSE_RELIEF = 1.5  # off the cost of an inversion that follows a pause
SECOND_INVERSION = 2.0  # more, straight after another
LAST_OF_DACTYL = 1.5  # the most odds that a last syllable has: "Half a league, half a league"
LAST_OF_PAIR = 5.0  # the same in anapests, where two words may rhyme as one: "hot tub"
LINK_WORD = -1.0  # the most that "for" or "and" has in accentual verse
FULL_WORD = 1.5  # the least that a full word's stress has there
MOST_IN_TRIPLE = {"u": 0.0, "p": 1.0}  # for a word's other syllables, which only iambs promote
_ROUNDING = 1e-6


class Costs(NamedTuple):
    """Of each way to reach the first beat, to reach a later one, and to end after the last."""

    openings: dict[str, float]
    gaps: dict[str, float]
    endings: dict[str, float]
    allowance: float  # for each foot of a stanza
    leeway: float = 1.0  # times the limits of a line
    licence: float = 1.0  # times the limits of its licence
    variant: float = 1.0  # the weight of a rare way to say a word
    fewer_feet: float = inf  # by which a line must fit a foot less better, to be a foot short
    more_feet: float = inf

    @property
    def regular(self) -> "Costs":
        """With no offbeat added or left out."""
        openings, gaps = (
            {step: cost for step, cost in steps.items() if not cost}
            for steps in (self.openings, self.gaps)
        )
        return self._replace(openings=openings, gaps=gaps)


COSTS: dict[Metre, Costs] = {
    "iambic": Costs(
        openings={"-+": 0, INVERTED: 0.7, "--+": 5.2, "+": 6.3},
        gaps={"-+": 0, INVERTED: 3, "--+": 5.2},
        endings={"": 0, "-": 1.5, "--": 10},
        allowance=0.7,
    ),
    "trochaic": Costs(
        openings={"+": 0, "-+": 5},
        gaps={"-+": 0, "--+": 5.2},
        endings={"": 0, "-": 0, "--": 5},
        allowance=1.0,
    ),
    "anapestic": Costs(
        openings={"--+": 0, "-+": 0, "+": 3.5},
        gaps={"--+": 0, "-+": 4, "---+": 8},
        endings={"": 0, "-": 0, "--": 2.2},
        allowance=2.0,
        leeway=1.3,  # with two offbeats to a beat, more stresses must fall off it
        variant=1.7,  # triple metres have room for every syllable, and seldom slur one
        fewer_feet=4.5,
    ),
    "dactylic": Costs(
        openings={"+": 0, "-+": 3, "--+": 5},
        gaps={"--+": 0, "-+": 2, "---+": 9},
        endings={"": 0, "-": 0, "--": 0},
        allowance=1.7,
        leeway=1.3,
        licence=1.3,
        variant=1.3,
        fewer_feet=4.5,
    ),
    "accentual": Costs(
        openings={"+": 0, "-+": 0.6, "--+": 0.8, "---+": 2},
        gaps={"+": 2.5, "-+": 0, "--+": 0.5, "---+": 2.5},
        endings={"": 0, "-": 0, "--": 0.5},
        allowance=1.0,
        leeway=0.7,
        fewer_feet=2.0,
        more_feet=3.0,
    ),
}


class Rhythm(NamedTuple):
    cost: float
    licence_cost: float  # the part that is not owed to stress
    marks: str

    @property
    def beats(self) -> str:
        return self.marks.replace(INVERTED, "+-")

    @property
    def plain(self) -> str:
        """The beats without their inversions."""
        return self.marks.replace(INVERTED, "-+")


def slack_of(marks: str, beat: str = "+") -> int:
    """The syllables after the last beat."""
    return len(marks.rpartition(beat)[2])


def cheapest_rhythm(
    line: Syllables,
    metre: Metre,
    feet: int | None,
    limit: float,
    weight: float = 1.0,
    costs: Costs | None = None,
) -> Rhythm | None:
    """If one costs less than `limit`. `weight` is that of licence, and `feet` may be left open."""
    odds, joints = odds_in(metre, line), line.joints
    steps, gaps, endings, *_ = costs or COSTS[metre]
    size, best = len(odds), None
    # What the syllables before each place cost if none has a beat. A beat takes its odds off that.
    unbeaten = list(accumulate([each if each > 0 else 0.0 for each in odds], initial=0.0))
    if feet and metre in FOOT and size == feet * len(FOOT[metre]):
        # Most lines keep their metre, and what that costs rules out nearly every other path.
        beaten = odds[FOOT[metre].index("+") :: len(FOOT[metre])]
        limit = min(limit, unbeaten[size] - sum(beaten) + _ROUNDING)
    paths = {0: (0.0, 0.0, "")}  # by the syllables used: a rhythm's fields, less `unbeaten`
    shortest = min(map(len, gaps))
    for foot in range(1, (feet or size) + 1):
        longer: dict[int, tuple[float, float, str]] = {}
        latest = size - shortest * (feet - foot) if feet else size  # with room for the other feet
        for start, (total, licence, marks) in paths.items():
            for step, cost in steps.items():
                if (end := start + len(step)) > latest:
                    continue
                beat = end - 1
                if step == INVERTED:
                    if odds[start] <= odds[beat] or foot == feet:
                        continue
                    beat, cost = start, _inversion(cost, line, marks)
                elif step == "+" and joints[start - 1] == PAUSE:
                    cost = 0.0  # the pause stands for the offbeat
                new = total + weight * cost - odds[beat]
                if new + unbeaten[end] < limit and (end not in longer or new < longer[end][0]):
                    longer[end] = new, licence + cost, marks + step
        paths, steps = longer, gaps
        for ending, cost in endings.items() if feet in (None, foot) else ():
            if path := paths.get(size - len(ending)):
                total, licence, marks = path
                total += weight * cost + unbeaten[size]
                if total < limit and marks.endswith("+"):
                    limit, best = total, Rhythm(total, licence + cost, marks + ending)
        if not paths:
            break
    return best


def likeliest_rhythm(line: Syllables, metre: Metre) -> Rhythm:
    rhythm = cheapest_rhythm(line, metre, None, inf)
    assert rhythm  # one syllable or more can always be laid on some number of beats
    return rhythm


def own_rhythm(line: Syllables, failed: Metre, feet: int) -> tuple[Metre, Rhythm]:
    """That of a line which fails its metre: in other feet if it scans so, or else by ear."""
    rhythms = {metre: likeliest_rhythm(line, metre) for metre in METRES}
    metre = min(METRES, key=lambda it: (rhythms[it].cost, it != failed))
    has_failed = metre == failed and rhythms[metre].beats.count("+") == feet
    if has_failed or failed == "accentual" or rhythms[metre].cost > RIVAL_COST:
        return "accentual", likeliest_rhythm(line, "accentual")
    return metre, rhythms[metre]


def odds_in(metre: Metre, line: Syllables) -> Sequence[float]:
    """The odds were learnt mostly from verse that alternates, and ends on a beat."""
    if metre == "accentual":
        return list(map(_accentual_odds, line.odds, line.classes.lower()))
    if metre not in TRIPLE:
        return line.odds
    odds = list(map(_triple_odds, line.odds, line.classes.lower()))
    if metre == "dactylic":
        odds[-1] = min(odds[-1], LAST_OF_DACTYL)
    elif line.classes.endswith("mM"):
        odds[-1] = min(line.odds[-1], LAST_OF_PAIR)
    else:
        odds[-1] = line.odds[-1]
    return odds


def _triple_odds(odds: float, kind: str) -> float:
    return min(odds, MOST_IN_TRIPLE.get(kind, inf))


def _accentual_odds(odds: float, kind: str) -> float:
    if kind in "ms":
        return max(odds, FULL_WORD)
    return min(odds, LINK_WORD) if kind == "l" else odds


def _inversion(cost: float, line: Syllables, before: str) -> float:
    joint = line.joints[len(before) - 1]
    if joint == IN_WORD or line.classes[len(before)] == "a":
        return inf
    if before.endswith(INVERTED):
        return cost + SECOND_INVERSION
    return cost - PAUSE_RELIEF if joint == PAUSE else cost
