"""Teaching the word layers from unlabelled verse.

A poem's regularity shows where the beats of most lines fall, even to a reader who knows only the
dictionary and the function words. The network then learns to find those beats in each line alone,
with no poem around it, which makes it a better reader for the next round.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import Reading
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.tagger import beat_scores, read_words
from syllabify_lsp.prosody.licence import line_readings
from syllabify_lsp.prosody.scansion.beats import Beats, find_beats
from syllabify_lsp.prosody.scansion.features import (
    FIRST_WORD,
    SYLLABLE_KINDS,
    SpokenLine,
    syllables_of,
    word_features,
)
from syllabify_lsp.prosody.scansion.poems import Scanner
from syllabify_lsp.prosody.scansion.rhythms import LONGEST, PRIORS, RhythmTable
from syllabify_lsp.prosody.scansion.stress import StressTagger
from syllabify_lsp.speech.folding import plain_spelling
from syllabify_lsp.speech.word_classes import ARTICLES, is_function_word
from trainer.stress.learning import convolutions, dropout, optimise, scannable

VOCABULARY = 8000
WIDTH = 48
BATCH = 128
# How often an epoch shows a line of each metre, on average. Iambics would swamp the rest.
SHOWINGS = {"iambic": 0.5, "trochaic": 1.2, "anapestic": 2.5, "dactylic": 2.5}
LEAST_OF_POEM = 1.0  # nats of evidence in a line, on average, for its beats to be trusted
LEAST_OF_LINE = -3.0


class Example(NamedTuple):
    metre: str
    words: Array  # (words + 1, features)
    cells: Array  # for each syllable, its place among the line's beat scores
    beats: Array


class Rhythms(NamedTuple):
    """All those of one length."""

    beats: Tensor
    log_priors: Tensor  # in a line whose metre is not known


def _rough_scores() -> Array:
    """Beat scores by the dictionary alone, for a content word, a function word and an article."""
    scores = np.zeros((3, SYLLABLE_KINDS), np.float32)
    for stress in ("".join(levels) for size in (2, 3) for levels in product("012", repeat=size)):
        kinds = syllables_of([[Reading((), stress, "", "user")]]).kinds
        for place, level in enumerate(stress):
            beside_stress = "1" in stress[max(place - 1, 0) : place + 2]
            odds = {"0": -3.5 if beside_stress else -1.0, "1": 3.5, "2": -0.5}[level]
            scores[:, kinds[place]] = odds, odds / 2, odds
    alone = syllables_of([[Reading((), level, "", "user") for level in "012"]]).kinds
    scores[:, alone] = [[1.5], [-1.0], [-4.0]]
    return scores


_ROUGH_SCORES = _rough_scores()


def _first_guess(lines: Sequence[SpokenLine]) -> Array:
    rows = []
    for _, words in lines:
        rows += [2 if w.text.lower() in ARTICLES else int(is_function_word(w.text)) for w in words]
        rows.append(0)
    return _ROUGH_SCORES[rows]


def is_trusted(poem: Sequence[Beats]) -> list[bool]:
    """Whether each line's beats are sure enough to learn from."""
    is_regular = fmean(line.evidence for line in poem) >= LEAST_OF_POEM
    return [is_regular and line.evidence > LEAST_OF_LINE for line in poem]


def _examples(poem: Sequence[SpokenLine], scanner: Scanner) -> Iterator[Example]:
    tagger = scanner.tagger
    features = word_features(poem, tagger.vocabulary)
    if tagger.words:
        scores = beat_scores(tagger.words, read_words(tagger.words, features))
    else:
        scores = _first_guess(poem)
    readings = [line_readings(scanner.variants.of(words)) for _, words in poem]
    found = find_beats(readings, scores, np.zeros(len(poem), int), scanner.rhythms)
    words, kinds = syllables_of([line.readings for line in found])
    row = place = 0
    for line, is_kept in zip(found, is_trusted(found), strict=True):
        rows = slice(row, row + len(line.readings) + 1)
        places = slice(place, place + len(line.beats))
        if is_kept:
            cells = (words[places] - row) * SYLLABLE_KINDS + kinds[places]
            beats = np.array([mark == "+" for mark in line.beats], bool)
            yield Example(line.metre, features[rows], cells, beats)
        row, place = rows.stop, places.stop


def _rhythms(syllables: int) -> Rhythms:
    every, beats = RhythmTable().of_length[syllables]
    log_priors = torch.tensor(every.features @ np.log(PRIORS.T)).logsumexp(1)
    return Rhythms(torch.tensor(beats), log_priors)


def _loss(weights: Weights, rhythms: Mapping[int, Rhythms], batch: Sequence[Example]) -> Tensor:
    """The scores are weighed with the rhythms' own priors, so they learn only what words add."""
    features = torch.from_numpy(np.concatenate([example.words for example in batch]))
    features[torch.rand(len(features)) < 0.05, -1] = FIRST_WORD
    sizes = np.array([len(example.words) for example in batch])
    cells = np.stack([e.cells for e in batch]) + SYLLABLE_KINDS * (sizes.cumsum() - sizes)[:, None]
    words = read_words(weights, features, partial(dropout, rate=0.1))
    scores = beat_scores(weights, words).take(torch.from_numpy(cells))  # (lines, syllables)
    rivals, prior = rhythms[scores.shape[1]]
    beats = torch.from_numpy(np.stack([example.beats for example in batch]))
    losses = (scores @ rivals + prior).logsumexp(1) - (scores * beats).sum(1)
    return torch.sum(losses + 0.002 * scores.square().sum(1)) / BATCH


def _batches(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    """One epoch. The lines of a batch have one length."""
    by_length = defaultdict(list)
    shown = [e for e in examples for _ in range(int(SHOWINGS[e.metre] + rng.random()))]
    for example in rng.sample(shown, len(shown)):
        by_length[len(example.beats)].append(example)
    batches = [
        same[start : start + BATCH]
        for same in by_length.values()
        for start in range(0, len(same), BATCH)
    ]
    return rng.sample(batches, len(batches))


def self_train(
    poems: Sequence[Sequence[SpokenLine]], epochs: Sequence[int], seed: int
) -> StressTagger:
    """A tagger with word layers only. Each round trains a new one for so many `epochs`."""
    torch.manual_seed(seed)
    rng = random.Random(seed)
    said = [poem for poem in map(scannable, poems) if len(poem) >= 4]
    counts = Counter(plain_spelling(w.text) for poem in said for _, words in poem for w in words)
    vocabulary = {word: i for i, (word, _) in enumerate(counts.most_common(VOCABULARY), 1)}
    tagger = StressTagger(vocabulary, {}, {}, {}, {})
    rhythms = Cache(_rhythms, LONGEST + 1)
    for round_epochs in epochs:
        scanner = Scanner(tagger)
        examples = [example for poem in said for example in _examples(poem, scanner)]
        print("lines to learn from:", dict(Counter(e.metre for e in examples)), flush=True)
        weights = convolutions(FIRST_WORD + len(vocabulary) + 1, WIDTH) | {
            "beat": torch.randn(WIDTH, SYLLABLE_KINDS) * 0.05,
            "beat_bias": torch.zeros(SYLLABLE_KINDS),
        }
        batches = [batch for _ in range(round_epochs) for batch in _batches(examples, rng)]
        loss = partial(_loss, weights, rhythms)
        tagger = tagger._replace(words=optimise(weights, batches, loss, rate=0.006, decay=0.1))
    return tagger
