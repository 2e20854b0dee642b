"""Teaching layers over the syllables to mark lines as they are labelled, for stress or beats."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.tagger import mark_scores
from syllabify_lsp.prosody.licence import line_readings
from syllabify_lsp.prosody.scansion.beats import Beats, find_beats
from syllabify_lsp.prosody.scansion.features import SpokenLine
from syllabify_lsp.prosody.scansion.poems import Scanner
from syllabify_lsp.prosody.scansion.stress import (
    METRICAL_COLUMNS,
    NO_METRE,
    SYLLABLE_FEATURES,
    ReadWords,
    StressTagger,
    read_lines,
    syllable_inputs,
)
from trainer.stress.labelled import LabelledLine
from trainer.stress.learning import convolutions, dropout, optimise, scannable, spoken

BATCH = 32
DROPOUT = 0.2
RATE = 0.005
DECAY = 0.3


class Recipe(NamedTuple):
    width: int
    epochs: int
    without_metre: float  # the share of lines that are shown as free verse is


FOR_STRESS = Recipe(width=32, epochs=14, without_metre=0.0)
FOR_BEATS = Recipe(width=48, epochs=20, without_metre=0.05)


class Marked(NamedTuple):
    """Poems as the runtime reads them, and the accepted marks of each line."""

    poems: list[list[SpokenLine]]
    marks: list[list[tuple[str, ...]]]


class Example(NamedTuple):
    features: Array  # (syllables + 1, features)
    words: Array
    marks: Array  # (accepted readings, syllables + 1): 1 for a "+"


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
        lengths = set(map(len, accepted))
        fitting = [s for s in every if sum(len(reading.stress) for reading in s[1]) in lengths]
        readings.append(fitting or every)
    read = read_lines(scanner.tagger, poem)
    found = find_beats(readings, read.beat_scores, np.zeros(len(poem), int), scanner.rhythms)
    return _examples(read, found, [True] * len(poem), labels)


def _examples(
    words: ReadWords,
    found: Sequence[Beats],
    metrical: Sequence[bool],
    labels: Sequence[Sequence[str]],
) -> list[Example | None]:
    ends = np.cumsum([len(line.beats) + 1 for line in found])[:-1]
    inputs = syllable_inputs(words, found, metrical)
    features, meanings = (np.split(array, ends) for array in inputs)
    examples: list[Example | None] = []
    for i, accepted in enumerate(labels):
        marks = [[m == "+" for m in s + " "] for s in accepted if len(s) == len(found[i].beats)]
        examples.append(Example(features[i], meanings[i], np.array(marks, int)) if marks else None)
    return examples


def examples_as_scanned(tagger: StressTagger, marked: Marked) -> Iterator[Example]:
    """With the metre that the scanner finds, or none, for each line of the length marked."""
    scanner = Scanner(tagger)
    for poem, labels in zip(*marked, strict=True):
        if poem != scannable(poem):
            continue
        words, found, metrical = scanner.metres_of([poem])
        yield from filter(None, _examples(words, found, metrical, labels))


def _loss(weights: Weights, without_metre: float, batch: Sequence[Example]) -> Tensor:
    features, words, marks = (torch.tensor(np.concatenate(x)) for x in zip(*batch, strict=True))
    sizes = torch.tensor([len(example.marks) for example in batch])
    free = (torch.rand(len(batch)) < without_metre).repeat_interleave(sizes)
    features[free, METRICAL_COLUMNS] = NO_METRE
    scores = mark_scores(weights, features, words, partial(dropout, rate=DROPOUT))
    present = features[:, 0] > 0
    history = 2 * marks.roll(2) * present.roll(1) + marks.roll(1)
    chosen = scores.gather(1, history[:, None])[present, 0]
    return binary_cross_entropy_with_logits(chosen, marks[present].float())


def learn_marks(examples: Sequence[Example], recipe: Recipe, seed: int) -> Weights:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    width, epochs, without_metre = recipe
    weights = convolutions(SYLLABLE_FEATURES, width) | {
        "word": torch.randn(examples[0].words.shape[1], width) * 0.05,
        "mark": torch.randn(width, 1) * 0.1,
        "after": torch.zeros(width, 4),
        "after_bias": torch.zeros(4),
    }
    lines = [
        line._replace(marks=rng.choice(line.marks))
        for _ in range(epochs)
        for line in rng.sample(examples, len(examples))
    ]
    batches = [lines[start : start + BATCH] for start in range(0, len(lines), BATCH)]
    return optimise(weights, batches, partial(_loss, weights, without_metre), RATE, DECAY)
