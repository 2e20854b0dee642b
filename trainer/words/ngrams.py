"""A Kneser-Ney n-gram model of letters paired with their sounds.

It is weaker than a pronouncer, but it goes by the training words that look most alike, and so errs
in other places.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import torch
from torch import Tensor
from torch.nn.functional import pad

from trainer.device import DEVICE, on_device
from trainer.words.buckets import Spoken

_ORDER = 8
_DISCOUNTS = (0, 0.8, 1.2, 1.5)  # from a count of none, one, two and more
_MIXER = 0x1E3779B97F4A7C15  # hashes wrap around at 64 bits
_EDGE = -1


class NgramModel:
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
        tokens = pad(pairs.flip(1), (1, 1), value=_EDGE)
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
