"""What a network is to say of each word, as tensors, whether a source or a teacher says so."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import one_hot

from syllabify_lsp.models.letters import MOST_NUCLEI, encode_letters
from trainer.device import DEVICE, on_device
from trainer.words.examples import Example


class Bucket(NamedTuple):
    """Words of one length. What is not known of a word has probabilities that are all zero."""

    letters: Tensor  # (words, letters)
    counts: Tensor  # (words, counts): probabilities
    breaks: Tensor  # (words, letters, 2): the probability that a syllable does not, and does, start
    said: Tensor  # (words, letters): the sound of each
    sounds: Tensor  # (words, letters, choices): its likeliest sounds, if those after it are as said
    probabilities: Tensor  # of those sounds


class Spoken(NamedTuple):
    """Words of one length, with the sound of each letter."""

    letters: Tensor
    said: Tensor


def spoken(buckets: Iterable[Bucket]) -> list[Spoken]:
    """The words whose sounds a source gives."""
    chosen = [(bucket, bucket.probabilities[:, 0, 0]) for bucket in buckets]
    return [Spoken(of.letters[rows], of.said[rows]) for of, rows in chosen if rows.any()]


def by_length(words: Iterable[str]) -> list[list[str]]:
    groups = defaultdict(list)
    for word in words:
        groups[len(word)].append(word)
    return list(groups.values())


def buckets_from(examples: Sequence[Example], sounds: Sequence[str]) -> list[Bucket]:
    by_word = {example.word: example for example in examples}
    index = {sound: place for place, sound in enumerate(sounds)}
    return [_bucket([by_word[word] for word in words], index) for words in by_length(by_word)]


def _bucket(examples: Sequence[Example], index: dict[str, int]) -> Bucket:
    length = len(examples[0].word)
    counts = on_device([-1 if e.count is None else e.count for e in examples])
    breaks = on_device([_breaks(e.syllables) if e.syllables else [-1] * length for e in examples])
    said = on_device([[index.get(s, -1) for s in e.sounds or [""] * length] for e in examples])
    is_said = on_device([bool(e.sounds) for e in examples]) & (said >= 0).all(1)
    return Bucket(
        on_device(encode_letters([example.word for example in examples])),
        counts[:, None] == torch.arange(MOST_NUCLEI * length + 1, device=DEVICE),
        one_hot(breaks + 1, 3)[..., 1:].bool(),
        said.clamp_min(0),
        said.clamp_min(0)[..., None],
        is_said[:, None, None].repeat(1, length, 1),
    )


def _breaks(syllables: Sequence[str]) -> list[int]:
    starts = set(accumulate(map(len, syllables)))
    return [int(place in starts) for place in range(max(starts))]


def joined(buckets: Iterable[Bucket]) -> list[Bucket]:
    """One bucket for each length."""
    groups = defaultdict(list)
    for bucket in buckets:
        groups[bucket.letters.shape[1]].append(bucket)
    return [Bucket(*map(torch.cat, zip(*group, strict=True))) for group in groups.values()]


def endless_steps(
    buckets: Sequence[Sequence[Tensor]], letters: int, batches: int, seed: int
) -> Iterator[list[list[Tensor]]]:
    """Epoch after epoch of shuffled steps. A batch has one length, and about `letters` letters."""
    every = _endless_batches(buckets, letters, seed)
    while True:
        yield list(islice(every, batches))


def _endless_batches(
    buckets: Sequence[Sequence[Tensor]], letters: int, seed: int
) -> Iterator[list[Tensor]]:
    rng = torch.Generator().manual_seed(seed)
    while True:
        batches = []
        for bucket in buckets:
            words = len(bucket[0])
            number = min(words, math.ceil(bucket[0].numel() / letters))
            # A few words sit each epoch out, so that a length has one shape of batch.
            shuffled = torch.randperm(words, generator=rng)[words % number :].to(DEVICE)
            batches += [(bucket, rows) for rows in shuffled.view(number, -1)]
        for place in torch.randperm(len(batches), generator=rng).tolist():
            bucket, rows = batches[place]
            yield [tensor.index_select(0, rows) for tensor in bucket]
