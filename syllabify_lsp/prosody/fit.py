"""How a line is read in a declared metre. The hint, the rule, hover and `scan` all show this.

A line fits if some reading of it is cheap enough: an ordinary licence or two will pass, and a heap
of them will not. The `Fitter` then weighs its stanza.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from syllabify_lsp.core import Reading, Word, plural
from syllabify_lsp.prosody import faults
from syllabify_lsp.prosody.faults import Fault, Mismatch
from syllabify_lsp.prosody.licence import LineReading, Variants, line_readings
from syllabify_lsp.prosody.metre import FOOT, METRES, TRIPLE, Metre, MetricalLine, metre_name
from syllabify_lsp.prosody.odds import PAUSE, BeatOdds, Syllables, ends_on_beat, joints_in
from syllabify_lsp.prosody.search import (
    COSTS,
    RIVAL_COST,
    Rhythm,
    cheapest_rhythm,
    odds_in,
    slack_of,
)
from syllabify_lsp.prosody.strictness import Limits

MOST_TO_A_FOOT = 5  # syllables; a line with more is not worth a search
MOST_FEET = 10  # that are tried for, where the number is left open
LEAST_GAIN = 1.5  # by which a line must fit another metre better, to be said to read so
ONE_LICENCE = 3.5  # the most at which a line plainly has another number of feet
SMOOTH = 1.3  # a reading that costs less goes against no stress
EXACT = 0.8  # and one that costs less than this could be read no other way
OTHER_LENGTH = 0.6  # the less by which another metre need win, if the line has the wrong length
EASY = 2.0  # a line that costs no more as it is usually said is not tried in other ways
SLIGHT = 2.0  # a line that needs no more licence than this has the right length
KEEPING_TIME = 3.0  # the weight of licence for a reader who keeps time, and so trips on a stress
BEATING_TIME = 0.5  # the same for one who counts a line's stresses, wherever they fall
SUNK_IN_TRIPLE = 6.0  # a stress that even strict anapests may pass over: "saw a CITy"
WORST_COST = 60.0


class Rival(NamedTuple):
    """Another metre that a line fits better."""

    metre: Metre
    feet: int
    gain: float


class LineFit(NamedTuple):
    metre: Metre
    feet: int
    readings: tuple[Reading, ...]  # one for each word; a guessed word's has only its length
    beats: str = ""  # "+" or "-" for each syllable; none if the line has a fault
    plain: str = ""  # the same without inversions
    cost: float = 0.0
    fault: Fault | None = None

    @property
    def length(self) -> int:
        return sum([len(reading.stress) for reading in self.readings])

    @property
    def ends_on_beat(self) -> bool:
        return self.plain.endswith("+")

    @property
    def ends_off_beat(self) -> bool:
        """A compound's light stress will do, but in anapests that have no room to beat on it."""
        is_crowded = self.metre == "anapestic" and self.length > 3 * self.feet
        return self.plain.endswith("+-") and (is_crowded or self.readings[-1].stress[-2:] != "12")

    @property
    def has_its_length(self) -> bool:
        """In iambs, with a feminine ending or without."""
        return self.length // 2 == self.feet


class _Parse(NamedTuple):
    """A way to say a line, laid on the beats. The rhythm's costs include the words' licences."""

    readings: tuple[Reading, ...]
    odds: Sequence[float]
    rhythm: Rhythm


