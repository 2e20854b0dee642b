"""Train the ranker to pick the words that the tuning poets ended their lines on."""

from collections.abc import Iterator, Sequence
from random import Random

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
HIDDEN = 16
EPOCHS, BATCH = 12, 64
RATE, DECAY = 0.01, 0.1


def build() -> None:
    weights = train(list(examples(Engine(Settings()))))
    save_network(RANKER, "ranker", weights, {})


def examples(engine: Engine) -> Iterator[Array]:
    """The features of a line's possible rhymes, with the poet's first."""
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
        rhymes.sort(key=lambda rhyme: rhyme.word.lower() != answer)
        if rhymes and rhymes[0].word.lower() == answer:
            yield features(rhymes, slot, engine)


def train(lists: Sequence[Array]) -> Weights:
    torch.manual_seed(0)
    rng = Random(0)
    sample = torch.tensor(np.concatenate([rows[:30] for rows in lists]))
    width = sample.shape[1]
    fixed = {"mean": sample.mean(0), "spread": sample.std(0) + 0.05}
    learned = {
        "linear": torch.zeros(width),
        "hidden": 0.1 * torch.randn(width, HIDDEN),
        "hidden_bias": torch.zeros(HIDDEN),
        "output": 0.1 * torch.randn(HIDDEN),
    }
    parameters = [weight.requires_grad_() for weight in learned.values()]
    optimiser = torch.optim.AdamW(parameters, RATE, weight_decay=DECAY)
    steps = EPOCHS * len(lists) // BATCH
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for _ in range(steps):
        batch = rng.sample(lists, BATCH)
        scores = ratings(fixed | learned, torch.tensor(np.concatenate(batch)))
        by_line = scores.split([len(rows) for rows in batch])
        loss = torch.stack([each.logsumexp(0) - each[0] for each in by_line]).mean()
        torch.autograd.backward(loss)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in (fixed | learned).items()}
