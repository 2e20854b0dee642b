"""Candidates that add a word or two."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import (
    DESCRIPTIVE,
    DOUBTFUL,
    NEEDED,
    OPTIONAL,
    Candidate,
    TaggedWord,
    adverb_places,
    definiteness,
    has_verb,
    head_noun,
    in_context,
    leans_forward,
    needs_noun,
    starts_clause,
    usual_tags,
)
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus
from syllabify_lsp.speech.word_classes import DIRECTIONS, OPENERS, REPORTING_VERBS, is_essential

_VERB = "verb verbs past ing participle"


def likely_additions(
    tokens: Sequence[TaggedWord], likely: Sequence[Sequence[str]], thesaurus: Thesaurus
) -> Iterator[Candidate]:
    """`likely` has words for the gap before each token and for the line's end, the best first.

    Any of them may have been lost, but a sound line has room only for an opener or a modifier.
    """
    for n, words in enumerate(likely):
        neighbours = [token.word for token in tokens[max(n - 1, 0) : n + 1]]
        for rank, word in enumerate(words, 1):
            if word not in neighbours and not is_essential(word):
                has_room = _is_modifier(word, thesaurus) or (not n and word in OPENERS)
                yield Candidate(n, n, word, (DOUBTFUL if has_room else NEEDED) / rank**0.5)


def _is_modifier(word: str, thesaurus: Thesaurus) -> bool:
    tags = usual_tags(word, thesaurus)
    return word in DIRECTIONS or tags.get("adjective", 0) + tags.get("adverb", 0) > 0.3


def small_additions(
    tokens: Sequence[TaggedWord], above: Sequence[TaggedWord]
) -> Iterator[Candidate]:
    """Words that say next to nothing, where the grammar has room for them."""
    for n, before, token, _ in in_context(tokens):
        before = above[-1] if above and not n else before
        head = head_noun(tokens, n)
        is_led = needs_noun(before) or before.chance("determiner superlative") > 0.5
        is_inside = not token.opens and before.chance("adjective noun") > 0.5
        if head and not (head.name or is_led or is_inside):
            yield Candidate(n, n, "the", OPTIONAL)
            if head.chance("noun") > 0.5:
                yield Candidate(n, n, "a", DESCRIPTIVE)
        if before.word in REPORTING_VERBS and starts_clause(tokens, n):
            yield Candidate(n, n, "that", OPTIONAL)
        if token.opens and starts_clause(tokens, n) and (n or above) and not leans_forward(before):
            sense = OPTIONAL if has_verb(tokens[:n] or above) else DOUBTFUL
            yield from (Candidate(n, n, words, sense) for words in ("and", "and now", "and then"))
        if token.chance("adjective adverb") * before.chance("be verb verbs past ing") > 0.5:
            yield from (Candidate(n, n, word, DOUBTFUL) for word in ("so", "very"))
    for n in adverb_places(tokens) if has_verb(tokens, "ing") else ():
        for word in ("now",) if n == len(tokens) else ("now", "still", "just"):
            yield Candidate(n, n, word, DOUBTFUL)


def modifiers(tokens: Sequence[TaggedWord], thesaurus: Thesaurus) -> Iterator[Candidate]:
    """The adjectives that are listed for each noun, and the adverbs for each verb."""
    for n, before, token, after in in_context(tokens):
        lemmas = {it.lemma for it in token.usages if token.chance(it.tag) > 0.3 and not token.name}
        if _takes_adjective(before, token):
            kind, places = "adjectives", [n, n - 1] if before.chance("adjective") > 0.5 else [n]
        elif token.chance(_VERB) > 0.5:
            kind, places = "adverbs", [n, n + 1] if after.chance("edge preposition") > 0.5 else [n]
        else:
            continue
        for lemma in sorted(lemmas):
            for word, sense in thesaurus.related(lemma, kind):
                yield from (Candidate(place, place, word, sense) for place in places)


def _takes_adjective(before: TaggedWord, token: TaggedWord) -> bool:
    """Not inside a compound, nor where a noun goes bare in an idiom: "out of town"."""
    is_idiom = (
        before.chance("preposition") * token.chance("noun") > 0.5 and definiteness(token) > 0.5
    )
    is_bound = token.ends_set_phrase or before.chance("noun superlative") > 0.5
    return token.chance("noun nouns") > 0.5 and not (is_idiom or is_bound)
