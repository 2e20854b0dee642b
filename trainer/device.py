"""What differs between training on a processor and on a graphics card."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

ON_CUDA = torch.cuda.is_available()
DEVICE = torch.device("cuda" if ON_CUDA else "cpu")
# Recent processors multiply bfloat16 four times as fast, and the others sixty times as slowly.
HAS_BFLOAT16 = ON_CUDA or (
    torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]
    and torch.ops.mkldnn._is_mkldnn_bf16_supported()
)
QUICK_FLOAT = torch.bfloat16 if HAS_BFLOAT16 else torch.float32


def on_device(rows: object) -> Tensor:
    return torch.as_tensor(rows, device=DEVICE)


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, HAS_BFLOAT16, cache_enabled=False)


class PooledDropout(torch.nn.Module):
    """Drawing random numbers costs a CPU as much as a layer does, so masks are cut from a pool."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._pool = (torch.rand(1 << 22) >= share).to(QUICK_FLOAT) / (1 - share)

    def forward(self, x: Tensor) -> Tensor:
        if not torch.is_grad_enabled():
            return x
        pool = self._pool
        if x.numel() >= len(pool):
            pool = pool.repeat(x.numel() // len(pool) + 1)
        start = int(torch.randint(len(pool) - x.numel(), ()))
        return x * pool[start : start + x.numel()].view(x.shape)


def dropout(share: float) -> Callable[[Tensor], Tensor]:
    """Drops nothing where no gradient is kept."""
    if ON_CUDA:
        return lambda x: torch.dropout(x, share, torch.is_grad_enabled())
    return PooledDropout(share)


def cuda_graphed(work: Callable[..., None]) -> Callable[..., None]:
    """On CUDA, records `work` once for each shape of its tensors, and replays it after that.

    Networks this small would leave the card waiting for Python. `work` must never wait for the
    card, and can keep its results only in tensors that outlive it.
    """
    if not ON_CUDA:
        return work
    pool = torch.cuda.graph_pool_handle()
    graphs: dict[Any, tuple[torch.cuda.CUDAGraph, Sequence[Tensor]]] = {}

    def replay(*tensors: Tensor) -> None:
        shapes = tuple(tensor.shape for tensor in tensors)
        if shapes in graphs:
            graph, inputs = graphs[shapes]
            for recorded, tensor in zip(inputs, tensors, strict=True):
                recorded.copy_(tensor)
            graph.replay()
            return
        work(*tensors)  # recording runs nothing, and needs the libraries to be set up
        graph, inputs = graphs[shapes] = torch.cuda.CUDAGraph(), [t.clone() for t in tensors]
        graph.capture_begin(pool)
        work(*inputs)
        graph.capture_end()

    return replay
