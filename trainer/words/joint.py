"""An LSTM that gives the probability of a spelling and its sounds together, a letter at a time.

A pronouncer takes the spelling as given. This must account for it too, and so errs in other places.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import pad, silu

from syllabify_lsp.models.arrays import Weights, log_softmax, normalise, part, rows
from syllabify_lsp.models.letters import ALPHABET
from trainer.device import DEVICE, QUICK_FLOAT, dropout
from trainer.loop import Schedule, Training, fit, warm_up_and_decay
from trainer.words.buckets import Bucket, endless_steps, spoken
from trainer.words.train import (
    Settings,
    optimisers,
    random_matrix,
    recurrent_layer,
    recurrent_weights,
)

_EDGE = len(ALPHABET)
_BATCHES = 2


class Joint:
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
    for depth in range(settings.layers):
        layer = recurrent_weights(width, directions=1)
        weights |= {f"layer{depth}.{name}": weight for name, weight in layer.items()}
    return {name: weight.to(DEVICE).requires_grad_() for name, weight in weights.items()}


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
