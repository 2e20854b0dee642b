"""Mends that say the same thing at another length: I am and I'm, over and o'er, until and till."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import Mend, Token
from syllabify_lsp.assist.fixes.thesaurus import variants


def contraction_mends(tokens: Sequence[Token]) -> Iterator[Mend]:
    for first, token in enumerate(tokens):
        phrase = token.word
        for end in range(first + 1, min(first + 3, len(tokens)) + 1):
            for words, merit, follows in variants(phrase):
                if not _already_there(words, phrase, tokens, first, end):
                    yield Mend(first, end, words, merit * _followed_by(follows, tokens, end))
            if tokens[end - 1].closes:
                break
            phrase += f" {tokens[end].word}"
        if not token.closes and tokens[first + 1].word == "is" and not _hisses(token.word):
            merit = 0.5 * token.chance("noun") * _followed_by("word", tokens, first + 2)
            yield Mend(first, first + 2, "*'s", merit)


def _followed_by(tags: str, tokens: Sequence[Token], end: int) -> float:
    if tags == "anything":
        return 1.0
    if tokens[end - 1].closes:
        return float("edge" in tags)
    return 1.0 if tags == "word" else tokens[end].chance(tags)


def _already_there(words: str, phrase: str, tokens: Sequence[Token], first: int, end: int) -> bool:
    """Whether a word that this would bring stands next door, as "all" does in "all alone"."""
    brought = set(words.split()) - set(phrase.split())
    neighbours = *tokens[max(first - 1, 0) : first], *tokens[end : end + 1]
    return any(token.word in brought for token in neighbours)


def _hisses(word: str) -> bool:
    return word.endswith(("s", "x", "z", "sh", "ch", "ce", "se", "ge", "ze"))
