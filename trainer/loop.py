"""The training loop: resumable, with a progress bar, keeping the best checkpoint."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor
from tqdm import tqdm

Batch = TypeVar("Batch")

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Schedule(NamedTuple):
    steps: int
    rate: Callable[[float], float]  # the share of steps done -> the share of the learning rate
    checks: int  # how often to score and save


class Trained(NamedTuple):
    weights: dict[str, Tensor]  # those that scored best
    score: float
    cpu_seconds: float


class PooledDropout(torch.nn.Module):
    """Drawing random numbers costs a CPU as much as a layer does, so masks are cut from a pool."""

    def __init__(self, share: float) -> None:
        super().__init__()
        kept = torch.rand(1 << 22, device=DEVICE) >= share
        self._pool = kept.bfloat16() / (1 - share)

    def forward(self, x: Tensor) -> Tensor:
        if not torch.is_grad_enabled():
            return x
        pool = self._pool
        if x.numel() >= len(pool):
            pool = pool.repeat(x.numel() // len(pool) + 1)
        start = int(torch.randint(len(pool) - x.numel(), ()))
        return x * pool[start : start + x.numel()].view(x.shape)


def on_device(rows: object) -> Tensor:
    return torch.as_tensor(rows, device=DEVICE)


def warm_then_fall(done: float) -> float:
    return min(done / 0.02, 1, (1 - done) / 0.8)


def fit(
    weights: Mapping[str, Tensor],
    optimisers: Sequence[torch.optim.Optimizer],
    batches: Iterator[Batch],
    losses: Callable[[Batch], Iterable[Tensor]],
    score: Callable[[], float],
    schedule: Schedule,
    checkpoint: Path,
) -> Trained:
    """Take a step for each batch, going on from `checkpoint` if it exists."""
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    rates = [group["lr"] for group in groups]
    state: dict[str, Any] = {"step": 0, "score": -float("inf"), "cpu_seconds": 0.0}
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        torch.set_rng_state(state["random"])
        for name, weight in weights.items():
            weight.data.copy_(state["weights"][name])
        for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    started = time.process_time() - state["cpu_seconds"]
    remaining = islice(batches, state["step"], schedule.steps)
    progress = tqdm(remaining, checkpoint.stem, schedule.steps, initial=state["step"])
    for step, batch in enumerate(progress, state["step"] + 1):
        for group, rate in zip(groups, rates, strict=True):
            group["lr"] = rate * schedule.rate((step - 0.5) / schedule.steps)
        for loss in losses(batch):
            torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        if (schedule.steps - step) % max(1, schedule.steps // schedule.checks) == 0:
            with torch.no_grad():
                latest = score()
            progress.write(f"step {step}: {latest:.2%} on the development words")
            state["weights"] = {name: w.detach().cpu().clone() for name, w in weights.items()}
            if latest >= state["score"]:
                state |= {"score": latest, "best": state["weights"]}
            state |= {
                "step": step,
                "optimisers": [optimiser.state_dict() for optimiser in optimisers],
                "random": torch.get_rng_state(),
                "cpu_seconds": time.process_time() - started,
            }
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    return Trained(state["best"], state["score"], state["cpu_seconds"])


def half_precision() -> torch.autocast:
    """Matrix products in bfloat16, which recent processors do four times as fast."""
    return torch.autocast(DEVICE.type, torch.bfloat16)
