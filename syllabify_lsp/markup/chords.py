"""Chords among the words of any text: in square brackets, or on a row of their own."""

import re
from collections.abc import Iterator, Sequence

from syllabify_lsp.markup.lines import Piece, rows_matching

SECTION = r"(?:pre-?|post-?)?(?:verse|chorus|refrain|bridge|intro|outro|hook|coda)"

_NOTE = "[A-G][#b♯♭]?"
_DEGREE = "(?:1[13]|[245679])"
_QUALITY = rf"(?:maj|Maj|ma|min|mi|sus|dim|aug|add|alt|no[35]|[mM+°øΔ]|[-#b♯♭/]?{_DEGREE})"
_CHORD = rf"(?:{_NOTE}(?:{_QUALITY}|\({_QUALITY}{{1,4}}\)){{0,6}}+(?:/{_NOTE})?\*?|N\.?C\.?)"
# What follows tells a chord from a link, and `[A]nd` is an editor's capital letter.
_INLINE = (
    rf"(?<![\[\\])(?!\[(?:A\](?:nd|ll|ft|[nst]\b)|B\](?:ut|y\b)|F\](?:or|rom)\b))"
    rf"\[\(?{_CHORD}\)?(?:[ -]{_CHORD}){{0,8}}\]"
    r"(?!\([^\s()]{0,300}[/#.][^\s()]{0,300}[^.][) ]|\[(?![A-GN]))"
)
_BAR = r"[\s|/.:,%()\[\]>*_\\–-]"
_PLAYED = r"(?i:intro|outro|solo|instrumental|interlude|riff|chords|key|turnaround)\b"
_TIMES = r"(?:[x×] ?\d\d?|\d\d?[x×]|(?<=\()[a-z\d ]{1,20}\))"  # or a hint such as "(hold)"
_ROW = rf"{_BAR}*+(?:{_PLAYED}[\]:]{_BAR}*+)?(?:{_CHORD}(?:{_BAR}++|$))++(?:{_TIMES}{_BAR}*+)?"
_TABLATURE = r"[A-Ga-g][#b]? ?[|:][-\d|hpbrxsv/\\~()*^. ]*--[-\d|hpbrxsv/\\~()*^. ]*"
_SETUP = r"(?i:capo:? (?:on )?(?:fret )?\d\d?(?:st|nd|rd|th)?(?: fret)?|tuning:[A-G#\W]+)"
_WORDS = r"\W*(?:Am?(?: \(1)?|A[ ,-]+B[ ,-]+C(?:[ ,-]+[D-G])*|(?:[A-G][.,] ?)+)\W*"
_MAY_BE_INLINE = r"\[\(?[A-GN]"
# A quick test, since most rows of most texts fail it. A chord's letters spell few words.
_MAY_BE_CHORDS = (
    r"\n[^\w\n]*+(?:[A-G]b?(?:m(?:aj?|in?)?|Maj|M|sus|dim|aug|add|alt)?(?![a-zA-Z'’]| [a-z])"
    rf"|N\.?C\b|[a-g]b? ?[|:]|{_PLAYED}[\]:]|(?i:capo|tuning)\b)"
)


def rows_that_may_hold_chords(rows: Sequence[str]) -> list[int]:
    """Their indexes. The others have none, inline or alone."""
    return rows_matching(rows, (_MAY_BE_CHORDS, _MAY_BE_INLINE))


def is_row_of_chords(text: str, source: Sequence[str], row: int) -> bool:
    """One chord, or "A B C", could be a line of verse. The rows around it then decide."""
    if not _looks_like_chords(text):
        return False
    is_words = re.fullmatch(_WORDS, text)
    if not is_words and not re.fullmatch(rf"\W*{_CHORD}\W*", text):
        return True

    def at(offset: int) -> str:
        return source[row + offset].strip() if 0 <= row + offset < len(source) else ""

    return any(
        at(step)
        and not _looks_like_chords(at(step))
        and (not is_words or _looks_like_chords(at(2 * step)))
        for step in (-1, 1)
    )


def inline_chords(source_row: str) -> set[int]:
    """The columns that chords in square brackets take up."""
    return {at for chord in re.finditer(_INLINE, source_row) for at in range(*chord.span())}


def without_columns(pieces: Sequence[Piece], columns: set[int]) -> Iterator[Piece]:
    for text, start, end in pieces:
        if len(text) != end - start:  # an entity or an escape
            yield text, start, end
            continue
        kept_from = start
        for column in (*filter(columns.__contains__, range(start, end)), end):
            if kept_from < column:
                yield text[kept_from - start : column - start], kept_from, column
            kept_from = column + 1


def _looks_like_chords(text: str) -> bool:
    if len(text) > 300 or not re.match(_MAY_BE_CHORDS, f"\n{text}"):
        return False
    return any(re.fullmatch(pattern, text) for pattern in (_ROW, _TABLATURE, _SETUP))
