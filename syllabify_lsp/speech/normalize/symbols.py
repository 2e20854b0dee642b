"""Symbols, and numbers with what is written against them: a currency, an ending or a unit."""

import re
import unicodedata
from collections.abc import Sequence

from syllabify_lsp.speech.clitics import with_clitic
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.normalize.abbreviations import expand
from syllabify_lsp.speech.normalize.numbers import amount, combined, number_phrases, ordinal
from syllabify_lsp.speech.normalize.words import verbalize_word
from syllabify_lsp.speech.parts import Verbalizations, from_phrases, in_turn
from syllabify_lsp.speech.word_classes import SUFFIXES

_LONGEST_SUFFIX = 12
_RESOLUTIONS = ("144", "240", "360", "480", "720", "1080", "1440", "2160")
_QUANTITY = r"(?i)\d[a-z.%°'\"]{0,5}$"


def verbalize_quantity(
    lexicon: Lexicon, currency: str, figures: str, ending: str, tags: Sequence[str]
) -> Verbalizations:
    """`currency` stands before the figures and `ending` after them; either may be empty."""
    if currency and (not ending or ending.isalpha()):
        return _money(lexicon, currency, figures, ending)
    if not ending:
        return from_phrases(*number_phrases(figures, tags))
    lower = ending.lower()
    if lower in ("st", "nd", "rd", "th"):
        return from_phrases(*ordinal(figures))
    if lower == "'s" or (ending == "s" and figures.endswith("0")):
        return with_clitic(lexicon, from_phrases(*number_phrases(figures)))
    number = ["one"] if figures == "1" else []
    if unit := expand(ending, [*number, "glued", "measure"]):
        tag = "clock" if lower[0] in "ap" and lower.replace(".", "")[1:] == "m" else "counted"
        if ending == "p" and figures in _RESOLUTIONS:
            tag = "name"
        return in_turn([from_phrases(*number_phrases(figures, [tag])), unit])
    words = [verbalize_word(lexicon, letters) for letters in re.findall("[A-Za-z]+", ending)]
    return in_turn([from_phrases(*number_phrases(figures)), *words])


def verbalize_height(feet: str, inches: str) -> Verbalizations:
    """5'10\", as "five foot ten" and in its other ways."""
    big, small = number_phrases(feet), number_phrases(inches)
    in_full = combined(big, ["feet"], small, ["inch" if inches == "1" else "inches"])
    return from_phrases(*combined(big, ["foot", ""], small), *in_full)


def verbalize_length(figures: str, mark: str, tags: Sequence[str]) -> Verbalizations:
    """A number before a mark for feet or inches, which may only close a quotation."""
    bare = from_phrases(*number_phrases(figures, tags))
    if "quoted" in tags:
        return bare
    units = ["feet", "foot"] if mark == "'" else ["inches", "inch"]
    if figures == "1":
        del units[0]
    elif "modifier" in tags:  # a 12" record
        units.reverse()
    return in_turn([_amount(figures), from_phrases(*units)]) + bare


def _money(lexicon: Lexicon, currency: str, figures: str, ending: str) -> Verbalizations:
    name = expand(currency, ["one"] if figures in ("1", "1.00") and not ending else [])
    if ending:
        scale = expand(ending, ["scale"]) or verbalize_word(lexicon, ending)
        return in_turn([_amount(figures), scale, (*name, ())])
    price = re.fullmatch(r"([\d,]+)\.(\d\d)", figures)
    if not price or price[2] == "00":
        return in_turn([_amount(price[1] if price else figures), name])
    whole, change = _amount(price[1]), amount(price[2])
    coins = combined(change, ["pence" if currency == "£" else "cents"])
    if price[1] == "0":
        return from_phrases(*coins)
    in_full = in_turn([whole, name, from_phrases(*combined(["and"], coins), *change, *coins)])
    in_short = in_turn([whole, from_phrases(*change)])
    return in_short + in_full if price[2] in ("95", "99") else in_full + in_short


def _amount(figures: str) -> Verbalizations:
    return from_phrases(*number_phrases(figures, ["counted"]))


def verbalize_symbol(lexicon: Lexicon, match: re.Match[str], tags: Sequence[str]) -> Verbalizations:
    """Most are silent, and what the rest say depends on what they touch in their chunk."""
    symbol, text, (start, end) = match[0], match.string, match.span()
    last, first = text[start - 1 : start], text[end : end + 1]
    places = []
    if not (last or first):
        places += [*tags, "alone"]
    before = text[max(start - _LONGEST_SUFFIX, 0) : start]
    ends_quantity = re.search(_QUANTITY, before) or (before and "measure" in tags)
    if ends_quantity and (first.isdigit() or first in list("$£€¥₹₩")):
        places.append("range")
    if first.isdigit() and not last.isalpha():
        places.append("operator" if last.isdigit() else "sign")
    if first.isalnum() and last != ".":
        suffix = re.split("[^a-z]", text[end : end + _LONGEST_SUFFIX])[0] if symbol == "." else ""
        if suffix == "js" and text[0].isupper():  # Node.js
            places.append("product")
        if suffix in SUFFIXES or "address" in tags:
            places.append("address")
    if first.isalpha():
        places.append("inside" if last.isalnum() else "leading")
    if last.isalpha():
        places.append("trailing")
    return expand(symbol, places) or _by_unicode_name(lexicon, symbol, last, first)


def _by_unicode_name(lexicon: Lexicon, symbol: str, last: str, first: str) -> Verbalizations:
    """Fractions and Greek letters, by their names in Unicode."""
    if symbol.isascii():
        return ()
    name = unicodedata.name(symbol, "").lower().split()
    if name[:2] == ["vulgar", "fraction"]:
        figures = unicodedata.normalize("NFKC", symbol).replace("⁄", "/")
        return verbalize_quantity(lexicon, "", figures, "", ["measure"] if last.isdigit() else [])
    alone = not any(c.isalpha() and not c.isascii() for c in (last, first))
    if name[:1] == ["greek"] and name[2:3] == ["letter"] and len(name) == 4 and alone:
        return from_phrases(name[3].replace("lamda", "lambda"))
    return ()
