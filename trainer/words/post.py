"""The Syllabify post's classifier and its ablation, trained on our split."""

import json
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from syllabify_lsp.models.letters import ALPHABET, encode_letters
from trainer.loop import DEVICE, PooledDropout, Schedule, fit, half_precision, on_device
from trainer.words.sources import Part

PADDING = len(ALPHABET)
TOKENS = len(ALPHABET) + 2  # the post has one for an unknown character too
LONGEST = 30
CLASSES = 10
BATCH = 512
_CHUNK = 128  # a batch goes through in chunks of like length, to save padding


class Shape(NamedTuple):
    layers: int = 4
    width: int = 256
    heads: int = 8
    feed_forward: int = 2048


PRESETS = {"post": Shape(), "baseline": Shape(feed_forward=1024)}
ABLATION = {
    "layers": (2, 3, 4, 5, 6),
    "width": (64, 128, 256, 512),
    "heads": (2, 4, 8, 16, 32),
    "feed_forward": (256, 512, 1024, 2048),
}


class Run(NamedTuple):
    parameters: int
    cpu_seconds: float
    accuracy: float  # on the held-out words
    guesses: dict[str, int]


class Classifier(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.letter = nn.Embedding(TOKENS, shape.width, PADDING)
        self.position = nn.Embedding(LONGEST, shape.width)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(
                shape.width, shape.heads, shape.feed_forward, batch_first=True, norm_first=True
            )
            for _ in range(shape.layers)
        )
        dropout = PooledDropout(0.1)
        for layer in self.layers:
            layer.dropout = layer.dropout1 = layer.dropout2 = dropout
        self.classes = nn.Linear(shape.width, CLASSES)

    def forward(self, letters: Tensor) -> Tensor:
        """(words, letters) to (words, classes), where class 0 is one syllable."""
        padding = letters == PADDING
        x = self.letter(letters) + self.position.weight[: letters.shape[1]]
        for layer in self.layers:
            x = layer(x, src_key_padding_mask=padding)
        present = ~padding[..., None]
        scores: Tensor = self.classes((x * present).sum(1) / present.sum(1))
        return scores.float()


def variations() -> dict[tuple[str, int], Shape]:
    """The ablation's shapes, each of which differs from the baseline in one way at most."""
    return {
        (name, value): PRESETS["baseline"]._replace(**{name: value})
        for name, values in ABLATION.items()
        for value in values
    }


def run_path(shape: Shape, epochs: float, folder: Path) -> Path:
    return folder / f"classifier-{'-'.join(map(str, shape))}-{round(100 * epochs)}.json"


def load_run(path: Path) -> Run:
    return Run(**json.loads(path.read_text()))


def train_classifier(
    shape: Shape, epochs: float, counts: Mapping[Part, Mapping[str, int]], folder: Path
) -> Run:
    """Train, go on training, or only read the result, according to what `folder` holds."""
    path = run_path(shape, epochs, folder)
    if path.exists():
        return load_run(path)
    torch.manual_seed(0)
    model = Classifier(shape).to(DEVICE)
    training = counts["train"]

    def losses(batch: list[str]) -> Iterator[Tensor]:
        for words, letters in _chunks(batch):
            classes = on_device([training[word] for word in words]).clamp(1, CLASSES) - 1
            with half_precision():
                scores = model(letters)
            yield cross_entropy(scores, classes, reduction="sum") / len(batch)

    trained = fit(
        dict(model.named_parameters()),
        [torch.optim.AdamW(model.parameters(), 3e-4, fused=True)],
        _batches(list(training)),
        losses,
        lambda: _accuracy(_guess(model, list(counts["development"])), counts["development"]),
        Schedule(math.ceil(epochs * len(training) / BATCH), _cosine, checks=math.ceil(epochs)),
        path.with_suffix(".pt"),
    )
    model.load_state_dict(trained.weights)
    guesses = _guess(model, list(counts["held-out"]))
    parameters = sum(weight.numel() for weight in model.parameters())
    run = Run(parameters, trained.cpu_seconds, _accuracy(guesses, counts["held-out"]), guesses)
    path.write_text(json.dumps(run._asdict()))
    return run


def _cosine(done: float) -> float:
    return (1 + math.cos(math.pi * done)) / 2


def _batches(words: list[str]) -> Iterator[list[str]]:
    rng = random.Random(0)
    while True:
        rng.shuffle(words)
        yield from (words[start : start + BATCH] for start in range(0, len(words), BATCH))


def _chunks(batch: Sequence[str]) -> Iterator[tuple[list[str], Tensor]]:
    ordered = sorted(batch, key=len)
    for start in range(0, len(ordered), _CHUNK):
        words = ordered[start : start + _CHUNK]
        rows = [torch.from_numpy(encode_letters([word[:LONGEST]])[0]) for word in words]
        yield words, pad_sequence(rows, True, PADDING).to(DEVICE)


@torch.no_grad()
def _guess(model: Classifier, words: Sequence[str]) -> dict[str, int]:
    guesses: dict[str, int] = {}
    model.eval()
    with half_precision():
        for chunk, letters in _chunks(words):
            guesses.update(zip(chunk, (model(letters).argmax(1) + 1).tolist(), strict=True))
    model.train()
    return guesses


def _accuracy(guesses: Mapping[str, int], true: Mapping[str, int]) -> float:
    return sum(guesses[word] == count for word, count in true.items()) / len(true)
