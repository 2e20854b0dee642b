"""Cutting a line that is too long to scan whole."""

from itertools import accumulate, pairwise

from syllabify_lsp.prosody.scansion.features import Line, pause
from syllabify_lsp.prosody.scansion.rhythms import LONGEST

PIECE = 20  # syllables, at most, unless one word has more


def size_of(line: Line) -> int:
    return sum([len(word.readings[0].stress) for word in line[1]])


def pieces_of(line: Line) -> list[tuple[Line, bool]]:
    """Each piece, and whether it can be scanned: it is not silent, nor one endless word."""
    size = size_of(line)
    if size <= LONGEST:
        return [(line, size > 0)]
    return [(piece, 0 < size_of(piece) <= LONGEST) for piece in _stretches(line)]


def _stretches(line: Line) -> list[Line]:
    """They end at pauses if they can."""
    text, words = line
    ends = [0, *accumulate(len(word.readings[0].stress) for word in words)]
    cuts = [0]
    while cuts[-1] < len(words) and ends[-1] - ends[cuts[-1]] > PIECE:
        start = cuts[-1]
        places = [(False, False, False, start + 1)]
        for place in range(start + 1, len(words)):
            size = ends[place] - ends[start]
            if size > PIECE:
                break
            paused = pause(text[words[place - 1].end : words[place].start]) > 1
            places.append((size > PIECE // 3, paused, size % 2 == 0, place))
        cuts.append(max(places)[-1])
    return [(text, words[start:end]) for start, end in pairwise([*cuts, len(words)]) if end > start]
