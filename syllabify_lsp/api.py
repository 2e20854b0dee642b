"""Syllabify from Python. Each result has the fields of the command line's JSON.

Lines and columns start at 1, and columns count code points. Every function takes `settings`:
the path of a settings file, or a mapping with the same keys. No file is read unless it is named.
"""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from syllabify_lsp.core import Finding, LimitError, Reading, Severity, Source, SyllabifyError, Word
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.markup.limits import MAX_WORD
from syllabify_lsp.settings.loading import settings_from
from syllabify_lsp.settings.values import Settings

if TYPE_CHECKING:
    from syllabify_lsp.engine.scan import ScannedPoem
    from syllabify_lsp.prosody.metre import Metre

GivenSettings = Mapping[str, object] | str | os.PathLike[str] | None

_SURE_TO_GUESSED: tuple[Source, ...] = ("dictionary", "user", "derived", "model")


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
    rows, texts = Analysis(engine, text, path).spoken_lines()
    tallies = engine.phonemizer.among_neighbours(rows, texts, engine.phonemizer.tally(texts))
    return [
        LineCount(path, row + 1, line, tally.usual, tally.possible)
        for row, line, tally in zip(rows, texts, tallies, strict=True)
        if tally.usual
    ]


def check(
    text: str, *, form: str | None = None, path: str = "", settings: GivenSettings = None
) -> list[Problem]:
    """What is wrong with the poems in `text`. `form` is that of poems that declare none."""
    analysis = Analysis(_engine(settings), text, path, form=form)
    return [problem(path, finding) for finding in analysis.findings()]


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


def problem(path: str, finding: Finding) -> Problem:
    rule, (row, start, end), message, severity = finding
    line = line_number(row)
    return Problem(path, line, start + 1, line, end + 1, rule, severity, message)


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
        )
        for line, said, rhyme in zip(
            scanned.poem.lines, scansion.lines, scanned.rhymes, strict=True
        )
    ]
    return PoemScan(
        path, lines[0].line, scanned.form, scansion.metre, scansion.feet, scansion.name, lines
    )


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
    from syllabify_lsp.speech.ipa import to_ipa

    first, *rest = require_words(text, words)
    ways: Sequence[Sequence[Reading]] = [[reading] for reading in first.readings]
    for word in rest:
        ways = _one_of_each_length(ways, word.readings)
    readings = [
        SpokenReading(
            [syllable for reading in way for syllable in reading.syllables],
            "".join(reading.stress for reading in way),
            " ".join(reading.phonemes for reading in way),
            " ".join(to_ipa(reading.phonemes) for reading in way),
        )
        for way in ways
    ]
    counts = [len(reading.syllables) for reading in readings]
    source = max((reading.source for reading in ways[0]), key=_SURE_TO_GUESSED.index)
    return Pronunciation(text, counts[0], sorted(set(counts)), source, readings)


def _one_of_each_length(
    ways: Sequence[Sequence[Reading]], readings: Sequence[Reading]
) -> list[list[Reading]]:
    """Every pairing of a compound's parts would be too many to list."""
    by_length: dict[int, list[Reading]] = {}
    for way in ways:
        length = sum(len(reading.syllables) for reading in way)
        for reading in readings:
            by_length.setdefault(length + len(reading.syllables), [*way, reading])
    return list(by_length.values())


def _engine(settings: GivenSettings) -> Engine:
    if settings is None:
        return _default_engine()
    if not isinstance(settings, Mapping):
        return Engine(settings_from(os.fspath(settings)))
    from syllabify_lsp.settings.layers import KEYS, Layer, combine

    return Engine(combine([Layer("settings", os.getcwd(), settings, KEYS)]))


@cache
def _default_engine() -> Engine:
    return Engine(Settings())
