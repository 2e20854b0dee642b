"""Writing a line with its syllables marked: a ket·tle starts to sing."""

from collections.abc import Sequence

from syllabify_lsp.core import Word

_LONGEST = 160  # characters


def breakdown(text: str, words: Sequence[Word]) -> str:
    pieces, at = [], 0
    for word in words:
        if word.start > _LONGEST:
            break
        pieces += [text[at : word.start], "·".join(word.readings[0].syllables) or word.text]
        at = word.end
    whole = " ".join(("".join(pieces) + text[at : at + 2 * _LONGEST]).split())
    return whole if len(whole) <= _LONGEST else whole[:_LONGEST] + "…"
