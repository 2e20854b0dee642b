"""Mends that recast a verb: leaves fall, leaves falling, leaves are falling."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import FINITE, MODIFIERS, Mend, Token, in_context
from syllabify_lsp.assist.fixes.thesaurus import inflected, usages

# Verbs of state, which are seldom said with -ing.
STATES = "appear believe belong contain hate know like love matter mean need own seem want wish"
SUBJECT_PHRASE = f"article determiner nouns {MODIFIERS}"
# The simple present that stands for each auxiliary with -ing.
PRESENT = {"am": "verb", "are": "verb", "is": "verbs"}


def verb_mends(tokens: Sequence[Token]) -> Iterator[Mend]:
    finite = sum(token.chance(FINITE) for token in tokens)
    leading = 1.0  # the chance that the words so far are the subject of the line, and no more
    for n, before, token, after in in_context(tokens):
        leading = 1.0 if token.opens else leading * before.chance(SUBJECT_PHRASE)
        alone = max(1 - finite + token.chance(FINITE), 0)  # no other verb must agree with it
        subject = leading * alone * before.chance("noun nouns")
        if token.word in PRESENT:
            yield from _without_auxiliary(n, before, token, after, subject)
        yield from _after_noun(n, before, token, subject)
        yield from _after_pronoun(n, before, token, alone)


def _without_auxiliary(
    n: int, before: Token, auxiliary: Token, after: Token, subject: float
) -> Iterator[Mend]:
    for form in _simple(after, PRESENT[auxiliary.word]):
        yield Mend(n, n + 2, form, 0.7 * after.chance("ing") * before.chance("noun nouns subject"))
    yield Mend(n, n + 1, "", subject * 0.66 * after.chance("ing preposition participle"))
    yield Mend(n - 1, n + 1, "*,", subject * 0.45 * after.chance("adjective adverb article"))


def _after_noun(n: int, noun: Token, verb: Token, subject: float) -> Iterator[Mend]:
    number, auxiliary = ("verb", "are") if noun.chance("nouns") > 0.5 else ("verbs", "is")
    for form in inflected(verb.word, "ing", number):
        yield Mend(n, n + 1, form, 0.7 * subject * verb.chance("ing"))
        yield Mend(n, n, auxiliary, 0.6 * subject * verb.chance("ing"))
    for form in _continuous(verb, number):
        yield Mend(n, n + 1, form, 0.68 * subject * verb.chance(number))


def _after_pronoun(n: int, pronoun: Token, verb: Token, alone: float) -> Iterator[Mend]:
    if pronoun.word in ("i'm", "we're", "you're", "they're"):
        bare = pronoun.word.partition("'")[0]
        for form in _simple(verb, "verb"):
            yield Mend(n - 1, n + 1, f"{bare} {form}", 0.7 * verb.chance("ing"))
    elif pronoun.word == "i":
        for form in _continuous(verb, "verb"):
            yield Mend(n - 1, n + 1, f"*'m {form}", 0.5 * alone * verb.chance("verb"))
            yield Mend(n, n + 1, f"am {form}", 0.5 * alone * verb.chance("verb"))


def _simple(verb: Token, number: str) -> list[str]:
    # "Going to" is a tense of its own.
    return [] if verb.word == "going" else inflected(verb.word, "ing", number)


def _continuous(verb: Token, number: str) -> list[str]:
    is_state = any(usage.lemma in STATES.split() for usage in usages(verb.word))
    return [] if is_state else inflected(verb.word, number, "ing")
