"""Teaching the syllable layers the stress that people have marked."""

import random
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.tagger import stress_scores
from syllabify_lsp.prosody.licence import line_readings
from syllabify_lsp.prosody.scansion.beats import find_beats
from syllabify_lsp.prosody.scansion.features import SpokenLine
from syllabify_lsp.prosody.scansion.poems import Scanner
from syllabify_lsp.prosody.scansion.stress import (
    METRICAL_COLUMNS,
    NO_METRE,
    SYLLABLE_FEATURES,
    StressTagger,
    read_lines,
    syllable_inputs,
)
from trainer.stress.labelled import LabelledLine
from trainer.stress.learning import convolutions, dropout, optimise, spoken

WIDTH = 32
EPOCHS = 14
BATCH = 32
DROPOUT = 0.2
WITHOUT_METRE = 0.15  # the share of lines shown with no beats, as free verse will be
RATE = 0.005
DECAY = 0.3


class Marked(NamedTuple):
    """Poems as the runtime reads them, and the accepted stress of each line."""

    poems: list[list[SpokenLine]]
    stress: list[list[tuple[str, ...]]]


class Example(NamedTuple):
    features: Array  # (syllables + 1, features)
    words: Array
    stress: Array  # (accepted readings, syllables + 1): 1 on a stress


def raw_text(poems: Sequence[Sequence[LabelledLine]]) -> Marked:
    texts = [[line.text for line in poem] for poem in poems]
    return Marked(spoken(texts), [[line.marks for line in poem] for poem in poems])


def examples_in(tagger: StressTagger, marked: Marked) -> list[Example | None]:
    """An example for each line that can be said in as many syllables as were marked."""
    scanner = Scanner(tagger)
    return [e for poem in zip(*marked, strict=True) for e in _examples_of(scanner, *poem)]


def _examples_of(
    scanner: Scanner, poem: Sequence[SpokenLine], labels: Sequence[Sequence[str]]
) -> list[Example | None]:
    readings = []
    for (_, words), accepted in zip(poem, labels, strict=True):
        every = line_readings(scanner.variants.of(words))
        lengths = {len(stress) for stress in accepted}
        fitting = [s for s in every if sum(len(reading.stress) for reading in s[1]) in lengths]
        readings.append(fitting or every)
    read = read_lines(scanner.tagger, poem)
    found = find_beats(readings, read.beat_scores, np.zeros(len(poem), int), scanner.rhythms)
    ends = np.cumsum([len(line.beats) + 1 for line in found])[:-1]
    inputs = syllable_inputs(read, found, [True] * len(poem))
    features, meanings = (np.split(array, ends) for array in inputs)
    examples: list[Example | None] = []
    for i, accepted in enumerate(labels):
        marks = [[m == "+" for m in s + " "] for s in accepted if len(s) == len(found[i].beats)]
        examples.append(Example(features[i], meanings[i], np.array(marks, int)) if marks else None)
    return examples


def _loss(weights: Weights, batch: Sequence[Example]) -> Tensor:
    features, words, stress = (torch.tensor(np.concatenate(x)) for x in zip(*batch, strict=True))
    sizes = torch.tensor([len(example.stress) for example in batch])
    free = (torch.rand(len(batch)) < WITHOUT_METRE).repeat_interleave(sizes)
    features[free, METRICAL_COLUMNS] = NO_METRE
    scores = stress_scores(weights, features, words, partial(dropout, rate=DROPOUT))
    present = features[:, 0] > 0
    history = 2 * stress.roll(2) * present.roll(1) + stress.roll(1)
    chosen = scores.gather(1, history[:, None])[present, 0]
    return binary_cross_entropy_with_logits(chosen, stress[present].float())


def learn_stress(
    tagger: StressTagger, examples: Sequence[Example], epochs: int, seed: int
) -> StressTagger:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    weights = convolutions(SYLLABLE_FEATURES, WIDTH) | {
        "word": torch.randn(examples[0].words.shape[1], WIDTH) * 0.05,
        "stress": torch.randn(WIDTH, 1) * 0.1,
        "after": torch.zeros(WIDTH, 4),
        "after_bias": torch.zeros(4),
    }
    lines = [
        line._replace(stress=rng.choice(line.stress))
        for _ in range(epochs)
        for line in rng.sample(examples, len(examples))
    ]
    batches = [lines[start : start + BATCH] for start in range(0, len(lines), BATCH)]
    trained = optimise(weights, batches, partial(_loss, weights), RATE, DECAY)
    return tagger._replace(syllables=trained)
