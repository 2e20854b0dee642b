"""Candidates that drop a word or two."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import (
    DESCRIPTIVE,
    DOUBTFUL,
    MODIFIERS,
    NEEDED,
    NOMINAL,
    OPTIONAL,
    PAUSE,
    Candidate,
    TaggedWord,
    definiteness,
    has_verb,
    head_noun,
    in_context,
    starts_clause,
)
from syllabify_lsp.speech.word_classes import (
    ARTICLES,
    DIRECTIONS,
    FILLERS,
    INTENSIFIERS,
    OPENERS,
    SENSING_VERBS,
    is_essential,
)

FILLER_PHRASES = ("at all", "at last", "of course", "right now", "once more", "once again")


def dropping_candidates(
    tokens: Sequence[TaggedWord], above: Sequence[TaggedWord]
) -> Iterator[Candidate]:
    for n, before, token, after in in_context(tokens):
        if before is PAUSE and after is PAUSE:
            continue
        if token.word == before.word:
            kept = 1.0
        elif is_essential(token.word) or (token.name and token.word != "i"):
            kept = 0.0
        elif token.word in OPENERS and token.opens:
            kept = _without_opener(tokens, n, above)
        elif token.word in ARTICLES:
            kept = _without_article(tokens, n)
        elif _is_implied(tokens, n, before, after):
            kept = OPTIONAL
        else:
            kept = _without_modifier(before, token, after)
        yield Candidate(n, n + 1, "", kept)
        if token.word == "and" and before.chance("adjective") * after.chance("adjective") > 0.5:
            yield Candidate(n - 1, n + 1, "*,", DESCRIPTIVE)
        if after is not PAUSE and before is not PAUSE:
            yield from _dropping_phrases(tokens, n)


def _without_opener(tokens: Sequence[TaggedWord], n: int, above: Sequence[TaggedWord]) -> float:
    word = tokens[n].word
    if word == "so" and tokens[n + 1].chance("adjective adverb determiner") > 0.5:
        return DOUBTFUL
    if word in ("and", "but", "yet") and (n or above) and not starts_clause(tokens, n + 1):
        return DOUBTFUL
    return DESCRIPTIVE if word in ("but", "yet") else OPTIONAL


def _without_article(tokens: Sequence[TaggedWord], n: int) -> float:
    head = None if tokens[n].closes else head_noun(tokens, n + 1)
    if head is None:
        return NEEDED
    is_fragment = tokens[n].opens and not has_verb(tokens)
    if is_fragment or (tokens[n].word == "the" and head.chance("nouns") > 0.5):
        return OPTIONAL if tokens[n].opens else DESCRIPTIVE
    return DOUBTFUL if tokens[n].word == "the" and definiteness(head) < 0.7 else NEEDED


def _is_implied(
    tokens: Sequence[TaggedWord], n: int, before: TaggedWord, after: TaggedWord
) -> bool:
    """I know (that) you, I (can) hear, all (of) the, with salt and (with) sand."""
    token = tokens[n]
    if token.word == "that":
        return before.chance("noun nouns verb verbs past") > 0.5 and starts_clause(tokens, n + 1)
    if token.word == "can":
        return before.word in ("i", "we", "you", "they") and after.word in SENSING_VERBS
    if token.word == "of":
        return before.word in ("all", "both", "off") and after.chance("article determiner") > 0.5
    is_repeat = before.word == "and" and any(it.word == token.word for it in tokens[:n])
    return is_repeat and token.chance("preposition subject") > 0.5


def _without_modifier(before: TaggedWord, token: TaggedWord, after: TaggedWord) -> float:
    word = token.word
    if word in INTENSIFIERS or word == "right":
        modifies = after.chance("adjective adverb") > 0.5 and after.word not in ("much", "many")
        return OPTIONAL if modifies and token.chance("adverb") > 0.5 else NEEDED
    if token.ends_set_phrase or after.ends_set_phrase or before.word in (*INTENSIFIERS, "as"):
        return NEEDED
    is_complement = before.chance("be preposition") > 0.5 and token.closes
    if (
        token.chance("adverb") > 0.5
        and not is_complement
        and "and" not in (before.word, after.word)
    ):
        if word in FILLERS:
            return OPTIONAL
        is_afterthought = token.closes and before.chance("noun nouns") > 0.5
        if word.endswith("ly") or (is_afterthought and word not in DIRECTIONS):
            return DESCRIPTIVE
        return DOUBTFUL if word in DIRECTIONS else NEEDED
    if before.word == "and" and after is not PAUSE:
        return NEEDED
    if token.chance("adjective") * after.chance(NOMINAL) > 0.5:
        return DESCRIPTIVE
    is_in_phrase = before.chance("article determiner adjective") * after.chance("noun nouns") > 0.5
    return DOUBTFUL if is_in_phrase and token.chance(MODIFIERS) > 0.5 else NEEDED


def _dropping_phrases(tokens: Sequence[TaggedWord], n: int) -> Iterator[Candidate]:
    before, first, second = tokens[n - 1 : n + 2]
    is_filler = f"{first.word} {second.word}" in FILLER_PHRASES and second.closes
    if is_filler or (first.word == "and" and second.word == before.word):
        yield Candidate(n, n + 2, "", OPTIONAL)
    elif first.word in ("that", "which", "who") and second.chance("be") > 0.5 and not second.closes:
        yield Candidate(n, n + 2, "", OPTIONAL * tokens[n + 2].chance("ing participle preposition"))
    elif second.word == "and" and not second.closes:
        adjectives = first.chance("adjective") * tokens[n + 2].chance("adjective")
        yield Candidate(n, n + 2, "", DESCRIPTIVE * adjectives)
