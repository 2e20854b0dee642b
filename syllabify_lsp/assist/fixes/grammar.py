"""Just enough grammar to reword a line: each word's likely parts of speech."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from syllabify_lsp.speech.folding import WORD, plain_spelling
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus, Usage
from syllabify_lsp.speech.tagging import Chances, Tagger, token_matches
from syllabify_lsp.speech.word_classes import (
    ARTICLES,
    CLOSED_TAGS,
    PLAIN_CONTRACTIONS,
    POSSESSIVES,
    is_function_word,
)

UNMARKED = {word.replace("'", ""): word for word in PLAIN_CONTRACTIONS}

# The share of a line's sense that is kept, with or without a word that is:
OPTIONAL, DESCRIPTIVE, DOUBTFUL = 0.8, 0.55, 0.3

MODIFIERS = "adjective participle ing noun superlative"
FINITE = "verb verbs past modal be have"
PAIRED_TAGS = ("adjective", "noun nouns", "adverb", "ing")  # that "and" may join

_NEGLIGIBLE = 0.01
_MOST_WORDS, _MOST_CHARACTERS = 24, 400  # in a line of verse

# An address, a handle or a hyphened compound is one word, which no candidate will know.
COMPOUND = re.compile(rf"['’@#$]?{WORD}(?:(?:[./@_-]|://){WORD})*")


class TaggedWord(NamedTuple):
    """A word of the line."""

    word: str  # in lower case, with a straight apostrophe
    start: int
    end: int
    opens: bool  # the line starts here, or punctuation comes before
    closes: bool
    name: bool  # its capital is its own, not the line's
    tags: Chances
    usages: tuple[Usage, ...] = ()
    ends_set_phrase: bool = False  # with the word before it, as "cream" does after "ice"

    @property
    def is_i(self) -> bool:
        """Or "I'm" or the like, which has a capital and is no name."""
        return self.word.partition("'")[0] == "i"

    def chance(self, tags: str) -> float:
        """How likely the word is to be any of these, here."""
        return sum([self.tags.get(tag, 0.0) for tag in tags.split()])

    def matches(self, context: str) -> float:
        """The same for a list of tags and "=words", or for "word", which is any but a pause."""
        if context in ("", "word"):
            return float(bool(self.word) or not context)
        return 1.0 if f"={self.word} " in f"{context} " else self.chance(context)


PAUSE = TaggedWord("", 0, 0, True, True, False, {"edge": 1.0})


class Candidate(NamedTuple):
    """Put `words` in place of tokens[first:end]. A "*" stands for the first, as written."""

    first: int
    end: int
    words: str
    sense: float  # how much of the line's it keeps, from 0 to 1


def phrase_of(words: Sequence[TaggedWord]) -> str:
    return " ".join(token.word for token in words)


def is_prose(line: str) -> bool:
    return len(line) > _MOST_CHARACTERS or len(line.split()) > _MOST_WORDS


def in_context(
    tokens: Sequence[TaggedWord],
) -> Iterator[tuple[int, TaggedWord, TaggedWord, TaggedWord]]:
    """Each word's number, and the word between its neighbours, either of which may be PAUSE."""
    for n, token in enumerate(tokens):
        before = PAUSE if token.opens else tokens[n - 1]
        yield n, before, token, PAUSE if token.closes else tokens[n + 1]


def head_noun(tokens: Sequence[TaggedWord], n: int) -> TaggedWord | None:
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


def phrase_end(tokens: Sequence[TaggedWord], n: int) -> int | None:
    """Where a pronoun or a noun phrase that starts at n stops."""
    start = n
    while tokens[start].chance("article determiner") > 0.5 and not tokens[start].closes:
        start += 1
    if head := head_noun(tokens, start):
        return tokens.index(head) + 1
    return n + 1 if tokens[n].chance("object") > 0.5 else None


def needs_noun(token: TaggedWord) -> bool:
    """As "the" and "my" do. The tagger doubts it where none follows."""
    return token.word in ARTICLES or token.word in POSSESSIVES - {"her"}


