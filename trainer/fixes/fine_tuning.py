"""A few passes of a large pretrained model over our examples."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

import torch
from torch import Tensor
from tqdm import tqdm

from trainer.device import half_precision
from trainer.loop import warm_up_and_decay

Batch = TypeVar("Batch")
_WARM_UP = 0.06


def fine_tune(
    model: torch.nn.Module,
    batches: Sequence[Batch],
    loss: Callable[[Batch], Tensor],
    epochs: int,
    rate: float,
) -> None:
    rng, steps = Random(0), epochs * len(batches)
    order = [batch for _ in range(epochs) for batch in rng.sample(batches, len(batches))]
    optimiser = torch.optim.AdamW(model.parameters(), rate, (0.9, 0.98), 1e-6, fused=True)
    model.train()
    for step, batch in enumerate(tqdm(order, "fine-tuning")):
        done = (step + 0.5) / steps
        optimiser.param_groups[0]["lr"] = rate * warm_up_and_decay(done, _WARM_UP, 1 - _WARM_UP)
        with half_precision():
            measured = loss(batch)
        torch.autograd.backward(measured)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
    model.eval()
