"""Candidates that put other words in a word's place: verb forms, contractions and synonyms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from syllabify_lsp.assist.fixes.grammar import (
    FINITE,
    MODIFIERS,
    PAUSE,
    Candidate,
    TaggedWord,
    in_context,
    is_bound,
    phrase_of,
)
from syllabify_lsp.speech.lexicon.thesaurus import PLAIN_SYNONYM, Thesaurus
from syllabify_lsp.speech.word_classes import CRUDE, VERBS_OF_STATE

SUBJECT_PHRASE = f"article determiner nouns {MODIFIERS}"
# The simple tense that stands for each auxiliary with -ing.
SIMPLE = {"am": "verb", "are": "verb", "is": "verbs", "was": "past", "were": "past"}
_PRONOUNS_BE = {
    "i": ("am", "was"),
    **dict.fromkeys(["he", "she", "it"], ("is", "was")),
    **dict.fromkeys(["we", "you", "they"], ("are", "were")),
}
_CLITICS = {"am": "'m", "is": "'s", "are": "'re"}
_LONGEST_VARIANT = 5  # words
_ASPECTS = ("begin", "continue", "keep", "seem", "start")  # verbs that add little to the next


def inflections(
    tokens: Sequence[TaggedWord], thesaurus: Thesaurus, needs_verb: bool
) -> Iterator[Candidate]:
    """A verb in another tense. A haiku can do without one: "red leaves falling"."""
    finite = sum(token.chance(FINITE) for token in tokens)
    leading = 1.0  # the chance that the words so far are the subject of the line, and no more
    for n, before, token, after in in_context(tokens):
        leading = 1.0 if token.opens else leading * before.chance(f"conjunction {SUBJECT_PHRASE}")
        alone = max(1 - finite + token.chance(FINITE), 0)  # no other verb must agree with it
        subject = leading * alone * before.chance("noun nouns")
        if token.word in SIMPLE:
            sense = 0.7 * after.chance("ing") * before.chance("noun nouns subject object")
            for form in _simple(after, SIMPLE[token.word], thesaurus):
                yield Candidate(n, n + 2, form, sense)
        elif token.word in ("has", "have", "had"):
            for form in thesaurus.inflected(after.word, "participle", "past"):
                yield Candidate(n, n + 2, form, 0.6 * after.chance("participle"))
        yield from _without_aspect(tokens, n, thesaurus)
        yield from _after_noun(n, before, token, subject, thesaurus)
        yield from _after_pronoun(n, before, token, alone, thesaurus)
        if needs_verb:
            continue
        if token.word in SIMPLE:
            sense = 0.66 * subject * after.chance("ing preposition participle")
            yield Candidate(n, n + 1, "", sense)
        for tag in "verb", "verbs":
            for form in _continuous(token, tag, thesaurus):
                yield Candidate(n, n + 1, form, 0.68 * subject * token.chance(tag))


def _after_noun(
    n: int, noun: TaggedWord, verb: TaggedWord, subject: float, thesaurus: Thesaurus
) -> Iterator[Candidate]:
    present, past = ("are", "were") if noun.chance("nouns") > 0.5 else ("is", "was")
    for form in thesaurus.inflected(verb.word, "ing", SIMPLE[present]):
        yield Candidate(n, n + 1, form, 0.7 * subject * verb.chance("ing"))
        yield Candidate(n, n, present, 0.6 * subject * verb.chance("ing"))
    for auxiliary in present, past:
        sense = 0.68 * subject * verb.chance(SIMPLE[auxiliary])
        for form in _continuous(verb, SIMPLE[auxiliary], thesaurus):
            yield Candidate(n, n + 1, f"{auxiliary} {form}", sense)


def _after_pronoun(
    n: int, pronoun: TaggedWord, verb: TaggedWord, alone: float, thesaurus: Thesaurus
) -> Iterator[Candidate]:
    bare, _, clitic = pronoun.word.partition("'")
    if clitic in ("m", "re") or pronoun.word in ("he's", "she's", "it's"):
        for form in _simple(verb, "verbs" if clitic == "s" else "verb", thesaurus):
            yield Candidate(n - 1, n + 1, f"{bare} {form}", 0.7 * verb.chance("ing"))
    elif pronoun.word in _PRONOUNS_BE:
        for auxiliary in _PRONOUNS_BE[pronoun.word]:
            sense = 0.55 * alone * verb.chance(SIMPLE[auxiliary]) * pronoun.chance("subject")
            for form in _continuous(verb, SIMPLE[auxiliary], thesaurus):
                yield Candidate(n, n + 1, f"{auxiliary} {form}", sense)
                if auxiliary in _CLITICS:
                    yield Candidate(n - 1, n + 1, f"*{_CLITICS[auxiliary]} {form}", sense)


def _without_aspect(
    tokens: Sequence[TaggedWord], n: int, thesaurus: Thesaurus
) -> Iterator[Candidate]:
    """From "starts to fall" or "keeps falling" to "falls"."""
    token, rest = tokens[n], tokens[n + 1 : n + 3]
    for usage in token.usages if rest and not token.closes else ():
        if usage.lemma in _ASPECTS:
            verb, tag = (rest[-1], "verb") if rest[0].word == "to" else (rest[0], "ing")
            for form in thesaurus.inflected(verb.word, tag, usage.tag):
                sense = 0.65 * token.chance(usage.tag) * verb.chance(tag)
                yield Candidate(n, tokens.index(verb) + 1, form, sense)


def _simple(verb: TaggedWord, tag: str, thesaurus: Thesaurus) -> list[str]:
    # "Going to" is a tense of its own.
    return [] if verb.word == "going" else thesaurus.inflected(verb.word, "ing", tag)


def _continuous(verb: TaggedWord, tag: str, thesaurus: Thesaurus) -> list[str]:
    is_state = any(usage.lemma in VERBS_OF_STATE for usage in verb.usages)
    return [] if is_state else thesaurus.inflected(verb.word, tag, "ing")


def variants(tokens: Sequence[TaggedWord], thesaurus: Thesaurus) -> Iterator[Candidate]:
    for first, before, token, after in in_context(tokens):
        if is_bound(token, before):
            continue
        for end in range(first + 1, min(first + _LONGEST_VARIANT, len(tokens)) + 1):
            phrase = phrase_of(tokens[first:end])
            following = PAUSE if tokens[end - 1].closes else tokens[end]
            for it in thesaurus.variants(phrase):
                is_all = not it.words and before is PAUSE and following is PAUSE
                if not (is_all or _already_there(it.words, phrase, tokens, first, end)):
                    fit = before.matches(it.before) * following.matches(it.after)
                    yield Candidate(first, end, it.words, it.score * token.matches(it.tags) * fit)
            if following is PAUSE:
                break
        if after.word in ("is", "has") and not (_hisses(token.word) or after.closes):
            yield Candidate(first, first + 2, "*'s", 0.5 * token.chance("noun object subject"))


def _already_there(
    words: str, phrase: str, tokens: Sequence[TaggedWord], first: int, end: int
) -> bool:
    """Whether a word that this would bring stands next door, as "all" does in "all alone"."""
    brought = set(words.split()) - set(phrase.split())
    neighbours = *tokens[max(first - 1, 0) : first], *tokens[end : end + 1]
    return any(token.word in brought for token in neighbours)


def _hisses(word: str) -> bool:
    return word.endswith(("s", "x", "z", "sh", "ch", "ce", "se", "ge", "ze"))


def synonyms(tokens: Sequence[TaggedWord], thesaurus: Thesaurus) -> Iterator[Candidate]:
    """Synonyms of the part of speech that each word seems to be, for all words but names."""
    for n, _, token, after in in_context(tokens):
        in_set_phrase = token.ends_set_phrase or after.ends_set_phrase
        is_object = token.closes and any(it.chance("preposition") > 0.5 for it in tokens[:n])
        for synonym, likeness in _synonyms_of(token).items():
            is_echo = any(it.word[:4] in synonym for it in tokens if it != token and it.word[3:])
            disagrees = not is_object and _changes_number(token, synonym, thesaurus)
            if not (is_echo or disagrees or synonym in CRUDE):
                yield Candidate(n, n + 1, synonym, likeness / 3 if in_set_phrase else likeness)


def _synonyms_of(token: TaggedWord) -> dict[str, float]:
    """Each with how alike it is, from 0 to 1, in the word's likely parts of speech."""
    likeness: defaultdict[str, float] = defaultdict(float)
    for usage in () if token.name else token.usages:
        for synonym, score in usage.synonyms:
            if score >= PLAIN_SYNONYM:
                likeness[synonym] += score * token.chance(usage.tag)
    return likeness


def _changes_number(token: TaggedWord, synonym: str, thesaurus: Thesaurus) -> bool:
    """The forest burns, but not the woods burns."""
    is_plural = synonym.endswith("s") and any(it.tag == "nouns" for it in thesaurus.usages(synonym))
    return is_plural and token.chance("noun") > 0.5
