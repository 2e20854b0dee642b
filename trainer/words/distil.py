"""Teaches the small counter to count as the teachers do."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from pathlib import Path

import torch
from torch import Tensor

from syllabify_lsp.models import counter
from syllabify_lsp.models.arrays import Weights
from syllabify_lsp.models.letters import MOST_NUCLEI, encode_letters
from syllabify_lsp.models.weights import Network
from trainer.device import DEVICE, ON_CUDA, half_precision, on_device
from trainer.loop import Schedule, Training, fit, warm_up_and_decay
from trainer.words.buckets import Bucket, by_length, endless_steps
from trainer.words.train import Settings, count_scores, optimisers, random_matrix

WIDTH, HIDDEN, LAYERS = 48, 96, 4
GRAMS = 32_749  # a prime, so that the hash spreads them
_STACKED = ("expand", "whole", "contract")
_BATCHES = 3
_DOUBT = 0.92  # a word is doubted when no count has this probability


def untrained_counter(seed: int) -> Network:
    torch.manual_seed(seed)
    grams = torch.randn(GRAMS, WIDTH) * 0.02
    grams[counter.SYMBOLS : 2 * counter.SYMBOLS].normal_()  # the single letters
    weights = {
        "grams": grams,
        "expand": torch.stack([random_matrix(3 * WIDTH, HIDDEN) for _ in range(LAYERS)]),
        "whole": torch.stack([random_matrix(WIDTH, HIDDEN, 0.3) for _ in range(LAYERS)]),
        "contract": torch.stack([random_matrix(HIDDEN, WIDTH, 0.3) for _ in range(LAYERS)]),
        "nuclei": random_matrix(WIDTH, MOST_NUCLEI + 1, 0.1),
    }
    return Network({name: weight.numpy() for name, weight in weights.items()}, {})


def doubted(network: Network, words: Iterable[str]) -> Iterator[str]:
    """The words from which a counter has most to learn."""
    weights = {name: on_device(weight) for name, weight in network.weights.items()}
    for group in by_length(words):
        parts = torch.split(on_device(encode_letters(group)), 1 << 14)
        confidence = torch.cat([_scores(weights, letters).amax(1).exp() for letters in parts])
        yield from compress(group, (confidence < _DOUBT).tolist())


def train_counter(
    start: Network,
    settings: Settings,
    buckets: Sequence[Bucket],
    development: Sequence[Bucket],
    checkpoint: Path,
) -> Training[Network]:
    """Only counts are taught. Which letters hold the nuclei is left to the counter."""
    weights = _as_trained(start.weights)
    letters = 2 * settings.letters  # a small network wants larger batches
    counted = [(bucket.letters, bucket.counts) for bucket in buckets]

    def score() -> float:
        right = []
        for bucket in development:
            guessed = _scores(_as_served(weights), bucket.letters).argmax(1, keepdim=True)
            right.append(bucket.counts.gather(1, guessed))
        return float(torch.cat(right).float().mean())

    trained = yield from fit(
        weights,
        optimisers(weights, rate=4e-3, decay=0.02, table_decay=0.3),
        endless_steps(counted, letters, _BATCHES, settings.seed),
        lambda words, counts: -(counts * _scores(_as_served(weights), words)).sum() / letters,
        score,
        Schedule(settings.steps, warm_up_and_decay, checks=1 if ON_CUDA else 8),
        checkpoint,
    )
    return Network({name: weight.numpy() for name, weight in _as_served(trained).items()}, {})


def _scores(weights: Weights, letters: Tensor) -> Tensor:
    with half_precision():
        nuclei = counter.nuclei_scores(weights, letters.long())
    return count_scores(nuclei)


def _as_trained(served: Weights) -> Weights:
    """Muon takes each layer's matrix on its own."""
    weights = {name: weight for name, weight in served.items() if name not in _STACKED}
    for name in _STACKED:
        weights |= {f"layer{depth}.{name}": matrix for depth, matrix in enumerate(served[name])}
    return {name: torch.tensor(w, device=DEVICE, requires_grad=True) for name, w in weights.items()}


def _as_served(weights: Weights) -> Weights:
    layers = {
        name: torch.stack([weights[f"layer{depth}.{name}"] for depth in range(LAYERS)])
        for name in _STACKED
    }
    return {"grams": weights["grams"], **layers, "nuclei": weights["nuclei"]}
