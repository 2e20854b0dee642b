"""An averaged perceptron that picks one of several choices by their features."""

import random
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain
from typing import TypeVar

Choice = TypeVar("Choice")
Feature = TypeVar("Feature", bound=Hashable)


def learn(
    examples: Sequence[tuple[Mapping[Choice, Sequence[Feature]], Choice]], epochs: int, runs: int
) -> dict[Feature, float]:
    """Weights are averaged over all steps and several orders of them, which steadies them."""
    learnt = [_run(list(examples) * epochs, seed) for seed in range(runs)]
    return {it: sum(run.get(it, 0) for run in learnt) / runs for it in chain(*learnt)}


def score(weights: Mapping[Feature, float], features: Sequence[Feature]) -> float:
    return sum([weights.get(feature, 0) for feature in features])


def _run(
    steps: list[tuple[Mapping[Choice, Sequence[Feature]], Choice]], seed: int
) -> dict[Feature, float]:
    weights: dict[Feature, float] = defaultdict(float)
    lateness: dict[Feature, float] = defaultdict(float)
    random.Random(seed).shuffle(steps)
    for step, (choices, right) in enumerate(steps):
        chosen = max(choices, key=lambda choice: score(weights, choices[choice]))
        if chosen != right:
            for choice, change in (right, 1), (chosen, -1):
                for feature in choices[choice]:
                    weights[feature] += change
                    lateness[feature] += change * step / len(steps)
    return {feature: weights[feature] - late for feature, late in lateness.items()}
