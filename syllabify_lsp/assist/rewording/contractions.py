"""Mends that say the same thing at another length: I am and I'm, over and o'er, until and till."""

from collections.abc import Iterator, Sequence
from functools import cache

from syllabify_lsp.assist.rewording.grammar import NOMINAL, Mend, Token

ANYWHERE = ""
ANY_WORD = "*"
NOUN_PHRASE = f"article determiner object {NOMINAL}"
CLAUSE = "subject article determiner"
QUALITY = "adjective adverb"
NOT_INVERTED = "edge verb be have adverb ing adjective participle article preposition"

# The long way and the short way, the merit of shortening and of lengthening, and what must follow.
VARIANTS = (
    ("cannot", "can't", 0.9, 0.92, NOT_INVERTED),
    ("can not", "can't", 0.9, 0, ANYWHERE),
    ("will not", "won't", 0.9, 0.9, NOT_INVERTED),
    ("shall not", "shan't", 0.6, 0.9, NOT_INVERTED),
    ("let us", "let's", 0.7, 0.9, "verb be have adverb"),
    ("going to", "gonna", 0.4, 0.85, "verb be have"),
    ("over", "o'er", 0.42, 0.9, NOUN_PHRASE),
    ("never", "ne'er", 0.3, 0.9, ANYWHERE),
    ("ever", "e'er", 0.3, 0.9, ANYWHERE),
    ("even", "e'en", 0.25, 0.9, ANY_WORD),
    ("taken", "ta'en", 0.2, 0.9, ANYWHERE),
    ("whatever", "whate'er", 0.3, 0.9, ANYWHERE),
    ("wherever", "where'er", 0.3, 0.9, ANYWHERE),
    ("it is", "'tis", 0.4, 0.9, ANY_WORD),
    ("it was", "'twas", 0.42, 0.9, ANY_WORD),
    ("often", "oft", 0.45, 0.9, ANY_WORD),
    ("beneath", "'neath", 0.45, 0.9, NOUN_PHRASE),
    ("under", "'neath", 0.33, 0, "article determiner"),
    ("against", "'gainst", 0.3, 0.9, NOUN_PHRASE),
    ("between", "'twixt", 0.3, 0.9, NOUN_PHRASE),
    ("before", "ere", 0.3, 0.9, CLAUSE),
    ("because", "'cause", 0.5, 0.9, CLAUSE),
    ("because", "since", 0.75, 0.3, CLAUSE),
    ("until", "till", 0.9, 0.9, ANYWHERE),
    ("it is", "tis", 0, 0.9, ANY_WORD),
    ("until", "til", 0, 0.9, ANYWHERE),
    ("until", "'til", 0, 0.9, ANYWHERE),
    ("although", "though", 0.9, 0.8, ANY_WORD),
    ("upon", "on", 0.88, 0.74, "article determiner object"),
    ("upon", "on", 0.85, 0.55, NOMINAL),
    ("atop", "on", 0.8, 0, NOUN_PHRASE),
    ("onto", "on", 0.7, 0, NOUN_PHRASE),
    ("unto", "to", 0.85, 0, NOUN_PHRASE),
    ("into", "to", 0.5, 0, NOUN_PHRASE),
    ("within", "in", 0.8, 0.46, "article determiner object"),
    ("inside", "in", 0.8, 0.4, "article determiner"),
    ("amid", "in", 0.6, 0, NOUN_PHRASE),
    ("among", "in", 0.5, 0, "article determiner"),
    ("around", "round", 0.7, 0.8, "article determiner object"),
    ("beside", "by", 0.75, 0, NOUN_PHRASE),
    ("towards", "to", 0.65, 0, NOUN_PHRASE),
    ("toward", "to", 0.65, 0, NOUN_PHRASE),
    ("throughout", "through", 0.75, 0.3, "article determiner"),
    ("underneath", "beneath", 0.85, 0.8, NOUN_PHRASE),
    ("underneath", "under", 0.8, 0.75, "article determiner"),
    ("out of", "from", 0.55, 0, "article determiner"),
    ("inside of", "inside", 0.85, 0.5, "article determiner object"),
    ("all of", "all", 0.85, 0.75, "article determiner"),
    ("off of", "off", 0.9, 0, NOUN_PHRASE),
    ("a lot of", "lots of", 0.8, 0.8, ANYWHERE),
    ("whenever", "when", 0.7, 0.45, CLAUSE),
    ("every", "each", 0.8, 0.8, "noun adjective"),
    ("very", "so", 0.72, 0.55, QUALITY),
    ("really", "so", 0.6, 0, "adjective"),
    ("only", "just", 0.68, 0.6, "article determiner preposition to"),
    ("simply", "just", 0.8, 0.65, "verb verbs past modal adjective ing"),
    ("merely", "just", 0.8, 0, ANY_WORD),
    ("almost", "near", 0.3, 0, "adjective participle"),
    ("once again", "again", 0.85, 0.75, ANYWHERE),
    ("once again", "once more", 0.85, 0.85, ANYWHERE),
    ("all alone", "alone", 0.85, 0.78, ANYWHERE),
    ("all around", "around", 0.75, 0.5, ANYWHERE),
    ("right now", "now", 0.85, 0.5, "edge"),
    ("right here", "here", 0.85, 0.55, ANYWHERE),
    ("just like", "like", 0.85, 0.62, f"article determiner {NOMINAL}"),
    ("forever", "always", 0.55, 0.55, "verb verbs past ing participle adjective"),
    ("forevermore", "forever", 0.85, 0.65, "edge"),
    ("finally", "at last", 0.8, 0.8, ANYWHERE),
    ("suddenly", "at once", 0.55, 0, ANYWHERE),
    ("somebody", "someone", 0.9, 0.9, ANYWHERE),
    ("nobody", "no one", 0.9, 0.9, ANYWHERE),
    ("anybody", "anyone", 0.9, 0.9, ANYWHERE),
    ("everybody", "everyone", 0.9, 0.9, ANYWHERE),
    ("everything", "all things", 0.5, 0.7, ANYWHERE),
    ("nothing", "naught", 0.26, 0.9, ANYWHERE),
    ("have to", "must", 0.7, 0, "verb be"),
    ("has to", "must", 0.75, 0, "verb be"),
    ("need to", "must", 0.55, 0, "verb be"),
    ("in order to", "to", 0.85, 0, "verb be have"),
    ("across", "o'er", 0.3, 0, "article determiner"),
    ("above", "o'er", 0.35, 0, "article determiner"),
    ("about", "of", 0.4, 0, NOUN_PHRASE),
    ("along", "down", 0.5, 0, "article determiner"),
    ("amongst", "in", 0.5, 0, "article determiner"),
    ("amidst", "in", 0.6, 0, NOUN_PHRASE),
    ("beyond", "past", 0.65, 0, "article determiner"),
    ("during", "in", 0.65, 0, "article determiner noun"),
    ("without a", "with no", 0.72, 0, "noun adjective"),
    ("without any", "with no", 0.8, 0, NOMINAL),
    ("another", "one more", 0.55, 0.7, "noun adjective edge"),
    ("no longer", "no more", 0.6, 0.6, ANYWHERE),
    ("anymore", "now", 0.4, 0, "edge"),
    ("today", "now", 0.45, 0, "edge"),
    ("everywhere", "all round", 0.5, 0, "edge"),
    ("together", "as one", 0.55, 0, "edge"),
    ("myself", "me", 0.3, 0, "edge"),
    ("as if", "like", 0.5, 0, CLAUSE),
    ("kind of", "quite", 0.5, 0, "adjective"),
    ("a little", "a bit", 0.6, 0.6, "edge"),
)