class SaidLine:
    """The ways to say a line, and their odds, which each metre that is tried may share."""

    def __init__(
        self,
        wanted: MetricalLine,
        words: Sequence[Word],
        variants: Variants,
        odds: BeatOdds,
        *,
        trails_off: bool = False,
    ) -> None:
        """In a line that `trails_off`, the last two syllables may be offbeats at no cost."""
        self.words = words
        self._text = wanted.text
        self._is_counted = wanted.is_counted
        self.usual = tuple([word.readings[0] for word in words])
        self._variants = variants
        self._beat_odds = odds
        self._trails_off = trails_off
        self._syllables = {0: self._odds(self.usual)}  # by the number of the reading
        self.size = len(self._syllables[0].odds)

    def _odds(self, readings: Sequence[Reading]) -> Syllables:
        found = self._beat_odds.of(self._text, self.words, readings)
        if self._trails_off:
            return found._replace(odds=[*found.odds[:-2], *(min(it, 0) for it in found.odds[-2:])])
        return found

    @cached_property
    def _readings(self) -> list[LineReading]:
        return line_readings(self._variants.of(self.words))

    def parse(
        self,
        metre: Metre,
        feet: int | None,
        limit: float,
        weight: float = 1.0,
        without: Reading | None = None,
    ) -> _Parse | None:
        """The cheapest, if one costs less than `limit`. It may have to do `without` a reading."""
        if self.size > MOST_TO_A_FOOT * ((feet or MOST_FEET) + 1):
            return None
        best, costs = None, COSTS[metre]
        if self._is_counted and metre in TRIPLE:
            costs = costs.regular
        if self._trails_off:
            costs = costs._replace(endings=dict.fromkeys(costs.endings, 0))
        found = cheapest_rhythm(self._syllables[0], metre, feet, limit, weight, costs)
        if found and without not in self.usual:
            best, limit = _Parse(self.usual, odds_in(metre, self._syllables[0]), found), found.cost
        if limit <= EASY:
            return best
        for number, (rarity, readings) in enumerate(self._readings[1:], 1):
            licence = costs.variant * rarity
            cost = max(weight, 1.0) * licence  # loose verse adds an offbeat sooner than it elides
            if cost >= limit or without in readings:
                continue
            if number not in self._syllables:
                self._syllables[number] = self._odds(readings)
            syllables = self._syllables[number]
            if found := cheapest_rhythm(syllables, metre, feet, limit - cost, weight, costs):
                limit = cost + found.cost
                rhythm = Rhythm(limit, licence + found.licence_cost, found.marks)
                best = _Parse(readings, odds_in(metre, syllables), rhythm)
        return best

    def plainer_parse(self, metre: Metre, feet: int, limit: float) -> _Parse | None:
        """That of a reader who would sooner force a stress than take a licence."""
        parse = self.parse(metre, feet, WORST_COST, KEEPING_TIME)
        if parse is None:
            return None
        cost = parse.rhythm.cost - (KEEPING_TIME - 1) * parse.rhythm.licence_cost
        return parse._replace(rhythm=parse.rhythm._replace(cost=cost)) if cost < limit else None

    def mismatches(self, parse: _Parse) -> list[Mismatch]:
        odds, beats = parse.odds, parse.rhythm.beats
        return faults.mismatches(self.words, parse.readings, odds, beats)

    def rests_before(self, mismatch: Mismatch) -> bool:
        """A pause takes the beat that a rising word cannot: "Unwanted, remains there"."""
        at = self.words.index(mismatch.word)
        is_rising = mismatch.reading.stress == "01"
        return is_rising and at > 0 and joints_in(self._text, self.words)[at - 1] == PAUSE

    def rival(self, metre: Metre, cost: float) -> Rival | None:
        """None if the line is at its best in its own metre, though with another number of feet."""
        best, limit = None, min(cost - LEAST_GAIN, RIVAL_COST)
        for other in METRES if limit > 0 and metre in METRES else ():
            if parse := self.parse(other, None, limit):
                limit = parse.rhythm.cost
                best = Rival(other, parse.rhythm.beats.count("+"), cost - limit)
        return best if best and best.metre != metre else None


def fit_alone(line: SaidLine, wanted: MetricalLine, limits: Limits) -> LineFit:
    metre, feet = wanted.metre, wanted.feet
    most = COSTS[metre].leeway * limits.line
    parse = line.parse(metre, feet, most, limits.licence_weight)
    cost = parse.rhythm.cost if parse else most
    if metre == "accentual" and cost > EASY:  # regular anapests can sink more stresses
        parse = line.parse("anapestic", feet, cost, limits.licence_weight) or parse
    if parse and not _is_within(line, wanted, limits, parse.rhythm):
        parse = line.plainer_parse(metre, feet, limits.odd_length)
        parse = parse if parse and _is_within(line, wanted, limits, parse.rhythm) else None
    stumble = _stumble(line, parse, metre, limits) if parse else None
    if stumble:  # a licence may spare the word: "believèd be"
        other = line.parse(metre, feet, most, limits.licence_weight, without=stumble.reading)
        is_within = other and _is_within(line, wanted, limits, other.rhythm)
        if other and is_within and not _stumble(line, other, metre, limits):
            parse, stumble = other, None
    if parse:
        cost = parse.rhythm.cost
        if not stumble:
            beats, plain = parse.rhythm.beats, parse.rhythm.plain
            return LineFit(metre, feet, parse.readings, beats, plain, cost)
        if parse.rhythm.licence_cost <= SLIGHT and not faults.wrong_length(line.words, metre, feet):
            fault = faults.wrong_stress(stumble)
            return LineFit(metre, feet, parse.readings, cost=cost, fault=fault)
    return failing(line, wanted, line.rival(metre, cost))._replace(cost=cost)


