"""Candidates that add a word."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import (
    DESCRIPTIVE,
    DOUBTFUL,
    FINITE,
    MODIFIERS,
    NEEDED,
    NOMINAL,
    OPTIONAL,
    PAIRED_TAGS,
    PAUSE,
    Candidate,
    TaggedWord,
    adverb_places,
    definiteness,
    has_verb,
    head_noun,
    leans_forward,
    needs_noun,
    starts_clause,
)
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus
from syllabify_lsp.speech.word_classes import (
    ARTICLES,
    CLOSED_TAGS,
    DIRECTIONS,
    FILLERS,
    FREE_ADVERBS,
    POSSESSIVES,
    REPORTING_VERBS,
    is_essential,
)


def adding_candidates(
    tokens: Sequence[TaggedWord],
    above: Sequence[TaggedWord],
    likely: Sequence[Sequence[str]],
    thesaurus: Thesaurus,
) -> Iterator[Candidate]:
    """`likely` has some words for the gap before each token, and for the end of the line."""
    for n, token in enumerate(tokens):
        before = _before(tokens, n, above)
        for word in dict.fromkeys([*likely[n], "the", "and", "that"]):
            if _is_epithet(word, thesaurus) and _takes_epithet(before, token):
                yield Candidate(n, n, word, DESCRIPTIVE)
            elif word not in (before.word, token.word):
                yield Candidate(n, n, word, _with_word(word, tokens, n, above))
        if n and token.opens and starts_clause(tokens, n) and has_verb(tokens[:n]):
            yield Candidate(n, n, "and", OPTIONAL)
    if _joins_clauses(tokens, above):
        yield from (Candidate(0, 0, f"and {word}", DESCRIPTIVE) for word in ("now", "then"))
    last = tokens[-1]
    for word in likely[-1]:
        if word != last.word and word not in ARTICLES:
            yield Candidate(len(tokens) - 1, len(tokens), f"* {word}", _with_ending(word, tokens))


def _before(tokens: Sequence[TaggedWord], n: int, above: Sequence[TaggedWord]) -> TaggedWord:
    if not n and above:
        return above[-1]
    return PAUSE if tokens[n].opens else tokens[n - 1]


def _with_ending(word: str, tokens: Sequence[TaggedWord]) -> float:
    if word in FREE_ADVERBS and has_verb(tokens):
        return DOUBTFUL
    is_unfinished = leans_forward(tokens[-1]) or tokens[-1].chance("adjective be verb verbs") > 0.5
    return NEEDED if is_unfinished and not is_essential(word) else 0.0


def _with_word(
    word: str, tokens: Sequence[TaggedWord], n: int, above: Sequence[TaggedWord]
) -> float:
    """How much of the sense is kept with this word before token n."""
    token = tokens[n]
    before = _before(tokens, n, above)
    if is_essential(word) or token.ends_set_phrase:
        return 0.0
    if word in ARTICLES or word in POSSESSIVES:
        return _with_determiner(word, tokens, n, before)
    if word == "and" and not n and _joins_clauses(tokens, above):
        return OPTIONAL
    if word == "that" and before.word in REPORTING_VERBS and starts_clause(tokens, n):
        return OPTIONAL
    if word == "very" or (word == "so" and token.closes):
        return DESCRIPTIVE if token.chance("adjective adverb") > 0.5 else 0.0
    if word in FREE_ADVERBS and n in adverb_places(tokens):
        return DOUBTFUL
    return NEEDED if _could_be_missing(word, tokens, n, before) else 0.0


def _with_determiner(word: str, tokens: Sequence[TaggedWord], n: int, before: TaggedWord) -> float:
    head, opens = head_noun(tokens, n), tokens[n].opens
    if needs_noun(before) or before.chance("determiner") > 0.5 or (head and head.name):
        return 0.0
    if before.word == "and" and n > 1 and tokens[n - 2].chance("adjective") > 0.5:
        return 0.0
    if head is None or (not opens and before.chance("adjective noun object") > 0.5):
        return NEEDED if word in ARTICLES and tokens[n].chance(NOMINAL) > 0.3 else 0.0
    if word == "the":
        return OPTIONAL if head.chance("nouns") > 0.5 or definiteness(head) > 0.3 else 0.0
    if word in ARTICLES and head.chance("nouns") > 0.5:
        return 0.0
    return DOUBTFUL if opens and word in ARTICLES else NEEDED


def _could_be_missing(word: str, tokens: Sequence[TaggedWord], n: int, before: TaggedWord) -> bool:
    """Whether the words on either side leave room for it, as a small model often fails to see."""
    token, is_clause = tokens[n], starts_clause(tokens, n)
    if word in ("and", "or"):
        is_pair = any(before.chance(it) * token.chance(it) > 0.3 for it in PAIRED_TAGS)
        is_second = has_verb(tokens[:n]) and (is_clause or token.chance(FINITE) > 0.5)
        return is_pair or (is_second and not leans_forward(before))
    if word in CLOSED_TAGS["subject"]:
        return token.chance(f"{FINITE} adverb") > 0.5 and before.chance("subject") < 0.5
    if any(word in CLOSED_TAGS[tag] for tag in ("be", "have", "modal")):
        return not has_verb(tokens) or (before.chance("subject") > 0.5 > token.chance(FINITE))
    if word == "to" and token.chance("verb be have") > 0.5:
        return True
    if word in CLOSED_TAGS["preposition"]:
        has_object = token.chance(f"article determiner object ing {NOMINAL}") > 0.5
        is_compound = not token.opens and before.chance("noun") * token.chance("noun nouns") > 0.8
        return has_object and not (word in DIRECTIONS or is_compound or (token.opens and is_clause))
    # The line needs a noun, or a verb.
    if before.chance("article determiner") > 0.5 > token.chance(f"nouns {MODIFIERS}"):
        return True
    return before.chance("subject modal to") > 0.5 > token.chance(f"{FINITE} adverb")


def _joins_clauses(tokens: Sequence[TaggedWord], above: Sequence[TaggedWord]) -> bool:
    """Whether "and" could stand between a line and the one above."""
    return has_verb(above) and not leans_forward(above[-1]) and starts_clause(tokens, 0)


def _is_epithet(word: str, thesaurus: Thesaurus) -> bool:
    share = sum(it.share for it in thesaurus.usages(word) if it.tag in ("adjective", "ing"))
    is_closed = word in FILLERS or any(word in words for words in CLOSED_TAGS.values())
    return share > 0.6 and not (is_closed or is_essential(word))


def _takes_epithet(before: TaggedWord, token: TaggedWord) -> bool:
    is_bare = before.chance("article determiner") * token.chance("noun nouns") > 0.5
    is_plural = token.chance("nouns") > 0.5 > before.chance(MODIFIERS)
    return (is_bare or is_plural) and not (token.ends_set_phrase or token.name)
