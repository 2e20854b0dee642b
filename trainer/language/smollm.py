"""SmolLM2, writing many short texts at once.

The transformers library would do the same, but takes three times as long on a processor.
"""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import linear, rms_norm, silu

from trainer.device import DEVICE, QUICK_FLOAT

NAME = "HuggingFaceTB/SmolLM2-135M"
_HEAD_SIZE = 64
_ROTATION_BASE = 100_000


class SmolLM:
    """It writes only the tokens that are `allowed`."""

    def __init__(self, weights: dict[str, Tensor], allowed: list[int]) -> None:
        self._weights = {
            name.removeprefix("model.").removesuffix(".weight"): weight.to(DEVICE, QUICK_FLOAT)
            for name, weight in weights.items()
        }
        self._allowed = torch.tensor(allowed, device=DEVICE)
        self._output = self._weights["embed_tokens"][self._allowed]
        self._layers = sum(name.endswith("k_proj") for name in self._weights)
        # The heads of a group share their keys and values.
        self._groups = len(self._weights["layers.0.self_attn.k_proj"]) // _HEAD_SIZE

    def write(
        self, prompts: Tensor, length: int, temperature: float, rivals: int
    ) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        """For each step: the token drawn for each text, the likeliest, and their probabilities."""
        texts, given = prompts.shape
        shape = self._layers, 2, texts, self._groups, given + length, _HEAD_SIZE
        memory = torch.zeros(shape, dtype=QUICK_FLOAT, device=DEVICE)
        for place in range(given - 1):
            self._read(prompts[:, place], place, memory)
        drawn = prompts[:, -1]
        for place in range(given - 1, given - 1 + length):
            logits = linear(self._read(drawn, place, memory) / temperature, self._output)
            probabilities = logits.softmax(1, torch.float32)
            totals = probabilities.cumsum(1)
            draws = torch.rand(texts, 1, device=DEVICE) * totals[:, -1:]
            drawn = self._allowed[torch.searchsorted(totals, draws)[:, 0]]
            likeliest = probabilities.topk(rivals)
            yield drawn, self._allowed[likeliest.indices], likeliest.values

    def _read(self, tokens: Tensor, place: int, memory: Tensor) -> Tensor:
        """One more token of each text. `memory` keeps each layer's keys and values."""
        steps = torch.arange(0, _HEAD_SIZE, 2, device=DEVICE) / _HEAD_SIZE
        angles = place * _ROTATION_BASE**-steps
        cos = torch.cat([angles.cos(), angles.cos()]).to(QUICK_FLOAT)
        sin = torch.cat([-angles.sin(), angles.sin()]).to(QUICK_FLOAT)

        def rotated(heads: Tensor) -> Tensor:
            return heads * cos + heads.roll(_HEAD_SIZE // 2, -1) * sin

        x = self._weights["embed_tokens"][tokens]  # (texts, width)
        for number, (keys, values) in enumerate(memory[..., : place + 1, :]):
            layer = f"layers.{number}"
            normed = self._norm(f"{layer}.input_layernorm", x)
            projected = (self._dense(f"{layer}.self_attn.{part}", normed) for part in "qkv")
            query, key, value = (it.view(len(x), self._groups, -1, _HEAD_SIZE) for it in projected)
            keys[:, :, place:], values[:, :, place:] = rotated(key), value
            scores = rotated(query) * _HEAD_SIZE**-0.5 @ keys.mT
            attended = scores.softmax(-1) @ values  # (texts, groups, heads, head size)
            x = x + self._dense(f"{layer}.self_attn.o", attended.flatten(1))
            normed = self._norm(f"{layer}.post_attention_layernorm", x)
            gate = silu(self._dense(f"{layer}.mlp.gate", normed))
            x = x + self._dense(f"{layer}.mlp.down", gate * self._dense(f"{layer}.mlp.up", normed))
        return self._norm("norm", x)

    def _dense(self, name: str, x: Tensor) -> Tensor:
        return linear(x, self._weights[f"{name}_proj"])

    def _norm(self, name: str, x: Tensor) -> Tensor:
        return rms_norm(x, x.shape[-1:], self._weights[name], 1e-5)