# A verb, its clitic, the words that take it, and what must follow.
PERFECT = "participle be"
CLITICS = (
    ("am", "'m", "i", ANY_WORD),
    ("are", "'re", "you we they", ANY_WORD),
    ("is", "'s", "he she it that there here what who where", ANY_WORD),
    ("has", "'s", "he she it that there what who", PERFECT),
    ("have", "'ve", "i you we they", f"{PERFECT} adverb"),
    ("will", "'ll", "i you we they he she", ANY_WORD),
    ("would", "'d", "i you we they he she who", "verb be have adverb"),
    ("had", "'d", "i you we they he she who", "participle"),
)
NEGATED = "do does did is are was were has have had could would should must need"


@cache
def _rewrites() -> dict[str, list[tuple[str, float, str]]]:
    variants = list(VARIANTS)
    for verb, clitic, hosts, follows in CLITICS:
        merit = 0.91 if verb == "has" else 0.9  # "it's been" is never "it is been"
        variants += [(f"{h} {verb}", h + clitic, 0.9, merit, follows) for h in hosts.split()]
    variants += [(f"{verb} not", f"{verb}n't", 0.9, 0.9, NOT_INVERTED) for verb in NEGATED.split()]
    rewrites: dict[str, list[tuple[str, float, str]]] = {}
    for long, short, shortening, lengthening, follows in variants:
        rewrites.setdefault(long, []).append((short, shortening, follows))
        rewrites.setdefault(short, []).append((long, lengthening, follows))
    return rewrites


def contraction_mends(tokens: Sequence[Token]) -> Iterator[Mend]:
    for first, token in enumerate(tokens):
        phrase = token.word
        for end in range(first + 1, min(first + 3, len(tokens)) + 1):
            for words, merit, follows in _rewrites().get(phrase, ()):
                if not _already_there(words, phrase, tokens, first, end):
                    yield Mend(first, end, words, merit * _followed_by(follows, tokens, end))
            if tokens[end - 1].closes:
                break
            phrase += f" {tokens[end].word}"
        if not token.closes and tokens[first + 1].word == "is" and not _hisses(token.word):
            merit = 0.5 * token.chance("noun") * _followed_by(ANY_WORD, tokens, first + 2)
            yield Mend(first, first + 2, "*'s", merit)


def _followed_by(tags: str, tokens: Sequence[Token], end: int) -> float:
    if tags == ANYWHERE:
        return 1.0
    if tokens[end - 1].closes:
        return float("edge" in tags)
    return 1.0 if tags == ANY_WORD else tokens[end].chance(tags)


def _already_there(words: str, phrase: str, tokens: Sequence[Token], first: int, end: int) -> bool:
    """Whether a word that this would bring stands next door, as "all" does in "all alone"."""
    neighbours = {
        token.word for token in (*tokens[max(first - 1, 0) : first], *tokens[end : end + 1])
    }
    return bool(neighbours & (set(words.split()) - set(phrase.split())))


def _hisses(word: str) -> bool:
    return word.endswith(("s", "x", "z", "sh", "ch", "ce", "se", "ge", "ze"))
