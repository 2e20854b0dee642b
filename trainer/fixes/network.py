"""Train the editor network, and find the edits on which it most needs its teacher's verdict."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from syllabify_lsp.assist.fixes.reading import LINE_BREAK
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.language import editor
from syllabify_lsp.models.language.model import LanguageModel
from syllabify_lsp.models.language.network import dense
from trainer.device import DEVICE, ON_CUDA, QUICK_FLOAT, half_precision, on_device
from trainer.fixes.packing import Packed, Spellings, batches
from trainer.language import SIZE, WIDTH
from trainer.loop import Schedule, Step, fit, run_interleaved, warm_up_and_decay
from trainer.paths import CHECKPOINTS

HEAD_RATE = 2.5  # times that of the pretrained layers
SPAN_SIZE, KEY_SIZE, HIDDEN_SIZE = 320, 160, 512
WORD_DROPOUT = 0.03
MARK_WEIGHT, REPAIR_WEIGHT = 0.25, 0.5  # against a verdict's
DRAWN_ADDITIONS, ASKED_OF_EACH_SORT = 16, 4  # for a poem
_POEMS_AT_ONCE = 512


class Plan(NamedTuple):
    name: str  # of its checkpoint
    steps: int
    rate: float = 4e-4
    tokens: int = 12_000  # in a batch


class Inputs(NamedTuple):
    """What the network is told of each spelling, and the spellings that it chooses among."""

    tokens: Tensor
    phrases: Tensor
    additions: Tensor
    syllables: Tensor  # of those
    short_words: Tensor
    line_break: int


def inputs_for(spellings: Spellings, phrases: editor.Phrases, model: LanguageModel) -> Inputs:
    additions = on_device([spellings[it] for it in phrases.additions])
    short_words = on_device([spellings[it] for it in phrases.short_words])
    tables = (make([*spellings], model) for make in (editor.token_inputs, editor.phrase_inputs))
    tokens, keyed = (on_device(it).to(QUICK_FLOAT) for it in tables)
    syllables = on_device([*phrases.additions.values()])
    return Inputs(tokens, keyed, additions, syllables, short_words, spellings[LINE_BREAK])


class Pass:
    """The network's reading of a batch of poems."""

    def __init__(self, weights: Weights, tokens: Tensor, inputs: Inputs) -> None:
        self._weights = {name: weight.to(QUICK_FLOAT) for name, weight in weights.items()}
        self._inputs, (poems, length) = inputs, tokens.shape
        self._starts = torch.arange(poems, device=DEVICE)[:, None] * length
        self._places = torch.arange(length - 2, device=DEVICE)
        self.is_gap = tokens[:, 1:-1] > 0  # after each token
        read = inputs.tokens[tokens]
        if torch.is_grad_enabled():
            read[..., :SIZE] *= torch.rand_like(read[..., :1]) > WORD_DROPOUT
        mask = (-1e4 * (tokens == 0)[:, None, None]).to(QUICK_FLOAT)
        self._found = editor.read(self._weights, read, slice(length), mask)

    def edit_odds(self, edits: Tensor) -> Array:
        """(poems, edits, 4)."""
        before, after, phrases = edits.unbind(2)
        spans, keys = self._spans(before, after).flatten(0, 1), self._keys(phrases.flatten())
        return editor.edit_odds(self._weights, spans, keys).float().unflatten(0, before.shape)

    def odds_everywhere(self, query: str, size: int, phrases: Tensor) -> Array:
        """(poems, places, phrases): for each in the place of the `size` tokens after each token."""
        spans = self._spans(self._places, self._places + size + 1)
        return dense(self._weights, query, spans) @ self._keys(phrases).T

    def _spans(self, before: Tensor, after: Tensor) -> Array:
        bounds = torch.stack([self._starts + before, self._starts + after], 2)
        found = editor.spans(self._weights, self._found, bounds.flatten(0, 1))
        return found.to(QUICK_FLOAT).unflatten(0, bounds.shape[:2])

    def _keys(self, phrases: Tensor) -> Array:
        return editor.phrase_keys(self._weights, self._inputs.phrases[phrases])


def first_heads(phrase_inputs: int) -> Weights:
    shapes = {
        "output": (WIDTH, 5 * SPAN_SIZE),
        "query": (SPAN_SIZE, KEY_SIZE),
        "repair": (SPAN_SIZE, KEY_SIZE),
        "judge": (SPAN_SIZE + 3 * KEY_SIZE, HIDDEN_SIZE),
        "weigh": (HIDDEN_SIZE, KEY_SIZE),
        "verdict": (KEY_SIZE, 2),
        "phrase": (phrase_inputs, HIDDEN_SIZE),
        "key": (phrase_inputs + HIDDEN_SIZE, KEY_SIZE),
    }
    weights = {"sizes": torch.zeros(editor.LONGEST + 1, SPAN_SIZE)}
    for name, shape in shapes.items():
        weights[name], weights[f"{name}_bias"] = 0.02 * torch.randn(shape), torch.zeros(shape[1])
    # Most edits are not made, so their odds start low.
    weights["key_bias"][0], weights["query_bias"][0], weights["repair_bias"][0] = 4, -2.5, -2.5
    return weights


