"""Scanning poems: the stress, beats and feet of each line, and the metre of the whole."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, compress, islice, pairwise
from typing import NamedTuple

import numpy as np

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import Reading, Word
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.fit import LineFit
from syllabify_lsp.prosody.licence import Variants, line_readings
from syllabify_lsp.prosody.metre import Metre, commonest, poem_metre_name
from syllabify_lsp.prosody.odds import BeatOdds
from syllabify_lsp.prosody.scansion.accentual import UsualReading
from syllabify_lsp.prosody.scansion.beats import Beats, find_beats
from syllabify_lsp.prosody.scansion.features import SpokenLine, pause, size_of
from syllabify_lsp.prosody.scansion.regularity import (
    is_haiku,
    is_metrical,
    signs_of,
    stressed_rhymes,
)
from syllabify_lsp.prosody.scansion.rhythms import LONGEST, RhythmTable
from syllabify_lsp.prosody.scansion.stress import ReadWords, StressTagger, as_read, read_lines
from syllabify_lsp.prosody.search import own_rhythm
from syllabify_lsp.prosody.variations import Marks, Variation, feet_of, variations_of_words
from syllabify_lsp.speech.restress import with_fixed_stress

WINDOW = 250  # lines; a longer poem is scanned a window at a time, so memory is bounded
BATCH = 250  # lines, whose arrays are small enough to be reused and not mapped afresh
SEGMENT = 20  # syllables at most in each segment of a line that is too long to scan whole

_DICTIONARY_MARKS = str.maketrans("012", "-+-")


class ScannedLine(NamedTuple):
    readings: tuple[Reading, ...]  # the one chosen for each word, which may be a poetic one
    syllables: tuple[str, ...]
    stress: str  # "+" or "-" for each syllable, as read aloud
    beats: str  # its place in the metre; where a reader would beat time, if there is none
    metre: Metre | None
    feet: int | None
    foot_starts: tuple[int, ...]  # the first syllable of each foot
    variations: tuple[Variation, ...] = ()  # from its metre, each named once


class Scansion(NamedTuple):
    lines: tuple[ScannedLine, ...]
    metre: Metre | None
    feet: int | None  # the commonest length
    name: str | None  # "iambic pentameter", "common metre"


class Scanner:
    def __init__(
        self, tagger: StressTagger, variants: Variants | None = None, odds: BeatOdds | None = None
    ) -> None:
        self.tagger = tagger
        self.variants = variants or Variants()
        self.odds = odds or BeatOdds()
        self.rhythms = RhythmTable()
        self._feet = Cache(feet_of, 1 << 12)

    def scan(
        self, poems: Sequence[Sequence[SpokenLine]], fits: Sequence[Sequence[LineFit | None]] = ()
    ) -> list[Scansion]:
        """A line with a fit to a declared metre keeps its syllables. No poem sways another."""
        fits = fits or [[None] * len(poem) for poem in poems]
        pairs = [list(zip(*poem, strict=True)) for poem in zip(poems, fits, strict=True)]
        unfitted = self._scan_lines([[line for line, fit in poem if not fit] for poem in pairs])
        short = [(line, fit) for line, fit in chain(*pairs) if fit and _is_scannable(fit)]
        batches = (short[start : start + BATCH] for start in range(0, len(short), BATCH))
        fitted = chain.from_iterable(map(self._scan_fits, batches))

        def scanned(line: SpokenLine, fit: LineFit | None) -> ScannedLine:
            if fit is None:
                return next(unfitted)
            return next(fitted) if _is_scannable(fit) else _as_listed(line)

        return [_scansion([scanned(*pair) for pair in poem]) for poem in pairs]

    def _scan_lines(self, poems: Sequence[Sequence[SpokenLine]]) -> Iterator[ScannedLine]:
        cut = [[_segments(line) for line in poem] for poem in poems]
        windows = [
            window
            for poem in cut
            for window in _windows([segment for line in poem for segment, tagged in line if tagged])
        ]
        scanned = chain.from_iterable(map(self._scan_windows, _batches(windows)))
        for line in chain(*cut):
            yield _joined([next(scanned) if tagged else _as_listed(it) for it, tagged in line])

    def _scan_fits(self, fitted: list[tuple[SpokenLine, LineFit]]) -> Iterator[ScannedLine]:
        lines, found, metrical = [line for line, _ in fitted], [], []
        for (text, said), fit in fitted:
            readings = self.variants.pronounced(said, fit.readings)
            metre, beats, plain = fit.metre, fit.beats, fit.plain
            if fit.fault:
                syllables = self.odds.of(text, said, readings)
                metre, rhythm = own_rhythm(syllables, fit.metre, fit.feet)
                beats, plain = rhythm.beats, rhythm.plain
            found.append(Beats(readings, beats, plain, metre))
            metrical.append(not fit.fault or metre != "accentual")
        words = read_lines(self.tagger, lines)
        marks = as_read(self.tagger, words, found, metrical, [False] * len(lines))
        return map(self._scanned_line, lines, found, marks, metrical)

    def beats_of(self, poems: Sequence[Sequence[SpokenLine]]) -> list[Beats]:
        """In the likeliest metre, for lines that are neither silent nor too long."""
        return self._find_beats(poems, read_lines(self.tagger, list(chain(*poems))).beat_scores)

    def _find_beats(self, poems: Sequence[Sequence[SpokenLine]], scores: Array) -> list[Beats]:
        return find_beats(
            [line_readings(self.variants.of(said)) for _, said in chain(*poems)],
            scores,
            np.repeat(np.arange(len(poems)), [len(poem) for poem in poems]),
            self.rhythms,
            [it for poem in poems for it in stressed_rhymes(poem)],
        )

    def _scan_windows(self, windows: list[list[SpokenLine]]) -> Iterator[ScannedLine]:
        words, found, metrical = self.metres_of(windows)
        rhymed: list[bool] = []
        for window in windows:  # a metre has placed the beat of a rhyme already
            rhymed += [False] * len(window) if metrical[len(rhymed)] else stressed_rhymes(window)
        marks = as_read(self.tagger, words, found, metrical, rhymed)
        return map(self._scanned_line, chain(*windows), found, marks, metrical)

    def metres_of(
        self, windows: list[list[SpokenLine]]
    ) -> tuple[ReadWords, list[Beats], list[bool]]:
        """The words, each line's beats, and whether it has a metre. If not, it has no beats yet."""
        words = read_lines(self.tagger, list(chain(*windows)))
        rows = accumulate(sum(len(said) + 1 for _, said in window) for window in windows)
        scores = np.split(words.beat_scores, list(rows))
        may_scan = [not is_haiku(window) for window in windows]
        tried = list(compress(windows, may_scan))
        in_feet = iter(
            self._find_beats(tried, np.concatenate(list(compress(scores, may_scan))))
            if tried
            else ()
        )
        found: list[Beats] = []
        metrical: list[bool] = []
        for window, own_scores, is_tried in zip(windows, scores, may_scan, strict=False):
            poem = UsualReading(window, own_scores, self.odds)
            beats = self._in_metre(poem, list(islice(in_feet, len(window)))) if is_tried else None
            found += beats or poem.without_beats()
            metrical += [bool(beats)] * len(window)
        return words, found, metrical

    def _in_metre(self, poem: UsualReading, in_feet: list[Beats]) -> list[Beats] | None:
        is_regular = is_metrical(self.tagger.regularity, poem.lines, signs_of(in_feet))
        if recounted := poem.recounted(in_feet, is_regular):
            return recounted
        return poem.with_bare_beats(in_feet) if is_regular else None

    def _scanned_line(
        self, written: SpokenLine, line: Beats, marks: tuple[str, str], metrical: bool
    ) -> ScannedLine:
        (text, words), readings, metre = written, line.readings, line.metre
        syllables = _syllables(words, readings)
        stress, beats = marks
        if any(word.has_fixed_stress for word in words):
            stress, beats = (with_fixed_stress(words, readings, it) for it in marks)
        if not metrical:
            return ScannedLine(readings, syllables, stress, beats, None, None, ())
        stress, beats, starts, named = self._feet[Marks(stress, beats, line.plain, metre)]
        named += variations_of_words(text, words, readings)
        return ScannedLine(readings, syllables, stress, beats, metre, len(starts), starts, named)


