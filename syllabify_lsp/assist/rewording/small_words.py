"""Mends that drop or add a word which the sense can do with or without."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.rewording.grammar import NOMINAL, Mend, Token, is_set_phrase, usages

OPENERS = {"and": 0.8, "oh": 0.8, "o": 0.8, "but": 0.66, "so": 0.6, "yet": 0.6, "then": 0.66}
FILLERS = {"just": 0.76, "really": 0.8, "truly": 0.76, "simply": 0.76, "actually": 0.8}
FILLERS |= {"now": 0.62, "still": 0.5, "then": 0.55, "even": 0.5, "ever": 0.5, "please": 0.6}
INTENSIFIERS = {"very": 0.8, "so": 0.72, "quite": 0.8, "rather": 0.6, "pretty": 0.5}
# Verbs after which "that" may come or go.
THINKING = frozenset(
    "believe dream dreamed dreamt fear feel felt guess hear heard hope hoped knew know knows pray"  # noqa: SIM905
    " realize remember said say says swear think thinks thought wish wished".split()
)
# Particles that add little to these verbs.
PARTICLES = {
    "down": "fall falls falling fell drip drips dripping pour pours pouring sit sits sitting sat"
    " sink sinks sinking kneel kneels",
    "up": "rise rises rising wake wakes waking woke climb climbs climbing",
    "out": "cry cries crying cried shout shouts ring rings",
    "away": "fade fades fading faded melt melts melting drift drifts drifting",
}
MODIFIERS = "adjective participle ing noun superlative"


def dropping_mends(tokens: Sequence[Token]) -> Iterator[Mend]:
    for n in range(len(tokens)):
        if not (tokens[n].opens and tokens[n].closes):
            yield Mend(n, n + 1, "", _dispensable(tokens, n))
    for n, token in enumerate(tokens[:-1]):
        if token.word == "and" and not token.opens and not token.closes:
            before, after = tokens[n - 1], tokens[n + 1]
            alike = sum([p * after.tags.get(tag, 0.0) for tag, p in before.tags.items()])
            yield Mend(n - 1, n + 1, f"{before.word},", 0.4 + 0.2 * alike)


def _dispensable(tokens: Sequence[Token], n: int) -> float:
    token = tokens[n]
    word = token.word
    before = None if token.opens else tokens[n - 1]
    after = None if token.closes else tokens[n + 1]
    if before and before.word == word:
        return 0.85
    if before and before.word in PARTICLES.get(word, "").split():
        return 0.75 if not after or after.chance("preposition conjunction") > 0.5 else 0.0
    if before and after and word == "that":
        return 0.8 * after.chance("subject") + 0.7 * (before.word in THINKING) * after.chance(
            "article"
        )
    if after and word in ("the", "a", "an"):
        return _article_merit(tokens, n)
    if after and word in INTENSIFIERS and after.chance("adjective adverb") > 0.5:
        return 0.0 if after.word in ("much", "many", "far") else INTENSIFIERS[word]
    if after and not before and word in OPENERS:
        return OPENERS[word]
    if word in FILLERS:
        return FILLERS[word] * (1 - token.chance("adjective verb noun"))
    if after and word == "all":
        return 0.7 * after.chance("article determiner preposition")
    if before and after and word == "own":
        return 0.75 * before.chance("determiner") * after.chance(NOMINAL)
    if after and not is_set_phrase(token, after):
        # A word of description is the poet's own choice, so it goes last.
        if word.endswith("ly"):
            return 0.35 * token.chance("adverb")
        return 0.38 * token.chance("adjective") * after.chance(NOMINAL)
    return 0.0


def _article_merit(tokens: Sequence[Token], n: int) -> float:
    """Verse drops articles freely, above all at the start of a line and before a plural."""
    head = _head_noun(tokens, n + 1)
    if head is None:
        return 0.0
    plural = head.chance("nouns")
    if tokens[n].opens:
        return 0.7 + 0.1 * plural
    return 0.36 + 0.4 * max(plural, 1 - _definite(head))


def _head_noun(tokens: Sequence[Token], n: int) -> Token | None:
    """The noun that ends the phrase which starts at n."""
    head = None
    for token in tokens[n : n + 4]:
        if token.chance("noun nouns") > 0.5:
            head = token
        elif head or token.chance(MODIFIERS) < 0.5:
            break
        if token.closes or token.chance("nouns") > 0.5:
            break
    return head


def _definite(noun: Token) -> float:
    return max((usage.definite for usage in usages(noun.word)), default=0.3)


def adding_mends(tokens: Sequence[Token], names: Sequence[bool]) -> Iterator[Mend]:
    for n, token in enumerate(tokens):
        before = None if token.opens else tokens[n - 1]
        head = None if names[n] else _head_noun(tokens, n)
        if head and not (before and is_set_phrase(before, token)):
            room = before.chance("preposition verb verbs past conjunction") if before else 1.0
            starts = token.chance(f"{NOMINAL} participle superlative") + 0.6 * token.chance("ing")
            yield Mend(n, n, "the", room * starts * (0.36 + 0.44 * _definite(head)))
        if before and before.word in THINKING:
            yield Mend(
                n, n, "that", 0.78 * token.chance("subject") * before.chance("verb verbs past")
            )
        if before and token.closes:
            yield Mend(n, n, "so", 0.62 * before.chance("be") * token.chance("adjective"))
        if token.closes:
            for particle, verbs in PARTICLES.items():
                if token.word in verbs.split():
                    yield Mend(
                        n, n + 1, f"{token.word} {particle}", 0.6 * (1 - token.chance(NOMINAL))
                    )
    if tokens:
        first = tokens[0]
        yield Mend(
            0,
            0,
            "and",
            0.5 * first.chance("subject")
            + 0.36 * first.chance("article determiner verb verbs past ing adverb modal be"),
        )
        yield Mend(0, 0, "now", 0.42 * first.chance("subject"))
