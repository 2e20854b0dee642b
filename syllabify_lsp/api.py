"""Syllabify from Python. Each result has the fields of the command line's JSON.

Lines and columns start at 1, and columns count code points. Every function takes `settings`:
the path of a settings file, or a mapping with the same keys. No file is read unless it is named.
"""

import os
from collections import deque
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from syllabify_lsp.core import (
    Finding,
    LimitError,
    Severity,
    Source,
    SyllabifyError,
    Word,
    join_readings,
)
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.counts import batches_of, tally_batches
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.markup.limits import MAX_WORD
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.settings.loading import settings_from
from syllabify_lsp.settings.values import Settings
from syllabify_lsp.speech.parts import one_for_each_count
from syllabify_lsp.stamps import file_stamp

if TYPE_CHECKING:
    from syllabify_lsp.engine.scan import ScannedPoem
    from syllabify_lsp.forms.differences import Difference
    from syllabify_lsp.prosody.metre import Metre
    from syllabify_lsp.prosody.rhyme.inner import RhymingWords

GivenSettings = Mapping[str, object] | str | os.PathLike[str] | None

_SURE_TO_GUESSED: tuple[Source, ...] = ("dictionary", "user", "derived", "model")
# Plain functions have no object to own their engines. Each has the stamp of its weights file.
_recent_engines: deque[tuple[Engine, object]] = deque(maxlen=8)


class LineCount(NamedTuple):
    path: str
    line: int
    text: str
    count: int  # type: ignore[assignment]  # the usual reading; it hides tuple.count
    possible: list[int]


class Problem(NamedTuple):
    path: str
    line: int
    column: int
    end_line: int
    end_column: int  # just past the last character
    rule: str
    severity: Severity
    message: str


class SpokenReading(NamedTuple):
    syllables: list[str]
    stress: str  # a digit for each syllable: 1 primary, 2 secondary, 0 none
    phonemes: str
    ipa: str


class Pronunciation(NamedTuple):
    word: str
    count: int  # type: ignore[assignment]
    possible: list[int]
    source: Source
    readings: list[SpokenReading]  # the usual one first


class InternalRhyme(NamedTuple):
    text: str
    column: int
    end_column: int
    rhyme: str  # the letter of its family, which lines' ends may share


class SungLike(NamedTuple):
    text: str
    extra_syllables: int  # that the later line has; below 0 if it has fewer
    against_tune: list[str]  # its words that are stressed otherwise


class LineScan(NamedTuple):
    line: int
    text: str
    syllables: list[str]
    stress: str  # "+" or "-" for each syllable, as read aloud
    beats: str  # the same, by its place in the metre
    rhyme: str
    metre: "Metre | None"
    feet: int | None
    foot_starts: list[int]  # indexes into `syllables`
    variations: list[str]  # from its metre: "inversion", "feminine ending", "caesura"
    internal_rhymes: list[InternalRhyme]
    section: str | None  # in a song: "Verse 2"
    counterpart: SungLike | None


class PoemScan(NamedTuple):
    path: str
    line: int
    form: str | None
    metre: "Metre | None"
    feet: int | None
    metre_name: str | None  # "iambic pentameter", "common metre"
    lines: list[LineScan]


def count(text: str, *, path: str = "", settings: GivenSettings = None) -> list[LineCount]:
    """The syllables of each line that has English words. `path` chooses the markup."""
    engine = _engine(settings)
    batches = list(batches_of(path, Analysis(engine, text, path)))
    return [
        LineCount(path, line_number(row), line, tally.usual, tally.possible)
        for batch, tallies in zip(batches, tally_batches(engine.phonemizer, batches), strict=True)
        for row, line, tally in zip(batch.rows, batch.texts, tallies, strict=True)
        if tally.usual
    ]


def check(
    text: str, *, form: str | None = None, path: str = "", settings: GivenSettings = None
) -> list[Problem]:
    """What is wrong with the poems in `text`. `form` is that of poems that declare none."""
    analysis = Analysis(_engine(settings), text, path, form=form)
    return [problem(path, finding, analysis) for finding in analysis.findings()]


def scan(
    text: str, *, form: str | None = None, path: str = "", settings: GivenSettings = None
) -> list[PoemScan]:
    """The stress, metre, rhyme scheme and form of each poem in `text`."""
    from syllabify_lsp.engine.scan import scan_all

    engine = _engine(settings)
    poems = Analysis(engine, text, path, form=form).poems()
    return [poem_scan(path, scanned) for scanned in scan_all(engine, poems)]


