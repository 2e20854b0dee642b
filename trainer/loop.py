"""The training loop: resumable, with a progress bar, keeping the best checkpoint."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

import torch
from torch import Tensor
from tqdm import tqdm

from trainer.device import DEVICE, ON_CUDA, cuda_graphed

Result = TypeVar("Result")
Training: TypeAlias = Generator[None, None, Result]  # pauses after each step; see `run_interleaved`
Step: TypeAlias = Iterable[Sequence[Tensor]]  # the batches whose gradients are added up


class Schedule(NamedTuple):
    steps: int
    rate: Callable[[float], float]  # the share of steps done -> the share of the learning rate
    checks: int  # how often to score and save


def warm_up_and_decay(done: float, rising: float = 0.02, falling: float = 0.8) -> float:
    """The rate rises over the first share of the steps, and falls over the last."""
    return min(done / rising, 1, (1 - done) / falling)


def run_interleaved(trainings: Iterable[Training[Result]]) -> list[Result]:
    """Take a step of each in turn. Each has its own stream, so that a card runs them at once."""
    running = {
        place: (training, torch.cuda.Stream() if ON_CUDA else None)  # type: ignore[no-untyped-call]
        for place, training in enumerate(trainings)
    }
    results = {}
    torch.get_device_module(DEVICE).synchronize()  # the streams read what was made before them
    while running:
        for place, (training, stream) in list(running.items()):
            with torch.cuda.stream(stream):
                try:
                    next(training)
                except StopIteration as end:
                    results[place] = end.value
                    del running[place]
    return [results[place] for place in sorted(results)]


def fit(
    weights: Mapping[str, Tensor],
    optimisers: Sequence[torch.optim.Optimizer],
    steps: Iterator[Step],
    loss: Callable[..., Tensor],
    score: Callable[[], float],
    schedule: Schedule,
    checkpoint: Path,
) -> Training[dict[str, Tensor]]:
    """The weights that scored best, going on from `checkpoint` if it exists."""
    state: dict[str, Any] = {"step": 0, "score": -float("inf")}
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        torch.set_rng_state(state["random"])
        for name, weight in weights.items():
            weight.data.copy_(state["weights"][name])
        for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
    learn = cuda_graphed(lambda *batch: torch.autograd.backward(loss(*batch)))
    update = cuda_graphed(lambda rate: _update(list(weights.values()), optimisers, rate))
    remaining = islice(steps, state["step"], schedule.steps)
    progress = tqdm(remaining, checkpoint.stem, schedule.steps, initial=state["step"])
    for step, batches in enumerate(progress, state["step"] + 1):
        for batch in batches:
            learn(*batch)
        update(torch.full((), schedule.rate((step - 0.5) / schedule.steps), device=DEVICE))
        if (schedule.steps - step) % math.ceil(schedule.steps / schedule.checks) == 0:
            with torch.no_grad():
                latest = score()
            progress.write(f"{checkpoint.stem}, step {step}: {latest:.2%} on the development part")
            state["weights"] = {name: w.detach().cpu().clone() for name, w in weights.items()}
            if latest >= state["score"]:
                state |= {"score": latest, "best": state["weights"]}
            state |= {
                "step": step,
                "optimisers": [optimiser.state_dict() for optimiser in optimisers],
                "random": torch.get_rng_state(),
            }
            save_checkpoint(state, checkpoint)
        yield
    return dict(state["best"])


def save_checkpoint(state: object, path: Path) -> None:
    """In one step, so that a run that is stopped leaves no half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.save(state, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


@torch.no_grad()
def _update(
    weights: Sequence[Tensor], optimisers: Sequence[torch.optim.Optimizer], rate: Tensor
) -> None:
    """A replay cannot change an optimiser's rate, so take its full step and go part way back."""
    torch.nn.utils.clip_grad_norm_(weights, 1.0)
    starts, back = [weight.clone() for weight in weights], 1 - rate
    for optimiser in optimisers:
        optimiser.step()
        optimiser.zero_grad(set_to_none=False)
    for weight, start in zip(weights, starts, strict=True):
        weight.lerp_(start, back)
