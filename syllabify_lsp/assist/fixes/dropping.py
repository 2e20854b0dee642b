"""Candidates that drop a word or two."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import (
    DESCRIPTIVE,
    DOUBTFUL,
    NEEDED,
    NOMINAL,
    OPTIONAL,
    PAIRED_TAGS,
    PAUSE,
    Candidate,
    TaggedWord,
    has_verb,
    head_noun,
    in_context,
    phrase_end,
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

_MAY_BE_VERB = 0.02  # as in "no frog jumps"
_MAY_END = "noun nouns adjective adverb verb verbs past participle ing object"  # a clause


def dropped_words(tokens: Sequence[TaggedWord], above: Sequence[TaggedWord]) -> Iterator[Candidate]:
    """Every word, since any may have strayed in."""
    for n, before, token, after in in_context(tokens):
        if before is PAUSE and after is PAUSE:
            continue
        leads_to_that = token.word == "so" and any(it.word == "that" for it in tokens[n:])
        if token.word == before.word:
            kept = 1.0
        elif is_essential(token.word) or leads_to_that or (token.name and token.word != "i"):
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


def _without_opener(tokens: Sequence[TaggedWord], n: int, above: Sequence[TaggedWord]) -> float:
    word = tokens[n].word
    if word in ("and", "but", "yet") and (n or above) and not starts_clause(tokens, n + 1):
        return DOUBTFUL
    return DESCRIPTIVE if word in ("but", "yet", "so") else OPTIONAL


def _without_article(tokens: Sequence[TaggedWord], n: int) -> float:
    head = None if tokens[n].closes else head_noun(tokens, n + 1)
    if head is None:
        return NEEDED
    is_fragment = tokens[n].opens and not has_verb(tokens)
    if is_fragment or (tokens[n].word == "the" and head.chance("nouns") > 0.5):
        return OPTIONAL if tokens[n].opens else DESCRIPTIVE
    return DOUBTFUL if tokens[n].opens else NEEDED


def _is_implied(
    tokens: Sequence[TaggedWord], n: int, before: TaggedWord, after: TaggedWord
) -> bool:
    """I know (that) you, I (can) hear, with salt and (with) sand."""
    token = tokens[n]
    if token.word == "that":
        return before.chance("noun nouns object verb verbs past") > 0.5 and starts_clause(
            tokens, n + 1
        )
    if token.word == "can":
        return before.word in ("i", "we", "you", "they") and after.word in SENSING_VERBS
    is_repeat = before.word == "and" and any(it.word == token.word for it in tokens[:n])
    return is_repeat and token.chance("preposition subject") > 0.5


def _without_modifier(before: TaggedWord, token: TaggedWord, after: TaggedWord) -> float:
    word = token.word
    is_complement = before.chance("be preposition conjunction") > 0.5 and token.closes
    if is_complement or before.word in ("very", "so", "too", "as") or after.word in ("and", "or"):
        return DOUBTFUL if word in FILLERS or word in DIRECTIONS else NEEDED
    if word in INTENSIFIERS:
        return OPTIONAL if after.chance("adjective adverb") > 0.5 else DOUBTFUL
    if word in FILLERS:
        return NEEDED if before.word in ("at", "the") else OPTIONAL
    if token.chance("adverb") > 0.5 or word in DIRECTIONS:
        return DESCRIPTIVE if word.endswith("ly") else DOUBTFUL
    if token.chance("adjective") * after.chance(NOMINAL) > 0.5:
        return DOUBTFUL if before.word == "and" or after.ends_set_phrase else DESCRIPTIVE
    is_in_phrase = before.chance("article determiner adjective") * after.chance("noun nouns") > 0.5
    if token.chance("noun") > 0.5 and after.chance("verb verbs") > _MAY_BE_VERB:
        return NEEDED
    is_afterthought = token.closes and token.chance("ing") * before.chance("noun nouns") > 0.5
    return DOUBTFUL if is_in_phrase or is_afterthought else NEEDED


def dropped_phrases(tokens: Sequence[TaggedWord]) -> Iterator[Candidate]:
    for n, before, token, after in in_context(tokens):
        if after is PAUSE:
            continue
        if token.word in ("and", "or"):
            yield from _halves_of_pair(tokens, n, before, after)
        elif token.chance("preposition") > 0.5 and before is not PAUSE and token.word != "as":
            if end := phrase_end(tokens, n + 1):
                yield Candidate(n, end, "", DOUBTFUL * before.chance(_MAY_END))
        elif after.closes:
            continue
        elif token.word in INTENSIFIERS:
            yield Candidate(n, n + 2, "", DOUBTFUL * after.chance("adjective adverb"))
        elif token.word in ("that", "which", "who") and after.chance("be have") > 0.5:
            sense = OPTIONAL * tokens[n + 2].chance("ing participle preposition")
            yield Candidate(n, n + 2, "", sense)
        elif token.opens and token.word in ("i", "it", "there") and after.chance("be") > 0.5:
            yield Candidate(n, n + 2, "", DOUBTFUL)


def _halves_of_pair(
    tokens: Sequence[TaggedWord], n: int, before: TaggedWord, after: TaggedWord
) -> Iterator[Candidate]:
    """What stands on either side of the conjunction at n."""
    if before.chance("adjective") * after.chance("adjective") > 0.5:
        yield Candidate(n - 1, n + 1, "*,", DESCRIPTIVE)
        yield Candidate(n - 1, n + 1, "", DESCRIPTIVE)
        if not before.opens and tokens[n - 2].word in INTENSIFIERS:
            yield Candidate(n - 2, n + 1, "", DESCRIPTIVE)
    if after.closes and any(before.chance(it) * after.chance(it) > 0.5 for it in PAIRED_TAGS):
        yield Candidate(n, n + 2, "", OPTIONAL if before.word == after.word else DESCRIPTIVE)
    end = phrase_end(tokens, n + 1)
    if end and tokens[end - 1].closes and before.chance("noun nouns") > 0.5:
        yield Candidate(n, end, "", DOUBTFUL)
