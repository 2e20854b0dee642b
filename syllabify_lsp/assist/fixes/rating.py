"""How likely a poet is to take an edit, by small networks that weigh the evidence.

Some learned to restore lines that had lost or gained a word, and the others learned their taste
from labelled edits to sound lines. Those that skim choose the edits that are worth reading in full.
"""

import os
from collections.abc import Iterable, Sequence
from math import log1p
from typing import NamedTuple, get_args

import numpy as np

from syllabify_lsp.assist.fixes.grammar import FINITE, definiteness, usual_tags
from syllabify_lsp.assist.fixes.options import Kind, Option, Passage
from syllabify_lsp.caches import Cache
from syllabify_lsp.core import RESOURCES
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.arrays import Array, Weights, part, sigmoid, softmax
from syllabify_lsp.models.language.model import LanguageModel
from syllabify_lsp.models.language.ranker import ratings
from syllabify_lsp.models.language.vocabulary import tokens
from syllabify_lsp.models.weights import load_network
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus
from syllabify_lsp.speech.tagging import TAGS
from syllabify_lsp.speech.word_classes import is_essential

FIX_RANKER = os.path.join(RESOURCES, "fix-ranker.weights")
_SOUND_LINE, _SOUND_METRICAL_LINE = -0.25, 3.0  # the score of needing no repair
_MOST_REPAIRS = 10  # that the language model's network reads, at about 1 ms each

_SURE = 0.99
_WORDS = ("a", "all", "and", "i", "just", "now", "of", "so", "still", "that", "the")


class Rated(NamedTuple):
    option: Option
    repairs: float  # the chance that the line has lost or gained a word, and this puts it right
    pleases: float  # the chance that a poet would take it, if the line is sound
    is_harmless: float  # the chance that it keeps the grammar and the sense of such a line


class Rater:
    """Of one line's options, which it knows by their numbers."""

    def __init__(self, passage: Passage, options: Sequence[Option], engine: Engine) -> None:
        self._passage, self._options, self._model = passage, options, engine.language_model
        self._weights = load_network(FIX_RANKER, "ranker").weights
        self._skimmed = skimmed_features(passage, options, engine)

    def skimmed_chances(self) -> list[float]:
        """That each would please, without the language model's network."""
        return _as_chances(ratings(part(self._weights, "skim_taste"), self._skimmed), self._options)

    def read(self, wanted: Iterable[int]) -> dict[int, Rated]:
        """These, and the likeliest repairs."""
        skim = part(self._weights, "skim_repair")
        numbers = sorted({*wanted, *likeliest_repairs(self._options, self._skimmed, skim)})
        if not numbers:
            return {}
        options = [self._options[n] for n in numbers]
        rows = read_features(self._passage, options, self._skimmed[numbers], self._model)
        repair, taste, harmless = (
            ratings(part(self._weights, name), rows) for name in ("repair", "taste", "harmless")
        )
        repair = np.where([it.may_repair for it in options], repair, -np.inf)
        sound = _SOUND_METRICAL_LINE if self._passage.has_metre else _SOUND_LINE
        repairs = softmax(np.append(repair, sound))[:-1]
        pleases, is_harmless = (_as_chances(it, options) for it in (taste, harmless))
        rated = map(Rated, options, repairs.tolist(), pleases, is_harmless)
        return dict(zip(numbers, rated, strict=True))


def _as_chances(scores: Array, options: Sequence[Option]) -> list[float]:
    chances = np.where(list(map(_expands, options)), _SURE, sigmoid(scores))
    return list((chances * [it.may_please for it in options]).tolist())


def _expands(option: Option) -> bool:
    """To write a contraction in full is safe, though the networks have seen few such as "o'er"."""
    is_contraction = any("'" in token.word for token in option.removed)
    return option.kind == "variant" and option.change > 0 and is_contraction and option.sense > 0.8


def likeliest_repairs(options: Sequence[Option], skimmed: Array, skim: Weights) -> list[int]:
    ranked = np.argsort(-ratings(skim, skimmed)).tolist()
    return [n for n in ranked if options[n].may_repair][:_MOST_REPAIRS]


