"""Teaching the word layers from unlabelled verse.

A poem's regularity shows where the beats of most lines fall, even to a reader who knows only the
dictionary and the function words. The network then learns to find those beats in each line alone,
with no poem around it, which makes it a better reader for the next round.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.tagger import beat_scores, read_words
from syllabify_lsp.prosody.beats import Beats, find_beats, sayings_of
from syllabify_lsp.prosody.features import (
    FIRST_WORD,
    SYLLABLE_KINDS,
    Line,
    syllable_kinds,
    word_features,
)
from syllabify_lsp.prosody.licence import ways_to_say
from syllabify_lsp.prosody.rhythms import LONGEST, STYLES, rhythms
from syllabify_lsp.prosody.small_words import ARTICLES, is_function_word, plain_spelling
from syllabify_lsp.prosody.stress import Tagger, read_lines
from trainer.stress.learning import convolutions, descend

VOCABULARY = 8000
WIDTH = 48
BATCH = 128
MOST_OF_ONE_METRE = 45_000  # lines; iambics would swamp the rest
LEAST_EVIDENCE = 1.0


class Example(NamedTuple):
    words: Array  # (words + 1, features)
    cells: Array  # for each syllable, its place among the line's beat scores
    beats: str


def _first_guess(lines: Sequence[Line]) -> Array:
    """Beat scores from the dictionary's stress and the list of function words."""
    content = np.zeros(SYLLABLE_KINDS, np.float32)
    for stress in (f"{a}{b}{c}".strip() for a in " 012" for b in "012" for c in " 012"):
        for kind, level in zip(syllable_kinds(stress), stress, strict=True):
            content[kind] = {"0": -3.5 if "1" in stress else -1.0, "1": 3.5, "2": -0.5}[level]
    alone = [syllable_kinds(level)[0] for level in "012"]
    function, article = content / 2, content.copy()
    content[alone], function[alone], article[alone] = 1.5, -1.0, -4.0
    rows = []
    for _, words in lines:
        rows += [2 if w.text.lower() in ARTICLES else int(is_function_word(w.text)) for w in words]
        rows.append(0)
    return np.stack([content, function, article])[rows]


def _scanned(poem: Sequence[Line], tagger: Tagger) -> Iterator[tuple[Line, Beats]]:
    scores = read_lines(tagger, poem).beat_scores if tagger.words else _first_guess(poem)
    sayings = [sayings_of(ways_to_say(words)) for _, words in poem]
    found = find_beats(sayings, scores, np.zeros(len(poem), int))
    if np.mean([line.evidence for line in found]) > LEAST_EVIDENCE:
        yield from zip(poem, found, strict=True)


def _examples(poems: Sequence[Sequence[Line]], tagger: Tagger) -> list[Example]:
    by_metre = defaultdict(list)
    for line, found in chain.from_iterable(_scanned(poem, tagger) for poem in poems):
        if found.evidence > -2 and len(found.beats) <= LONGEST:
            by_metre[found.metre].append((line, found))
    print({metre: len(lines) for metre, lines in by_metre.items()}, flush=True)
    examples = []
    for line, found in chain(*(lines[:MOST_OF_ONE_METRE] for lines in by_metre.values())):
        cells = [
            word * SYLLABLE_KINDS + kind
            for word, reading in enumerate(found.readings)
            for kind in syllable_kinds(reading.stress)
        ]
        features = word_features([line], tagger.vocabulary)
        examples.append(Example(features, np.array(cells), found.beats))
    return examples


@cache
def _rivals(syllables: int) -> tuple[Tensor, Tensor]:
    """Every rhythm's beats, and its log chance in a line whose metre is not known."""
    every = rhythms(syllables)
    prior = torch.from_numpy(every.traits @ np.log(STYLES.T)).logsumexp(1)
    return torch.from_numpy(every.marks), prior


def _loss(weights: Weights, batch: Sequence[Example]) -> Tensor:
    """The scores are weighed with the rhythms' own chances, so they learn only what words add."""
    features = torch.from_numpy(np.concatenate([example.words for example in batch]))
    features[torch.rand(len(features)) < 0.05, -1] = FIRST_WORD
    sizes = np.array([len(example.words) for example in batch])
    cells = np.stack([e.cells for e in batch]) + SYLLABLE_KINDS * (sizes.cumsum() - sizes)[:, None]
    words = read_words(weights, features, partial(torch.nn.functional.dropout, p=0.1))
    scores = beat_scores(weights, words).reshape(-1)[cells]  # (lines, syllables)
    marks, prior = _rivals(scores.shape[1])
    beats = torch.tensor([[mark == "+" for mark in example.beats] for example in batch])
    surprise = (scores @ marks + prior).logsumexp(1) - (scores * beats).sum(1)
    return torch.sum(surprise + 0.002 * scores.square().sum(1)) / BATCH


def _batches(examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
    by_length = defaultdict(list)
    for example in chance.sample(examples, len(examples)):
        by_length[len(example.beats)].append(example)
    batches = [
        same[start : start + BATCH]
        for same in by_length.values()
        for start in range(0, len(same), BATCH)
    ]
    return chance.sample(batches, len(batches))


def self_train(poems: Sequence[Sequence[Line]], rounds: int, epochs: int, seed: int) -> Tagger:
    """A tagger with word layers only."""
    torch.manual_seed(seed)
    chance = random.Random(seed)
    said = [[line for line in poem if any(w.readings[0].stress for w in line[1])] for poem in poems]
    said = [poem for poem in chance.sample(said, len(said)) if len(poem) >= 4]
    counts = Counter(plain_spelling(w.text) for poem in said for _, words in poem for w in words)
    vocabulary = {word: i for i, (word, _) in enumerate(counts.most_common(VOCABULARY), 1)}
    tagger = Tagger(vocabulary, {}, {})
    for _ in range(rounds):
        examples = _examples(said, tagger)
        weights = convolutions(FIRST_WORD + len(vocabulary) + 1, WIDTH) | {
            "beat": torch.randn(WIDTH, SYLLABLE_KINDS) * 0.05,
            "beat_bias": torch.zeros(SYLLABLE_KINDS),
        }
        batches = [batch for _ in range(epochs) for batch in _batches(examples, chance)]
        trained = descend(weights, batches, partial(_loss, weights), rate=0.006, decay=0.1)
        tagger = tagger._replace(words=trained)
    return tagger
