"""Mends that recast a verb: leaves fall, leaves falling, leaves are falling."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.rewording.grammar import FINITE, MODIFIERS, Mend, Token, in_context
from syllabify_lsp.assist.rewording.thesaurus import inflected, usages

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
        number = "verb" if before.chance("nouns") > 0.5 else "verbs"
        if token.word in PRESENT:
            # "Going to" is a tense of its own.
            ing = after.chance("ing") * (after.word != "going")
            for form in inflected(after.word, "ing", PRESENT[token.word]):
                yield Mend(n, n + 2, form, 0.7 * ing * before.chance("noun nouns subject"))
            yield Mend(n, n + 1, "", subject * 0.66 * after.chance("ing preposition participle"))
            yield Mend(
                n - 1, n + 1, "*,", subject * 0.45 * after.chance("adjective adverb article")
            )
        for form in inflected(token.word, "ing", number):
            participle = subject * token.chance("ing")
            yield Mend(n, n + 1, form, 0.7 * participle)
            yield Mend(n, n, "are" if number == "verb" else "is", 0.6 * participle)
        if token.word != "going" and before.word in ("i'm", "we're", "you're", "they're"):
            for form in inflected(token.word, "ing", "verb"):
                pronoun = before.word.partition("'")[0]
                pronoun = "I" if pronoun == "i" and before.name else pronoun
                yield Mend(n - 1, n + 1, f"{pronoun} {form}", 0.7 * token.chance("ing"))
        if not any(usage.lemma in STATES.split() for usage in usages(token.word)):
            for form in inflected(token.word, number, "ing"):
                yield Mend(n, n + 1, form, 0.68 * subject * token.chance(number))
            if before.word == "i":
                for form in inflected(token.word, "verb", "ing"):
                    yield Mend(n - 1, n + 1, f"*'m {form}", 0.5 * alone * token.chance("verb"))
                    yield Mend(n, n + 1, f"am {form}", 0.5 * alone * token.chance("verb"))
