"""Abbreviations, symbols, units and names that `tables/abbreviations.tsv` spells out."""

from collections.abc import Sequence

from syllabify_lsp.speech.parts import Verbalizations, from_phrases
from syllabify_lsp.speech.table import load_table

ABBREVIATIONS = load_table("abbreviations")
_TEXTS = frozenset(key.partition(" ")[0].lower() for key in ABBREVIATIONS)


def is_listed(text: str) -> bool:
    """Whether the text has a row in any case, under any tag."""
    return text.lower() in _TEXTS


def expand(text: str, tags: Sequence[str] = ()) -> Verbalizations:
    """The row that fits best: one for a tag, then one for the text's own case."""
    if not is_listed(text):
        return ()
    lower = text.lower()
    for tag in tags:
        if row := ABBREVIATIONS.get(f"{text} {tag}") or ABBREVIATIONS.get(f"{lower} {tag}"):
            break
    else:
        row = ABBREVIATIONS.get(text) or ABBREVIATIONS.get(lower)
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
    return stem + ending + rest if plural else stem + rest
