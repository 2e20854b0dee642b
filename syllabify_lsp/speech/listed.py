"""Abbreviations, symbols, units and names that `tables/said.tsv` spells out."""

import re
from collections.abc import Sequence

from syllabify_lsp.speech.parts import Ways, said
from syllabify_lsp.speech.table import load_table


def listed_words() -> frozenset[str]:
    """The words in lower case that find a row with no number or capitals beside them."""
    keys = [key for key in load_table("said") if " " not in key and not key.isupper()]
    words = " ".join([key for key in keys if not re.search(r"\d", key)]).lower()
    return frozenset(re.findall("[a-z']+", words)) - {"a", "i"}


def listed_ways(text: str, senses: Sequence[str] = ()) -> Ways:
    """The ways of the row that fits best: one for a sense, then one for the text's own case."""
    table = load_table("said")
    lower = text.lower()
    for sense in senses:
        if row := table.get(f"{text} {sense}") or table.get(f"{lower} {sense}"):
            break
    else:
        row = table.get(text) or table.get(lower)
    if not row:
        return ()
    phrases = row.split(" | ")
    if "(" in row:
        phrases = [_inflected(phrase, plural="one" not in senses) for phrase in phrases]
    return said(*[phrase.replace("_", "") for phrase in phrases])


def _inflected(phrase: str, plural: bool) -> str:
    """`inch(es)` is `inch` or `inches`."""
    stem, _, rest = phrase.partition("(")
    ending, _, rest = rest.partition(")")
    return stem + ending * plural + rest