def _is_scannable(fit: LineFit) -> bool:
    return not fit.fault or fit.length <= LONGEST


def _segments(line: SpokenLine) -> list[tuple[SpokenLine, bool]]:
    """Each segment, and whether it can be scanned: it is not silent, nor one endless word."""
    size = size_of(line)
    if size <= LONGEST:
        return [(line, size > 0)]
    return [(segment, 0 < size_of(segment) <= LONGEST) for segment in _cut_at_pauses(line)]


def _cut_at_pauses(line: SpokenLine) -> list[SpokenLine]:
    """They end at pauses if they can."""
    text, words = line
    ends = [0, *accumulate(len(word.readings[0].stress) for word in words)]
    cuts = [0]
    while cuts[-1] < len(words) and ends[-1] - ends[cuts[-1]] > SEGMENT:
        start = cuts[-1]
        places = [(False, False, False, start + 1)]
        for place in range(start + 1, len(words)):
            size = ends[place] - ends[start]
            if size > SEGMENT:
                break
            paused = pause(text[words[place - 1].end : words[place].start]) > 1
            places.append((size > SEGMENT // 3, paused, size % 2 == 0, place))
        cuts.append(max(places)[-1])
    return [(text, words[start:end]) for start, end in pairwise([*cuts, len(words)]) if end > start]


def _windows(lines: list[SpokenLine]) -> list[list[SpokenLine]]:
    count = -(-len(lines) // WINDOW)
    return [lines[len(lines) * i // count : len(lines) * (i + 1) // count] for i in range(count)]


def _batches(windows: list[list[SpokenLine]]) -> Iterator[list[list[SpokenLine]]]:
    start = size = 0
    for end, window in enumerate(windows, 1):
        size += len(window)
        if size >= BATCH or end == len(windows):
            yield windows[start:end]
            start, size = end, 0


def _as_listed(line: SpokenLine) -> ScannedLine:
    """What is silent, or far too long, has only the stress that the dictionary gives it."""
    readings = tuple([word.readings[0] for word in line[1]])
    stress = "".join([reading.stress for reading in readings]).translate(_DICTIONARY_MARKS)
    return ScannedLine(readings, _syllables(line[1], readings), stress, stress, None, None, ())


def _syllables(words: Sequence[Word], readings: Sequence[Reading]) -> tuple[str, ...]:
    """An elided word goes with the syllable that follows it: "the e", "ter", "nal"."""
    syllables: list[str] = []
    for word, reading in zip(words[::-1], readings[::-1], strict=True):
        if reading.syllables:
            syllables += reading.syllables[::-1]
        elif syllables:
            syllables[-1] = f"{word.text} {syllables[-1]}"
    return tuple(syllables[::-1])


def _joined(segments: list[ScannedLine]) -> ScannedLine:
    if len(segments) == 1:
        return segments[0]
    readings = tuple(chain.from_iterable(segment.readings for segment in segments))
    syllables = tuple(chain.from_iterable(segment.syllables for segment in segments))
    stress = "".join(segment.stress for segment in segments)
    beats = "".join(segment.beats for segment in segments)
    if not all(segment.metre for segment in segments):
        return ScannedLine(readings, syllables, stress, beats, None, None, ())
    offsets = accumulate((len(segment.stress) for segment in segments), initial=0)
    starts = tuple(at + i for at, p in zip(offsets, segments, strict=False) for i in p.foot_starts)
    metre = commonest(segment.metre for segment in segments)
    named = tuple(dict.fromkeys(name for segment in segments for name in segment.variations))
    return ScannedLine(readings, syllables, stress, beats, metre, len(starts), starts, named)


def _scansion(lines: list[ScannedLine]) -> Scansion:
    metre = commonest([line.metre for line in lines if line.syllables] or [None])
    if metre is None:
        return Scansion(tuple(lines), None, None, None)
    feet = [line.feet for line in lines if line.feet]
    return Scansion(tuple(lines), metre, commonest(feet), poem_metre_name(metre, feet))
