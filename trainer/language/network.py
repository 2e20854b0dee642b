"""Train the network to predict the next word."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import torch
from torch import Tensor

from syllabify_lsp.models.arrays import rows
from syllabify_lsp.models.language.network import REACH, states
from trainer.device import DEVICE, QUICK_FLOAT, half_precision, on_device
from trainer.language.examples import Example
from trainer.loop import Schedule, Step, fit, run_interleaved, warm_up_and_decay
from trainer.paths import CHECKPOINTS

STEPS = 6500
BATCH = 32  # windows of text
RATE = 1e-3
VECTOR_RATE = 4e-3
# The softmax takes in a batch's own words, and a sample that stands for the rest.
SOFTMAX_SIZE, LEAST_SAMPLE = 4096, 256
# A penalty keeps the softmax's denominator near 1, so the runtime need not work it out.
SELF_NORMALISING = 0.2


def train(
    first: dict[str, Tensor], priors: Tensor, examples: Sequence[Example], tuning: list[int]
) -> dict[str, Tensor]:
    """`priors` has each word's probability, and `tuning` the ids of the tuning poets' tokens."""
    torch.manual_seed(0)
    first = first | {"word_bias": priors.log()}
    weights = {name: weight.to(DEVICE).requires_grad_() for name, weight in first.items()}
    by_word = [weights["vectors"], weights["word_bias"]]
    rest = [weight for name, weight in weights.items() if name not in ("vectors", "word_bias")]
    groups: list[dict[str, Any]] = [{"params": by_word, "lr": VECTOR_RATE}, {"params": rest}]
    optimiser = torch.optim.AdamW(groups, RATE, (0.9, 0.98), weight_decay=0.01, fused=True)
    held_out = on_device(tuning).unfold(0, REACH + 1, REACH)[:: len(tuning) // REACH // 100]

    def loss(
        windows: Tensor, words: Tensor, corrections: Tensor, targets: Tensor, shares: Tensor
    ) -> Tensor:
        """`targets` are indexes in `words`."""
        with half_precision():
            logits = _states(weights, windows) @ rows(weights["vectors"], words).T
        logits = logits.float() + (weights["word_bias"][words] - corrections)
        total = logits.logsumexp(1)
        surprise = (shares * (total[:, None] - logits.gather(1, targets))).sum(1)
        return torch.mean(surprise + SELF_NORMALISING * total**2)

    def score() -> float:
        """The geometric mean of the probabilities of the tuning poets' words."""
        logits = _states(weights, held_out) @ weights["vectors"].T + weights["word_bias"]
        return float((-torch.nn.functional.cross_entropy(logits, held_out[:, 1:].flatten())).exp())

    schedule = Schedule(STEPS, warm_up_and_decay, checks=18)
    checkpoint = CHECKPOINTS / "language.pt"
    training = fit(
        weights, [optimiser], _steps(examples, priors), loss, score, schedule, checkpoint
    )
    return run_interleaved([training])[0]


def _states(weights: dict[str, Tensor], windows: Tensor) -> Tensor:
    positions = torch.arange(REACH, device=DEVICE)
    mask = torch.full((REACH, REACH), -torch.inf, device=DEVICE).triu(1).to(QUICK_FLOAT)
    body = {name: w.to(QUICK_FLOAT) for name, w in weights.items() if name != "vectors"}
    vectors = rows(weights["vectors"], windows[:, :-1]).to(QUICK_FLOAT)
    return torch.flatten(states(body, vectors, positions, mask), 0, 1).float()  # (tokens, size)


def _steps(examples: Sequence[Example], priors: Tensor) -> Iterator[Step]:
    rng, probabilities = Random(0), priors**0.75
    while True:
        shuffled = zip(*rng.sample(examples, len(examples)), strict=True)
        ids, shares = (torch.cat(part).unfold(0, REACH + 1, REACH).mT for part in shuffled)
        order = rng.sample(range(len(ids)), len(ids))
        for start in range(0, len(order) - BATCH, BATCH):
            chosen = order[start : start + BATCH]
            yield [_batch(ids[chosen].long(), shares[chosen].float(), probabilities)]


def _batch(ids: Tensor, shares: Tensor, probabilities: Tensor) -> list[Tensor]:
    """The arguments of the loss. `ids` and `shares` are (windows, tokens, 1 + rivals)."""
    own, targets = torch.unique(ids[:, 1:].flatten(0, 1), return_inverse=True)
    others = probabilities.index_fill(0, own, 0)
    size = max(SOFTMAX_SIZE - len(own), LEAST_SAMPLE)
    sample = torch.multinomial(others, size, replacement=True)
    corrections = torch.cat([torch.zeros(len(own)), (size * others[sample] / others.sum()).log()])
    batch = ids[..., 0], torch.cat([own, sample]), corrections, targets, shares[:, 1:].flatten(0, 1)
    return list(map(on_device, batch))
