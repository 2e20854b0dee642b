"""Trains the networks, calibrates their counts, and writes them for the runtime."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np

from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.models.letters import batches_by_length
from syllabify_lsp.models.predict import counter_probabilities, pronouncer_probabilities, softened
from syllabify_lsp.models.weights import Network, save_network
from trainer.paths import CHECKPOINTS
from trainer.words.examples import development_examples, training_examples
from trainer.words.recipe import RECIPES, USUAL, Recipe, Words, train_networks
from trainer.words.sources import counts
from trainer.words.unlabelled import real_words

_TEMPERATURES = [twentieths / 20 for twentieths in range(10, 61)]
_PROBABILITIES: dict[str, Callable[[Network, Array], Array]] = {
    "pronouncer": pronouncer_probabilities,
    "counter": counter_probabilities,
}


def build(recipe: Recipe = RECIPES[USUAL], folder: Path = Path(RESOURCES)) -> None:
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
    temperature = best_temperature(
        [
            (_PROBABILITIES[kind](raw, letters), [development[words[place]] for place in places])
            for places, letters in batches_by_length(words)
        ]
    )
    folder.mkdir(parents=True, exist_ok=True)
    about = network.about | {"temperature": temperature}
    save_network(folder / f"{kind}.weights", kind, network.weights, about)
