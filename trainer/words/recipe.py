"""The order of training: teachers learn from the sources, and the shipped networks from them.

Each network is then calibrated on the development words, and written for the runtime.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.models.letters import batches_by_length
from syllabify_lsp.models.predict import counter_probabilities, pronouncer_probabilities, softened
from syllabify_lsp.models.weights import Network, save_network
from trainer.device import ON_CUDA
from trainer.loop import run_interleaved
from trainer.paths import CHECKPOINTS
from trainer.words import distil
from trainer.words.buckets import Bucket, buckets_from, joined, spoken
from trainer.words.examples import (
    Example,
    development_examples,
    made_up_words,
    real_words,
    training_examples,
)
from trainer.words.rescorers import NgramModel, train_joint
from trainer.words.sources import counts
from trainer.words.teach import Rescorer, Teachers
from trainer.words.train import Settings, train_pronouncer

_TEMPERATURES = [twentieths / 20 for twentieths in range(10, 61)]
_PROBABILITIES: dict[str, Callable[[Network, Array], Array]] = {
    "pronouncer": pronouncer_probabilities,
    "counter": counter_probabilities,
}


class Recipe(NamedTuple):
    pronouncer: Settings
    teachers: Sequence[Settings] = ()  # with none, the pronouncer learns from the sources itself
    rescorers: Sequence[Settings] = ()  # joint models, which read forward and backward by turns
    made_up: int = 0  # tries at a made-up spelling, for each draw of them


_STUDENT = Settings(18_000, 192, 5, 256, 0, 8192, rate=2e-3, decay=0.05, smoothing=0.01, counting=3)
_TRANSFORMER = Settings(2500, width=288, layers=6, memory=384, dropout=0.25, letters=4096)
_LSTM = Settings(2500, 384, layers=3, memory=384, dropout=0.3, letters=4096, recurrent=True)
_JOINT = Settings(1700, width=512, layers=2, memory=0, dropout=0.25, letters=8192, rate=4e-3)
_DRAWS = 4  # of made-up spellings, in which to find those that the counter doubts

RECIPES = {
    "taught": Recipe(
        _STUDENT,
        teachers=[_TRANSFORMER, _LSTM._replace(rate=4e-3)] * 3,
        rescorers=[_JOINT] * 4 + [_JOINT._replace(width=384, layers=3, dropout=0.2)] * 4,
        made_up=4_000_000,
    ),
    "plain": Recipe(Settings(7200, width=192, layers=5, memory=256, dropout=0.15, letters=1000)),
}
USUAL = "taught" if ON_CUDA else "plain"


class Words(NamedTuple):
    examples: Sequence[Example]
    development: Sequence[Example]
    listed: Sequence[str]  # CMUdict's training words
    real: Sequence[str]  # those, and others that are to be labelled


def train_networks(recipe: Recipe, words: Words, folder: Path) -> Iterator[tuple[str, Network]]:
    """The counter and then the pronouncer, each with its kind."""
    student = recipe.pronouncer
    sounds = sorted({sound for example in words.examples for sound in example.sounds or ()})
    given, development = (buckets_from(it, sounds) for it in (words.examples, words.development))

    def checkpoint(name: str, settings: Settings) -> Path:
        # A run resumes only under its own settings.
        return folder / f"{name}-{'-'.join(map(str, settings))}-{len(recipe.teachers)}.pt"

    def pronouncers(shapes: Sequence[Settings], buckets: Sequence[Bucket]) -> list[Network]:
        return run_interleaved(
            train_pronouncer(it, sounds, buckets, development, checkpoint("pronouncer", it))
            for it in shapes
        )

    def counter(start: Network, buckets: Sequence[Bucket], name: str) -> Network:
        path = checkpoint(name, student)
        training = distil.train_counter(start, student, buckets, development, path)
        return run_interleaved([training])[0]

    def made_up(draw: int) -> list[str]:
        known = [*words.listed, *words.listed, *words.real[::2]]
        return made_up_words(known, recipe.made_up, student.seed + draw)

    def seeded(shapes: Sequence[Settings]) -> list[Settings]:
        return [it._replace(seed=student.seed + n) for n, it in enumerate(shapes)]

    trained = pronouncers(seeded(recipe.teachers) or [student], given)
    joints = run_interleaved(
        train_joint(it, len(sounds), given, development, checkpoint("joint", it))
        for it in seeded(recipe.rescorers)
    )
    # Moby has the rare words that verse uses, but the n-grams can take them only with sounds.
    said = spoken(given)
    sounded = Teachers(trained, [[NgramModel(said)]]).sounded(given)
    panels: list[Sequence[Rescorer]] = [[NgramModel([*said, *sounded])]]
    if joints:
        panels += [joints[::2], joints[1::2]]
    teachers = Teachers(trained, panels)
    # Real words count twice, and CMUdict's four times.
    real = 2 * [*teachers.label(words.real), *teachers.label(words.listed)]
    buckets = joined([*real, *teachers.label(made_up(0))])

    first = counter(distil.untrained_counter(student.seed), buckets, "counter")
    doubts: set[str] = set()
    for draw in range(1, _DRAWS + 1):
        drawn = made_up(draw)
        doubts.update(distil.doubted(first, drawn), drawn[::25])  # a few plain ones keep it honest
    hard = teachers.label(sorted(doubts))
    yield "counter", counter(first, joined([*real, *hard]), "doubts") if hard else first
    if recipe.teachers:  # it settles the counter's doubts, so it learns those words too
        trained = pronouncers([student], joined([*buckets, *hard]))
    yield "pronouncer", trained[0]


def build_networks(recipe: Recipe = RECIPES[USUAL], folder: Path = Path(RESOURCES)) -> None:
    examples = training_examples(recipe.pronouncer.seed)
    real = real_words(example.word for example in examples)
    words = Words(examples, development_examples(), list(counts("train")), real)
    for kind, network in train_networks(recipe, words, CHECKPOINTS / "words"):
        export(network, kind, counts("development"), folder)


def best_temperature(batches: list[tuple[Array, list[int]]]) -> float:
    """The one that makes the true counts likeliest. A batch is probabilities and true counts."""

    def likelihood(temperature: float) -> float:
        return sum(
            float(np.log(softened(probabilities, temperature)[range(len(true)), true]).sum())
            for probabilities, true in batches
        )

    return max(_TEMPERATURES, key=likelihood)


def export(network: Network, kind: str, development: Mapping[str, int], folder: Path) -> None:
    raw = network._replace(about=network.about | {"temperature": 1})
    words = [word for word, count in development.items() if 0 < count <= len(word)]
    batches = [
        (_PROBABILITIES[kind](raw, letters), [development[words[place]] for place in places])
        for places, letters in batches_by_length(words)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    about = network.about | {"temperature": best_temperature(batches)}
    save_network(folder / f"{kind}.weights", kind, network.weights, about)
