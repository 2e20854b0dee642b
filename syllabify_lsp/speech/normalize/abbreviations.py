"""Abbreviations, symbols, units and names that `tables/abbreviations.tsv` spells out."""

from collections.abc import Sequence
from functools import cache

from syllabify_lsp.speech.parts import Verbalizations, from_phrases
from syllabify_lsp.speech.table import load_table


def listed_keys() -> list[str]:
    """The texts that may have a row, leaving out those that need a number beside them."""
    keys = [key.partition(" ") for key in load_table("abbreviations")]
    return [text for text, _, tag in keys if not tag or text.isupper()]


def is_listed(text: str) -> bool:
    """Whether the text has a row in any case or tag."""
    return text.lower() in _texts()


@cache
def _texts() -> frozenset[str]:
    return frozenset(key.partition(" ")[0].lower() for key in load_table("abbreviations"))


def expand(text: str, tags: Sequence[str] = ()) -> Verbalizations:
    """The ways of the row that fits best: one for a tag, then one for the text's own case."""
    if not is_listed(text):
        return ()
    table = load_table("abbreviations")
    lower = text.lower()
    for tag in tags:
        if row := table.get(f"{text} {tag}") or table.get(f"{lower} {tag}"):
            break
    else:
        row = table.get(text) or table.get(lower)
    if not row:
        return ()
    phrases = row.split(" | ")
    if "(" in row:
        phrases = [_inflected(phrase, plural="one" not in tags) for phrase in phrases]
    return from_phrases(*[phrase.replace("_", "") for phrase in phrases])


def _inflected(phrase: str, plural: bool) -> str:
    """`inch(es)` is `inch` or `inches`."""
    stem, _, rest = phrase.partition("(")
    ending, _, rest = rest.partition(")")
    return stem + ending * plural + rest
