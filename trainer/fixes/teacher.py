"""A large model that learns from the labelled edits, and then labels millions more."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import tqdm
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from syllabify_lsp.assist.fixes.reading import LINE_BREAK
from syllabify_lsp.models.arrays import Array
from trainer.device import DEVICE, QUICK_FLOAT, on_device
from trainer.fixes.fine_tuning import fine_tune
from trainer.fixes.packing import Packed, in_parallel

NAME = "FacebookAI/roberta-large"
EPOCHS, RATE = 2, 2.5e-5
LEARNING_BATCH, LABELLING_BATCH = 192, 1024
_BATCHES_SORTED = 8  # together, by length

Batch = tuple[Array, Array]  # each edit's number, and its pieces


class Teacher:
    """It reads the poem as an edit leaves it, and then the line as it was."""

    def __init__(self, labelled: Packed, spellings: Sequence[str]) -> None:
        torch.manual_seed(0)
        self._tokenizer = AutoTokenizer.from_pretrained(NAME)
        model = AutoModelForSequenceClassification.from_pretrained(NAME, num_labels=2)
        self._model: Any = model.to(DEVICE, torch.float32)
        targets = on_device(labelled.targets.flatten(0, 1)[:, 1:]).float()

        def loss(batch: Batch) -> Tensor:
            numbers, pieces = map(on_device, batch)
            return binary_cross_entropy_with_logits(self._odds(pieces), targets[numbers])

        batches = list(self._batches(labelled, spellings, LEARNING_BATCH))
        fine_tune(self._model, batches, loss, EPOCHS, RATE)
        self._model.to(QUICK_FLOAT)

    @torch.no_grad()
    def labelled(self, poems: Packed, spellings: Sequence[str]) -> Packed:
        """With its chances that each edit pleases and is harmless as the only targets."""
        targets = torch.full((poems.edits[..., 0].numel(), 3), torch.nan, device=DEVICE)
        for batch in tqdm(self._batches(poems, spellings, LABELLING_BATCH), "labelling"):
            numbers, pieces = map(on_device, batch)
            targets[numbers, 1:] = self._odds(pieces).sigmoid()
        return poems._replace(targets=targets.view(poems.edits.shape).half().cpu())

    def _odds(self, pieces: Tensor) -> Tensor:
        odds: Tensor = self._model(pieces, pieces != self._tokenizer.pad_token_id).logits
        return odds.float()

    def _batches(self, poems: Packed, spellings: Sequence[str], size: int) -> Iterator[Batch]:
        tokens, edits, width = (
            poems.tokens.numpy(),
            poems.edits.flatten(0, 1).numpy(),
            poems.edits.shape[1],
        )

        def work(numbers: list[int]) -> list[Batch]:
            texts = []
            for n in numbers:
                before, after, phrase = edits[n].tolist()
                words = [spellings[it] for it in tokens[n // width].tolist() if it]
                texts.append(texts_of(words, before, after, spellings[phrase]))
            pieces = self._tokenizer(texts, padding=True, return_tensors="np")
            lengths = pieces["attention_mask"].sum(1)
            parts = np.split(lengths.argsort(), range(size, len(numbers), size))
            return [
                (np.array(numbers)[it], pieces["input_ids"][it, : lengths[it].max()])
                for it in parts
            ]

        real = np.flatnonzero(edits[:, 0])  # padding stands before the first break
        shuffled = np.random.default_rng(0).permutation(real).tolist()
        for found in in_parallel(work, shuffled, size * _BATCHES_SORTED):
            yield from found


def texts_of(tokens: Sequence[str], before: int, after: int, phrase: str) -> tuple[str, str]:
    """Lines of a metre are long, so only one is read on each side."""
    above = [n for n in range(before + 1) if tokens[n] == LINE_BREAK]
    below = [n for n in range(after, len(tokens)) if tokens[n] == LINE_BREAK]
    reach = 2 if tokens[0] == "verse" else 3
    top, bottom = above[-reach:][0], below[:reach][-1]
    new = [*tokens[top + 1 : before + 1], *phrase.split(), *tokens[after:bottom]]
    removed = f"[{' '.join(tokens[before + 1 : after])}]"
    old = [*tokens[above[-1] + 1 : before + 1], removed, *tokens[after : below[0]]]
    text = re.sub(r"(^|/ |[,.?] ), ?|, (?=[.?])", r"\1", " ".join(new))  # a cut left it stranded
    text = re.sub(r"\ban(?= [^aeiouhAEIOUH])", "a", re.sub(r"\ba(?= [aeiou])", "an", text))
    return _as_typed(text), _as_typed(" ".join(old))


def _as_typed(text: str) -> str:
    return re.sub(r"\bi\b", "I", re.sub(" (?=[,.?])", "", text))
