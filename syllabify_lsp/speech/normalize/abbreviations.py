"""Abbreviations, symbols, units and names that `tables/said.tsv` spells out."""

from collections.abc import Sequence
from functools import cache

from syllabify_lsp.speech.parts import Ways, said
from syllabify_lsp.speech.table import load_table


def listed_keys() -> list[str]:
    """The texts that may have a row, leaving out those that need a number beside them."""
    keys = [key.partition(" ") for key in load_table("said")]
    return [text for text, _, sense in keys if not sense or text.isupper()]


def is_listed(text: str) -> bool:
    """Whether the text has a row in any case or sense."""
    return text.lower() in _texts()


@cache
def _texts() -> frozenset[str]:
    return frozenset(key.partition(" ")[0].lower() for key in load_table("said"))


def listed_ways(text: str, senses: Sequence[str] = ()) -> Ways:
    """The ways of the row that fits best: one for a sense, then one for the text's own case."""
    if not is_listed(text):
        return ()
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
