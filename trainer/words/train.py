"""Trains the pronouncer: one transformer for counts, splits and phonemes."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import nll_loss

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.arrays import Weights, part
from syllabify_lsp.models.letters import (
    ALPHABET,
    MOST_NUCLEI,
    batches_by_length,
    count_chances,
    encode_letters,
)
from syllabify_lsp.models.weights import Network
from trainer.loop import (
    DEVICE,
    PooledDropout,
    Schedule,
    fit,
    half_precision,
    on_device,
    warm_then_fall,
)
from trainer.words.examples import Example, endless_batches
from trainer.words.sources import count_vowels

UNKNOWN = -100  # the label that torch's losses pass over
_HIDDEN = ("key_value", "attended", "expand", "whole", "contract", "seen", "recalled", "mix")


class Settings(NamedTuple):
    steps: int = 7200
    width: int = 192
    layers: int = 5
    memory: int = 256  # the decoder's width
    dropout: float = 0.15
    letters: int = 1300  # in each of a step's three batches
    seed: int = 0


def random_matrix(rows: int, columns: int, gain: float = 1) -> Tensor:
    return torch.randn(rows, columns) * gain / math.sqrt(rows)


def initial_weights(settings: Settings, sounds: int) -> Weights:
    width, memory = settings.width, settings.memory

    weights = {
        "letter": torch.randn(len(ALPHABET), width),
        "from_start": torch.randn(pronouncer.POSITIONS, width) * 0.3,
        "from_end": torch.randn(pronouncer.POSITIONS, width) * 0.3,
        "nuclei": random_matrix(width, MOST_NUCLEI + 1, 0.1),
        "breaks": random_matrix(width, 2, 0.1),
        "decoder.sound": torch.randn(sounds + 1, width) * 0.5,  # the last stands for the word's end
        "decoder.seen": random_matrix(width, 3 * memory),
        "decoder.bias": torch.zeros(3 * memory),
        "decoder.recalled": random_matrix(memory, 3 * memory),
        "decoder.mix": random_matrix(memory + width, memory),
        "decoder.sounds": random_matrix(memory, sounds, 0.1),
    }
    for depth in range(settings.layers):
        weights |= {
            f"layer{depth}.query_key_value": random_matrix(width, 3 * width),
            f"layer{depth}.attended": random_matrix(width, width, 0.3),
            f"layer{depth}.expand": random_matrix(3 * width, 2 * width),
            f"layer{depth}.bias": torch.zeros(2 * width),
            f"layer{depth}.contract": random_matrix(2 * width, width, 0.3),
        }
    return {name: weight.to(DEVICE).requires_grad_() for name, weight in weights.items()}


def optimisers(weights: Weights, rate: float, decay: float) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, where it converges sooner, and AdamW for the rest."""
    return [
        torch.optim.Muon(
            [weight for name, weight in weights.items() if name.endswith(_HIDDEN)],
            lr=rate,
            weight_decay=decay,
            ns_steps=4,
            adjust_lr_fn="match_rms_adamw",
        ),
        torch.optim.AdamW(
            [weight for name, weight in weights.items() if not name.endswith(_HIDDEN)],
            lr=rate,
            betas=(0.9, 0.98),
            weight_decay=0.02,
            fused=True,
        ),
    ]


def label_loss(scores: Tensor, labels: Tensor) -> Tensor:
    return nll_loss(scores.flatten(0, -2), labels.flatten(), reduction="sum")


def count_scores(nuclei: Tensor) -> Tensor:
    return count_chances(nuclei.double().exp()).clamp_min(1e-12).log()  # type: ignore[no-any-return]


def break_labels(example: Example) -> list[int]:
    if example.syllables is None:
        return [UNKNOWN] * len(example.word)
    starts = set(accumulate(map(len, example.syllables)))
    return [int(i in starts) for i in range(len(example.word))]


