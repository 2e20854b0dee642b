"""How a line is read in a declared metre. The hint, the rule, hover and `scan` all show this.

A line fits if some reading of it is cheap enough: an ordinary licence or two will pass, and a heap
of them will not. Then its stanza is weighed, since a licence in every line is no licence.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from syllabify_lsp.caches import BatchCache, Cache
from syllabify_lsp.core import Reading, Word, plural
from syllabify_lsp.prosody import faults
from syllabify_lsp.prosody.faults import Fault, Mismatch
from syllabify_lsp.prosody.licence import OTHER_READING, LineReading, Variants, line_readings
from syllabify_lsp.prosody.metre import METRES, WEIGHED_TOGETHER, Metre, MetricalLine, metre_name
from syllabify_lsp.prosody.odds import BeatOdds, settings_of
from syllabify_lsp.prosody.reader import LineReader
from syllabify_lsp.prosody.search import COSTS, Rhythm, cheapest_rhythm, odds_in
from syllabify_lsp.prosody.strictness import LIMITS, Limits

MOST_TO_A_FOOT = 5  # syllables; a line with more is not worth a search
MOST_FEET = 10  # that are tried for, where the number is left open
RIVAL_COST = 6.0  # the most at which a line is said to read as another metre
LEAST_GAIN = 1.5  # by which it must fit that one better
SMOOTH = 1.3  # a reading that costs less goes against no stress
SLIGHT = 2.0  # a line that needs no more licence than this has the right length
KEEPING_TIME = 3.0  # the weight of licence for a reader who keeps time, and so trips on a stress
BEATING_TIME = 0.5  # the same for one who counts a line's stresses, wherever they fall
WORST_COST = 60.0
LONG_STANZA = 10  # lines, which are enough to show a poet's habits
LONG_ALLOWANCE = 1.2  # times the usual, since so many lines seldom scan by chance
HABIT = 2  # of its lines with an extra offbeat

_STRAINED = " (the stanza bends its metre too often)"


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


class _Parse(NamedTuple):
    """A way to say a line, laid on the beats. The rhythm's costs include the words' licences."""

    readings: tuple[Reading, ...]
    odds: Sequence[float]
    rhythm: Rhythm


class _Line:
    """The ways to say a line, and their odds, which each metre that is tried may share."""

    def __init__(
        self, text: str, words: Sequence[Word], variants: Variants, odds: BeatOdds
    ) -> None:
        self.words = words
        self.usual = tuple([word.readings[0] for word in words])
        self._size = sum([len(reading.stress) for reading in self.usual])
        self._variants = variants
        self._odds = partial(odds.of, settings_of(text, words))
        self._syllables = {0: self._odds(self.usual)}  # by the number of the reading

    @cached_property
    def _readings(self) -> list[LineReading]:
        return line_readings(self._variants.of(self.words))

    def parse(
        self, metre: Metre, feet: int | None, limit: float, weight: float = 1.0
    ) -> _Parse | None:
        """The cheapest, if one costs less than `limit`."""
        if self._size > MOST_TO_A_FOOT * ((feet or MOST_FEET) + 1):
            return None
        best = None
        if found := cheapest_rhythm(self._syllables[0], metre, feet, limit, weight):
            best, limit = _Parse(self.usual, odds_in(metre, self._syllables[0]), found), found.cost
        if limit <= OTHER_READING:  # the least that any other costs
            return best
        for number, (rarity, readings) in enumerate(self._readings[1:], 1):
            licence = COSTS[metre].variant * rarity
            cost = max(weight, 1.0) * licence  # loose verse adds an offbeat sooner than it elides
            if cost >= limit:
                continue
            if number not in self._syllables:
                self._syllables[number] = self._odds(readings)
            syllables = self._syllables[number]
            if found := cheapest_rhythm(syllables, metre, feet, limit - cost, weight):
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

    def rival(self, metre: Metre, cost: float) -> Rival | None:
        """None if the line is at its best in its own metre, though with another number of feet."""
        best, limit = None, min(cost - LEAST_GAIN, RIVAL_COST)
        for other in METRES if limit > 0 and metre in METRES else ():
            if parse := self.parse(other, None, limit):
                limit = parse.rhythm.cost
                best = Rival(other, parse.rhythm.beats.count("+"), cost - limit)
        return best if best and best.metre != metre else None


class Fitter:
    def __init__(self, reader: LineReader, variants: Variants, odds: BeatOdds) -> None:
        self._reader = reader
        self._variants = variants
        self._odds = odds
        self._fits = BatchCache(self._work_out, 1 << 14)
        self._rivals = Cache(self._rival, 1 << 12)
        self._failures = Cache(self._failure, 1 << 12)

    def fit(self, stanzas: Sequence[Sequence[MetricalLine]]) -> list[LineFit | None]:
        """One for each line of each stanza: None if it has nothing to say aloud."""
        alone = iter(self._fits([(line, None) for stanza in stanzas for line in stanza]))
        fits = []
        for stanza in stanzas:
            for start in range(0, len(stanza), WEIGHED_TOGETHER):
                lines = stanza[start : start + WEIGHED_TOGETHER]
                fits += self._weighed(lines, self._by_habit(lines, [next(alone) for _ in lines]))
        return fits

    def _read(self, lines: Sequence[MetricalLine]) -> Iterator[_Line]:
        # A guessed stress is no ground to fail a line, and to guess it would hold up each key.
        read = self._reader.roughly([line.text for line in lines])
        for line, words in zip(lines, read, strict=True):
            yield _Line(line.text, words, self._variants, self._odds)

    def _work_out(self, keys: list[tuple[MetricalLine, Limits | None]]) -> Iterator[LineFit | None]:
        for (wanted, limits), line in zip(keys, self._read([it for it, _ in keys]), strict=True):
            is_said = any(reading.stress for reading in line.usual)
            yield _fit_alone(line, wanted, limits or LIMITS[wanted.strictness]) if is_said else None

    def _by_habit(
        self, stanza: Sequence[MetricalLine], fits: list[LineFit | None]
    ) -> list[LineFit | None]:
        """An extra offbeat is likelier to be meant where other lines have one, and else a slip."""
        if len(stanza) < LONG_STANZA or stanza[0].metre != "iambic":
            return fits
        limits = LIMITS[stanza[0].strictness]
        free = [number for number, fit in enumerate(fits) if fit and "--+" in fit.plain]
        if len(free) >= HABIT:
            again = [number for number, fit in enumerate(fits) if fit and fit.fault]
            limits = limits.with_licence(limits.with_habit)
        else:
            again, limits = free, limits.with_licence(limits.without_habit)
        for number in again:
            (fits[number],) = self._fits([(stanza[number], limits)])
        return fits

    def _weighed(
        self, stanza: Sequence[MetricalLine], fits: list[LineFit | None]
    ) -> list[LineFit | None]:
        """The fits, with faults where the stanza is in another metre, or strains its own."""
        said = {number: fit for number, fit in enumerate(fits) if fit}
        if not said:
            return fits
        limits = LIMITS[stanza[0].strictness]
        if rivals := self._in_other_metre(stanza, said, limits):
            for number, rival in rivals.items():
                fits[number] = self._failures[stanza[number], rival]
            return fits
        costs = {number: fit.cost for number, fit in said.items() if not fit.fault}
        allowed = limits.stanza * sum(COSTS[it.metre].allowance * it.feet for it in said.values())
        if len(stanza) >= LONG_STANZA:
            allowed *= LONG_ALLOWANCE
        while sum(costs.values()) > max(allowed, limits.line):
            dearest = max(costs, key=costs.__getitem__)
            fits[dearest] = self._failures[stanza[dearest], None]
            del costs[dearest]
        return fits

    def _in_other_metre(
        self, stanza: Sequence[MetricalLine], said: dict[int, LineFit], limits: Limits
    ) -> dict[int, Rival]:
        """The lines that fit one other metre better, if most do."""
        most, least_gain = max(len(said) / 2, 1), limits.rival_stanza * (len(said) + 1)
        costs = {number: fit.cost for number, fit in said.items() if fit.cost > LEAST_GAIN}
        if len(costs) <= most or sum(costs.values()) <= least_gain:
            return {}
        found = {number: self._rivals[stanza[number], cost] for number, cost in costs.items()}
        for metre in METRES:
            rivals = {number: it for number, it in found.items() if it and it.metre == metre}
            if len(rivals) > most and sum(it.gain for it in rivals.values()) > least_gain:
                return rivals
        return {}

    def _rival(self, key: tuple[MetricalLine, float]) -> Rival | None:
        wanted, cost = key
        (line,) = self._read([wanted])
        return line.rival(wanted.metre, cost)

    def _failure(self, key: tuple[MetricalLine, Rival | None]) -> LineFit:
        wanted, rival = key
        (line,) = self._read([wanted])
        if rival:
            return LineFit(wanted.metre, wanted.feet, line.usual, fault=_named(line, wanted, rival))
        failed = _failing(line, wanted, None)
        fault = failed.fault and failed.fault._replace(
            reason=failed.fault.reason + _STRAINED, is_of_stanza=True
        )
        return failed._replace(fault=fault)


def _fit_alone(line: _Line, wanted: MetricalLine, limits: Limits) -> LineFit:
    _, metre, feet, _ = wanted
    leeway = COSTS[metre].leeway
    parse = line.parse(metre, feet, leeway * limits.line, limits.licence_weight)
    cost = parse.rhythm.cost if parse else leeway * limits.line
    if parse and not _is_within(line, wanted, limits, parse.rhythm):
        parse = line.plainer_parse(metre, feet, limits.odd_length)
    if parse and _is_within(line, wanted, limits, parse.rhythm):
        cost = parse.rhythm.cost
        most = limits.syllable * max(leeway, 1.0)
        mismatches = line.mismatches(parse) if cost + faults.WRENCHED > most else []
        if not mismatches or mismatches[0].plainness <= most:
            beats, plain = parse.rhythm.beats, parse.rhythm.plain
            return LineFit(metre, feet, parse.readings, beats, plain, cost)
        if parse.rhythm.licence_cost <= SLIGHT and not faults.wrong_length(line.words, metre, feet):
            fault = faults.wrong_stress(mismatches[0])
            return LineFit(metre, feet, parse.readings, cost=cost, fault=fault)
    return _failing(line, wanted, line.rival(metre, cost))._replace(cost=cost)


def _is_within(line: _Line, wanted: MetricalLine, limits: Limits, rhythm: Rhythm) -> bool:
    """It takes no more licence than is allowed, and is not plainly in another metre."""
    _, metre, feet, _ = wanted
    leeway = COSTS[metre].leeway
    if rhythm.cost > limits.odd_length and faults.wrong_length(line.words, metre, feet):
        return False
    most_gain = leeway * limits.rival_line
    rival = line.rival(metre, rhythm.cost) if rhythm.cost > most_gain else None
    if rival and rival.gain > most_gain and rhythm.cost - rival.gain < SMOOTH:
        return False
    is_smooth = rhythm.cost - limits.licence_weight * rhythm.licence_cost < SMOOTH
    most = limits.smooth_licence if is_smooth else limits.licence
    return rhythm.licence_cost <= max(leeway, 1.0) * most


def _failing(line: _Line, wanted: MetricalLine, rival: Rival | None) -> LineFit:
    """The fault is in the stress if the line has the right length, or could easily have it."""
    _, metre, feet, _ = wanted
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
        return failed._replace(fault=_named(line, wanted, rival))
    if worst:
        return failed._replace(fault=faults.wrong_stress(worst))
    reason = f"the stresses do not fall as {metre_name(metre, feet)} needs"
    return failed._replace(fault=faults.whole_line(line.words, reason))


def _named(line: _Line, wanted: MetricalLine, rival: Rival) -> Fault:
    name = wanted.metre if rival.feet == wanted.feet else metre_name(wanted.metre, wanted.feet)
    return faults.wrong_metre(line.words, metre_name(rival.metre, rival.feet), name)
