"""Compile the thesaurus behind quick fixes: `python -m trainer.thesaurus`.

Every inflected form gets a row for each part of speech that it can be, with synonyms that are
inflected alike, so nothing is inflected at run time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from syllabify_lsp.assist.rewording.grammar import SMALL_WORDS
from syllabify_lsp.assist.tables import THESAURUS, pack_table
from syllabify_lsp.speech.lexicon import load_lexicon
from trainer.thesaurus import wordnet
from trainer.thesaurus.inflection import inflect

CHOSEN = Path(__file__).with_name("synonyms.txt")
CHOSEN_MERIT = 0.72
WORDNET_MERIT = 0.6  # of a common word whose only sense is the only sense of the other
LEAST_MERIT = 0.12
MOST_OF_ONE_LENGTH = 3

# How a lemma's uses divide among its forms, roughly.
FORM_SHARES = {
    **{"noun": 0.75, "nouns": 0.25, "adverb": 1.0},
    **{"verb": 0.35, "verbs": 0.15, "past": 0.17, "participle": 0.17, "ing": 0.16},
    **{"adjective": 0.9, "comparative": 0.05, "superlative": 0.05},
}


def build(path: Path = Path(THESAURUS)) -> None:
    path.write_bytes(pack_table([*word_rows(), *phrase_rows()]))


@cache
def lemmas() -> dict[tuple[str, str], dict[str, str]]:
    """The forms of each lemma that is in the lexicon and is no name."""
    return {
        (lemma, part): inflect(lemma, part)
        for lemma, part in wordnet.senses()
        if lemma in load_lexicon() and wordnet.common_senses(lemma, part)
    }


def uses(lemma: str, part: str) -> float:
    return sum(sense.uses + 0.3 for sense in wordnet.common_senses(lemma, part))


@cache
def sense_shares(lemma: str, part: str) -> dict[wordnet.Synset, float]:
    """How a lemma's uses divide among its senses. WordNet's order stands in for missing counts."""
    senses = wordnet.common_senses(lemma, part)
    weights = {sense.synset: sense.uses + 1 / rank for rank, sense in enumerate(senses, 1)}
    return {synset: weight / sum(weights.values()) for synset, weight in weights.items()}


def wordnet_synonyms(lemma: str, part: str) -> dict[str, float]:
    """A synonym is good when the shared sense is the usual one of both words, and it is common."""
    merits: defaultdict[str, float] = defaultdict(float)
    for synset, share in sense_shares(lemma, part).items():
        if wordnet.is_offensive(synset):
            continue
        for other in synset.lemmas:
            if other != lemma and (other, part) in lemmas() and wordnet.is_polite(other, part):
                as_this_part = uses(other, part) / sum(uses(other, p) for p in wordnet.PARTS)
                meant = sense_shares(other, part)[synset] * as_this_part
                common = min(max(load_lexicon().frequency(other) - 2.2, 0) / 1.5, 1)
                merits[other] += WORDNET_MERIT * share * meant**0.5 * common
    return merits


@cache
def chosen_synonyms() -> dict[tuple[str, str], list[str]]:
    chosen = {}
    for row in CHOSEN.read_text().splitlines():
        if row and not row.startswith("#"):
            part, _, entries = row.partition(" ")
            for entry in entries.split(";"):
                lemma, *others = entry.replace(":", " ").split()
                chosen[lemma, part] = others
    return chosen


def synonyms(lemma: str, part: str) -> dict[str, float]:
    merits = wordnet_synonyms(lemma, part)
    if (lemma, part) not in chosen_synonyms():
        return merits
    chosen = chosen_synonyms()[lemma, part]
    passed_over = {other: merit / 2 for other, merit in merits.items()}
    return passed_over | {other: CHOSEN_MERIT - 0.02 * n for n, other in enumerate(chosen)}


def definite_shares() -> dict[str, float]:
    """In WordNet's glosses, how often each word has "the" before it rather than no determiner."""
    text = " ".join(synset.gloss for synset in wordnet.synsets().values()).lower()
    bare = set(SMALL_WORDS["preposition"].split()) - {"to"} | {'"'}
    words = re.findall(r'[a-z]+|[";]', text)
    pairs = Counter(zip(words, words[1:], strict=False))  # noqa: RUF007
    definite = {word: count for (before, word), count in pairs.items() if before == "the"}
    return {
        word: (definite.get(word, 0) + 1.2)
        / (definite.get(word, 0) + sum(pairs[before, word] for before in bare) + 2)
        for word in set(words)
    }


def word_rows() -> Iterator[tuple[str, str]]:
    lexicon, definite = load_lexicon(), definite_shares()
    readings: defaultdict[str, dict[str, tuple[float, str, str]]] = defaultdict(dict)
    for (lemma, part), forms in lemmas().items():
        for tag, form in forms.items():
            reading = uses(lemma, part) * FORM_SHARES[tag], lemma, part
            readings[form][tag] = max(reading, readings[form].get(tag, reading))
    for form, by_tag in readings.items():
        total = sum(weight for weight, _, _ in by_tag.values())
        for tag, (weight, lemma, part) in by_tag.items():
            row = [tag, f"{max(weight / total, 0.01):.2f}", f"{definite.get(form, 0.6):.1f}"]
            lengths: Counter[int] = Counter()
            for other, merit in sorted(synonyms(lemma, part).items(), key=lambda pair: -pair[1]):
                inflected = inflect(other, part).get(tag, form)
                if merit < LEAST_MERIT or inflected == form or lexicon.frequency(inflected) < 2:
                    continue
                length = len(lexicon.readings(inflected)[0].stress)
                lengths[length] += 1
                if lengths[length] <= MOST_OF_ONE_LENGTH:
                    row += inflected, f"{merit:.2f}"
            yield form, " ".join(row)


def phrase_rows() -> Iterator[tuple[str, str]]:
    """Terms of two common words, in each form, so that half of one is not swapped alone."""
    phrases = set()
    for phrase, part in wordnet.senses():
        words = phrase.split("_")
        if len(words) == 2 and min(map(load_lexicon().frequency, words)) > 3.3:
            head = part != "v"
            for form in {words[head], *lemmas().get((words[head], part), {}).values()}:
                phrases.add(f"{words[0]} {form}" if head else f"{form} {words[1]}")
    return ((phrase, "") for phrase in phrases)


if __name__ == "__main__":
    build()
