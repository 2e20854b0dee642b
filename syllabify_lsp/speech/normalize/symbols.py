"""Symbols and punctuation. Most are silent, and what the rest say depends on what they touch."""

import re
import unicodedata
from collections.abc import Sequence

from syllabify_lsp.speech.normalize.abbreviations import listed_ways
from syllabify_lsp.speech.normalize.quantities import quantity_ways
from syllabify_lsp.speech.parts import Ways, said
from syllabify_lsp.speech.word_classes import SUFFIXES

_LONGEST_SUFFIX = 12


def symbol_ways(match: re.Match[str], senses: Sequence[str]) -> Ways:
    """For a symbol matched in its chunk."""
    symbol, text, (start, end) = match[0], match.string, match.span()
    last, first = text[start - 1 : start], text[end : end + 1]
    places = []
    if not (last or first):
        places += [*senses, "alone"]
    if first.isdigit() and not last.isalpha():
        places.append("operator" if last.isdigit() else "sign")
    if first.isalnum() and last != ".":
        suffix = re.split("[^a-z]", text[end : end + _LONGEST_SUFFIX])[0] if symbol == "." else ""
        if suffix == "js" and text[0].isupper():  # Node.js
            places.append("product")
        if suffix in SUFFIXES or "address" in senses:
            places.append("address")
    if first.isalpha():
        places.append("inside" if last.isalnum() else "leading")
    if last.isalpha():
        places.append("trailing")
    return listed_ways(symbol, places) or _named_ways(symbol, last, first)


def _named_ways(symbol: str, last: str, first: str) -> Ways:
    """Fractions and Greek letters, by their names in Unicode."""
    if symbol.isascii():
        return ()
    name = unicodedata.name(symbol, "").lower().split()
    if name[:2] == ["vulgar", "fraction"]:
        figures = unicodedata.normalize("NFKC", symbol).replace("⁄", "/")
        return quantity_ways("", figures, "", ["measure"] * last.isdigit())
    alone = not any(c.isalpha() and not c.isascii() for c in (last, first))
    if name[:1] == ["greek"] and name[2:3] == ["letter"] and len(name) == 4 and alone:
        return said(name[3].replace("lamda", "lambda"))
    return ()
