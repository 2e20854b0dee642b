"""A pronouncer's forward pass as training needs it: in bfloat16, with dropout and known answers."""

from collections.abc import Callable

import torch
from torch import Tensor

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.arrays import Weights, normalise, part
from syllabify_lsp.models.letters import count_probabilities


def count_scores(nuclei: Tensor) -> Tensor:
    return count_probabilities(nuclei.double().exp()).clamp_min(1e-12).log()  # type: ignore[no-any-return]


class Forward:
    def __init__(self, weights: Weights, drop: Callable[[Tensor], Tensor] = lambda x: x) -> None:
        # The encoder's tables stay whole, as many small gradients are added to each row.
        tables = ("letter", "from_start", "from_end")
        self.weights = {name: w if name in tables else w.bfloat16() for name, w in weights.items()}
        self.decoder = part(self.weights, "decoder")
        self._drop = drop

    def encode(self, letters: Tensor) -> Tensor:
        def layer(weights: Weights, x: Tensor) -> Tensor:
            kind = recurrent_layer if "recalled" in weights else pronouncer.layer
            return kind(weights, x.bfloat16(), self._drop)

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
