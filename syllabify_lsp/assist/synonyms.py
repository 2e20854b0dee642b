"""Words of like meaning, ranked by how alike they are and by how they read in a line."""

import re
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import FINITE, Candidate, TaggedWord, tag_line
from syllabify_lsp.assist.fixes.substitutions import variants
from syllabify_lsp.assist.fixes.writing import Rewording, as_rewording
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.speech.folding import plain_spelling, unaccented
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus, Usage
from syllabify_lsp.speech.word_classes import CRUDE

_LEAST_CHANCE = 0.15  # of a part of speech in a line, against that of the likeliest
_AMOUNTS = ("dozen", "few", "hundred", "little", "million", "thousand")  # which need no noun
_LEAST_LIKENESS = 0.05
_LEAST_SENSE = 0.15  # that a contraction or the like must keep
# Against a log probability:
_LIKENESS_WEIGHT = 3.0  # of the log of the thesaurus's score
_SIMILARITY_WEIGHT = 8.0  # of the language model's
_RARITY_FORGIVEN = 0.5


class Synonym(NamedTuple):
    word: str
    stress: str

    @property
    def syllables(self) -> int:
        return len(self.stress)


def synonyms_of(word: str, engine: Engine) -> list[Synonym]:
    """In each of the word's parts of speech; the closest first."""
    word, thesaurus = _as_listed(word), engine.thesaurus
    shares = {usage.tag: usage.share**0.5 for usage in thesaurus.usages(word)}
    likeness = {it.words: it.score for it in thesaurus.variants(word) if it.words}
    scores = _closeness(word, likeness | _likeness(word, shares, thesaurus), engine)
    return _said(sorted(scores, key=lambda other: -scores[other]), engine)


def synonyms_in_line(
    line: str, offset: int, engine: Engine, above: Sequence[str] = (), below: str = ""
) -> list[tuple[Synonym, Rewording]]:
    """For the word at an offset, as the part of speech that it is there; the best first."""
    thesaurus, model = engine.thesaurus, engine.language_model
    tokens = tag_line(line, thesaurus)
    found = [n for n, token in enumerate(tokens) if token.start <= offset <= token.end]
    if not found:
        return []
    n = found[-1]
    may_be_noun = any(usage.tag == "noun" for usage in tokens[n].usages)
    if may_be_noun and tokens[n].chance(FINITE) > 0.5 and _is_noun_due(tokens[:n]):
        tokens[n] = tokens[n]._replace(tags={"noun": 1.0})
    token = tokens[n]
    likeness = {
        it.words: it.sense
        for it in variants(tokens, thesaurus)
        if (it.first, it.end) == (n, n + 1) and it.words and it.sense >= _LEAST_SENSE
    }
    listed = _as_listed(token.word)
    likeness |= _likeness(listed, _chances(token, thesaurus.usages(listed)), thesaurus)
    closeness = _closeness(listed, likeness, engine)
    words = list(closeness)
    if not words:
        return []
    candidates = [Candidate(n, n + 1, word, likeness[word]) for word in words]
    written = [as_rewording(line, tokens, it, engine.phonemizer) for it in candidates]
    readings = model.score_lines([it.applied_to(line) for it in written], above, below)
    scores = {
        word: closeness[word] + reading - _RARITY_FORGIVEN * model.prior(word)
        for word, reading in zip(words, readings, strict=True)
    }
    pairs = dict(zip(words, zip(_said(words, engine), written, strict=True), strict=True))
    return [pairs[word] for word in sorted(words, key=lambda it: -scores[it])]


def _as_listed(word: str) -> str:
    """As the thesaurus spells it: "naive", "goodbye"."""
    return unaccented(plain_spelling(word)).replace("-", "")


def _chances(token: TaggedWord, usages: Sequence[Usage]) -> dict[str, float]:
    """Of the parts of speech that the thesaurus has for the word, those that it may be here."""
    chances = {usage.tag: token.chance(usage.tag) for usage in usages}
    best = max(chances.values(), default=0)
    return {tag: it / best for tag, it in chances.items() if it > _LEAST_CHANCE * best}


def _is_noun_due(words: Sequence[TaggedWord]) -> bool:
    """Whether they end as "a red" does, after which the tagger may still take "rose" for a verb."""
    for word in reversed(words):
        is_adjective = sum(it.share for it in word.usages if it.tag == "adjective") > 0.5
        if not is_adjective or word.word in _AMOUNTS:
            return word.word in ("a", "an")
    return False


def _likeness(word: str, weights: dict[str, float], thesaurus: Thesaurus) -> dict[str, float]:
    likeness: dict[str, float] = {}
    for usage in thesaurus.usages(word):
        if weight := weights.get(usage.tag):
            for other, score in *usage.synonyms, *thesaurus.related(word, usage.tag):
                likeness[other] = max(likeness.get(other, 0), weight * score)
    return {other: score for other, score in likeness.items() if score >= _LEAST_LIKENESS}


def _closeness(word: str, likeness: dict[str, float], engine: Engine) -> dict[str, float]:
    others = [other for other in likeness if other != word and other not in CRUDE]
    if not others:
        return {}
    similarities = engine.language_model.similarity(others, [word])[:, 0].tolist()
    return {
        other: _LIKENESS_WEIGHT * log(likeness[other]) + _SIMILARITY_WEIGHT * similarity
        for other, similarity in zip(others, similarities, strict=True)
    }


def _said(words: Sequence[str], engine: Engine) -> list[Synonym]:
    return [
        Synonym(re.sub(r"\bi\b", "I", word), "".join(part.readings[0].stress for part in parts))
        for word, parts in zip(words, engine.phonemizer.read(words), strict=True)
    ]
