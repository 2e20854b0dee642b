"""Just enough grammar to reword a line: each word's likely parts of speech."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from syllabify_lsp.speech.folding import WORD, plain_spelling
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus, Usage
from syllabify_lsp.speech.tagging import Chances, Tagger, token_matches
from syllabify_lsp.speech.word_classes import CLOSED_TAGS, is_function_word

# Contractions that are often typed without their apostrophe, and are then no other word.
_CONTRACTIONS = (
    "aren't can't couldn't didn't doesn't don't he's i'm i've isn't she's shouldn't that's"
    " there's they're wasn't what's won't wouldn't you'll you're you've"
)
UNMARKED = {word.replace("'", ""): word for word in _CONTRACTIONS.split()}

NOMINAL = "noun nouns adjective"
MODIFIERS = "adjective participle ing noun superlative"
FINITE = "verb verbs past modal be have"

# For each tag, the tags that often follow it, and those that hardly can. "edge" is a pause.
FOLLOWERS = {
    "edge": ("article determiner subject conjunction", "object have"),
    "article": (NOMINAL, f"{FINITE} edge object subject preposition to conjunction article"),
    "determiner": (NOMINAL, f"{FINITE} edge object subject preposition to conjunction article"),
    "adjective": ("noun nouns", "verb verbs past subject object modal article"),
    "noun": ("verbs preposition be edge", "verb object"),
    "nouns": ("verb preposition be edge", "verbs noun nouns object"),
    "subject": (FINITE, f"{NOMINAL} participle edge article determiner preposition ing"),
    "object": ("edge preposition adverb conjunction", "noun nouns"),
    "preposition": ("article determiner object noun nouns", f"{FINITE} subject edge"),
    "to": ("verb be have", f"{NOMINAL} verbs past participle ing article determiner object edge"),
    "modal": ("verb be have adverb subject", f"{NOMINAL} verbs past participle ing"),
    "be": ("adjective participle ing article adverb", "verb verbs past"),
    "have": ("participle be article", "verb verbs past"),
    "conjunction": ("subject article determiner", "edge object"),
    "adverb": ("adjective", "noun nouns"),
    **dict.fromkeys(
        ("verb", "verbs", "past"),
        ("article determiner object preposition adverb edge", "verb verbs past be modal"),
    ),
    **dict.fromkeys(("participle", "ing"), ("preposition", "verb verbs past")),
}
OFTEN, HARDLY = 3.0, 0.08
_NEGLIGIBLE = 0.01
DEGREES = {"comparative": "adjective", "superlative": "adjective"}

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

    def chance(self, tags: str) -> float:
        """How likely the word is to be any of these, here."""
        return sum([self.tags.get(tag, 0.0) for tag in tags.split()])


PAUSE = TaggedWord("", 0, 0, True, True, False, {"edge": 1.0})


class Candidate(NamedTuple):
    """Put `words` in place of tokens[first:end]. A "*" stands for the first, as written."""

    first: int
    end: int
    words: str
    score: float  # roughly, the chance that a poet would take it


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


def affinity(first: TaggedWord, second: TaggedWord) -> float:
    """How well two words follow one another, from HARDLY to OFTEN."""
    return max(
        _affinity(a, b)
        for a, p in first.tags.items()
        for b, q in second.tags.items()
        if p > 0.05 and q > 0.05
    )


def tag_line(line: str, thesaurus: Thesaurus) -> list[TaggedWord]:
    matches = list(COMPOUND.finditer(line))
    words = [plain_spelling(match[0]) for match in matches]
    words = [UNMARKED.get(word, word) for word in words]
    gaps = [line[a.end() : b.start()] for a, b in pairwise(matches)]
    pauses = [True, *(not gap.isspace() for gap in gaps), True]
    chances = _chances_by_end(line, thesaurus.tagger)
    title_case = all(match[0][0].isupper() for match in matches)
    tokens = []
    for n, (match, word) in enumerate(zip(matches, words, strict=True)):
        # A compound is what its last part is.
        tags = {tag: p for tag, p in chances[match.end()].items() if p > _NEGLIGIBLE}
        opens, closes = pauses[n], pauses[n + 1]
        capital_is_due = opens or title_case
        name = match[0][0].isupper() and (not capital_is_due or _could_be_name(word, thesaurus))
        usages = thesaurus.usages(word)
        is_set = not opens and thesaurus.is_set_phrase(words[n - 1], word)
        tokens.append(TaggedWord(word, *match.span(), opens, closes, name, tags, usages, is_set))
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


def _affinity(tag: str, follower: str) -> float:
    often, hardly = FOLLOWERS[DEGREES.get(tag, tag)]
    follower = DEGREES.get(follower, follower)
    return OFTEN if follower in often.split() else HARDLY if follower in hardly.split() else 1.0
