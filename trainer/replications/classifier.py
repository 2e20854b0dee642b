"""The classifier of hipml's post on counting syllables, and its ablation, trained on our split."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from syllabify_lsp.models.letters import ALPHABET, encode_letters
from trainer.device import DEVICE, ON_CUDA, PooledDropout, half_precision, on_device
from trainer.loop import Schedule, Step, Training, fit
from trainer.paths import CHECKPOINTS
from trainer.words.sources import Part

FOLDER = CHECKPOINTS / "words"
PADDING = len(ALPHABET)
TOKENS = len(ALPHABET) + 2  # the post has one for an unknown character too
LONGEST = 30
CLASSES = 10
BATCH = 512

torch.backends.cuda.enable_cudnn_sdp(False)  # it would compile a plan for each length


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
        if not ON_CUDA:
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


def _run_path(shape: Shape, epochs: float) -> Path:
    return FOLDER / f"classifier-{'-'.join(map(str, shape))}-{round(100 * epochs)}.json"


def load_run(shape: Shape, epochs: float) -> Run:
    return Run(**json.loads(_run_path(shape, epochs).read_text()))


def train_classifier(
    shape: Shape, epochs: float, counts: Mapping[Part, Mapping[str, int]]
) -> Training[Run]:
    """Train, go on training, or only read the result, according to what FOLDER holds."""
    path = _run_path(shape, epochs)
    if path.exists():
        return load_run(shape, epochs)
    torch.manual_seed(0)
    model = Classifier(shape).to(DEVICE)

    def loss(letters: Tensor, classes: Tensor) -> Tensor:
        with half_precision():
            return cross_entropy(model(letters), classes, reduction="sum") / BATCH

    best = yield from fit(
        dict(model.named_parameters()),
        [torch.optim.AdamW(model.parameters(), 3e-4, fused=True, capturable=ON_CUDA)],
        _steps(counts["train"]),
        loss,
        lambda: _accuracy(_guess(model, list(counts["development"])), counts["development"]),
        Schedule(math.ceil(epochs * len(counts["train"]) / BATCH), _cosine, checks=4),
        path.with_suffix(".pt"),
    )
    model.load_state_dict(best)
    guesses = _guess(model, list(counts["held-out"]))
    parameters = sum(weight.numel() for weight in model.parameters())
    run = Run(parameters, _accuracy(guesses, counts["held-out"]), guesses)
    path.write_text(json.dumps(run._asdict()))
    return run


def _cosine(done: float) -> float:
    return (1 + math.cos(math.pi * done)) / 2


def _padded(words: Sequence[str]) -> Tensor:
    letters = encode_letters([word[:LONGEST].ljust(LONGEST, "a") for word in words])
    lengths = torch.tensor([len(word) for word in words])[:, None]
    return torch.from_numpy(letters).masked_fill(torch.arange(LONGEST) >= lengths, PADDING)


def _steps(counts: Mapping[str, int]) -> Iterator[Step]:
    """Each batch goes through as its shorter and its longer half, to save padding."""
    words = sorted(counts, key=len)
    letters = _padded(words).to(DEVICE)
    classes = on_device([counts[word] for word in words]).clamp(1, CLASSES) - 1
    rng, size = torch.Generator().manual_seed(0), min(BATCH, len(words))
    while True:
        shuffled = torch.randperm(len(words), generator=rng)[len(words) % size :]
        batches = shuffled.view(-1, size).sort().values.view(-1, 2, size // 2)
        for halves, longest in zip(batches.to(DEVICE), batches[..., -1].tolist(), strict=True):
            yield [
                (letters[rows, : len(words[last])], classes[rows])
                for rows, last in zip(halves, longest, strict=True)
            ]


@torch.no_grad()
def _guess(model: Classifier, words: Sequence[str]) -> dict[str, int]:
    letters = _padded(words).to(DEVICE)
    model.eval()
    with half_precision():
        scores = torch.cat([model(batch) for batch in torch.split(letters, BATCH)])
    model.train()
    return dict(zip(words, (scores.argmax(1) + 1).tolist(), strict=True))


def _accuracy(guesses: Mapping[str, int], true: Mapping[str, int]) -> float:
    return sum(guesses[word] == count for word, count in true.items()) / len(true)
