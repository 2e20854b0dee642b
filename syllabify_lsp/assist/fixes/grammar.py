"""Just enough grammar to reword a line: each word's likely parts of speech."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from syllabify_lsp.speech.folding import WORD, plain_spelling
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus, Usage
from syllabify_lsp.speech.word_classes import CLOSED_TAGS

# Contractions that are often typed without their apostrophe, and are then no other word.
_CONTRACTIONS = (
    "aren't can't couldn't didn't doesn't don't he's i'm i've isn't she's shouldn't that's"
    " there's they're wasn't what's won't wouldn't you'll you're you've"
)
UNMARKED = {word.replace("'", ""): word for word in _CONTRACTIONS.split()}
# These are verbs or nouns too, and the thesaurus says how often.
ALSO_OPEN = frozenset({"like", "still", "back", "well", "do", "does", "did", "will", "might"})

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
DEGREES = {"comparative": "adjective", "superlative": "adjective"}

# An address, a handle or a hyphened compound is one word, which no candidate will know.
COMPOUND = re.compile(rf"['’@#$]?{WORD}(?:(?:[./@_-]|://){WORD})*")

Weights = dict[str, float]  # by tag


class TaggedWord(NamedTuple):
    """A word of the line."""

    word: str  # in lower case, with a straight apostrophe
    start: int
    end: int
    opens: bool  # the line starts here, or punctuation comes before
    closes: bool
    name: bool  # its capital is its own, not the line's
    tags: Weights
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
    """The line's words, tagged by the forward-backward algorithm."""
    matches = list(COMPOUND.finditer(line))
    words = [plain_spelling(match[0]) for match in matches]
    words = [UNMARKED.get(word, word) for word in words]
    gaps = [line[a.end() : b.start()] for a, b in pairwise(matches)]
    pauses = [True, *(not gap.isspace() for gap in gaps), True]
    priors = [_prior(word, thesaurus) for word in words]
    forward = _sweep(priors, pauses, _affinity)
    backward = _sweep(priors[::-1], pauses[::-1], lambda later, tag: _affinity(tag, later))[::-1]
    title_case = all(match[0][0].isupper() for match in matches)
    tokens = []
    for n, (match, word) in enumerate(zip(matches, words, strict=True)):
        tags = _shares(
            {tag: p * forward[n][tag] * backward[n][tag] for tag, p in priors[n].items()}
        )
        opens, closes = pauses[n], pauses[n + 1]
        capital_is_due = opens or title_case
        name = match[0][0].isupper() and (not capital_is_due or _could_be_name(word, thesaurus))
        usages = thesaurus.usages(word)
        is_set = not opens and thesaurus.is_set_phrase(words[n - 1], word)
        tokens.append(TaggedWord(word, *match.span(), opens, closes, name, tags, usages, is_set))
    return tokens


def _could_be_name(word: str, thesaurus: Thesaurus) -> bool:
    stem = word.partition("'")[0]
    is_noun = "noun" in _prior(word.removesuffix("'s"), thesaurus)
    return stem == "i" or (is_noun and not thesaurus.usages(stem))


def _sweep(
    priors: list[Weights], pauses: list[bool], affinity: Callable[[str, str], float]
) -> list[Weights]:
    """For each word, how well each of its tags suits all the words on one side."""
    suits = []
    seen: Weights = {}
    for prior, pause in zip(priors, pauses, strict=False):
        others = {"edge": 1.0} if pause else seen
        suit = {
            tag: sum([p * affinity(other, tag) for other, p in others.items()]) for tag in prior
        }
        suits.append(suit)
        seen = _shares({tag: p * suit[tag] for tag, p in prior.items()})
    return suits


def _affinity(tag: str, follower: str) -> float:
    often, hardly = FOLLOWERS[DEGREES.get(tag, tag)]
    follower = DEGREES.get(follower, follower)
    return OFTEN if follower in often.split() else HARDLY if follower in hardly.split() else 1.0


def _prior(word: str, thesaurus: Thesaurus) -> Weights:
    closed = {tag: 1.0 for tag, words in CLOSED_TAGS.items() if word in words}
    if closed and word not in ALSO_OPEN:
        return closed
    stem, apostrophe, clitic = word.rpartition("'")
    if apostrophe and clitic in ("ll", "d", "t"):
        return {"modal": 1.0}
    if apostrophe and clitic in ("m", "re", "s", "ve"):
        possessive = clitic == "s" and "noun" in _prior(stem[-30:].replace("'", ""), thesaurus)
        return {"determiner" if possessive else "have" if clitic == "ve" else "be": 1.0}
    listed = {usage.tag: usage.share / (2 if closed else 1) for usage in thesaurus.usages(word)}
    return listed | closed or {"ing" if word.endswith("ing") else "noun": 1.0, "adjective": 0.3}


def _shares(weights: Weights) -> Weights:
    total = sum(weights.values())
    return {tag: weight / total for tag, weight in weights.items()}
