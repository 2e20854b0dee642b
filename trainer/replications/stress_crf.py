"""The model of Plantinga's "Predicting Prosodic Stress", and the rows of its three tables."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from trainer.scoring import Score, deal_folds, score
from trainer.stress.labelled import PaperLine
from trainer.stress.learning import dropout

WIDTH = 16
HIDDEN = 100
DROPOUT = 0.4
BATCH = 32
EPOCHS = 50

Hidden = Literal["none", "feed-forward", "recurrent"]


class Preset(NamedTuple):
    hidden: Hidden
    inputs: tuple[str, ...]
    published: Score


FULL = ("syllables", "stress", "graphemes", "phonemes")
PRESETS = (
    Preset("none", ("one-hot",), Score(10.49, 48.1)),
    Preset("none", ("syllables",), Score(9.78, 49.1)),
    Preset("feed-forward", ("one-hot",), Score(9.62, 50.9)),
    Preset("feed-forward", ("syllables",), Score(9.72, 51.6)),
    Preset("feed-forward", ("syllables", "phonemes"), Score(7.72, 58.8)),
    Preset("feed-forward", ("syllables", "graphemes"), Score(7.42, 61.0)),
    Preset("feed-forward", FULL[:2], Score(6.64, 62.3)),
    Preset("feed-forward", FULL[:3], Score(6.19, 64.9)),
    Preset("feed-forward", FULL, Score(6.19, 65.1)),
    Preset("recurrent", ("one-hot",), Score(9.45, 51.6)),
    Preset("recurrent", ("syllables",), Score(8.27, 56.9)),
    Preset("recurrent", ("syllables", "phonemes"), Score(6.65, 62.9)),
    Preset("recurrent", ("syllables", "graphemes"), Score(6.11, 65.7)),
    Preset("recurrent", FULL[:2], Score(5.44, 68.6)),
    Preset("recurrent", FULL[:3], Score(5.21, 69.2)),
    Preset("recurrent", FULL, Score(5.07, 69.8)),
)


class BiLSTM(nn.Module):
    """A stack for each direction, over padded rows. Packing them takes thrice as long on a CPU."""

    def __init__(self, inputs: int, width: int, layers: int = 1) -> None:
        super().__init__()
        between = DROPOUT if layers > 1 else 0.0
        self.onward = nn.LSTM(inputs, width, layers, batch_first=True, dropout=between)
        self.back = nn.LSTM(inputs, width, layers, batch_first=True, dropout=between)

    def forward(self, x: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        rows = torch.arange(len(x))[:, None]
        mirror = (lengths[:, None] - 1 - torch.arange(x.shape[1])) % x.shape[1]
        return self.onward(x)[0], self.back(x[rows, mirror])[0][rows, mirror]


class Speller(nn.Module):
    """Embeds a syllable by its letters or phonemes, each distinct one once in a batch."""

    def __init__(self, spellings: Sequence[Sequence[str]]) -> None:
        super().__init__()
        symbols = {s: i for i, s in enumerate(sorted({s for each in spellings for s in each}))}
        rows = [torch.tensor([symbols[s] for s in each]) for each in spellings]
        self.spellings = pad_sequence(rows, batch_first=True)
        self.lengths = torch.tensor([len(each) for each in spellings])
        self.embed = nn.Sequential(_embedding(len(symbols)), nn.Dropout(DROPOUT))
        self.lstm = BiLSTM(WIDTH, WIDTH // 2)

    def forward(self, syllables: Tensor) -> Tensor:
        distinct, places = torch.unique(syllables, return_inverse=True)
        lengths = self.lengths[distinct]
        onward, back = self.lstm(self.embed(self.spellings[distinct, : lengths.max()]), lengths)
        return torch.cat([onward[torch.arange(len(lengths)), lengths - 1], back[:, 0]], -1)[places]


def _embedding(size: int) -> nn.Embedding:
    embedding = nn.Embedding(size, WIDTH)
    nn.init.uniform_(embedding.weight, -1, 1)
    return embedding


class PaperModel(nn.Module):
    def __init__(self, preset: Preset, lines: Sequence[PaperLine], train: Sequence[int]) -> None:
        super().__init__()
        self.preset = preset
        self.lengths = torch.tensor([len(line.syllables) for line in lines])
        self.tokens: dict[str, Tensor] = {}  # input -> (lines, syllables)
        self.embed = nn.ModuleDict()
        width = 0
        for name in preset.inputs:
            rows = [_tokens(name, line) for line in lines]
            if name in ("one-hot", "syllables"):
                counts = Counter(token for i in train for token in rows[i])
                rows = [[t if counts[t] > 1 else ("UNK",) for t in row] for row in rows]
            index = {token: i for i, token in enumerate(sorted({t for row in rows for t in row}))}
            numbered = [torch.tensor([index[token] for token in row]) for row in rows]
            self.tokens[name] = pad_sequence(numbered, batch_first=True)
            if name == "one-hot":
                self.embed[name] = nn.Embedding.from_pretrained(torch.eye(len(index)))  # type: ignore[no-untyped-call]
            elif name in ("graphemes", "phonemes"):
                self.embed[name] = Speller(list(index))
            else:
                self.embed[name] = _embedding(len(index))
            width += len(index) if name == "one-hot" else WIDTH
        self.layers = nn.ModuleList()
        if preset.hidden == "recurrent":
            self.layers.append(BiLSTM(width, HIDDEN, layers=2))
            width = 2 * HIDDEN
        elif preset.hidden == "feed-forward":
            self.layers.extend([nn.Linear(width, HIDDEN), nn.Linear(HIDDEN, HIDDEN)])
            width = HIDDEN
        self.output = nn.Sequential(nn.Linear(width, 2), nn.Dropout(0.2))
        self.crf = CRF(2, batch_first=True)

    def forward(self, batch: Tensor) -> tuple[Tensor, Tensor]:
        lengths = self.lengths[batch]
        mask = torch.arange(int(lengths.max())) < lengths[:, None]
        inputs = [self.embed[n](t[batch, : mask.shape[1]]) for n, t in self.tokens.items()]
        x = torch.cat(inputs, -1)  # (lines, syllables, width)
        rate = DROPOUT if self.training and self.layers else 0.0
        if "one-hot" in self.tokens:  # only the hot unit can be dropped, so one draw is enough
            x = x * dropout(torch.ones_like(x[..., :1]), rate)
        else:
            x = dropout(x, rate)
        for layer in self.layers:
            if isinstance(layer, BiLSTM):  # as published, its cells drop their inputs a second time
                x = torch.cat(layer(dropout(x, rate), lengths), -1)
            else:
                x = dropout(layer(x).relu(), rate)
        return self.output(x), mask

    def tag(self, batch: Sequence[int]) -> list[str]:
        self.eval()
        with torch.no_grad():
            paths = self.crf.decode(*self(torch.tensor(batch)))
        return ["".join("-+"[tag] for tag in path) for path in paths]


def _tokens(name: str, line: PaperLine) -> list[tuple[str, ...]]:
    if name == "graphemes":
        return [tuple(syllable) for syllable in line.syllables]
    if name in ("one-hot", "syllables"):
        return [(re.sub("[^a-z']", "", syllable.lower()),) for syllable in line.syllables]
    sounds = [sound.split("-") for sound in line.sounds]
    if name == "stress":
        return [tuple(s for s in sound if s.isdigit())[:1] for sound in sounds]
    return [tuple(s for s in sound if not s.isdigit()) for sound in sounds]


def _train(preset: Preset, lines: Sequence[PaperLine], train: list[int], epochs: int) -> PaperModel:
    """The rate is constant, as in the paper's published code, so no test line steers it."""
    model = PaperModel(preset, lines, train)
    marks = [torch.tensor([int(mark == "+") for mark in line.stress[0]]) for line in lines]
    tags = pad_sequence(marks, batch_first=True)
    optimizer = torch.optim.Adam(model.parameters(), 0.002, fused=True)
    for _ in range(epochs):
        for batch in torch.tensor(train)[torch.randperm(len(train))].split(BATCH):  # type: ignore[no-untyped-call]
            emissions, mask = model(batch)
            loss = -model.crf(emissions, tags[batch, : mask.shape[1]], mask, reduction="mean")
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
    return model


def cross_validate(
    preset: Preset, lines: Sequence[PaperLine], epochs: int, folds: int, seed: int
) -> Score:
    """The paper's protocol: ten folds shuffled by line, of which the first `folds` are run."""
    torch.manual_seed(seed)
    answers: list[tuple[str, Sequence[str]]] = []
    dealt = deal_folds(range(len(lines)), [line.text for line in lines], seed)
    for train, test in islice(dealt, folds):
        tagged = _train(preset, lines, train, epochs).tag(test)
        answers += zip(tagged, [lines[i].stress for i in test], strict=True)
    return score(answers)
