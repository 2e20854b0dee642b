"""Compile the thesaurus behind quick fixes and synonyms.

Every inflected form gets a row for each part of speech that it can be, with synonyms that are
inflected alike, so nothing is inflected at run time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise, permutations
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import FINITE
from syllabify_lsp.container import THESAURUS, pack_table
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.thesaurus import PLAIN_SYNONYM, SET_PHRASE
from syllabify_lsp.speech.word_classes import CLOSED_TAGS
from trainer.paths import list_rows, replace_file
from trainer.thesaurus.inflection import inflect, inflected_lemmas
from trainer.thesaurus.usage import UsageCounts
from trainer.thesaurus.wordnet import PARTS, Synset, WordNet

Lemmas = dict[tuple[str, str], dict[str, str]]  # the forms of each, by its part of speech

PLAIN_SCORE, CHOSEN_SCORE = 0.8, 0.72  # of the first that is listed
WORDNET_SCORE = 0.6  # of a common word whose only sense is the only sense of the other
RELATED_SCORE = 0.5  # of the first in a listed set
LEAST_SCORE = 0.2
MOST_OF_ONE_LENGTH = 4
MOST_RELATED = 24
LEAST_RELATED = 0.04
RAREST = 2.0  # a Zipf frequency
# How near in meaning WordNet's pointers lead: similar, see also, verb group, broader, narrower.
RELATIONS = {"a": {"&": 0.5, "^": 0.5}, "v": {"$": 0.5, "@": 0.25, "~": 0.25}, "n": {}, "r": {}}
CLOSED = frozenset[str]().union(*CLOSED_TAGS.values())

# How a lemma's uses divide among its forms, roughly.
FORM_SHARES = {
    "noun": 0.75,
    "nouns": 0.25,
    "adverb": 1.0,
    "verb": 0.35,
    "verbs": 0.15,
    "past": 0.17,
    "participle": 0.17,
    "ing": 0.16,
    "adjective": 0.9,
    "comparative": 0.05,
    "superlative": 0.05,
}
GROUPS = {
    "PHRASE": "article determiner object noun nouns adjective",
    "NOUN": "noun nouns adjective",
    "DETERMINED": "article determiner",
    "VERB": "verb be have",
    "FINITE": FINITE,
    "SUBJECT": "subject noun nouns",
    "END": "edge preposition conjunction",
    "START": "edge conjunction",
    "CLAUSE": "subject article determiner",
    # "Can't you" is no "cannot you".
    "STATEMENT": "edge verb be have adverb ing adjective participle article preposition",
}
# A verb, its clitic, the words that take it, and what must follow.
CLITICS = (
    ("am", "'m", "i", "word"),
    ("are", "'re", "you we they", "word"),
    ("is", "'s", "he she it that there here what who where", "word"),
    ("has", "'s", "he she it that there what who", "participle be"),
    ("have", "'ve", "i you we they", "participle be adverb"),
    ("will", "'ll", "i you we they he she", "word"),
    ("would", "'d", "i you we they he she who", "verb be have adverb"),
    ("had", "'d", "i you we they he she who", "participle"),
)
NEGATED = "do does did is are was were has have had could would should must need"


def build() -> None:
    compiler = Compiler(WordNet(), Lexicon())
    rows = [*compiler.word_rows(), *compiler.verb_rows(), *compiler.pair_rows()]
    rows += variant_rows(compiler.lemmas)
    replace_file(THESAURUS, pack_table(rows))


def listed_words(name: str) -> dict[tuple[str, str], list[str]]:
    """By the lemma that they are listed under, and its part of speech."""
    listed: dict[tuple[str, str], list[str]] = {}
    for row in list_rows(name):
        part, _, entries = row.partition(" ")
        for entry in entries.split(";"):
            lemmas, _, words = entry.partition(":")
            listed |= {(lemma, part): words.split() for lemma in lemmas.split()}
    return listed


def listed_sets() -> dict[tuple[str, str], dict[str, float]]:
    """For each lemma and part of speech, the other words of its sets.

    A set in which it stands early is likelier to be of its usual sense.
    """
    related: defaultdict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for part, *words in map(str.split, list_rows("thesaurus/related.txt")):
        for (own_rank, lemma), (rank, other) in permutations(enumerate(words), 2):
            score = RELATED_SCORE * 0.93 ** (rank + own_rank)
            related[lemma, part][other] = max(score, related[lemma, part].get(other, 0))
    return related


class Compiler:
    def __init__(self, wordnet: WordNet, lexicon: Lexicon) -> None:
        self._wordnet = wordnet
        self._lexicon = lexicon
        self.lemmas = inflected_lemmas(wordnet, lexicon)
        self._usage = UsageCounts(wordnet.glosses)
        self._chosen = listed_words("thesaurus/synonyms.txt")
        self._listed_sets = listed_sets()
        self._members = cache(self._list_members)

    def uses(self, lemma: str, part: str) -> float:
        return sum(sense.uses + 0.3 for sense in self._wordnet.common_senses(lemma, part))

    def sense_shares(self, lemma: str, part: str) -> dict[Synset, float]:
        """How a lemma's uses divide among its senses. Their order stands in for missing counts."""
        senses = self._wordnet.common_senses(lemma, part)
        weights = {sense.synset: sense.uses + 1 / rank for rank, sense in enumerate(senses, 1)}
        return {synset: weight / sum(weights.values()) for synset, weight in weights.items()}

    def wordnet_synonyms(self, lemma: str, part: str) -> dict[str, float]:
        """A synonym is good when it is common, and the shared sense is the usual one of both."""
        scores: defaultdict[str, float] = defaultdict(float)
        for synset, share in self.sense_shares(lemma, part).items():
            for other, meant in self._members(synset, part).items():
                common = min(max(self._lexicon.frequency(other) - 2.2, 0) / 1.5, 1)
                scores[other] += WORDNET_SCORE * share * meant**0.5 * common
        scores.pop(lemma, None)
        return scores

    def related(self, lemma: str, part: str) -> dict[str, float]:
        """Words for a poet to choose from, which are too loose for a fix to put in."""
        scores = defaultdict(float, self._listed_sets.get((lemma, part), {}))
        for synset, share in self.sense_shares(lemma, part).items():
            nearness = {synset: 1.0}
            for symbol, key in synset.pointers:
                if symbol in RELATIONS[part]:
                    nearness.setdefault(self._wordnet.synsets[key], RELATIONS[part][symbol])
            for neighbour, near in nearness.items():
                for other, meant in self._members(neighbour, part).items():
                    common = min(self._lexicon.frequency(other) / 4, 1)
                    score = WORDNET_SCORE * near * (share * meant) ** 0.5 * common
                    scores[other] = max(scores[other], score)
        scores.pop(lemma, None)
        return {} if lemma in CLOSED else scores

    def _list_members(self, synset: Synset, part: str) -> dict[str, float]:
        """The words that may be offered, each with the share of its uses that have this sense."""
        members = {}
        for word in () if self._wordnet.is_offensive(synset) else synset.lemmas:
            known = (word, part) in self.lemmas and len(word) > 2 and word not in CLOSED
            if known and self._wordnet.is_polite(word):
                as_this_part = self.uses(word, part) / sum(self.uses(word, p) for p in PARTS)
                members[word] = self.sense_shares(word, part)[synset] * as_this_part
        return members

    def synonyms(self, lemma: str, part: str) -> dict[str, float]:
        chosen = self._chosen.get((lemma, part))
        if chosen is None:
            return {} if lemma in CLOSED else self.wordnet_synonyms(lemma, part)
        plain, _, looser = " ".join(chosen).rpartition("|")
        return {other: CHOSEN_SCORE - 0.02 * n for n, other in enumerate(looser.split())} | {
            other: max(PLAIN_SCORE - 0.02 * n, PLAIN_SYNONYM)
            for n, other in enumerate(plain.split())
        }

    def word_rows(self) -> Iterator[tuple[str, str]]:
        readings: defaultdict[str, dict[str, tuple[float, str, str]]] = defaultdict(dict)
        for (lemma, part), forms in self.lemmas.items():
            for tag, form in forms.items():
                reading = self.uses(lemma, part) * FORM_SHARES[tag], lemma, part
                readings[form][tag] = max(reading, readings[form].get(tag, reading))
        for form, by_tag in readings.items():
            shares = self._usage.tag_shares(
                form, {tag: weight for tag, (weight, _, _) in by_tag.items()}
            )
            for tag, (_, lemma, part) in by_tag.items():
                row = [tag, f"{max(shares[tag], 0.01):.2f}", lemma]
                yield form, " ".join([*row, *self._inflected_synonyms(lemma, part, tag)])
                related = self._inflected(self.related(lemma, part), part, tag, LEAST_RELATED)
                listed = [f"{it} {score:.2f}" for it, score in islice(related, MOST_RELATED)]
                if listed and self._lexicon.frequency(form) >= RAREST:
                    yield f"~{form} {tag}", " ".join(listed)

    def _inflected_synonyms(self, lemma: str, part: str, tag: str) -> Iterator[str]:
        lengths: Counter[int] = Counter()
        for form, score in self._inflected(self.synonyms(lemma, part), part, tag, LEAST_SCORE):
            length = self._lexicon.counts(form)[0]
            lengths[length] += 1
            if lengths[length] <= MOST_OF_ONE_LENGTH:
                yield f"{form} {score:.2f}"

    def _inflected(
        self, scores: dict[str, float], part: str, tag: str, least: float
    ) -> Iterator[tuple[str, float]]:
        """The best first."""
        irregular = self._wordnet.irregular_forms[part]
        for lemma, score in sorted(scores.items(), key=lambda pair: -pair[1]):
            if score < least:
                return
            forms = inflect(lemma, part, irregular.get(lemma, []), self._lexicon)
            # "Gamer" is common, but not as the comparative of "game".
            needed = [tag, "superlative"] if tag == "comparative" else [tag]
            if all(self._lexicon.frequency(forms.get(it, "")) >= RAREST for it in needed):
                yield forms[tag], score

    def verb_rows(self) -> Iterator[tuple[str, str]]:
        for (lemma, _), forms in self.lemmas.items():
            for tag in forms.keys() & {"verb", "verbs", "past", "ing"}:
                yield f"{lemma}+{tag}", forms[tag]

    def pair_rows(self) -> Iterator[tuple[str, str]]:
        """WordNet's terms, and words that meet in its glosses far more often than by chance."""
        words = re.findall(r"[a-z']+|[^a-z' ]", self._wordnet.glosses.lower())
        counts = Counter(words)
        phrases = set(self._terms())
        for (first, second), count in Counter(pairwise(words)).items():
            lift = count * len(words) / (counts[first] * counts[second])
            is_bound = count > 3 and lift > 200 and not CLOSED & {first, second}
            if is_bound and self._are_common([first, second]):
                phrases.add(f"{first} {second}")
        return ((phrase, SET_PHRASE) for phrase in sorted(phrases))

    def _terms(self) -> Iterator[str]:
        """The pairs of words in WordNet's own terms, in each form: "gave up", "of mind"."""
        for phrase, part in self._wordnet.senses:
            words = phrase.split("_")
            if not self._are_common(words):
                continue
            if len(words) == 2 and words[0] != "the":
                head = 0 if part == "v" else 1
                for form in {words[head], *self.lemmas.get((words[head], part), {}).values()}:
                    yield f"{words[0]} {form}" if head else f"{form} {words[1]}"
            elif (
                len(words) == 3
                and words[1] in ("and", "of")
                and self._wordnet.common_senses(phrase, part)
            ):
                yield " ".join(words[1:])

    def _are_common(self, words: list[str]) -> bool:
        return all(word.isalpha() and self._lexicon.frequency(word) > 3 for word in words)