def _stumble(line: SaidLine, parse: _Parse, metre: Metre, limits: Limits) -> Mismatch | None:
    """The syllable on which a reader trips, in a line that is cheap enough as a whole."""
    if parse.rhythm.cost < faults.PLAIN_MISMATCH:
        return None
    most = limits.syllable * max(COSTS[metre].leeway, 1.0)
    mismatches = [
        it for it in line.mismatches(parse) if it.cost > most or not line.rests_before(it)
    ]
    is_triple = metre in TRIPLE
    for it in mismatches:
        if it.plainness > (max(most, SUNK_IN_TRIPLE) if is_triple and it.sinks_easily else most):
            return it
    if limits.forces_stress or metre == "accentual":
        return None
    if is_triple:
        return next(filter(faults.is_wrenched, mismatches), None)
    buried = [it.word for it in mismatches if faults.is_buried(it, line.words)]
    return next((it for it in mismatches if it.word in buried), None)


def _is_within(line: SaidLine, wanted: MetricalLine, limits: Limits, rhythm: Rhythm) -> bool:
    """It takes no more licence than is allowed, and is not plainly in another metre."""
    metre, feet = wanted.metre, wanted.feet
    is_strained = rhythm.cost > limits.odd_length and rhythm.licence_cost > SLIGHT
    if is_strained and faults.wrong_length(line.words, metre, feet):
        return False
    if _has_other_feet(line, wanted, limits, rhythm.cost):
        return False
    most_slack = max(limits.slack, slack_of(line.usual[-1].stress, beat="1"))
    if slack_of(rhythm.marks) > most_slack and ends_on_beat(line.words[-1].text):
        return False
    if _is_in_rival_metre(line, wanted, limits, rhythm.cost):
        return False
    is_smooth = rhythm.cost - limits.licence_weight * rhythm.licence_cost < SMOOTH
    most = limits.smooth_licence if is_smooth else limits.licence
    return rhythm.licence_cost <= COSTS[metre].licence * most


def _is_in_rival_metre(line: SaidLine, wanted: MetricalLine, limits: Limits, cost: float) -> bool:
    """Exact triple feet among duple ones, or duple among triple, are heard soonest."""
    metre, feet = wanted.metre, wanted.feet
    least_gain = limits.other_foot - OTHER_LENGTH
    rival = line.rival(metre, cost) if cost > least_gain else None
    if rival is None or rival.gain <= least_gain:
        return False
    leeway, rival_cost = COSTS[metre].leeway, cost - rival.gain
    if rival_cost < EXACT and len(FOOT[rival.metre]) != len(FOOT[metre]):
        is_plain = rival.gain > leeway * limits.other_foot
        return is_plain or bool(faults.wrong_length(line.words, metre, feet))
    return rival_cost < SMOOTH and rival.gain > leeway * limits.rival_line


def _has_other_feet(line: SaidLine, wanted: MetricalLine, limits: Limits, cost: float) -> bool:
    """Where offbeats may come and go, a line can be stretched to fit, but no reader will."""
    metre, feet = wanted.metre, wanted.feet
    for other, gain in (feet - 1, COSTS[metre].fewer_feet), (feet + 1, COSTS[metre].more_feet):
        limit = min(cost - gain / limits.licence_weight, ONE_LICENCE)
        if limit > 0 and other and line.parse(metre, other, limit):
            return metre == "accentual" or bool(faults.wrong_length(line.words, metre, feet))
    return False


def failing(line: SaidLine, wanted: MetricalLine, rival: Rival | None) -> LineFit:
    """The fault is in the stress if the line has the right length, or could easily have it."""
    metre, feet = wanted.metre, wanted.feet
    failed = LineFit(metre, feet, line.usual)
    free = line.parse(metre, None, WORST_COST, BEATING_TIME) if metre == "accentual" else None
    if free and (beats := free.rhythm.beats.count("+")) != feet:
        reason = f"the line has {plural(beats, 'beat')}, expected {feet}"
        return failed._replace(fault=faults.whole_line(line.words, reason))
    too = faults.wrong_length(line.words, metre, feet)
    parse = line.parse(metre, feet, WORST_COST, KEEPING_TIME)
    worst = next(iter(line.mismatches(parse)), None) if parse else None
    if too:
        # A last word left past the last beat shows only that the line is too long.
        if parse and worst and parse.rhythm.licence_cost <= SLIGHT and worst.word != line.words[-1]:
            return failed._replace(readings=parse.readings, fault=faults.wrong_stress(worst))
        return failed._replace(fault=too)
    if rival and (rival.feet == feet or not (worst and worst.is_in_long_word)):
        return failed._replace(fault=in_other_metre(line, wanted, rival))
    if worst:
        return failed._replace(fault=faults.wrong_stress(worst))
    reason = f"the stresses do not fall as {metre_name(metre, feet)} needs"
    return failed._replace(fault=faults.whole_line(line.words, reason))


def in_other_metre(line: SaidLine, wanted: MetricalLine, rival: Rival) -> Fault:
    name = wanted.metre if rival.feet == wanted.feet else metre_name(wanted.metre, wanted.feet)
    return faults.wrong_metre(line.words, metre_name(rival.metre, rival.feet), name)
