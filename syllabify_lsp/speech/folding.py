"""Unicode's many ways to write one thing, folded to one; and the way back to the text."""

import re
import unicodedata
from collections.abc import Sequence

# Letters and figures, with their accents and the apostrophes among them: "o'er", "2nd".
WORD = r"[^\W_](?:['’]?[^\W_]|[\u0300-\u036f])*+"

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼʻ‛′´", "'"))
_MARKS = _APOSTROPHES | str.maketrans("`“”„″‐‑−⁄", '\'""""---/')
# Letters that Unicode does not part into a base and an accent.
_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ß": "ss", "ø": "o", "ð": "th", "þ": "th", "ł": "l", "đ": "d", "ı": "i"}
)
_KEYCAP, _AS_EMOJI, _ZERO_WIDTH_SPACE = "\u20e3", "\ufe0f", "\u200b"


def straight_apostrophes(text: str) -> str:
    return text if text.isascii() else text.translate(_APOSTROPHES)


def plain_spelling(text: str) -> str:
    """In lower case, with straight apostrophes."""
    return (text if text.isascii() else straight_apostrophes(text)).lower()


def plain_words(text: str) -> list[str]:
    """For rules that look at spellings. What is said aloud is `normalize.tokens`' to find."""
    return re.findall(WORD, plain_spelling(text))


def fold(text: str) -> tuple[str, Sequence[int]]:
    """The text with accents composed, quotes straight, styles gone and invisible marks dropped.

    With it comes where each of its characters starts in `text`, and where the last one ends.
    """
    if (straight := straight_apostrophes(text)).isascii():
        return straight.replace("`", "'"), range(len(text) + 1)
    starts = [0, *(i for i in range(1, len(text)) if not _clings(text[i]))]
    clusters = [text[a:b] for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
    folded = [_fold_cluster(cluster) for cluster in clusters]
    offsets = [start for start, piece in zip(starts, folded, strict=True) for _ in piece]
    return "".join(folded), [*offsets, len(text)]


def _clings(character: str) -> bool:
    category = unicodedata.category(character)
    return (category[0] == "M" or category == "Cf") and character != _ZERO_WIDTH_SPACE


def _fold_cluster(cluster: str) -> str:
    if _KEYCAP in cluster or _AS_EMOJI in cluster:
        return "*"
    base = unicodedata.normalize("NFC", cluster)[0].translate(_MARKS)
    if base.isdecimal():
        return str(unicodedata.decimal(base))
    styled = unicodedata.category(base) in ("Lu", "Ll", "Lt", "Nl") or base in "…℃℉"
    if styled or unicodedata.east_asian_width(base) == "F":
        return unicodedata.normalize("NFKC", base).translate(_MARKS).replace(" ", "*")
    return base


def unaccented(text: str) -> str:
    """Folded text in lower case, without its accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFD", text.lower())
    return "".join([c for c in decomposed if not unicodedata.combining(c)]).translate(_LETTERS)


def as_written(syllables: tuple[str, ...], text: str) -> tuple[str, ...]:
    """The text, cut where `syllables` are, if they spell it; otherwise `syllables` themselves."""
    if "".join(syllables) == text:
        return syllables
    pieces = [piece.replace("'", "") for piece in syllables]
    spelling = "".join(pieces)
    folded, offsets = fold(text)
    places: list[int] = []  # where in the text each letter of the spelling stands
    previous = ""
    for character, offset in zip(folded, offsets, strict=False):
        letters = unaccented(character)
        if spelling.startswith(letters, len(places)):
            places += [offset] * len(letters)
        elif character.isalnum() and letters != previous:  # a repeat only stretches the word
            return syllables
        previous = letters
    if len(places) < len(spelling) or not pieces or not all(pieces):
        return syllables
    cuts, used = [0], 0
    for piece in pieces[:-1]:
        used += len(piece)
        cuts.append(places[used])
    written = tuple([text[a:b] for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True)])
    return written if all(written) else syllables
