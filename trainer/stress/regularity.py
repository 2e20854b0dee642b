"""Teaching the tagger to tell metrical verse from free verse and prose.

No free verse is at hand to train on, so it is imitated: by prose, and by phrases of verse in a
random order, both broken into lines.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.scansion.poems import beats_of
from syllabify_lsp.prosody.scansion.regularity import signs_of
from syllabify_lsp.prosody.scansion.stress import Tagger
from trainer.stress.learning import descend, scannable, spoken

SIZES = (1, 1, 2, 2, 3, 4, 4, 6, 8, 12, 16, 24)  # lines in a sample
WIDTHS = ((1, 4), (2, 6), (3, 8), (5, 9), (6, 8), (4, 14))  # fewest and most words in a line
STEPS = 1500


def _excerpt(poem: Sequence[str], size: int, chance: random.Random) -> list[str]:
    start = chance.randrange(max(1, len(poem) - size + 1))
    return list(poem[start : start + size])


def _jumbled(poems: Sequence[Sequence[str]], chance: random.Random) -> Iterator[str]:
    while True:
        yield from _excerpt(
            chance.choice(chance.choice(poems)).split(), chance.randint(1, 3), chance
        )


def _running_on(prose: Sequence[Sequence[str]], chance: random.Random) -> Iterator[str]:
    while True:
        yield from " ".join(chance.choice(prose)).split()


def _in_lines(words: Iterator[str], chance: random.Random) -> list[str]:
    widths = chance.choice(WIDTHS)
    return [" ".join(islice(words, chance.randint(*widths))) for _ in range(chance.choice(SIZES))]


def _signs(tagger: Tagger, samples: Sequence[Sequence[str]]) -> Array:
    """(samples, signs)"""
    poems = [poem for poem in map(scannable, spoken(samples)) if poem]
    batches = (poems[start : start + 100] for start in range(0, len(poems), 100))
    signs = signs_of(list(chain.from_iterable(beats_of(tagger, batch)[1] for batch in batches)))
    bounds = pairwise(accumulate(map(len, poems), initial=0))
    return np.array([signs[start:end].sum(0) for start, end in bounds])


def learn_regularity(
    tagger: Tagger,
    verse: Sequence[Sequence[str]],
    prose: Sequence[Sequence[str]],
    samples: int,
    seed: int,
) -> Tagger:
    chance = random.Random(seed)
    sources = (_jumbled(verse, chance), _running_on(prose, chance))
    free = _signs(tagger, [_in_lines(chance.choice(sources), chance) for _ in range(samples)])
    excerpts = [
        _excerpt(chance.choice(verse), chance.choice(SIZES), chance) for _ in range(samples)
    ]
    metrical = _signs(tagger, excerpts)
    signs = torch.from_numpy(np.concatenate([free, metrical]))
    labels = (torch.arange(len(signs)) >= len(free)).float()
    weights = {"signs": torch.zeros(signs.shape[1]), "bias": torch.zeros(())}

    def loss(_: int) -> Tensor:
        odds = signs @ weights["signs"] + weights["bias"]
        return binary_cross_entropy_with_logits(odds, labels)

    return tagger._replace(regularity=descend(weights, range(STEPS), loss, rate=0.05, decay=0.0))
