"""Trains a pronouncer: one transformer for counts, splits and phonemes."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.arrays import Weights, normalise, part
from syllabify_lsp.models.letters import ALPHABET, MOST_NUCLEI, count_probabilities
from syllabify_lsp.models.weights import Network
from trainer.device import DEVICE, ON_CUDA, QUICK_FLOAT, dropout, on_device
from trainer.loop import Schedule, Training, fit, warm_up_and_decay
from trainer.words.buckets import Bucket, endless_steps
from trainer.words.sources import count_vowels

_HIDDEN = ("key_value", "attended", "expand", "whole", "contract", "seen", "recalled", "mix")
_BATCHES = 4  # in a step, so that it sees words of several lengths


class Settings(NamedTuple):
    steps: int
    width: int
    layers: int
    memory: int  # the decoder's width
    dropout: float
    letters: int  # in each of a step's batches
    seed: int = 0
    rate: float = 3e-3
    decay: float = 0.15
    smoothing: float = 0.05  # the share of each sound's probability that is spread over all sounds
    recurrent: bool = False  # LSTM layers in place of the transformer's; only a teacher has them
    counting: float = 1  # the weight of a word's count, beside that of each letter's sound


def count_scores(nuclei: Tensor) -> Tensor:
    return count_probabilities(nuclei.double().exp()).clamp_min(1e-12).log()  # type: ignore[no-any-return]


class Forward:
    """The forward pass as training needs it: in `QUICK_FLOAT`, with dropout and known answers."""

    def __init__(self, weights: Weights, drop: Callable[[Tensor], Tensor] = lambda x: x) -> None:
        # The encoder's tables stay whole, as many small gradients are added to each row.
        tables = ("letter", "from_start", "from_end")
        self.weights = {
            name: w if name in tables else w.to(QUICK_FLOAT) for name, w in weights.items()
        }
        self.decoder = part(self.weights, "decoder")
        self._drop = drop

    def encode(self, letters: Tensor) -> Tensor:
        def layer(weights: Weights, x: Tensor) -> Tensor:
            kind = recurrent_layer if "recalled" in weights else pronouncer.layer
            return kind(weights, x.to(QUICK_FLOAT), self._drop)

        return pronouncer.encode(self.weights, letters.long(), layer)  # type: ignore[no-any-return]

    def decode(self, encoded: Tensor, said: Tensor) -> Tensor:
        """The scores of each letter's sound, given the sounds of the letters after it."""
        encoded = self._drop(encoded)
        memory = encoded.new_zeros(len(encoded), len(self.decoder["recalled"]))
        end = torch.full_like(said[:, :1], len(self.decoder["sound"]) - 1)
        following, memories = torch.cat([said[:, 1:], end], 1).T.long().contiguous(), []
        for letter, last in zip(encoded.unbind(1)[::-1], following.unbind()[::-1], strict=True):
            memory = pronouncer.remember(self.decoder, memory, letter, last)
            memories.append(memory)
        recalled = self._drop(torch.stack(memories[::-1], 1))
        return pronouncer.sound_scores(self.decoder, recalled, encoded)  # type: ignore[no-any-return]


def recurrent_layer(weights: Weights, x: Tensor, drop: Callable[[Tensor], Tensor]) -> Tensor:
    width = weights["recalled"].shape[1]
    directions = x.shape[2] // width
    cut = [weights[name].chunk(directions) for name in ("expand", "recalled", "bias", "bias")]
    in_order = [parts[direction] for direction in range(directions) for parts in cut]
    start = [x.new_zeros(directions, len(x), width)] * 2
    with torch.backends.cudnn.flags(enabled=False):  # which wants all weights in one block
        read, *_ = torch.lstm(normalise(x), start, in_order, True, 1, 0, True, directions > 1, True)
    return x + drop(2 * read)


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
    layers = [
        recurrent_weights(width, 2) if settings.recurrent else _transformer_weights(width)
        for _ in range(settings.layers)
    ]
    return trainable(weights, layers)


