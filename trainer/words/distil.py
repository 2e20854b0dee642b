"""Teaches the small counter to count as the pronouncer does."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor
from tqdm import tqdm
from wordfreq import iter_wordlist

from syllabify_lsp.models import counter, pronouncer
from syllabify_lsp.models.arrays import Weights
from syllabify_lsp.models.letters import ALPHABET, MOST_NUCLEI, batches_by_length, encode_letters
from syllabify_lsp.models.weights import Network
from trainer.loop import DEVICE, Schedule, fit, half_precision, on_device, warm_then_fall
from trainer.words.examples import Example, endless_batches
from trainer.words.sources import part_of
from trainer.words.train import Settings, count_scores, random_matrix

WIDTH, HIDDEN, LAYERS = 32, 64, 4
_BATCH_LETTERS = 4096


def lesson_words(examples: Sequence[Example]) -> list[str]:
    """The teacher's words, and names, slang and slips of the pen, which the counter will meet."""
    letters = set(ALPHABET)
    unlabelled = (w for w in iter_wordlist("en") if letters.issuperset(w) and part_of(w) == "train")
    return sorted({*unlabelled, *(example.word for example in examples)})


def lessons(teacher: Network, words: Sequence[str]) -> dict[str, Tensor]:
    """The teacher's chance of 0 to 3 nuclei in each letter of each word."""
    weights = {name: on_device(weight).bfloat16() for name, weight in teacher.weights.items()}
    taught: dict[str, Tensor] = {}
    for places, letters in tqdm(list(batches_by_length(words)), "teacher"):
        nuclei = pronouncer.nuclei_scores(weights, pronouncer.encode(weights, on_device(letters)))
        taught.update(zip((words[place] for place in places), nuclei, strict=True))
    return taught


def initial_weights() -> Weights:
    def stack(rows: int, columns: int, gain: float = 1) -> Tensor:
        return torch.stack([random_matrix(rows, columns, gain) for _ in range(LAYERS)])

    weights = {
        # A trigram's vector is the sum of its own and its two bigrams', so that rare ones do well.
        "own": torch.zeros(*[counter.SYMBOLS] * 3, WIDTH),
        "first": torch.randn(counter.SYMBOLS, counter.SYMBOLS, 1, WIDTH) * 0.1,
        "second": torch.randn(1, counter.SYMBOLS, counter.SYMBOLS, WIDTH) * 0.1,
        "middle": torch.randn(1, counter.SYMBOLS, 1, WIDTH),
        "expand": stack(3 * WIDTH, HIDDEN),
        "whole": stack(WIDTH, HIDDEN, 0.3),
        "contract": stack(HIDDEN, WIDTH, 0.3),
        "nuclei": random_matrix(WIDTH, MOST_NUCLEI + 1, 0.1),
    }
    return {name: weight.to(DEVICE).requires_grad_() for name, weight in weights.items()}


def as_served(weights: Weights) -> Weights:
    trigram = weights["own"] + (weights["first"] + weights["second"] + weights["middle"])
    layers = {name: weights[name] for name in ("expand", "whole", "contract", "nuclei")}
    return {"trigram": trigram.flatten(0, 2), **layers}


def train_counter(
    taught: dict[str, Tensor], development: Sequence[Example], settings: Settings, checkpoint: Path
) -> Network:
    torch.manual_seed(settings.seed)
    weights = initial_weights()

    def losses(batches: Sequence[list[str]]) -> Iterator[Tensor]:
        served, total = as_served(weights), torch.zeros((), device=DEVICE)
        for words in batches:
            with half_precision():
                nuclei = counter.nuclei_scores(served, on_device(encode_letters(words)))
            wanted = torch.stack([taught[word] for word in words])
            total = total - (count_scores(wanted).exp() * count_scores(nuclei)).sum()
            total = total - 0.3 * (wanted.exp() * nuclei).sum()
        yield total / _BATCH_LETTERS

    def score() -> float:
        served, right = as_served(weights), 0
        for places, letters in batches_by_length([example.word for example in development]):
            counts = count_scores(counter.nuclei_scores(served, on_device(letters))).argmax(-1)
            right += int((counts == on_device([development[i].count for i in places])).sum())
        return right / len(development)

    batches = endless_batches(taught, lambda word: word, _BATCH_LETTERS, settings.seed)
    trained = fit(
        weights,
        [torch.optim.AdamW(weights.values(), 8e-3, (0.9, 0.98), weight_decay=0.05, fused=True)],
        zip(batches, batches, strict=True),
        losses,
        score,
        Schedule(settings.steps, warm_then_fall, checks=4),
        checkpoint,
    )
    served = {name: weight.numpy() for name, weight in as_served(trained.weights).items()}
    return Network(served, {"cpu_seconds": trained.cpu_seconds})
