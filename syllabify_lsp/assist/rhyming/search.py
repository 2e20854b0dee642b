"""The list that `syllabify rhyme` gives."""

from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.assist.rhyming.finder import Rhyme, find_rhymes, is_crude, remoteness
from syllabify_lsp.core import SyllabifyError, Word
from syllabify_lsp.engine.engine import Engine

_TOPIC_WEIGHT = 20  # of a similarity, against a log probability or a power of ten in rarity


class Query(NamedTuple):
    syllables: int | None = None
    stress: str | None = None
    near: bool = False
    phrases: bool = False
    after: str | None = None
    about: str | None = None


def search_rhymes(words: Sequence[Word], query: Query, engine: Engine) -> list[Rhyme]:
    """The plain rhymes of one word need no language model, so it is imported only for the rest."""
    rhymes = find_rhymes(engine.rhyme_index, words[-1], near=query.near)
    if query.phrases or len(words) > 1:
        from syllabify_lsp.assist.rhyming.phrases import rhymes_with_phrases

        rhymes = rhymes_with_phrases(words, rhymes, engine, near=query.near, asked=query.phrases)
    kept: dict[str, Rhyme] = {}
    for rhyme in rhymes:
        if query.syllables in (None, rhyme.syllables) and has_stress(rhyme.stress, query.stress):
            kept.setdefault(rhyme.word, rhyme)
    rhymes = list(kept.values())
    if query.after is not None or query.about is not None:
        scores = dict(zip(rhymes, _scores(rhymes, words[-1], query, engine), strict=True))
        rhymes.sort(key=lambda rhyme: -scores[rhyme])
    return sorted(rhymes, key=is_crude)


def has_stress(stress: str, wanted: str | None) -> bool:
    """A secondary stress may stand for either level: "afternoon" is 001 or 101."""
    if wanted is None:
        return True
    pairs = zip(stress, wanted, strict=False)
    return len(stress) == len(wanted) and all(ours in (theirs, "2") for ours, theirs in pairs)


def _scores(rhymes: Sequence[Rhyme], word: Word, query: Query, engine: Engine) -> list[float]:
    from syllabify_lsp.assist.rhyming.ranking import Slot, score_rhymes
    from syllabify_lsp.models.language.model import Gap
    from syllabify_lsp.models.language.vocabulary import tokens

    model = engine.language_model
    # A phrase is judged by its first word, which is the one that follows the line.
    firsts = [it._replace(word=it.word.partition(" ")[0]) for it in rhymes]
    if query.after is None:
        scores = [-remoteness(it) / 2 for it in rhymes]
    else:
        scores = score_rhymes(firsts, Slot(Gap(query.after), word), engine)
    if query.about is None:
        return scores
    named = (it.removesuffix("'s") for it in tokens(query.about))
    topics = [it for it in named if it.isalnum() and model.knows(it)]
    if not topics:
        raise SyllabifyError(f'--about: the meaning of "{query.about[:80]}" is not known')
    likeness = model.similarity([it.word for it in firsts], topics).mean(1)
    return [score + _TOPIC_WEIGHT * each for score, each in zip(scores, likeness, strict=True)]
