"""Train the editor network on the marked drafts. It needs the `teachers` extra."""

import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.models.language import editor
from syllabify_lsp.models.language.model import Gap, LanguageModel
from syllabify_lsp.models.language.network import dense
from syllabify_lsp.models.language.storage import pack_arrays
from syllabify_lsp.settings.values import Settings
from trainer.device import DEVICE, QUICK_FLOAT, half_precision, on_device
from trainer.fixes.drafts import drafts, precedents_in
from trainer.fixes.editor_examples import Example, from_draft, labelled_examples
from trainer.language.build import quantised_layers
from trainer.language.teachers import SIZE, WIDTH, first_layers
from trainer.loop import Schedule, Step, fit, run_interleaved
from trainer.paths import CHECKPOINTS

EPOCHS, BATCH = 6, 16  # poems
RATE, HEAD_RATE = 2e-4, 1e-3
SPAN_SIZE, KEY_SIZE = 192, 96
WORD_DROPOUT = 0.08
ADDITION_WEIGHT = 0.4
TUNING_STEP = 25  # one poem in so many chooses the checkpoint
COMMON = 8000  # words, on which the first layer is fitted


class Batch(NamedTuple):
    inputs: Tensor
    mask: Tensor
    edits: Tensor  # the bounds of those that are judged, and then of the marked
    phrases: Tensor
    gaps: Tensor
    judged_targets: Tensor
    marked_targets: Tensor
    added_targets: Tensor


def build() -> None:
    engine = Engine(Settings())
    poems = list(drafts(engine.thesaurus))
    precedents, labelled = precedents_in(poems), list(labelled_examples(poems, engine))
    epochs = [
        [*(from_draft(it, precedents, engine) for it in drafts(engine.thesaurus, seed)), *labelled]
        for seed in reversed(range(EPOCHS))
    ]
    save(train(epochs, list(precedents[""]), engine.language_model), precedents)


def save(weights: dict[str, Tensor], precedents: editor.Precedents) -> None:
    arrays = quantised_layers({name: weight.numpy() for name, weight in weights.items()})
    phrases = zlib.compress(json.dumps(precedents).encode(), 9)
    sections = {"network": pack_arrays(arrays), "phrases": phrases}
    Path(editor.EDITOR).write_bytes(editor.LAYOUT.pack(sections))