def train(
    first: Weights, edited: Packed, broken: Packed, tuning: Packed, inputs: Inputs, plan: Plan
) -> Weights:
    torch.manual_seed(0)
    weights = {name: it.to(DEVICE, copy=True).requires_grad_() for name, it in first.items()}
    heads = first_heads(1)
    groups = [
        {"params": [weights[name] for name in weights if name not in heads], "lr": plan.rate},
        {"params": [weights[name] for name in heads], "lr": HEAD_RATE * plan.rate},
    ]
    optimiser = torch.optim.AdamW(
        groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True, capturable=ON_CUDA
    )

    def loss(tokens: Tensor, edits: Tensor, targets: Tensor) -> Array:
        # The two kinds of poem have different numbers of edits.
        measure = _repair_loss if edits.shape[1] == broken.edits.shape[1] else _edit_loss
        with half_precision():
            reading = Pass(weights, tokens, inputs)
            return measure(reading, Packed(tokens, edits, targets), inputs) / tokens.numel()

    def score() -> float:
        return average_precision(verdicts(weights, tuning, inputs), tuning.targets[..., 1:])

    both: Iterator[Step] = zip(*(batches(it, plan.tokens) for it in (edited, broken)), strict=True)
    schedule, checkpoint = Schedule(plan.steps, _rate, checks=3), CHECKPOINTS / f"{plan.name}.pt"
    return run_interleaved([fit(weights, [optimiser], both, loss, score, schedule, checkpoint)])[0]


def _rate(done: float) -> float:
    """With a shorter warm-up, the pretrained layers can collapse."""
    return warm_up_and_decay(done, rising=0.08, falling=0.92)


def _edit_loss(reading: Pass, poems: Packed, inputs: Inputs) -> Array:
    odds, targets = reading.edit_odds(poems.edits)[..., :3], poems.targets.float()
    is_known = ~targets.isnan()
    losses = binary_cross_entropy_with_logits(odds, targets.nan_to_num(), reduction="none")
    marks, *verdicts = (losses * is_known).sum((0, 1))
    # In a poem that has marks, each addition counts as one that is not marked, too.
    unmarked = softplus(reading.odds_everywhere("query", 0, inputs.additions)).sum(2)
    marks = marks + (unmarked * reading.is_gap * is_known[:, :1, 0]).sum()
    return MARK_WEIGHT * marks + verdicts[0] + verdicts[1]


def _repair_loss(reading: Pass, poems: Packed, inputs: Inputs) -> Array:
    """A line has one repair at most. To need none has odds of 0."""
    cut = torch.zeros_like(inputs.short_words[:1])
    lost = reading.odds_everywhere("repair", 0, inputs.short_words).float().exp().sum(2)
    stray = reading.odds_everywhere("repair", 1, cut).float().exp().sum(2)
    lines = (poems.tokens[:, :-2] == inputs.line_break).cumsum(1)
    totals = torch.zeros_like(lost).scatter_add(1, lines, (lost + stray) * reading.is_gap)
    right = reading.edit_odds(poems.edits)[..., 3] * poems.targets[..., 0].nan_to_num()
    return REPAIR_WEIGHT * (totals.log1p().sum() - right.sum())


def _passes(weights: Weights, poems: Packed, inputs: Inputs) -> Iterator[tuple[Pass, Packed]]:
    weights = {name: weight.to(DEVICE, QUICK_FLOAT) for name, weight in weights.items()}
    for start in range(0, len(poems.tokens), _POEMS_AT_ONCE):
        batch = Packed(*map(on_device, poems.take(slice(start, start + _POEMS_AT_ONCE))))
        yield Pass(weights, batch.tokens, inputs), batch


@torch.no_grad()
def verdicts(weights: Weights, poems: Packed, inputs: Inputs) -> Tensor:
    with half_precision():
        found = [it.edit_odds(batch.edits) for it, batch in _passes(weights, poems, inputs)]
    return torch.cat(found)[..., 1:3].cpu()


@torch.no_grad()
def likely_edits(weights: Weights, poems: Packed, inputs: Inputs) -> Tensor:
    """(poems, edits, 3): a few cuts, swaps and additions, drawn by how well it likes them."""
    with half_precision():
        found = [_drawn(*it, inputs) for it in _passes(weights, poems, inputs)]
    return torch.cat(found).cpu()


def _drawn(reading: Pass, poems: Packed, inputs: Inputs) -> Tensor:
    # Long additions seldom come to mind, but a line that is far too short needs them.
    odds = reading.odds_everywhere("query", 0, inputs.additions).float() + 0.6 * inputs.syllables
    odds[~reading.is_gap] = -torch.inf
    drawn = _noisy(odds.flatten(1), 1).topk(DRAWN_ADDITIONS).indices
    gaps, numbers = drawn // len(inputs.additions), drawn % len(inputs.additions)
    additions = torch.stack([gaps, gaps + 1, inputs.additions[numbers]], 2)
    edits = torch.cat([poems.edits, additions.int()], 1)
    merits = _noisy(reading.edit_odds(edits)[..., 1], 1.2)
    is_gap, is_cut = edits[..., 1] == edits[..., 0] + 1, edits[..., 2] == 0
    sorts = (is_cut & ~is_gap, ~is_cut & ~is_gap, ~is_cut & is_gap)
    chosen = [merits.where(it, -torch.inf).topk(ASKED_OF_EACH_SORT).indices for it in sorts]
    return edits.take_along_dim(torch.cat(chosen, 1)[..., None], 1)


def _noisy(odds: Tensor, temperature: float) -> Tensor:
    """The highest of these are a sample without replacement."""
    return odds - temperature * torch.empty_like(odds).exponential_().log()


def average_precision(odds: Tensor, targets: Tensor) -> float:
    """The mean of those for finding the good edits and the harmful ones."""
    is_known = ~targets[..., 0].isnan()
    (pleases, is_harmless), (good, harmless) = odds[is_known].T, targets[is_known].float().T
    found = []
    for hits in good[pleases.argsort(descending=True)], 1 - harmless[is_harmless.argsort()]:
        precisions = hits.cumsum(0) / torch.arange(1, len(hits) + 1)
        found.append(float((precisions * hits).sum() / hits.sum()))
    return sum(found) / 2
