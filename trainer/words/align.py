"""Gives each letter its sound (none, one or two phonemes), by expectation maximisation."""

from collections import defaultdict
from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn.functional import pad

from syllabify_lsp.models.letters import ALPHABET, encode_letters

_ROUNDS = 6
_NEVER = -1e4


def align(spoken: Mapping[str, str]) -> dict[str, list[str]]:
    """{"box": "B AA1 K S"} to {"box": ["B", "AA1", "K S"]}, without the words that cannot fit."""
    inventory = sorted({p.rstrip("012") for said in spoken.values() for p in said.split()})
    index = {p + stress: i for i, p in enumerate(inventory, 1) for stress in ("", *"012")}
    by_shape = defaultdict(list)
    for word, said in spoken.items():
        if len(said.split()) <= 2 * len(word):
            by_shape[len(word), len(said.split())].append(word)
    groups = [
        (
            words,
            torch.from_numpy(encode_letters(words)),
            torch.tensor([[0, 0] + [index[p] for p in spoken[word].split()] for word in words]),
        )
        for words in by_shape.values()
    ]
    # The log probability of (letter, phoneme before, phoneme), where phoneme 0 is none.
    table = torch.zeros(len(ALPHABET), len(inventory) + 1, len(inventory) + 1)
    table[:, 1:] = -4
    for _ in range(_ROUNDS):
        table.requires_grad_()
        for _, letters, phonemes in groups:  # a quarter of the words is plenty for so small a table
            _total_score(_step_scores(table, letters[::4], phonemes[::4])).backward()  # type: ignore[no-untyped-call]
        assert table.grad is not None
        expected = table.grad + 1e-3  # the gradient of a log likelihood is the expected counts
        table = (expected / expected.sum((1, 2), keepdim=True)).log()
        table[:, 1:] -= 1  # two phonemes only where one will not do
    aligned = {}
    for words, letters, phonemes in groups:
        paths = _best_ends(_step_scores(table, letters, phonemes)).tolist()
        for word, ends in zip(words, paths, strict=True):
            said_in_order = spoken[word].split()
            spans = zip([0, *ends], ends, strict=False)
            aligned[word] = [" ".join(said_in_order[start:end]) for start, end in spans]
    return aligned


def _step_scores(table: Tensor, letters: Tensor, phonemes: Tensor) -> Tensor:
    """(letters, 3, words, ends): the score of a letter's taking 0 to 2 phonemes up to each end."""
    last, before = phonemes[:, 1:], phonemes[:, :-1]
    size = table.shape[1]
    sounds = torch.stack([0 * last, last, before * size + last])
    return table.take(letters.T[:, None, :, None] * size * size + sounds)


def _arrivals(reached: Tensor, step: Tensor) -> Tensor:
    return torch.stack([pad(reached, (n, -n), value=_NEVER) for n in range(3)]) + step


def _start(steps: Tensor) -> Tensor:
    return pad(torch.zeros(steps.shape[2], 1), (0, steps.shape[3] - 1), value=_NEVER)


def _total_score(steps: Tensor) -> Tensor:
    reached = _start(steps)
    for step in steps:
        reached = _arrivals(reached, step).logsumexp(0)
    return reached[:, -1].sum()


def _best_ends(steps: Tensor) -> Tensor:
    """(words, letters): how many phonemes are said by the end of each letter."""
    reached, taken = _start(steps), []
    sooner = 1e-3 * torch.arange(steps.shape[3])  # so that the first of a doubled letter sounds
    for step in steps:
        reached, best = (_arrivals(reached, step) + sooner).max(0)
        taken.append(best)
    ends = [torch.full((steps.shape[2], 1), steps.shape[3] - 1)]
    for best in reversed(taken[1:]):
        ends.append(ends[-1] - best.gather(1, ends[-1]))
    return torch.cat(ends[::-1], 1)