def train(
    epochs: Sequence[Sequence[Example]], additions: Sequence[str], model: LanguageModel
) -> dict[str, Tensor]:
    """Each epoch has the same poems in the same order, but differently revised."""
    torch.manual_seed(0)
    rng = Random(0)
    tuning = _batch(epochs[-1][::TUNING_STEP], additions, model)
    taught = [[it for n, it in enumerate(poems) if n % TUNING_STEP] for poems in epochs]
    addable = on_device(editor.phrase_inputs(additions, model))
    body, heads = _first_body(tuning.inputs.shape[2], model), _first_heads(addable.shape[1])
    weights = {name: it.to(DEVICE).requires_grad_() for name, it in (body | heads).items()}
    groups = [
        {"params": [weights[name] for name in body], "lr": RATE},
        {"params": [weights[name] for name in heads], "lr": HEAD_RATE},
    ]
    optimiser = torch.optim.AdamW(
        groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True, capturable=DEVICE.type == "cuda"
    )

    def loss(*tensors: Tensor) -> Tensor:
        judged, marked, added = (
            binary_cross_entropy_with_logits(*it, reduction="sum")
            for it in _odds_and_targets(weights, Batch(*tensors), addable)
        )
        return (judged + marked + ADDITION_WEIGHT * added) / BATCH

    def score() -> float:
        return mean(_average_precision(*it) for it in _odds_and_targets(weights, tuning, addable))

    def steps() -> Iterator[Step]:
        for poems in taught:
            # Poems of like length go together, so that little is padding.
            ordered = sorted(poems, key=lambda it: len(it.inputs) + rng.uniform(0, 12))
            starts = range(0, len(ordered), BATCH)
            for start in rng.sample(starts, len(starts)):
                yield [_batch(ordered[start : start + BATCH], additions, model)]

    schedule = Schedule(EPOCHS * (len(taught[0]) // BATCH), _rate, checks=EPOCHS)
    training = fit(weights, [optimiser], steps(), loss, score, schedule, CHECKPOINTS / "editor.pt")
    return run_interleaved([training])[0]


def _rate(done: float) -> float:
    """With a shorter warm-up, the pretrained layers can collapse."""
    return min(done / 0.1, (1 - done) / 0.9)


def _first_body(inputs: int, model: LanguageModel) -> dict[str, Tensor]:
    words = model.likeliest(Gap(""), COMMON)
    weights = first_layers(words, torch.tensor(model.vectors(words)), editor.LAYERS, editor.REACH)
    return weights | {"input": torch.cat([weights["input"], torch.zeros(inputs - SIZE, WIDTH)])}


def _first_heads(phrase_inputs: int) -> dict[str, Tensor]:
    shapes = {
        "output": (WIDTH, 5 * SPAN_SIZE),
        "query": (SPAN_SIZE, KEY_SIZE),
        "judge": (SPAN_SIZE + 2 * KEY_SIZE, SPAN_SIZE),
        "verdict": (SPAN_SIZE, 2),
        "phrase": (phrase_inputs, SPAN_SIZE),
        "key": (phrase_inputs + SPAN_SIZE, KEY_SIZE),
    }
    weights = {"sizes": torch.zeros(editor.LONGEST + 1, SPAN_SIZE)}
    for name, shape in shapes.items():
        weights[name], weights[f"{name}_bias"] = 0.02 * torch.randn(shape), torch.zeros(shape[1])
    # Most edits are not made, so their odds start low.
    weights["key_bias"][0], weights["query_bias"][0] = 3, -2
    return weights


def _batch(poems: Sequence[Example], additions: Sequence[str], model: LanguageModel) -> Batch:
    inputs = pad_sequence([torch.tensor(it.inputs) for it in poems], batch_first=True)
    length = inputs.shape[1]
    is_padding = torch.arange(length) >= torch.tensor([[len(it.inputs)] for it in poems])
    judged, marked, gaps = [], [], []
    for n, poem in enumerate(poems):
        at = n * length
        judged += [((at + a, at + b), new, merit) for (a, b), new, merit in poem.judged]
        marked += [((at + a, at + b), new, target) for (a, b), new, target in poem.marked]
        gaps += [((at + a, at + b), phrases) for (a, b), phrases in poem.gaps]
    numbers = {phrase: n for n, phrase in enumerate(additions)}
    added = torch.zeros(len(gaps), len(additions))
    for row, (_, phrases) in enumerate(gaps):
        added[row, [numbers[it] for it in phrases if it in numbers]] = 1
    merits = torch.tensor([merit for *_, merit in judged])
    parts = Batch(
        inputs,
        mask=-1e4 * is_padding[:, None, None],
        edits=torch.tensor([span for span, *_ in judged + marked]),
        phrases=torch.tensor(editor.phrase_inputs([new for _, new, _ in judged + marked], model)),
        gaps=torch.tensor([span for span, _ in gaps], dtype=torch.long).view(-1, 2),
        judged_targets=torch.stack([merits.floor(), merits.ceil()], 1),
        marked_targets=torch.tensor([target for *_, target in marked]),
        added_targets=added,
    )
    return Batch(*map(on_device, parts))


def _odds_and_targets(
    weights: dict[str, Tensor], batch: Batch, addable: Tensor
) -> list[tuple[Tensor, Tensor]]:
    inputs = batch.inputs.to(QUICK_FLOAT, copy=True)
    if torch.is_grad_enabled():
        inputs[..., :SIZE] *= torch.rand_like(inputs[..., :1]) > WORD_DROPOUT
    quick = {name: weight.to(QUICK_FLOAT) for name, weight in weights.items()}
    with half_precision():
        found = editor.read(quick, inputs, batch.mask.to(QUICK_FLOAT)).float()
        keys = editor.phrase_keys(quick, torch.cat([addable, batch.phrases]).to(QUICK_FLOAT))
    addition_keys, edit_keys = keys.float().tensor_split([len(addable)])
    spans = editor.spans(weights, found, torch.cat([batch.gaps, batch.edits]))
    gaps, edits = spans.tensor_split([len(batch.gaps)])
    odds = editor.edit_odds(weights, edits, edit_keys)
    judged, marked = odds.tensor_split([len(batch.judged_targets)])
    return [
        (judged[:, 1:], batch.judged_targets),
        (marked[:, 0], batch.marked_targets),
        (dense(weights, "query", gaps) @ addition_keys.T, batch.added_targets),
    ]


def _average_precision(odds: Tensor, targets: Tensor) -> float:
    hits = targets.flatten()[odds.flatten().argsort(descending=True)].cpu()
    return float((hits.cumsum(0) / torch.arange(1, len(hits) + 1) * hits).sum() / hits.sum())
