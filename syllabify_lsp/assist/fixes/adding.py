"""Candidates that add a word or two."""

from collections.abc import Iterator, Sequence, Set
from itertools import permutations

from syllabify_lsp.assist.fixes.grammar import (
    DESCRIPTIVE,
    DOUBTFUL,
    NEEDED,
    OPTIONAL,
    PAUSE,
    Candidate,
    TaggedWord,
    definiteness,
    has_verb,
    head_noun,
    in_context,
    leans_forward,
    needs_noun,
    phrase_end,
    starts_clause,
)
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus, Variant
from syllabify_lsp.speech.word_classes import DIRECTIONS, REPORTING_VERBS, is_essential

_VERB = "verb verbs past ing participle"
_MOST_PAIRED = 4  # of a noun's adjectives
_OF_ONE, _OF_MANY = ("lone", "single", "solitary"), ("countless", "scattered")


def likely_additions(
    tokens: Sequence[TaggedWord], likely: Sequence[Sequence[str]]
) -> Iterator[Candidate]:
    """`likely` has words that the gap before each token, and the line's end, may have lost."""
    for n, words in enumerate(likely):
        neighbours = [token.word for token in tokens[max(n - 1, 0) : n + 1]]
        for rank, word in enumerate(words, 1):
            if word not in neighbours and not is_essential(word):
                yield Candidate(n, n, word, NEEDED / rank**0.5)


def small_additions(
    tokens: Sequence[TaggedWord], above: Sequence[TaggedWord], thesaurus: Thesaurus
) -> Iterator[Candidate]:
    """Words that say next to nothing, where the grammar has room for them."""
    listed = thesaurus.variants("")
    yield from _that_fit(listed, len(tokens), tokens[-1], PAUSE)
    for n, before, token, _ in in_context(tokens):
        yield from _that_fit(listed, n, before, token)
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


def _that_fit(
    listed: Sequence[Variant], n: int, before: TaggedWord, after: TaggedWord
) -> Iterator[Candidate]:
    for it in listed:
        if (fit := before.matches(it.before)) > 0.5 and (
            fit := fit * after.matches(it.after)
        ) > 0.5:
            yield Candidate(n, n, it.words, it.score * fit)


def modifiers(
    tokens: Sequence[TaggedWord], nearby: Set[str], thesaurus: Thesaurus
) -> Iterator[Candidate]:
    """Those that are listed for each word, unless the words `nearby` repeat or gainsay them."""
    for n in range(len(tokens)):
        for candidate in _modifiers_of(tokens, n, thesaurus):
            words = candidate.words.split()
            if all(nearby.isdisjoint([word, *thesaurus.opposites(word)]) for word in words):
                yield candidate


def _modifiers_of(
    tokens: Sequence[TaggedWord], n: int, thesaurus: Thesaurus
) -> Iterator[Candidate]:
    token = tokens[n]
    before = PAUSE if token.opens else tokens[n - 1]
    after = PAUSE if token.closes else tokens[n + 1]
    lemmas = {token.word, *(it.lemma for it in token.usages if token.chance(it.tag) > 0.3)}

    def listed(kind: str) -> list[tuple[str, float]]:
        return [pair for lemma in sorted(lemmas) for pair in thesaurus.related(lemma, kind)]

    if token.name:
        return
    if _takes_adjective(before, token, after):
        unfit = _OF_ONE if token.chance("nouns") > 0.5 else _OF_MANY
        yield from _adjectives(
            tokens, n, [it for it in listed("adjectives") if it[0] not in unfit], thesaurus
        )
    elif token.chance(_VERB) > 0.5 and before.chance("adverb") < 0.5:
        is_free = after.chance("edge preposition") > 0.5 or after.word in DIRECTIONS
        for word, sense in listed("adverbs"):
            if " " not in word and before.word != "to":
                yield Candidate(n, n, word, sense)
            if is_free and (" " in word or word.endswith("ly")):
                yield Candidate(n + 1, n + 1, word, sense)
    elif token.chance("adjective participle") > 0.5 and before.chance("adverb adjective") < 0.5:
        yield from (Candidate(n, n, word, sense) for word, sense in listed("degrees"))


def _takes_adjective(before: TaggedWord, token: TaggedWord, after: TaggedWord) -> bool:
    """Not inside a compound, nor where a noun goes bare in an idiom: "out of town"."""
    is_bare = before.chance("preposition") * token.chance("noun") > 0.5 and before.word != "of"
    is_bound = before.chance("superlative") > 0.5 or after.chance("noun nouns") > 0.5
    is_idiom = token.ends_set_phrase or (is_bare and definiteness(token) > 0.5)
    return token.chance("noun nouns") > 0.5 and not (is_idiom or is_bound)


def _adjectives(
    tokens: Sequence[TaggedWord],
    noun: int,
    listed: Sequence[tuple[str, float]],
    thesaurus: Thesaurus,
) -> Iterator[Candidate]:
    """One or two, in their usual order with any that the noun has."""
    start = noun
    while not tokens[start].opens and _describes(tokens[start - 1]):
        start -= 1
    ranks = {word: thesaurus.adjective_rank(word) for word, _ in listed}
    if start == noun:
        yield from (Candidate(noun, noun, word, sense) for word, sense in listed)
        for (first, sense), (second, _) in permutations(listed[:_MOST_PAIRED], 2):
            if ranks[first] < ranks[second] and second not in thesaurus.opposites(first):
                yield Candidate(noun, noun, f"{first} {second}", sense * OPTIONAL)
    elif start == noun - 1 and not tokens[start].name:
        own = thesaurus.adjective_rank(tokens[start].word)
        for word, sense in listed:
            if ranks[word] < own:
                yield Candidate(start, start, word, sense)
            elif ranks[word] > own and tokens[start].chance("noun") < 0.5:
                yield Candidate(noun, noun, word, sense)


def _describes(token: TaggedWord) -> bool:
    return token.chance("adjective participle noun") > 0.5 and "'" not in token.word


def settings(
    tokens: Sequence[TaggedWord], below: Sequence[TaggedWord], thesaurus: Thesaurus
) -> Iterator[Candidate]:
    """From "cold kitchen" to "in the cold kitchen", where the next line has its own subject."""
    if phrase_end(tokens, 0) == len(tokens) and starts_clause(below, 0):
        article = "" if tokens[0].chance("article determiner") > 0.5 else " the"
        for word, sense in thesaurus.related(tokens[-1].word, "prepositions"):
            yield Candidate(0, 0, word + article, sense)
