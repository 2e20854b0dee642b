"""A number with what is written against it: a sign, a currency, an ending or a unit."""

import re
from collections.abc import Sequence

from syllabify_lsp.speech.clitics import with_clitic
from syllabify_lsp.speech.normalize.abbreviations import listed_ways
from syllabify_lsp.speech.normalize.numbers import amount, combined, number_phrases, ordinal
from syllabify_lsp.speech.normalize.words import word_ways
from syllabify_lsp.speech.parts import Ways, in_turn, said


def quantity_ways(currency: str, figures: str, ending: str, senses: Sequence[str]) -> Ways:
    """`currency` stands before the figures and `ending` after them; either may be empty."""
    if currency and (not ending or ending.isalpha()):
        return _money(currency, figures, ending)
    if not ending:
        return said(*number_phrases(figures, senses))
    lower = ending.lower()
    if lower in ("st", "nd", "rd", "th"):
        return said(*ordinal(figures))
    if lower == "'s" or (ending == "s" and figures.endswith("0")):
        return with_clitic(said(*number_phrases(figures)))
    if unit := listed_ways(ending, ("one",) * (figures == "1") + ("glued", "measure")):
        sense = "clock" if lower[0] in "ap" and lower.replace(".", "")[1:] == "m" else "counted"
        return in_turn([said(*number_phrases(figures, [sense])), unit])
    words = [word_ways(letters) for letters in re.findall("[A-Za-z]+", ending)]
    return in_turn([said(*number_phrases(figures)), *words])


def _money(currency: str, figures: str, ending: str) -> Ways:
    name = listed_ways(currency, ("one",) * (figures in ("1", "1.00") and not ending))
    if ending:
        scale = listed_ways(ending, ["scale"]) or word_ways(ending)
        return in_turn([said(*number_phrases(figures, ["counted"])), scale, (*name, ())])
    price = re.fullmatch(r"([\d,]+)\.(\d\d)", figures)
    if not price or price[2] == "00":
        return in_turn([said(*number_phrases(price[1] if price else figures, ["counted"])), name])
    whole, change = said(*number_phrases(price[1], ["counted"])), amount(price[2])
    coins = combined(change, ["pence" if currency == "£" else "cents"])
    if price[1] == "0":
        return said(*coins)
    in_full = in_turn([whole, name, said(*combined(["and"], coins), *change, *coins)])
    in_short = in_turn([whole, said(*change)])
    return in_short + in_full if price[2] in ("95", "99") else in_full + in_short
