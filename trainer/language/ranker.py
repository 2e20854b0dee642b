"""Train the ranker to pick the words that the tuning poets ended their lines on."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch

from syllabify_lsp.assist.rhyming.ranking import Slot, candidates, features
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.language.model import Gap
from syllabify_lsp.models.language.ranker import RANKER, ratings
from syllabify_lsp.models.weights import save_network
from syllabify_lsp.settings.values import Settings
from trainer.language import texts

EXAMPLES = 4000
WITHOUT_CONTEXT = 0.15  # the share of lines that are given alone, as `rhyme --after` has them
BATCH, RATE = 64, 0.01


class Example(NamedTuple):
    features: Array  # (choices, features)
    targets: Sequence[Any]  # for each choice, as the loss wants them: 1 for a right one


class Plan(NamedTuple):
    hidden: int  # units
    decay: float
    steps: int


PLAN = Plan(16, 0.1, 700)


def build() -> None:
    weights = train(list(examples(Engine(Settings()))), choice_loss, PLAN)
    save_network(RANKER, "ranker", weights, {})


def examples(engine: Engine) -> Iterator[Example]:
    rng = Random(0)
    lines = texts.rhymed_lines(texts.tuning_stanzas(), engine.prosody)
    for above, back, line in rng.sample(lines, min(EXAMPLES, len(lines))):
        partner, words = engine.phonemizer.read([above[-back], line])
        before, answer = line[: words[-1].start], words[-1].text.lower()
        context = above[-rng.choice([back, len(above)]) :]
        slot = Slot(Gap(before, above=context), partner[-1], above[-back])
        if rng.random() < WITHOUT_CONTEXT:
            slot = Slot(Gap(before), partner[-1])
        rhymes = candidates(partner[-1], engine)
        targets = [float(rhyme.word.lower() == answer) for rhyme in rhymes]
        if any(targets):
            yield Example(features(rhymes, slot, engine), targets)


def choice_loss(scores: Array, targets: Array) -> Array:
    """How unlikely it is that a right one is chosen."""
    return scores.logsumexp(0) - scores[targets == 1].logsumexp(0)


def train(
    lists: Sequence[Example], loss_of: Callable[[Array, Array], Array], plan: Plan
) -> Weights:
    torch.manual_seed(0)
    rng = Random(0)
    sample = torch.tensor(np.concatenate([it.features[:30] for it in lists]))
    width = sample.shape[1]
    fixed = {"mean": sample.mean(0), "spread": sample.std(0) + 0.05}
    learned = {
        "linear": torch.zeros(width),
        "hidden": 0.1 * torch.randn(width, plan.hidden),
        "hidden_bias": torch.zeros(plan.hidden),
        "output": 0.1 * torch.randn(plan.hidden),
    }
    parameters = [weight.requires_grad_() for weight in learned.values()]
    optimiser = torch.optim.AdamW(parameters, RATE, weight_decay=plan.decay)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, plan.steps)
    for _ in range(plan.steps):
        batch = rng.sample(lists, BATCH)
        rows = torch.tensor(np.concatenate([it.features for it in batch]))
        by_line = ratings(fixed | learned, rows).split([len(it.targets) for it in batch])
        targets = [torch.tensor(it.targets) for it in batch]
        loss = torch.stack(list(map(loss_of, by_line, targets))).mean()
        torch.autograd.backward(loss)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in (fixed | learned).items()}
