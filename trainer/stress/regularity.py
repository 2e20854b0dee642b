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
from syllabify_lsp.prosody.scansion.poems import Scanner
from syllabify_lsp.prosody.scansion.regularity import signs_of
from syllabify_lsp.prosody.scansion.stress import StressTagger
from trainer.stress.learning import optimise, scannable, spoken

SIZES = (1, 1, 2, 2, 3, 4, 4, 6, 8, 12, 16, 24)  # lines in a sample
WIDTHS = ((1, 4), (2, 6), (3, 8), (5, 9), (6, 8), (4, 14))  # fewest and most words in a line
STEPS = 1500


def _excerpt(poem: Sequence[str], size: int, rng: random.Random) -> list[str]:
    start = rng.randrange(max(1, len(poem) - size + 1))
    return list(poem[start : start + size])


def _jumbled(poems: Sequence[Sequence[str]], rng: random.Random) -> Iterator[str]:
    while True:
        yield from _excerpt(rng.choice(rng.choice(poems)).split(), rng.randint(1, 3), rng)


def _running_on(prose: Sequence[Sequence[str]], rng: random.Random) -> Iterator[str]:
    while True:
        yield from " ".join(rng.choice(prose)).split()


def _in_lines(words: Iterator[str], rng: random.Random) -> list[str]:
    widths = rng.choice(WIDTHS)
    return [" ".join(islice(words, rng.randint(*widths))) for _ in range(rng.choice(SIZES))]


def _signs(tagger: StressTagger, samples: Sequence[Sequence[str]]) -> Array:
    """(samples, signs)"""
    poems = [poem for poem in map(scannable, spoken(samples)) if poem]
    batches = (poems[start : start + 100] for start in range(0, len(poems), 100))
    scanner = Scanner(tagger)
    signs = signs_of(list(chain.from_iterable(map(scanner.beats_of, batches))))
    bounds = pairwise(accumulate(map(len, poems), initial=0))
    return np.array([signs[start:end].sum(0) for start, end in bounds])


def learn_regularity(
    tagger: StressTagger,
    verse: Sequence[Sequence[str]],
    prose: Sequence[Sequence[str]],
    samples: int,
    seed: int,
) -> StressTagger:
    rng = random.Random(seed)
    sources = (_jumbled(verse, rng), _running_on(prose, rng))
    free = _signs(tagger, [_in_lines(rng.choice(sources), rng) for _ in range(samples)])
    excerpts = [_excerpt(rng.choice(verse), rng.choice(SIZES), rng) for _ in range(samples)]
    metrical = _signs(tagger, excerpts)
    signs = torch.from_numpy(np.concatenate([free, metrical]))
    labels = (torch.arange(len(signs)) >= len(free)).float()
    weights = {"signs": torch.zeros(signs.shape[1]), "bias": torch.zeros(())}

    def loss(_: int) -> Tensor:
        odds = signs @ weights["signs"] + weights["bias"]
        return binary_cross_entropy_with_logits(odds, labels)

    return tagger._replace(regularity=optimise(weights, range(STEPS), loss, rate=0.05, decay=0.0))
