"""Train the network to predict the next word."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import torch
from torch import Tensor

from syllabify_lsp.models.arrays import rows
from syllabify_lsp.models.language.network import REACH, states
from trainer.device import DEVICE, half_precision, on_device
from trainer.loop import Schedule, Step, fit, run_interleaved, warm_up_and_decay
from trainer.paths import CHECKPOINTS

STEPS = 3600
BATCH = 32  # windows of text
RATE = 1e-3
VECTOR_RATE = 4e-3
# The softmax takes in the commonest words, and a sample that stands for the rest.
COMMONEST, SAMPLED = 768, 768
# A penalty keeps the softmax's denominator near 1, so the runtime need not work it out.
SELF_NORMALISING = 0.2


def train(
    first: dict[str, Tensor], priors: Tensor, poems: Sequence[list[int]], tuning: list[int]
) -> dict[str, Tensor]:
    """`priors` has each word's probability. The poems are given as the ids of their tokens."""
    torch.manual_seed(0)
    first = first | {"word_bias": priors.log()}
    weights = {name: weight.to(DEVICE).requires_grad_() for name, weight in first.items()}
    by_word = [weights["vectors"], weights["word_bias"]]
    rest = [weight for name, weight in weights.items() if name not in ("vectors", "word_bias")]
    groups: list[dict[str, Any]] = [{"params": by_word, "lr": VECTOR_RATE}, {"params": rest}]
    optimiser = torch.optim.AdamW(groups, RATE, (0.9, 0.98), weight_decay=0.01, fused=True)
    chances = on_device(priors[COMMONEST:] ** 0.75)
    chances /= chances.sum()
    held_out = _windows(tuning)[:: len(tuning) // REACH // 100]

    def loss(windows: Tensor) -> Tensor:
        state, targets = _states(weights, windows), windows[:, 1:].flatten()
        sample = torch.multinomial(chances, SAMPLED, replacement=True)
        rivals = torch.cat([torch.arange(COMMONEST, device=DEVICE), sample + COMMONEST])
        correction = torch.nn.functional.pad((SAMPLED * chances[sample]).log(), (COMMONEST, 0))
        ids = torch.cat([targets, rivals])
        sizes = [len(targets), len(rivals)]
        vectors, rival_vectors = rows(weights["vectors"], ids).split(sizes)
        bias, rival_bias = torch.split(weights["word_bias"][ids], sizes)
        own = (state * vectors).sum(-1) + bias
        with half_precision():
            logits = state @ rival_vectors.T
        total = (logits.float() + (rival_bias - correction)).logsumexp(-1)
        total = torch.where(targets < COMMONEST, total, torch.logaddexp(total, own))
        return torch.mean(total - own + SELF_NORMALISING * total**2)

    def score() -> float:
        """The geometric mean of the probabilities of the tuning poets' words."""
        logits = _states(weights, held_out) @ weights["vectors"].T + weights["word_bias"]
        return float((-torch.nn.functional.cross_entropy(logits, held_out[:, 1:].flatten())).exp())

    schedule = Schedule(STEPS, warm_up_and_decay, checks=18)
    checkpoint = CHECKPOINTS / "language.pt"
    training = fit(weights, [optimiser], _steps(poems), loss, score, schedule, checkpoint)
    return run_interleaved([training])[0]


def _states(weights: dict[str, Tensor], windows: Tensor) -> Tensor:
    positions = torch.arange(REACH, device=DEVICE)
    mask = torch.full((REACH, REACH), -torch.inf, device=DEVICE).triu(1).bfloat16()
    body = {name: w.bfloat16() for name, w in weights.items() if name != "vectors"}
    vectors = rows(weights["vectors"], windows[:, :-1]).bfloat16()
    return torch.flatten(states(body, vectors, positions, mask), 0, 1).float()  # (tokens, size)


def _windows(ids: list[int]) -> Tensor:
    return on_device(ids).unfold(0, REACH + 1, REACH)


def _steps(poems: Sequence[list[int]]) -> Iterator[Step]:
    rng = Random(0)
    while True:
        windows = _windows([token for poem in rng.sample(poems, len(poems)) for token in poem])
        order = rng.sample(range(len(windows)), len(windows))
        for start in range(0, len(order) - BATCH, BATCH):
            yield [[windows[order[start : start + BATCH]]]]