def trainable(weights: Weights, layers: Sequence[Weights]) -> Weights:
    weights = dict(weights)
    for depth, layer in enumerate(layers):
        weights |= {f"layer{depth}.{name}": weight for name, weight in layer.items()}
    return {name: weight.to(DEVICE).requires_grad_() for name, weight in weights.items()}


def _transformer_weights(width: int) -> Weights:
    return {
        "query_key_value": random_matrix(width, 3 * width),
        "attended": random_matrix(width, width, 0.3),
        "expand": random_matrix(3 * width, 2 * width),
        "bias": torch.zeros(2 * width),
        "contract": random_matrix(2 * width, width, 0.3),
    }


def recurrent_weights(width: int, directions: int) -> Weights:
    """Each holds the rows that read forward, and then any that read backward."""
    return {
        "expand": random_matrix(width, 4 * width).T.contiguous(),
        "recalled": random_matrix(width // directions, 4 * width).T.contiguous(),
        "bias": torch.zeros(4 * width),
    }


def optimisers(
    weights: Weights, rate: float, decay: float, table_decay: float = 0.02
) -> list[torch.optim.Optimizer]:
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
            weight_decay=table_decay,
            fused=True,
            capturable=ON_CUDA,
        ),
    ]


def _loss(forward: Forward, vowels: Tensor, bucket: Bucket, settings: Settings) -> Tensor:
    encoded, sounds = forward.encode(bucket.letters), bucket.sounds.long()
    nuclei = pronouncer.nuclei_scores(forward.weights, encoded)
    heard = forward.decode(encoded, bucket.said)
    smoothed = torch.lerp(heard.gather(2, sounds), heard.mean(2, keepdim=True), settings.smoothing)
    each_letter = smoothed + 0.5 * nuclei.gather(2, vowels.take(sounds))
    # A count that comes with no sounds is a printer's, and is trusted half as much.
    weight = bucket.probabilities[:, 0].float().sum(1, keepdim=True).clamp_min(0.5)
    return -(  # type: ignore[no-any-return]
        (bucket.probabilities * each_letter).sum()
        + (bucket.breaks * pronouncer.break_scores(forward.weights, encoded)).sum()
        + settings.counting * (weight * bucket.counts * count_scores(nuclei)).sum()
    )


def _score(forward: Forward, development: Sequence[Bucket]) -> float:
    """The mean of two shares: words counted rightly, and words with every sound right."""
    right = torch.zeros((), device=DEVICE)
    for bucket in development:
        encoded = forward.encode(bucket.letters)
        counts = count_scores(pronouncer.nuclei_scores(forward.weights, encoded))
        right += bucket.counts.gather(1, counts.argmax(1, keepdim=True)).sum()
        is_heard = forward.decode(encoded, bucket.said).argmax(2) == bucket.said
        right += (is_heard & bucket.probabilities[..., 0]).all(1).sum()
    return float(right) / (2 * sum(len(bucket.letters) for bucket in development))


def train_pronouncer(
    settings: Settings,
    sounds: Sequence[str],
    buckets: Sequence[Bucket],
    development: Sequence[Bucket],
    checkpoint: Path,
) -> Training[Network]:
    torch.manual_seed(settings.seed)
    weights = initial_weights(settings, len(sounds))
    forward = partial(Forward, weights, dropout(settings.dropout))
    vowels = on_device([count_vowels(sound) for sound in sounds])
    trained = yield from fit(
        weights,
        optimisers(weights, settings.rate, settings.decay),
        endless_steps(buckets, settings.letters, _BATCHES, settings.seed),
        lambda *batch: _loss(forward(), vowels, Bucket(*batch), settings) / settings.letters,
        lambda: _score(forward(), development),
        Schedule(settings.steps, warm_up_and_decay, checks=2 if ON_CUDA else 24),
        checkpoint,
    )
    about = {"sounds": list(sounds), "settings": settings._asdict()}
    return Network({name: weight.numpy() for name, weight in trained.items()}, about)