def leans_forward(token: TaggedWord) -> bool:
    """Whether the word needs the one after it."""
    return needs_noun(token) or token.chance("determiner preposition conjunction to") > 0.5


def is_bound(token: TaggedWord, before: TaggedWord) -> bool:
    """Whether it belongs with the word before it: "everyone in it is", "switch on"."""
    is_object = token.word in ("it", "you") and token.chance("object") > 0.5
    return is_object or (token.ends_set_phrase and before.chance("verb verbs past ing") > 0.5)


def adverb_places(tokens: Sequence[TaggedWord]) -> Iterator[int]:
    """Before a subject or a verb, between a verb and a preposition, and at the end."""
    for n, before, token, _ in in_context(tokens):
        is_subject = token.chance("subject") * before.chance("edge conjunction") > 0.5
        starts = is_subject or token.chance("verb verbs past ing") > 0.5
        follows = before.chance("verb verbs past ing") * token.chance("preposition") > 0.5
        if follows or (starts and before.chance("article determiner to preposition") < 0.5):
            yield n
    yield len(tokens)


def has_verb(tokens: Sequence[TaggedWord], other_tags: str = "") -> bool:
    return any(token.chance(f"{FINITE} {other_tags}") > 0.5 for token in tokens)


def starts_clause(tokens: Sequence[TaggedWord], n: int) -> bool:
    """Whether a subject and its verb come next."""
    for at, token in enumerate(tokens[n:]):
        if token.chance(FINITE) > 0.5:
            return at > 0
        if token.closes or token.chance("conjunction to") > 0.5:
            break
        if not at and token.chance("preposition ing") > 0.5:
            break
    return False


def split_line(line: str) -> list[TaggedWord]:
    """Its words, as yet without tags. Prose has none, since no one word will fix it."""
    matches = [] if is_prose(line) else list(COMPOUND.finditer(line))
    gaps = [line[a.end() : b.start()] for a, b in pairwise(matches)]
    pauses = [True, *(not gap.isspace() for gap in gaps), True]
    title_case = all(match[0][0].isupper() for match in matches)
    tokens = []
    for n, match in enumerate(matches):
        word, opens, closes = plain_spelling(match[0]), pauses[n], pauses[n + 1]
        name = match[0][0].isupper() and not (opens or title_case)
        tokens.append(TaggedWord(UNMARKED.get(word, word), *match.span(), opens, closes, name, {}))
    return tokens


def tag_line(line: str, thesaurus: Thesaurus) -> list[TaggedWord]:
    tokens = split_line(line)
    chances = _chances_by_end(line, thesaurus.tagger) if tokens else {}
    for n, (word, start, end, opens, closes, name, *_) in enumerate(tokens):
        # A compound is what its last part is.
        tags = {tag: p for tag, p in chances[end].items() if p > _NEGLIGIBLE}
        name = name or (line[start].isupper() and _could_be_name(word, thesaurus))
        usages = thesaurus.usages(word)
        # "A little" is a set phrase, but not in "a little house".
        is_free = opens or (tokens[n - 1].word in ARTICLES and not closes)
        is_set = not is_free and thesaurus.is_set_phrase(tokens[n - 1].word, word)
        tokens[n] = TaggedWord(word, start, end, opens, closes, name, tags, usages, is_set)
    return tokens


def _chances_by_end(line: str, tagger: Tagger) -> dict[int, Chances]:
    """By where each token ends. Fixes take a name for a noun."""
    matches = token_matches(line)
    (tagged,) = tagger.tag([[UNMARKED.get(match[0].lower(), match[0]) for match in matches]])
    for chances in tagged:
        chances["noun"] += chances.pop("name") + chances.pop("mark")
    return {match.end(): chances for match, chances in zip(matches, tagged, strict=True)}


def _could_be_name(word: str, thesaurus: Thesaurus) -> bool:
    stem = word.partition("'")[0]
    is_closed = is_function_word(word) or any(stem in words for words in CLOSED_TAGS.values())
    return stem == "i" or not (is_closed or word.endswith("ing") or thesaurus.usages(stem))
