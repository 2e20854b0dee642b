"""Candidates that put a line's words in another order."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import (
    DESCRIPTIVE,
    DOUBTFUL,
    OPTIONAL,
    PAIRED_TAGS,
    Candidate,
    TaggedWord,
    adverb_places,
    in_context,
    phrase_end,
    starts_clause,
)
from syllabify_lsp.speech.word_classes import FREE_ADVERBS, OPENERS, is_essential

_BOUND_PREPOSITIONS = ("about", "as", "into", "of", "off", "than", "to", "up")


def compounds(line: str, tokens: Sequence[TaggedWord]) -> Iterator[Candidate]:
    """From "the lights of the city" to "the city lights", or "the city's lights"."""
    written = _as_written(line, tokens)
    for n, before, token, after in in_context(tokens):
        is_of = (token.word, after.word) == ("of", "the") and not after.closes
        if is_of and phrase_end(tokens, n + 1) == n + 3:
            owner, thing = written[n + 2], written[n - 1]
            sense = DOUBTFUL * before.chance("noun nouns") * tokens[n + 2].chance("noun")
            yield Candidate(n - 1, n + 3, f"{owner} {thing}", sense)
            yield Candidate(n - 1, n + 3, f"{owner}'s {thing}", sense)


def reorderings(line: str, tokens: Sequence[TaggedWord]) -> Iterator[Candidate]:
    written = _as_written(line, tokens)

    def exchange(first: int, middle: int, end: int, sense: float) -> Iterator[Candidate]:
        if not any(token.closes for token in tokens[first : end - 1]):
            yield Candidate(
                first, end, " ".join(written[middle:end] + written[first:middle]), sense
            )

    for n, before, token, after in in_context(tokens):
        if token.word == "and" and any(
            before.chance(it) * after.chance(it) > 0.5 for it in PAIRED_TAGS
        ):
            yield Candidate(n - 1, n + 2, " ".join(reversed(written[n - 1 : n + 2])), OPTIONAL)
        if token.chance("adjective") * after.chance("adjective") > 0.5:
            yield from exchange(n, n + 1, n + 2, DOUBTFUL)
        if _is_free_adverb(token, after):
            for place in adverb_places(tokens):
                if place < n:
                    yield from exchange(place, n, n + 1, DESCRIPTIVE)
                elif place > n + 1:
                    yield from exchange(n, n + 1, place, DESCRIPTIVE)


def moved_phrases(line: str, tokens: Sequence[TaggedWord]) -> Iterator[Candidate]:
    """From "we slept under the stars" to "under the stars we slept", and back."""
    written, first = _as_written(line, tokens), int(bool(tokens) and tokens[0].word in OPENERS)
    if any(token.closes for token in tokens[:-1]):
        return
    for n, before, token, _ in in_context(tokens):
        if token.closes or token.chance("preposition") < 0.5 or token.word in _BOUND_PREPOSITIONS:
            continue
        end = phrase_end(tokens, n + 1)
        if end and n == first and starts_clause(tokens, end):
            yield Candidate(n, len(tokens), " ".join(written[end:] + written[n:end]), DESCRIPTIVE)
        elif end == len(tokens) and starts_clause(tokens[:n], first) and not token.ends_set_phrase:
            sense = DOUBTFUL if before.chance("noun nouns") > 0.5 else DESCRIPTIVE
            yield Candidate(first, end, " ".join(written[n:] + written[first:n]), sense)


def _as_written(line: str, tokens: Sequence[TaggedWord]) -> list[str]:
    texts = [line[token.start : token.end] for token in tokens]
    return [text if it.name else text.lower() for text, it in zip(texts, tokens, strict=True)]


def _is_free_adverb(token: TaggedWord, after: TaggedWord) -> bool:
    is_free = token.word in FREE_ADVERBS or token.word.endswith("ly")
    is_adverb = token.chance("adverb") > 0.5 and after.chance("adjective") < 0.5
    return is_free and is_adverb and token.word != "only" and not is_essential(token.word)