class Pair(NamedTuple):
    long: str
    short: str
    shortening: float  # the score of going from long to short
    lengthening: float
    after: str = ""
    before: str = ""
    tags: str = ""  # of its first word


def _pairs(lemmas: Lemmas) -> Iterator[Pair]:
    for row in list_rows("thesaurus/variants.tsv"):
        long, short, shortening, lengthening, *context = row.split("\t")
        pair = Pair(long, short, float(shortening), float(lengthening), *context)
        yield from _in_each_tense(pair, lemmas) if "~" in long else [pair]
    for verb, clitic, hosts, follows in CLITICS:
        score = 0.91 if verb == "has" else 0.9  # "it's been" is never "it is been"
        yield from (Pair(f"{h} {verb}", h + clitic, 0.9, score, follows) for h in hosts.split())
    for verb in NEGATED.split():
        yield Pair(f"{verb} not", f"{verb}n't", 0.9, 0.9, "STATEMENT")


def _in_each_tense(pair: Pair, lemmas: Lemmas) -> Iterator[Pair]:
    def inflected(phrase: str, tag: str) -> str:
        return re.sub(r"~(\w+)", lambda verb: lemmas[verb[1], "v"].get(tag, "?"), phrase)

    tags: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for tag in "verb", "verbs", "past", "participle", "ing":
        tags[inflected(pair.long, tag), inflected(pair.short, tag)].append(tag)
    for (long, short), alike in tags.items():
        if "?" not in long + short:
            yield pair._replace(long=long, short=short, tags=" ".join(alike))


def variant_rows(lemmas: Lemmas) -> Iterator[tuple[str, str]]:
    for it in _pairs(lemmas):
        before, after = (
            " ".join(GROUPS.get(tag, tag) for tag in side.split()) for side in (it.before, it.after)
        )
        ways = (it.long, it.short, it.shortening), (it.short, it.long, it.lengthening)
        for old, new, score in ways:
            if score:
                yield f">{old}", f"{new},{score},{it.tags},{before},{after}"
