"""Candidates that drop or add a word which the sense can do with or without."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import (
    FINITE,
    NOMINAL,
    Candidate,
    TaggedWord,
    affinity,
    head_noun,
    in_context,
)
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus

OPENERS = {"and": 0.8, "oh": 0.8, "o": 0.8, "but": 0.66, "so": 0.6, "yet": 0.6, "then": 0.66}
FILLERS = {
    "just": 0.76,
    "really": 0.8,
    "truly": 0.76,
    "simply": 0.76,
    "actually": 0.8,
    "now": 0.62,
    "still": 0.5,
    "then": 0.55,
    "even": 0.55,
    "ever": 0.5,
    "please": 0.6,
    "also": 0.65,
    "always": 0.45,
    "again": 0.45,
    "only": 0.42,
    "here": 0.36,
    "often": 0.45,
    "already": 0.6,
    "today": 0.4,
    "tonight": 0.4,
    "maybe": 0.4,
    "perhaps": 0.45,
    "anymore": 0.5,
    "soon": 0.4,
}
INTENSIFIERS = {"very": 0.8, "so": 0.72, "quite": 0.8, "rather": 0.6, "pretty": 0.5}
# Words that are bound to what follows them.
BINDING = "article determiner preposition to conjunction subject modal be have"
# Adjectives that pick a thing out rather than describe it.
DEFINING = "bad best fewer first good last least less new next old only other own right same wrong"
# Verbs after which "that" may come or go.
THINKING = (
    "believe dream dreamed dreamt fear feel felt guess hear heard hope hoped knew know knows pray"
    " realize remember said say says swear think thinks thought wish wished"
)
SEEMING = ("feel", "feels", "look", "looks", "seems")
# Particles that add little to these verbs.
PARTICLES = {
    "down": "fall falls falling fell drip drips dripping pour pours pouring sit sits sitting sat"
    " sink sinks sinking kneel kneels shine shines shining tumble tumbles tumbling",
    "up": "rise rises rising wake wakes waking woke climb climbs climbing",
    "out": "cry cries crying cried shout shouts ring rings call calls",
    "away": "fade fades fading faded melt melts melting drift drifts drifting",
    "by": "pass passes passing",
    "on": "linger lingers lingering flow flows flowing wander wanders",
}


def dropping_candidates(tokens: Sequence[TaggedWord], thesaurus: Thesaurus) -> Iterator[Candidate]:
    for n, before, token, after in in_context(tokens):
        if _is_stray(before, token, after, thesaurus):
            yield Candidate(n, n + 1, "", 0.85)
        elif token.word in ("the", "a", "an"):
            head = head_noun(tokens, n + 1)
            yield Candidate(n, n + 1, "", _needless_article(before, token, after, head, thesaurus))
        elif token.word == "and" and before.word and after.word:
            alike = sum([p * after.tags.get(tag, 0.0) for tag, p in before.tags.items()])
            score = max(0.3 + 0.3 * alike, 0.6 * after.chance("subject"))
            yield Candidate(n - 1, n + 1, "*,", score * (0.6 if after.ends_set_phrase else 1))
        elif before.word or after.word:
            yield Candidate(n, n + 1, "", _needless(before, token, after))


def _is_stray(
    before: TaggedWord, token: TaggedWord, after: TaggedWord, thesaurus: Thesaurus
) -> bool:
    """Whether a small word looks left over from an earlier draft: "holes a in the ground"."""
    if token.word == before.word:
        return True
    if not (before.word and after.word) or token.chance(BINDING) < 0.9:
        return False
    if token.chance("subject") * before.chance("be modal have") > 0.2:
        return False  # a question: "are we going"
    jars = affinity(token, after) < 1 and not thesaurus.is_usual_pair(token.word, after.word)
    return jars and affinity(before, after) >= 1


def _needless(before: TaggedWord, token: TaggedWord, after: TaggedWord) -> float:
    word = token.word
    if before.word in PARTICLES.get(word, "").split():
        return 0.75 * after.chance("edge preposition conjunction")
    if word == "that" and before.word:
        thinking = before.word in THINKING.split()
        return 0.8 * after.chance("subject article" if thinking else "subject")
    if word in INTENSIFIERS and after.chance("adjective adverb") > 0.5:
        return 0.0 if after.word in ("much", "many", "far") else INTENSIFIERS[word]
    if word in OPENERS and token.opens:
        return OPENERS[word]
    if token.ends_set_phrase or after.ends_set_phrase:
        return 0.0
    if word in FILLERS:
        stranded = after.chance("edge") * before.chance("preposition be to article determiner")
        return FILLERS[word] * (1 - token.chance("adjective verb noun")) * (1 - stranded)
    if word == "all":
        return 0.7 * after.chance("article determiner preposition")
    if word == "own":
        return 0.75 * before.chance("determiner") * after.chance(NOMINAL)
    if word == "some":
        return 0.6 * after.chance("nouns adjective")
    if word == "i" and token.opens:
        return 0.34 * after.chance("verb past modal")
    if word in ("my", "our", "these", "those") and token.opens:
        return (0.4 + 0.2 * after.chance("nouns")) * after.chance(NOMINAL)
    # A word of description is the poet's own choice, so it goes last.
    if token.name or word in DEFINING.split() or before.word in INTENSIFIERS:
        return 0.0
    if word.endswith("ly") and token.chance("adverb") > 0.5:
        return 0.36
    one_of_two = max(before.chance("adjective"), after.chance("adjective"))
    return (0.32 + 0.12 * one_of_two) * token.chance("adjective") * after.chance(NOMINAL)


def _needless_article(
    before: TaggedWord,
    article: TaggedWord,
    after: TaggedWord,
    head: TaggedWord | None,
    thesaurus: Thesaurus,
) -> float:
    """Verse drops articles freely, above all at the start of a line and before a plural."""
    if not (head and after.word) or after.word in DEFINING.split() or after.chance("superlative"):
        return 0.0
    if after.ends_set_phrase:
        return 0.25
    plural = head.chance("nouns")
    if article.opens:
        return 0.7 + 0.1 * plural
    if thesaurus.is_usual_pair(before.word, head.word):
        return 0.75
    uncountable = 1 - _definite(head) if article.word == "the" else 0
    return 0.3 + 0.45 * max(plural, uncountable)


def _definite(noun: TaggedWord) -> float:
    return max((usage.definite for usage in noun.usages), default=0.3)


def adding_candidates(
    tokens: Sequence[TaggedWord], preceding: Sequence[TaggedWord], thesaurus: Thesaurus
) -> Iterator[Candidate]:
    """`preceding` is the line before, which may run on into this one."""
    for n, before, token, _ in in_context(tokens):
        if token.ends_set_phrase:
            continue
        if n or not _runs_on(preceding):
            yield Candidate(
                n, n, "the", _wants_article(before, token, head_noun(tokens, n), thesaurus)
            )
        if before.word in THINKING.split():
            yield Candidate(n, n, "that", 0.78 * token.chance("subject") * before.chance(FINITE))
        if before.word == "my":
            yield Candidate(n, n, "own", 0.34 * token.chance("noun nouns"))
        if token.word not in DEFINING.split():
            yield from _adjective_candidates(tokens, n, before, thesaurus)
        if token.closes:
            for particle, verbs in PARTICLES.items():
                if token.word in verbs.split():
                    yield Candidate(n, n + 1, f"* {particle}", 0.66 * (1 - token.chance(NOMINAL)))
        lasting = before.chance("subject be") * token.chance("verb verbs ing")
        yield Candidate(n, n, "still", 0.4 * lasting)
    if tokens and not _runs_on(preceding):
        yield from _opening_candidates(tokens, bool(preceding))


def _opening_candidates(tokens: Sequence[TaggedWord], follows: bool) -> Iterator[Candidate]:
    first = tokens[0]
    clause = first.chance("subject") + 0.8 * first.chance("article determiner")
    phrase = 1 - first.chance("subject article determiner conjunction object")
    yield Candidate(0, 0, "and", 0.58 * clause + 0.36 * phrase if follows else 0.3 * clause)
    if any(token.chance("verb verbs") > 0.5 for token in tokens):
        yield Candidate(0, 0, "now", 0.4 * clause)
    if first.word in ("how", "what", "why"):
        yield Candidate(0, 0, "oh", 0.5)


def _adjective_candidates(
    tokens: Sequence[TaggedWord], n: int, before: TaggedWord, thesaurus: Thesaurus
) -> Iterator[Candidate]:
    token = tokens[n]
    gradable = token.chance("adjective") if thesaurus.is_usual_pair("very", token.word) else 0
    if token.closes:
        stated = 1.0 if before.word in SEEMING else before.chance("be edge")
        yield Candidate(n, n, "so", (0.3 + 0.36 * gradable) * token.chance("adjective") * stated)
    if n and not token.name and tokens[n - 1].word not in DEFINING.split():
        pair = tokens[n - 1].chance("adjective") * token.chance("adjective")
        yield Candidate(n - 1, n + 1, f"* and {token.word}", 0.58 * pair)


def _wants_article(
    before: TaggedWord, token: TaggedWord, head: TaggedWord | None, thesaurus: Thesaurus
) -> float:
    if not head or token.name or head.name:
        return 0.0
    room = before.chance("edge preposition conjunction") + 0.7 * before.chance("verb verbs past")
    starts = token.chance(f"{NOMINAL} superlative") + 0.6 * token.chance("ing participle")
    idiom = 0.6 if thesaurus.is_usual_pair(before.word, token.word) else 1
    least = 0.4 if token.opens else 0.2  # a line can start with "the" before most nouns
    return room * starts * idiom * (least + (0.8 - least) * _definite(head))


def _runs_on(line: Sequence[TaggedWord]) -> bool:
    return bool(line) and line[-1].chance(BINDING) > 0.5