class Learner:
    """The pronouncer's forward pass with what only training needs: dropout and known answers."""

    def __init__(self, settings: Settings, sounds: list[str]) -> None:
        self.weights = initial_weights(settings, len(sounds))
        self.sound_index = {sound: i for i, sound in enumerate(sounds)}
        self.vowels = on_device([count_vowels(sound) for sound in sounds])
        self.dropout = PooledDropout(settings.dropout)

    def encode(self, batch: Sequence[Example]) -> Tensor:
        letters = on_device(encode_letters([example.word for example in batch]))
        return pronouncer.encode(self.weights, letters, self.layer)  # type: ignore[no-any-return]

    def layer(self, weights: Weights, x: Tensor) -> Tensor:
        halved = {name: weight.bfloat16() for name, weight in weights.items()}
        return pronouncer.layer(halved, x.bfloat16(), self.dropout)  # type: ignore[no-any-return]

    def decode(self, encoded: Tensor, sounds: Tensor) -> Tensor:
        """The scores of each letter's sound, given the true sounds of the letters after it."""
        decoder = {name: w.bfloat16() for name, w in part(self.weights, "decoder").items()}
        encoded = self.dropout(encoded)
        memory = encoded.new_zeros(len(encoded), len(decoder["recalled"]))
        last, memories = torch.full_like(sounds[:, 0], -1), []
        for letter, sound in zip(encoded.unbind(1)[::-1], sounds.unbind(1)[::-1], strict=True):
            memory = pronouncer.remember(decoder, memory, letter, last)
            memories.append(memory)
            last = sound
        recalled = torch.stack(memories[::-1], 1).flatten(0, 1)
        scores = pronouncer.sound_scores(decoder, self.dropout(recalled), encoded.flatten(0, 1))
        return scores.view(*sounds.shape, -1)  # type: ignore[no-any-return]

    def sounds(self, batch: Sequence[Example]) -> Tensor:
        return on_device([[self.sound_index[s] for s in example.sounds or ()] for example in batch])

    def loss(self, batch: Sequence[Example]) -> Tensor:
        with half_precision():
            encoded = self.encode(batch)
            nuclei = pronouncer.nuclei_scores(self.weights, encoded)
            breaks = pronouncer.break_scores(self.weights, encoded)
            counts = on_device([UNKNOWN if e.count is None else e.count for e in batch])
            loss = label_loss(breaks, on_device([break_labels(example) for example in batch]))
            if batch[0].sounds is None:
                return loss + 0.5 * label_loss(count_scores(nuclei), counts)
            sounds = self.sounds(batch)
            scores = self.decode(encoded, sounds)
            loss = loss + 0.95 * label_loss(scores, sounds) - 0.05 * scores.mean(-1).sum()
            loss = loss + 0.5 * label_loss(nuclei, self.vowels[sounds])
            return loss + label_loss(count_scores(nuclei), counts)

    def score(self, examples: Sequence[Example]) -> float:
        """The mean of two shares: words counted rightly, and words with every sound right."""
        right = 0
        known = [e for e in examples if self.sound_index.keys() >= set(e.sounds or ())]
        with half_precision():
            for places, _ in batches_by_length([example.word for example in known]):
                batch = [known[place] for place in places]
                encoded, sounds = self.encode(batch), self.sounds(batch)
                counts = count_scores(pronouncer.nuclei_scores(self.weights, encoded)).argmax(-1)
                right += int((counts == on_device([example.count for example in batch])).sum())
                right += int((self.decode(encoded, sounds).argmax(-1) == sounds).all(-1).sum())
        return right / (2 * len(examples))


def train_pronouncer(
    settings: Settings,
    examples: Sequence[Example],
    development: Sequence[Example],
    checkpoint: Path,
) -> Network:
    torch.manual_seed(settings.seed)
    sounds = sorted({sound for example in examples for sound in example.sounds or ()})
    learner = Learner(settings, sounds)
    spoken, printed = (
        endless_batches(rows, attrgetter("word"), settings.letters, settings.seed)
        for rows in ([e for e in examples if e.sounds], [e for e in examples if not e.sounds])
    )

    def losses(batches: Sequence[list[Example]]) -> Iterator[Tensor]:
        return (learner.loss(batch) / settings.letters for batch in batches)

    trained = fit(
        learner.weights,
        optimisers(learner.weights, rate=3e-3, decay=0.15),
        zip(spoken, spoken, printed, strict=True),
        losses,
        lambda: learner.score(development),
        Schedule(settings.steps, warm_then_fall, checks=24),
        checkpoint,
    )
    about = {"sounds": sounds, "settings": settings._asdict(), "cpu_seconds": trained.cpu_seconds}
    return Network({name: weight.numpy() for name, weight in trained.weights.items()}, about)