def pronounce(word: str, *, settings: GivenSettings = None) -> Pronunciation:
    """How a word, a compound or a number is said. SyllabifyError if it has no English reading."""
    return pronunciation(word, *read_words(_engine(settings), [word]))


def line_number(row: int) -> int:
    return row + 1


def problem(path: str, finding: Finding, analysis: Analysis) -> Problem:
    rule, span, message, severity = finding
    last_row, _, end = analysis.ending_of(span)
    line, end_line = line_number(span.line), line_number(last_row)
    return Problem(path, line, span.start + 1, end_line, end + 1, rule, severity, message)


def poem_scan(path: str, scanned: "ScannedPoem") -> PoemScan:
    scansion = scanned.scansion
    lines = [
        LineScan(
            line_number(line.row),
            line.text,
            list(said.syllables),
            said.stress,
            said.beats,
            rhyme,
            said.metre,
            said.feet,
            list(said.foot_starts),
            list(said.variations),
            [_internal_rhyme(line, words) for words in inner],
            section or None,
            _sung_like(difference),
        )
        for line, said, rhyme, inner, section, difference in zip(
            scanned.poem.lines,
            scansion.lines,
            scanned.rhymes,
            scanned.inner_rhymes,
            scanned.poem.section_labels,
            scanned.differences,
            strict=True,
        )
    ]
    return PoemScan(
        path, lines[0].line, scanned.form, scansion.metre, scansion.feet, scansion.name, lines
    )


def _internal_rhyme(line: Line, words: "RhymingWords") -> InternalRhyme:
    _, start, end = line.span(words.start, words.end)
    return InternalRhyme(line.text[words.start : words.end], start + 1, end + 1, words.letter)


def _sung_like(difference: "Difference") -> SungLike | None:
    if difference.counterpart is None:
        return None
    against = [clash.word.text for clash in difference.clashes]
    return SungLike(difference.counterpart.text, difference.syllables, against)


def read_words(engine: Engine, texts: Sequence[str]) -> list[tuple[Word, ...]]:
    """Read words that come from no document. Each may be a compound, or a short phrase."""
    return engine.phonemizer.read([text if len(text) <= MAX_WORD else "" for text in texts])


def require_words(text: str, words: tuple[Word, ...]) -> tuple[Word, ...]:
    if len(text) > MAX_WORD:
        raise LimitError(f"a word is longer than the limit of {MAX_WORD:,} characters")
    if not words:
        raise SyllabifyError(f'no English word to say in "{text[:80]}"')
    return words


def pronunciation(text: str, words: tuple[Word, ...]) -> Pronunciation:
    from syllabify_lsp.speech.ipa import as_shown, to_ipa

    parts = [word.readings for word in require_words(text, words)]
    # Every pairing of a compound's readings would be too many to list.
    choices = one_for_each_count(parts) if parts[1:] else [[reading] for reading in parts[0]]
    source = max((reading.source for reading in choices[0]), key=_SURE_TO_GUESSED.index)
    readings = []
    for chosen in choices:
        whole = join_readings(chosen, source)
        phonemes = " ".join(filter(None, [as_shown(it.phonemes, it.accent) for it in chosen]))
        ipa = " ".join(to_ipa(it.phonemes, it.accent) for it in chosen if it.phonemes)
        readings.append(SpokenReading(list(whole.syllables), whole.stress, phonemes, ipa))
    counts = [len(reading.syllables) for reading in readings]
    return Pronunciation(text, counts[0], sorted(set(counts)), source, readings)


def _engine(given: GivenSettings) -> Engine:
    """The settings are read each time, so that a changed file is noticed."""
    settings = _settings(given)
    stamp = file_stamp(settings.weights) if settings.weights else None
    for engine, weights_stamp in _recent_engines.copy():  # another thread may add one
        if engine.settings == settings and weights_stamp == stamp:
            return engine
    engine = Engine(settings)
    _recent_engines.append((engine, stamp))
    return engine


def _settings(given: GivenSettings) -> Settings:
    if not isinstance(given, Mapping):
        return settings_from(None if given is None else os.fspath(given))
    from syllabify_lsp.settings.layers import KEYS, Layer, combine

    return combine([Layer("settings", os.getcwd(), given, KEYS)])
