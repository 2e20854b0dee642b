"""What the stress tagger's stages share, and other small networks borrow."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import torch
from torch import Tensor

from syllabify_lsp.models.arrays import Weights
from syllabify_lsp.prosody.scansion.features import SpokenLine, size_of
from syllabify_lsp.prosody.scansion.rhythms import LONGEST
from trainer.corpora import read_aloud

Batch = TypeVar("Batch")


def use_one_thread() -> None:
    """These networks are too small to gain from more."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def spoken(poems: Iterable[Sequence[str]]) -> list[list[SpokenLine]]:
    """Poems as the runtime reads them."""
    texts = list(poems)
    return [list(zip(*both, strict=True)) for both in zip(texts, read_aloud(texts), strict=True)]


def scannable(poem: Sequence[SpokenLine]) -> list[SpokenLine]:
    return [line for line in poem if 0 < size_of(line) <= LONGEST]


def dropout(x: Tensor, rate: float) -> Tensor:
    """On a CPU, torch's own draws its mask several times more slowly."""
    return x * ((torch.rand(x.shape) >= rate) / (1 - rate)) if rate else x


def convolutions(features: int, width: int, layers: int = 2, scale: float = 0.1) -> Weights:
    return {
        "features": torch.randn(features, width) * scale,
        "convolutions": torch.randn(layers, 3 * width, width) * 0.5 / (3 * width) ** 0.5,
        "biases": torch.zeros(layers, width),
    }


def optimise(
    weights: Weights,
    batches: Sequence[Batch],
    loss: Callable[[Batch], Tensor],
    rate: float,
    decay: float,
) -> Weights:
    """One cycle of AdamW over the batches. Nothing steers or stops it. Gives NumPy arrays."""
    tensors = [tensor.requires_grad_() for tensor in weights.values()]
    optimizer = torch.optim.AdamW(tensors, rate, weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, len(batches), pct_start=0.1, cycle_momentum=False
    )
    for batch in batches:
        optimizer.zero_grad()
        torch.autograd.backward(loss(batch))
        optimizer.step()
        schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}
