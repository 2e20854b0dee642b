"""Millions of examples as tensors, made on every core."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from syllabify_lsp.models.language.editor import REACH
from trainer.device import on_device
from trainer.fixes.examples import Example

Item = TypeVar("Item")
Result = TypeVar("Result")
LENGTHS = (24, 32, 44, REACH)  # that a batch is padded to; each is one graph on a card
_CHUNK = 2000


class Packed(NamedTuple):
    tokens: Tensor  # (poems, REACH), by their numbers among the spellings
    edits: Tensor  # (poems, edits, 3): the token before, the token after, and the phrase
    targets: Tensor  # (poems, edits, 3), NaN where one is not known

    def take(self, poems: Tensor | slice) -> "Packed":
        return Packed(*(it[poems] for it in self))

    def first_edits(self, count: int) -> "Packed":
        return Packed(self.tokens, self.edits[:, :count], self.targets[:, :count])

    def beside(self, other: "Packed") -> "Packed":
        """With another's edits of the same poems."""
        parts = zip(self[1:], other[1:], strict=True)
        return Packed(self.tokens, *(torch.cat(it, 1) for it in parts))


class Spellings(dict[str, int]):
    """Numbers for tokens and phrases. 0 is for padding, and for a cut's phrase."""

    def __init__(self) -> None:
        super().__init__({"": 0})

    def __missing__(self, spelling: str) -> int:
        return self.setdefault(spelling, len(self))


def in_parallel(
    work: Callable[[list[Item]], Result], items: Sequence[Item], chunk: int
) -> Iterator[Result]:
    """In order. The workers are forked, so `work` may be a closure."""
    dataset: Any = items
    cores = os.cpu_count() or 1
    yield from DataLoader(
        dataset, chunk, collate_fn=work, num_workers=cores, multiprocessing_context="fork"
    )


def packed(
    make: Callable[[Item, Random], Iterable[Example]],
    items: Sequence[Item],
    width: int,
    spellings: Spellings,
) -> Packed:
    """The examples that are made of each item, with their first `width` edits."""

    def work(numbers: list[int]) -> tuple[Any, ...]:
        rng, own = Random(numbers[0]), Spellings()
        made = [it for n in numbers for it in make(items[n], rng) if len(it.tokens) < REACH]
        tokens = np.zeros((len(made), REACH), np.int32)
        edits = np.tile(np.array([0, 1, 0], np.int32), (len(made), width, 1))
        targets = np.full((len(made), width, 3), np.nan, np.float16)
        for n, example in enumerate(made):
            tokens[n, : len(example.tokens)] = [own[it] for it in example.tokens]
            if kept := list(example.edits)[:width]:
                edits[n, : len(kept)] = [(before, after, own[new]) for before, after, new in kept]
                targets[n, : len(kept)] = [example.edits[it] for it in kept]
        return list(own), tokens, edits, targets

    parts = []
    for own, tokens, edits, targets in in_parallel(work, range(len(items)), _CHUNK):
        shared = np.array([spellings[it] for it in own], np.int32)
        edits[..., 2] = shared[edits[..., 2]]
        parts.append(Packed(*map(torch.from_numpy, (shared[tokens], edits, targets))))
    return joined(parts)


def joined(parts: Sequence[Packed]) -> Packed:
    return Packed(*map(torch.cat, zip(*parts, strict=True)))


def batches(poems: Packed, tokens: int) -> Iterator[Packed]:
    """Without end, in a new order each time round. Poems of like length go together."""
    poems = Packed(*map(on_device, poems))
    sizes = (poems.tokens > 0).sum(1)
    buckets = torch.bucketize(sizes, on_device(LENGTHS), right=True)
    members = [(buckets == n).nonzero()[:, 0] for n in range(len(LENGTHS))]
    while True:
        chosen = []
        for own, length in zip(members, LENGTHS, strict=True):
            size = tokens // length
            order = torch.randperm(-(-len(own) // size) * size, device=own.device)
            chosen += [(own[it % len(own)], length) for it in order.view(-1, size)]
        for n in torch.randperm(len(chosen)).tolist():
            numbers, length = chosen[n]
            batch = poems.take(numbers)
            yield batch._replace(tokens=batch.tokens[:, :length])
