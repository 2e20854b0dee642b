"""Scanning poems: the stress, beats and feet of each line, and the metre of the whole."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import Reading, Word
from syllabify_lsp.models.tagger import stress_scores
from syllabify_lsp.prosody.beats import Beats, find_beats, sayings_of
from syllabify_lsp.prosody.features import Line, pause
from syllabify_lsp.prosody.licence import ways_to_say
from syllabify_lsp.prosody.metre import FOOT, Metre, poem_metre_name
from syllabify_lsp.prosody.rhythms import LONGEST
from syllabify_lsp.prosody.stress import Tagger, likeliest_stress, load_tagger, read_lines, syllable_inputs

PASSAGE = 250  # lines; a longer poem is scanned a passage at a time, so memory is bounded
BATCH = 600
PIECE = 20  # syllables in each piece of a line that is too long to scan whole
LEAST_EVIDENCE = 0.5  # nats a line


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
    pieces = [[_pieces(line) for line in poem] for poem in poems]
    passages = [passage for poem in pieces for passage in _passages(list(chain(*poem)))]
    scanned = chain.from_iterable(
        _scan_passages(batch, tagger or load_tagger()) for batch in _batches(passages)
    )
    return [
        _scansion(
            [
                _joined(list(islice(scanned, len(parts))), words)
                for parts, (_, words) in zip(cut, poem, strict=True)
            ]
        )
        for cut, poem in zip(pieces, poems, strict=True)
    ]


def _pieces(line: Line) -> list[Line]:
    """A line whole, or cut at its pauses if it is very long. A silent line has no pieces."""
    text, words = line
    sizes = [len(word.readings[0].stress) for word in words]
    if sum(sizes) < LONGEST:
        return [line] if any(sizes) else []
    ends = [0, *accumulate(sizes)]
    cuts = [0]
    while ends[-1] - ends[cuts[-1]] > PIECE:
        start = cuts[-1]
        places = []
        for place in range(start + 1, len(words)):
            size = ends[place] - ends[start]
            if ends[place] == ends[-1] or (size > PIECE and places):
                break
            if size:
                paused = pause(text[words[place - 1].end : words[place].start]) > 1
                places.append((size > PIECE // 3, paused, size % 2 == 0, place))
        if not places:
            break
        cuts.append(max(places)[-1])
    return [(text, words[start:end]) for start, end in pairwise([*cuts, len(words)])]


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


def _scan_passages(passages: list[list[Line]], tagger: Tagger) -> Iterator[ScannedLine]:
    lines = list(chain(*passages))
    sizes = [len(passage) for passage in passages]
    words = read_lines(tagger, lines)
    sayings = [sayings_of(ways_to_say(line_words)) for _, line_words in lines]
    found = find_beats(sayings, words.beat_scores, np.repeat(np.arange(len(sizes)), sizes))
    metrical = []
    for start, end in pairwise(accumulate(sizes, initial=0)):
        metrical += [is_metrical(found[start:end])] * (end - start)
    scores = stress_scores(tagger.syllables, *syllable_inputs(words, found, metrical))
    stress = likeliest_stress(scores, [len(line.beats) for line in found])
    return map(_scanned_line, found, stress, metrical)


def is_metrical(lines: Sequence[Beats]) -> bool:
    return sum(line.evidence for line in lines) > LEAST_EVIDENCE * len(lines)


def _scanned_line(line: Beats, stress: str, metrical: bool) -> ScannedLine:
    syllables = tuple([syllable for reading in line.readings for syllable in reading.syllables])
    if not metrical:
        return ScannedLine(line.readings, syllables, stress, stress, None, None, ())
    places = [place for place, mark in enumerate(line.plain) if mark == "+"]
    rising = FOOT[line.metre].endswith("+")
    starts = (0, *[place + 1 for place in places[:-1]]) if rising else (0, *places[1:])
    return ScannedLine(
        line.readings, syllables, stress, line.beats, line.metre, len(starts), starts
    )


def _joined(pieces: list[ScannedLine], words: Sequence[Word]) -> ScannedLine:
    if len(pieces) == 1:
        return pieces[0]
    readings = tuple(chain.from_iterable(piece.readings for piece in pieces))
    syllables = tuple(chain.from_iterable(piece.syllables for piece in pieces))
    stress = "".join(piece.stress for piece in pieces)
    if not pieces or not all(piece.metre for piece in pieces):
        readings = readings or tuple(word.readings[0] for word in words)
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
