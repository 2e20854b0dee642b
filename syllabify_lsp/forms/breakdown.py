"""Writing words and lines with their syllables marked: a ket·tle starts to sing."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from syllabify_lsp.core import Reading, Word

_LONGEST = 160  # characters


def written_syllables(word: Word, reading: Reading) -> Sequence[str]:
    """In the poet's own letters where they spell the syllables; "21" has to be written out."""
    if not is_spelled_out(word, reading):
        return reading.syllables
    ends = accumulate(map(len, reading.syllables), initial=0)
    return [word.text[start:end] for start, end in pairwise(ends)]


def is_spelled_out(word: Word, reading: Reading) -> bool:
    return "".join(reading.syllables).lower().replace("’", "'") == (
        word.text.lower().replace("’", "'")
    )


def breakdown(text: str, words: Sequence[Word]) -> str:
    pieces, at = [], 0
    for word in words:
        if word.start > _LONGEST:
            break
        pieces += [text[at : word.start], "·".join(written_syllables(word, word.readings[0]))]
        at = word.end
    whole = " ".join(("".join(pieces) + text[at : at + 2 * _LONGEST]).split())
    return whole if len(whole) <= _LONGEST else whole[:_LONGEST] + "…"
