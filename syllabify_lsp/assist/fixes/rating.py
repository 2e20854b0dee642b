"""How likely a poet is to take an edit, by three small networks that weigh the evidence.

One shortlists the edits. One learned to restore lines that had lost or gained a word, and one
learned its taste from labelled edits to sound lines.
"""

import os
from collections.abc import Sequence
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
_MOST_READ = 16  # by the network, at about 1 ms each

_WORDS = ("a", "all", "and", "i", "now", "of", "still", "that", "the")


class Rated(NamedTuple):
    option: Option
    repairs: float  # the chance that the line has lost or gained a word, and this puts it right
    pleases: float  # the chance that a poet would take it, if the line is sound


def rated_options(passage: Passage, options: Sequence[Option], engine: Engine) -> list[Rated]:
    """Only the most promising."""
    if not options:
        return []
    weights = load_network(FIX_RANKER, "ranker").weights
    rows = skimmed_features(passage, options, engine)
    best = shortlist(rows, part(weights, "skim"))
    options = [options[n] for n in best]
    rows = read_features(passage, options, rows[best], engine.language_model)
    scores = ratings(part(weights, "repair"), rows)
    scores = np.where([it.may_repair for it in options], scores, -np.inf)
    sound = _SOUND_METRICAL_LINE if passage.has_metre else _SOUND_LINE
    repairs = softmax(np.append(scores, sound))[:-1]
    pleases = sigmoid(ratings(part(weights, "taste"), rows)) * [it.may_please for it in options]
    return list(map(Rated, options, repairs.tolist(), pleases.tolist()))


def shortlist(rows: Array, weights: Weights) -> Array:
    return np.argsort(-ratings(weights, rows))[:_MOST_READ]


def skimmed_features(passage: Passage, options: Sequence[Option], engine: Engine) -> Array:
    """(options, features), without the language model's network."""
    gains = np.array([it.skimmed_gain for it in options])
    columns = _of_gains(gains, options, engine.language_model)
    rows = [[*_of_place(it, passage), *_of_grammar(it, engine.thesaurus)] for it in options]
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
    return [
        *[it.get(tag, 0.0) for it in (option.before.tags, tags, option.after.tags) for tag in TAGS],
        *(word == it for it in _WORDS),
        word.endswith("ly"),
        any(is_essential(token.word) for token in option.removed),
        any(token.chance(FINITE) > 0.5 for token in option.removed),
        definiteness(option.after),
    ]


def _main_word(option: Option) -> str:
    return option.added[0] if option.added else option.removed[0].word