def skimmed_features(passage: Passage, options: Sequence[Option], engine: Engine) -> Array:
    """(options, features), without the language model's network."""
    gains = np.array([it.skimmed_gain for it in options])
    columns = _of_gains(gains, options, engine.language_model)
    columns += _of_words(options, passage, engine.language_model)
    rows = [
        [*_of_place(it, passage), *_of_grammar(it, engine.thesaurus), *_of_verdict(it)]
        for it in options
    ]
    return np.column_stack([*columns, rows]).astype(np.float32)


def read_features(
    passage: Passage, options: Sequence[Option], skimmed: Array, model: LanguageModel
) -> Array:
    """The skimmed features, and what the network makes of each changed line."""
    lines = [passage.line, *(it.rewording.applied_to(passage.line) for it in options)]
    old, *news = model.score_lines(lines, passage.above, passage.below)
    columns = _of_gains(np.array(news) - old, options, model)
    return np.column_stack([*columns, skimmed]).astype(np.float32)


def _of_gains(gains: Array, options: Sequence[Option], model: LanguageModel) -> list[Array]:
    prior = Cache(model.prior)
    removed = np.array([sum(prior[token.word] for token in it.removed) for it in options])
    added = np.array([sum(prior[word] for word in it.added) for it in options])
    # If a word has strayed in or dropped out, these are the odds that an edit is the repair.
    repairs = np.where([it.may_repair for it in options], gains + removed, -12).clip(-12, 8)
    best = np.full(len(options), repairs.max())
    net = (gains + removed - added).clip(-10, 10)  # a line is no better for commoner words
    return [gains, removed, added, net, repairs, best, (repairs - best).clip(-8)]


def _of_words(options: Sequence[Option], passage: Passage, model: LanguageModel) -> list[Array]:
    """How modern each edit's word is, and how near in meaning to the poem's and to what goes."""
    words = [_main_word(it) for it in options]
    others = list(dict.fromkeys(tokens(" ".join([passage.line, *passage.above, passage.below]))))
    likeness = model.similarity(words, others)
    is_same = np.array(words)[:, None] == np.array(others)
    kept = [_kept_meaning(it, model) for it in options]
    return [model.modernity(words), np.where(is_same, 0, likeness).max(1), np.array(kept)]


def _kept_meaning(option: Option, model: LanguageModel) -> float:
    """How near the rarest word that a swap removes is to any that it adds."""
    if not (option.removed and option.added):
        return 0.0
    rarest = min((token.word for token in option.removed), key=model.prior)
    return float(model.similarity([rarest], option.added).max())


def _of_place(option: Option, passage: Passage) -> list[float]:
    line, rewording = passage.line, option.rewording
    first = (option.removed or [option.after])[0]
    last = (option.removed or [option.before])[-1]
    return [
        *(option.kind == kind for kind in get_args(Kind)),
        option.sense,
        len(option.removed),
        len(option.added),
        option.change == 1,
        option.change == -1,
        *(first.opens, last.closes, first.ends_set_phrase, option.after.ends_set_phrase),
        *(not option.before.word, not option.after.word, passage.has_metre),
        tokens(line).count(_main_word(option)) > (not option.added),  # it is said twice
        len(line[: rewording.start].split()),
        len(line[rewording.end :].split()),
    ]


def _of_grammar(option: Option, thesaurus: Thesaurus) -> list[float]:
    word = _main_word(option)
    tags = option.removed[0].tags if option.removed else usual_tags(word, thesaurus)
    last = option.removed[-1].tags if option.removed[1:] else {}
    in_order = option.before.tags, tags, last, option.after.tags
    return [
        *[it.get(tag, 0.0) for it in in_order for tag in TAGS],
        *(word == it for it in _WORDS),
        word.endswith("ly"),
        any(is_essential(token.word) for token in option.removed),
        any(token.chance(FINITE) > 0.5 for token in option.removed),
        definiteness(option.after),
    ]


def _of_verdict(option: Option) -> list[float]:
    comes_to_mind, pleases, is_harmless, precedents = option.verdict
    is_cut, is_addition = not option.added, not option.removed
    sorts = [is_cut, is_addition, not (is_cut or is_addition)]
    return [
        *sorts,
        *(it * max(comes_to_mind, -10) for it in sorts),
        *(it * log1p(precedents) for it in sorts[1:]),
        max(pleases, -6),
        max(is_harmless, -6),
    ]


def _main_word(option: Option) -> str:
    return option.added[0] if option.added else option.removed[0].word
