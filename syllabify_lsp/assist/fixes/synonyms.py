"""Mends that put another word in a word's place."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import Mend, Token, in_context
from syllabify_lsp.assist.fixes.thesaurus import is_set_phrase, is_usual_pair, usages

SINGULAR = ("a", "an", "another", "each", "every", "one", "this", "that")


def synonym_mends(tokens: Sequence[Token]) -> Iterator[Mend]:
    """Synonyms of the part of speech that each word seems to be, for all words but names."""
    for n, before, token, after in in_context(tokens):
        merits: defaultdict[str, float] = defaultdict(float)
        for usage in () if token.name else usages(token.word):
            for synonym, merit in usage.synonyms:
                merits[synonym] += merit * token.chance(usage.tag) ** 1.5
        for synonym, merit in merits.items():
            yield Mend(n, n + 1, synonym, merit * _suits(before, token, after, synonym))


def _suits(before: Token, token: Token, after: Token, synonym: str) -> float:
    """How well a synonym sits between the word's neighbours."""
    if is_set_phrase(before.word, token.word) or is_set_phrase(token.word, after.word):
        return 0.35
    if token.chance("noun") > 0.5:
        if before.word in SINGULAR and not any(is_usual_pair(a, synonym) for a in ("a", "an")):
            return 0.6  # a song, but not a music
        plural = synonym.endswith("s") and any(usage.tag == "nouns" for usage in usages(synonym))
        if plural and after.chance("verbs be have noun nouns") > 0.3:
            return 0.0  # the forest burns, but not the woods burns
    kept = lost = 0
    for old, new in (
        ((before.word, token.word), (before.word, synonym)),
        ((token.word, after.word), (synonym, after.word)),
    ):
        kept += is_usual_pair(*new)
        lost += is_usual_pair(*old) and not is_usual_pair(*new)
    return 1 + 0.05 * kept - 0.12 * lost
