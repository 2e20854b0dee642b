"""Mends that put another word in a word's place."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.rewording.grammar import Mend, Token, is_set_phrase, usages

IN_SET_PHRASE = 0.35


def synonym_mends(tokens: Sequence[Token], names: Sequence[bool]) -> Iterator[Mend]:
    """Synonyms of the part of speech that each word seems to be, for all words but names."""
    present = {token.word for token in tokens}
    for n, token in enumerate(tokens):
        if names[n]:
            continue
        merits: dict[str, float] = {}
        for usage in usages(token.word):
            for synonym, merit in usage.synonyms:
                merits[synonym] = merits.get(synonym, 0.0) + merit * token.chance(usage.tag)
        pairs = [tokens[m : m + 2] for m in (n - 1, n) if 0 <= m < len(tokens) - 1]
        bound = any(is_set_phrase(*pair) for pair in pairs)
        for synonym, merit in merits.items():
            if synonym not in present:
                yield Mend(n, n + 1, synonym, merit * (IN_SET_PHRASE if bound else 1))
