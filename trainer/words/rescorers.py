"""Two models that give the probability of a spelling and its sounds together.

A pronouncer takes the spelling as given. These must account for it too, and so err in other places.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import pad, silu

from syllabify_lsp.models.arrays import Weights, log_softmax, normalise, part, rows
from syllabify_lsp.models.letters import ALPHABET
from trainer.device import DEVICE, QUICK_FLOAT, dropout, on_device
from trainer.loop import Schedule, Training, fit, warm_up_and_decay
from trainer.words.buckets import Bucket, Spoken, endless_steps, spoken
from trainer.words.train import (
    Settings,
    optimisers,
    random_matrix,
    recurrent_layer,
    recurrent_weights,
    trainable,
)

_EDGE = len(ALPHABET)
_BATCHES = 2

_ORDER = 8
_DISCOUNTS = (0, 0.8, 1.2, 1.5)  # from a count of none, one, two and more
_MIXER = 0x1E3779B97F4A7C15  # hashes wrap around at 64 bits
_NGRAM_EDGE = -1


class Joint:
    """An LSTM that reads a letter and its sound at a time."""

    def __init__(self, weights: Weights, settings: Settings) -> None:
        self._weights = weights
        self._layers = settings.layers
        self._is_backward = settings.seed % 2 == 1
        self._drop = dropout(settings.dropout)

    def scores(self, letters: Tensor, said: Tensor) -> Tensor:
        """The log probability of each word's being spelled and said so."""
        if self._is_backward:
            letters, said = letters.flip(1), said.flip(1)
        tables, drop = self._weights, self._drop
        weights = {name: weight.to(QUICK_FLOAT) for name, weight in tables.items()}
        before = rows(tables["letter"], pad(letters, (1, 0), value=_EDGE))
        x = drop((before + rows(tables["sound"], pad(said + 1, (1, 0)))).to(QUICK_FLOAT))
        for depth in range(self._layers):
            x = recurrent_layer(part(weights, f"layer{depth}"), x, drop)
        x = normalise(x)
        seen = torch.cat([drop(x[:, :-1]), rows(tables["next"], letters).to(QUICK_FLOAT)], 2)
        spelled = _summed(x @ weights["letters"], pad(letters, (0, 1), value=_EDGE))
        return spelled + _summed(silu(seen @ weights["mix"]) @ weights["sounds"], said)


def _summed(scores: Tensor, chosen: Tensor) -> Tensor:
    return log_softmax(scores).gather(2, chosen[..., None]).sum((1, 2))  # type: ignore[no-any-return]


def _initial_weights(settings: Settings, sounds: int) -> Weights:
    width = settings.width
    weights = {
        "letter": torch.randn(_EDGE + 1, width),
        "sound": torch.randn(sounds + 1, width) * 0.7,
        "next": torch.randn(_EDGE, width),
        "letters": random_matrix(width, _EDGE + 1, 0.1),
        "mix": random_matrix(2 * width, width),
        "sounds": random_matrix(width, sounds, 0.1),
    }
    layers = [recurrent_weights(width, directions=1) for _ in range(settings.layers)]
    return trainable(weights, layers)


def train_joint(
    settings: Settings,
    sounds: int,
    buckets: Sequence[Bucket],
    development: Sequence[Bucket],
    checkpoint: Path,
) -> Training[Joint]:
    """With an odd seed, it reads words from their ends."""
    torch.manual_seed(settings.seed)
    weights = _initial_weights(settings, sounds)
    joint = Joint(weights, settings)

    def letter_probability() -> float:
        scores = [joint.scores(*words) / words.letters.shape[1] for words in spoken(development)]
        return float(torch.cat(scores).mean().exp())

    trained = yield from fit(
        weights,
        optimisers(weights, settings.rate, settings.decay),
        endless_steps(spoken(buckets), settings.letters, _BATCHES, settings.seed),
        lambda letters, said: -joint.scores(letters, said).sum() / settings.letters,
        letter_probability,
        Schedule(settings.steps, warm_up_and_decay, checks=1),
        checkpoint,
    )
    return Joint({name: weight.to(DEVICE) for name, weight in trained.items()}, settings)


class NgramModel:
    """Kneser-Ney. It is weak, but goes by the training words that look most alike."""

    def __init__(self, spoken: Sequence[Spoken]) -> None:
        hashed = [list(self._grams(*words)) for words in spoken]
        # For each order: every place's context, and its context with its own letter and sound.
        by_order = zip(*hashed, strict=True)
        orders = [torch.cat([pair.flatten(1) for pair in order], 1) for order in by_order]
        self._tables = [_table(order, longer[1]) for order, longer in pairwise(orders)]

    def scores(self, letters: Tensor, said: Tensor) -> Tensor:
        """The log probability of each word's being spelled and said so."""
        probabilities = torch.full((len(letters), letters.shape[1] + 1), 1e-3, device=DEVICE)
        orders = zip(self._tables, self._grams(letters, said), strict=False)
        for (contexts, grams), (context, gram) in orders:
            probabilities = (
                _look_up(*grams, gram, 0) + _look_up(*contexts, context, 1) * probabilities
            )
        return probabilities.log().sum(1)

    def _grams(self, letters: Tensor, said: Tensor) -> Iterator[Tensor]:
        """Hashes for each order, and for one more. Words are read from their ends."""
        pairs = letters.long() * 1024 + said
        tokens = pad(pairs.flip(1), (1, 1), value=_NGRAM_EDGE)
        # Before its edge each word has a past of its own, so no longer context is shared.
        past = torch.randint(1 << 62, (len(tokens), _ORDER), device=DEVICE)
        tokens = torch.cat([past, tokens], 1)
        own = tokens[:, _ORDER + 1 :]
        context = torch.ones_like(own)
        for distance in range(1, _ORDER + 2):
            yield torch.stack([context, context * _MIXER + own])
            context = context * _MIXER + tokens[:, _ORDER + 1 - distance : -distance]


def _table(order: Tensor, longer: Tensor) -> tuple[tuple[Tensor, Tensor], tuple[Tensor, Tensor]]:
    """Each context with the share that it leaves to shorter ones, and each gram with its own."""
    contexts, grams = order[:, _one_of_each(longer)]  # a gram counts once for each way in to it
    distinct, counts = grams.unique(return_counts=True)
    keys, owners = contexts[_one_of_each(grams)].unique(return_inverse=True)
    totals, discounts = owners.bincount(counts), on_device(_DISCOUNTS)[counts.clamp_max(3)]
    left, own = owners.bincount(discounts) / totals, (counts - discounts) / totals[owners]
    return (keys, left.float()), (distinct, own.float())


def _one_of_each(values: Tensor) -> Tensor:
    """A place of each distinct value, in sorted order."""
    ordered, places = values.sort()
    return places[pad(ordered.diff() != 0, (1, 0), value=True)]


def _look_up(keys: Tensor, values: Tensor, wanted: Tensor, default: float) -> Tensor:
    places = torch.searchsorted(keys, wanted).clamp_max(len(keys) - 1)
    return values[places].where(keys[places] == wanted, default)
