"""The fit of each line among those of its stanza, since a licence in every line is no licence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from syllabify_lsp.caches import BatchCache, Cache
from syllabify_lsp.prosody.fit import (
    LEAST_GAIN,
    LineFit,
    Rival,
    SaidLine,
    failing,
    fit_alone,
    in_other_metre,
)
from syllabify_lsp.prosody.licence import Variants
from syllabify_lsp.prosody.metre import FOOT, LONG_STANZA, METRES, WEIGHED_TOGETHER, MetricalLine
from syllabify_lsp.prosody.odds import BeatOdds
from syllabify_lsp.prosody.reader import LineReader
from syllabify_lsp.prosody.search import COSTS, slack_of
from syllabify_lsp.prosody.strictness import LIMITS, Limits

LONG_ALLOWANCE = 1.2  # times the usual, since so many lines seldom scan by chance
QUATRAIN = 4  # lines, among which each rhyme has found its partner
HABIT = 2  # of its lines with an offbeat more or less
TRAILING = 8.0  # the most that a line may cost, if it runs on past its last beat

_LOOSE_FOOT = {"iambic": "--+", "anapestic": "+-+"}
_STRAINED = " (the stanza bends its metre too often)"


class Fitter:
    def __init__(self, reader: LineReader, variants: Variants, odds: BeatOdds) -> None:
        self._reader = reader
        self._variants = variants
        self._odds = odds
        self._fits = BatchCache(self._work_out, 1 << 14)
        self._rivals = Cache(self._rival, 1 << 12)
        self._failures = Cache(self._failure, 1 << 12)

    def alone(self, lines: Iterable[MetricalLine]) -> list[LineFit | None]:
        """Each line's fit before its stanza is weighed."""
        return self._fits([(line, None) for line in lines])

    def fit(
        self, stanzas: Sequence[Sequence[MetricalLine]], alone: Sequence[LineFit | None] = ()
    ) -> list[LineFit | None]:
        """One for each line of each stanza: None if it has nothing to say aloud.

        `alone` is what the method of that name gives for them, if that is known already.
        """
        unweighed = iter(alone or self.alone(chain(*stanzas)))
        fits = []
        for stanza in stanzas:
            for start in range(0, len(stanza), WEIGHED_TOGETHER):
                lines = stanza[start : start + WEIGHED_TOGETHER]
                own = [next(unweighed) for _ in lines]
                for judge in self._by_habit, self._by_shared_endings, self._by_lone_ending:
                    own = judge(lines, own)
                fits += self._weighed(lines, own)
        return fits

    def cost(self, wanted: MetricalLine, limit: float) -> float | None:
        """Of a line alone, if less than `limit`. It names no fault, and so is much quicker."""
        line = self._said(wanted)
        parse = line.parse(wanted.metre, wanted.feet, limit) if line.size else None
        return parse.rhythm.cost if parse else None

    def _said(self, wanted: MetricalLine) -> SaidLine:
        (words,) = self._reader.roughly([wanted.text])
        return SaidLine(wanted, words, self._variants, self._odds)

    def _work_out(self, keys: list[tuple[MetricalLine, Limits | None]]) -> Iterator[LineFit | None]:
        # A guessed stress is no ground to fail a line, and to guess it would hold up each key.
        read = self._reader.roughly([wanted.text for wanted, _ in keys])
        for (wanted, own_limits), words in zip(keys, read, strict=True):
            limits = own_limits or LIMITS[wanted.strictness]
            line = SaidLine(wanted, words, self._variants, self._odds, trails_off=limits.trails_off)
            yield fit_alone(line, wanted, limits) if line.size else None

    def _fit_under(self, line: MetricalLine, limits: Limits) -> LineFit | None:
        return self._fits([(line, limits)])[0]

    def _by_habit(
        self, stanza: Sequence[MetricalLine], fits: list[LineFit | None]
    ) -> list[LineFit | None]:
        """A long stanza vouches for a rough line of the right length, and any shows a habit.

        An offbeat more or less is likelier to be meant where other lines have one, and else a slip.
        """
        metre, limits = stanza[0].metre, LIMITS[stanza[0].strictness]
        if metre not in _LOOSE_FOOT:
            return fits
        is_vouched_for = metre == "iambic" and len(stanza) >= LONG_STANZA
        for number, fit in enumerate(fits):
            if is_vouched_for and fit and fit.fault and fit.has_its_length:
                fits[number] = self._fit_under(stanza[number], limits.rough)
        free = [at for at, fit in enumerate(fits) if fit and _LOOSE_FOOT[metre] in fit.plain]
        for number, fit in enumerate(fits):
            if len(free) >= HABIT and fit and fit.fault:
                fits[number] = self._fit_under(stanza[number], limits.rough)
            elif metre == "iambic" and free == [number]:
                lone = self._fit_under(stanza[number], limits.lone)
                if lone and not lone.has_its_length:
                    fits[number] = lone
        return fits

    def _by_shared_endings(
        self, stanza: Sequence[MetricalLine], fits: list[LineFit | None]
    ) -> list[LineFit | None]:
        """Lines that fail may run on past their last beat, if they do so in rhyming pairs."""
        trailing = [
            self._trailing_fit(line, fit) if fit and fit.fault else fit
            for line, fit in zip(stanza, fits, strict=True)
        ]
        endings = [(fit.feet, slack_of(fit.plain)) if fit else (0, 0) for fit in trailing]
        return [
            other if slack and endings.count((feet, slack)) > 1 else fit
            for fit, other, (feet, slack) in zip(fits, trailing, endings, strict=True)
        ]

    def _trailing_fit(self, line: MetricalLine, failed: LineFit) -> LineFit | None:
        """Its fit if it is regular as far as a rhyme such as "aPOLogy", or "WAY amazed"."""
        ends_in_dactyl = failed.readings[-1].stress.endswith("100")
        if line.metre != "anapestic" and not (line.metre == "iambic" and ends_in_dactyl):
            return None
        fit = self._fit_under(line, LIMITS[line.strictness]._replace(trails_off=True))
        gaps = fit.plain.strip("-").split("+")[1:-1] if fit and fit.cost <= TRAILING else []
        return fit if gaps and min(map(len, gaps)) >= FOOT[line.metre].count("-") else None

    def _by_lone_ending(
        self, stanza: Sequence[MetricalLine], fits: list[LineFit | None]
    ) -> list[LineFit | None]:
        """Anapests end as their rhymes do, so no line alone may run on past its last beat."""
        if len(stanza) < QUATRAIN or stanza[0].metre != "anapestic":
            return fits
        slacks = [slack_of(fit.plain) if fit else 0 for fit in fits]
        *_, shared, most = sorted(slacks)
        if most > shared:
            number = slacks.index(most)
            limits = LIMITS[stanza[0].strictness]._replace(slack=shared)
            fits[number] = self._fit_under(stanza[number], limits)
        return fits

    def _weighed(
        self, stanza: Sequence[MetricalLine], fits: list[LineFit | None]
    ) -> list[LineFit | None]:
        """The fits, with faults where the stanza is in another metre, or strains its own."""
        said = {number: fit for number, fit in enumerate(fits) if fit}
        if not said:
            return fits
        limits = LIMITS[stanza[0].strictness]
        if rivals := self._shared_rival(stanza, said, limits):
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

    def _shared_rival(
        self, stanza: Sequence[MetricalLine], said: dict[int, LineFit], limits: Limits
    ) -> dict[int, Rival]:
        """The lines that fit one other metre better, if most do."""
        most = max(len(said) / 2, 1)
        least_gain = COSTS[stanza[0].metre].leeway * limits.rival_stanza * (len(said) + 1)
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
        line = self._said(wanted)
        return line.rival(wanted.metre, cost)

    def _failure(self, key: tuple[MetricalLine, Rival | None]) -> LineFit:
        wanted, rival = key
        line = self._said(wanted)
        if rival:
            return LineFit(
                wanted.metre, wanted.feet, line.usual, fault=in_other_metre(line, wanted, rival)
            )
        failed = failing(line, wanted, None)
        fault = failed.fault and failed.fault._replace(
            reason=failed.fault.reason + _STRAINED, is_of_stanza=True
        )
        return failed._replace(fault=fault)
