"""Scanning poems: the stress, beats and feet of each line, and the metre of the whole."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from syllabify_lsp.caches import forgetful
from syllabify_lsp.core import Reading, Word
from syllabify_lsp.models.tagger import stress_scores
from syllabify_lsp.prosody.metre import FOOT, Metre, poem_metre_name
from syllabify_lsp.prosody.scansion.beats import Beats, find_beats
from syllabify_lsp.prosody.scansion.features import Line
from syllabify_lsp.prosody.scansion.line_readings import sayings_of
from syllabify_lsp.prosody.scansion.pieces import pieces_of, size_of
from syllabify_lsp.prosody.scansion.regularity import is_metrical, signs_of
from syllabify_lsp.prosody.scansion.stress import (
    ReadWords,
    Tagger,
    likeliest_stress,
    load_tagger,
    read_lines,
    syllable_inputs,
)

PASSAGE = 250  # lines; a longer poem is scanned a passage at a time, so memory is bounded
BATCH = 400

_DICTIONARY_MARKS = str.maketrans("012", "-+-")


class ScannedLine(NamedTuple):
    readings: tuple[Reading, ...]  # the one chosen for each word, which may be a poetic one
    syllables: tuple[str, ...]
    stress: str  # "+" or "-" for each syllable, as read aloud
    beats: str  # its place in the metre; the same as `stress` where there is no metre
    metre: Metre | None
    feet: int | None
    foot_starts: tuple[int, ...]  # the first syllable of each foot


class Scansion(NamedTuple):
    lines: tuple[ScannedLine, ...]
    metre: Metre | None
    feet: int | None  # the commonest length
    name: str | None  # "iambic pentameter", "common metre"


def scan_poems(poems: Sequence[Sequence[Line]], tagger: Tagger | None = None) -> list[Scansion]:
    """Scan poems whose lines are (text, words). A poem's result depends on no other poem."""
    cut = [[pieces_of(line) for line in poem] for poem in poems]
    passages = [
        passage
        for poem in cut
        for passage in _passages([piece for line in poem for piece, tagged in line if tagged])
    ]
    scanned = chain.from_iterable(
        _scan_passages(batch, tagger or load_tagger()) for batch in _batches(passages)
    )
    return [
        _scansion(
            [
                _joined([next(scanned) if tagged else _as_listed(piece) for piece, tagged in line])
                for line in poem
            ]
        )
        for poem in cut
    ]


