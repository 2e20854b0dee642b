"""Words of like meaning, ranked by how alike they are and by how they read in a line."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import Candidate, TaggedWord, tag_line
from syllabify_lsp.assist.fixes.substitutions import variants
from syllabify_lsp.assist.fixes.writing import Rewording, as_rewording
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus
from syllabify_lsp.speech.word_classes import CRUDE

_LEAST_CHANCE = 0.15  # of a part of speech in a line, against that of the likeliest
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
    word, thesaurus = plain_spelling(word), engine.thesaurus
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
    n, token = found[-1], tokens[found[-1]]
    likeness = {
        it.words: it.sense
        for it in variants(tokens, thesaurus)
        if (it.first, it.end) == (n, n + 1) and it.words and it.sense >= _LEAST_SENSE
    }
    likeness |= _likeness(token.word, _chances(token), thesaurus)
    closeness = _closeness(token.word, likeness, engine)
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
    pairs = zip(_said(words, engine), written, strict=True)
    return sorted(pairs, key=lambda pair: -scores[pair[0].word])


def _chances(token: TaggedWord) -> dict[str, float]:
    """Of the parts of speech that the thesaurus has for the word, those that it may be here."""
    chances = {usage.tag: token.chance(usage.tag) for usage in token.usages}
    best = max(chances.values(), default=0)
    return {tag: it / best for tag, it in chances.items() if it > _LEAST_CHANCE * best}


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
        Synonym(word, "".join(part.readings[0].stress for part in parts))
        for word, parts in zip(words, engine.phonemizer.read(words), strict=True)
    ]