def _passages(lines: list[Line]) -> list[list[Line]]:
    count = -(-len(lines) // PASSAGE)
    return [lines[len(lines) * i // count : len(lines) * (i + 1) // count] for i in range(count)]


def _batches(passages: list[list[Line]]) -> Iterator[list[list[Line]]]:
    start = size = 0
    for end, passage in enumerate(passages, 1):
        size += len(passage)
        if size >= BATCH or end == len(passages):
            yield passages[start:end]
            start, size = end, 0


def beats_of(tagger: Tagger, poems: Sequence[Sequence[Line]]) -> tuple[ReadWords, list[Beats]]:
    """The first half of scanning, for lines that are neither silent nor too long."""
    lines = list(chain(*poems))
    words = read_lines(tagger, lines)
    numbers = np.repeat(np.arange(len(poems)), [len(poem) for poem in poems])
    return words, find_beats([sayings_of(said) for _, said in lines], words.beat_scores, numbers)


def _scan_passages(passages: list[list[Line]], tagger: Tagger) -> Iterator[ScannedLine]:
    words, found = beats_of(tagger, passages)
    signs = signs_of(found)
    metrical = []
    bounds = pairwise(accumulate(map(len, passages), initial=0))
    for passage, (start, end) in zip(passages, bounds, strict=True):
        regular = is_metrical(tagger.regularity, found[start:end], signs[start:end])
        metrical += [regular] * len(passage)
        if not regular:
            found[start:end] = map(_without_licence, passage, found[start:end])
    scores = stress_scores(tagger.syllables, *syllable_inputs(words, found, metrical))
    stress = likeliest_stress(scores, found)
    return map(_scanned_line, chain(*passages), found, stress, metrical)


def _without_licence(line: Line, found: Beats) -> Beats:
    """With no metre to keep, each word is said in its usual way."""
    blank = "-" * size_of(line)
    readings = tuple([word.readings[0] for word in line[1]])
    return found._replace(readings=readings, beats=blank, plain=blank)


def _as_listed(line: Line) -> ScannedLine:
    """What is silent, or one endless word, has only the stress that the dictionary gives it."""
    readings = tuple([word.readings[0] for word in line[1]])
    stress = "".join([reading.stress for reading in readings]).translate(_DICTIONARY_MARKS)
    return ScannedLine(readings, _syllables(line[1], readings), stress, stress, None, None, ())


def _scanned_line(written: Line, line: Beats, stress: str, metrical: bool) -> ScannedLine:
    syllables = _syllables(written[1], line.readings)
    if not metrical:
        return ScannedLine(line.readings, syllables, stress, stress, None, None, ())
    starts = _foot_starts(line.plain, line.metre)
    beats = _with_inversions(line.plain, stress) if line.metre == "iambic" else line.beats
    return ScannedLine(line.readings, syllables, stress, beats, line.metre, len(starts), starts)


def _syllables(words: Sequence[Word], readings: Sequence[Reading]) -> tuple[str, ...]:
    """An elided word goes with the syllable that follows it: "the e", "ter", "nal"."""
    syllables: list[str] = []
    for word, reading in zip(words[::-1], readings[::-1], strict=True):
        if reading.syllables:
            syllables += reading.syllables[::-1]
        elif syllables:
            syllables[-1] = f"{word.text} {syllables[-1]}"
    return tuple(syllables[::-1])


@forgetful(1 << 12)
def _foot_starts(plain: str, metre: Metre) -> tuple[int, ...]:
    places = [place for place, mark in enumerate(plain) if mark == "+"]
    rising = FOOT[metre].endswith("+")
    return (0, *[place + 1 for place in places[:-1]]) if rising else (0, *places[1:])


@forgetful(1 << 12)
def _with_inversions(plain: str, stress: str) -> str:
    """An iamb is inverted where it is read aloud as a trochee, unless it ends the line."""
    starts = _foot_starts(plain, "iambic")
    feet = [
        "+-" if stress[start:end] == "+-" else plain[start:end] for start, end in pairwise(starts)
    ]
    return "".join(feet) + plain[starts[-1] :]


def _joined(pieces: list[ScannedLine]) -> ScannedLine:
    if len(pieces) == 1:
        return pieces[0]
    readings = tuple(chain.from_iterable(piece.readings for piece in pieces))
    syllables = tuple(chain.from_iterable(piece.syllables for piece in pieces))
    stress = "".join(piece.stress for piece in pieces)
    if not all(piece.metre for piece in pieces):
        return ScannedLine(readings, syllables, stress, stress, None, None, ())
    offsets = accumulate((len(piece.stress) for piece in pieces), initial=0)
    starts = tuple(at + i for at, p in zip(offsets, pieces, strict=False) for i in p.foot_starts)
    beats = "".join(piece.beats for piece in pieces)
    metre = Counter(piece.metre for piece in pieces).most_common(1)[0][0]
    return ScannedLine(readings, syllables, stress, beats, metre, len(starts), starts)


def _scansion(lines: list[ScannedLine]) -> Scansion:
    metres = Counter(line.metre for line in lines if line.syllables)
    metre = max(metres, key=metres.__getitem__, default=None)
    if metre is None:
        return Scansion(tuple(lines), None, None, None)
    feet = [line.feet for line in lines if line.feet]
    usual = Counter(feet).most_common(1)[0][0]
    return Scansion(tuple(lines), metre, usual, poem_metre_name(metre, feet))
