"""Teaching the fit the odds of a beat on each syllable, from the scanner's beats in whole poems."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from syllabify_lsp.container import pack_table
from syllabify_lsp.prosody import odds
from syllabify_lsp.prosody.scansion.beats import Beats
from syllabify_lsp.prosody.scansion.features import SpokenLine
from syllabify_lsp.prosody.scansion.poems import Scanner
from syllabify_lsp.prosody.scansion.stress import load_tagger
from trainer import corpora
from trainer.corpora import letters
from trainer.paths import replace_file
from trainer.stress import verse
from trainer.stress.learning import optimise, scannable, spoken, use_one_thread
from trainer.stress.self_training import is_trusted
from trainer.stress.unlabelled import poems_in, unseen

MOST_OF_METRE = 30_000  # lines; iambics would swamp the rest
FEWEST = 6  # times that a feature must be met
MOST_FEATURES = 8  # of one syllable
EPOCHS = 4
BATCH = 4096
PENALTY = 1.0  # on the square of each weight


class Example(NamedTuple):
    features: list[str]  # of one syllable
    has_beat: bool


def build() -> None:
    use_one_thread()
    weights = learn(examples())
    rows = ((feature, f"{weight:.2f}") for feature, weight in weights.items())
    replace_file(odds.WEIGHTS, pack_table(rows))


def examples() -> list[Example]:
    """No line of a poem that is only scored is among them."""
    limericks = corpora.limericks()
    halved = [*verse.sonnets_by_others(), *verse.hymn_stanzas(), *verse.long_lines(limericks)]
    hidden = set(map(letters, chain(*filter(corpora.is_held_out, halved))))
    poems = unseen(poems_in, corpora.LIGHT_VERSE_BOOKS, corpora.portuguese_sonnets())
    by_metre = defaultdict(list)
    for line, found in _scanned(poems):
        if letters(line[0]) not in hidden:
            by_metre[found.metre].append((line, found))
    rng = random.Random(0)
    samples = (rng.sample(it, min(len(it), MOST_OF_METRE)) for it in by_metre.values())
    return [it for line, found in chain(*samples) for it in _examples_in(line, found)]


def _scanned(poems: Sequence[Sequence[str]]) -> Iterator[tuple[SpokenLine, Beats]]:
    scanner = Scanner(load_tagger())
    for poem in map(scannable, spoken(poems)):
        if len(poem) >= 4:
            found = scanner.beats_of([poem])
            trusted = zip(poem, found, is_trusted(found), strict=True)
            yield from ((line, beats) for line, beats, is_kept in trusted if is_kept)


def _examples_in(line: SpokenLine, found: Beats) -> Iterator[Example]:
    words = list(map(odds.Setting._make, odds.settings_of(*line, found.readings)))
    own = [features for word in words for features in odds.own_features(word)]
    around = odds.contexts("".join(map(odds.classes_of, words)))
    for features, context, mark in zip(own, around, found.beats, strict=True):
        yield Example(features + odds.context_features(*context), mark == "+")


def learn(syllables: Sequence[Example]) -> dict[str, float]:
    """Logistic regression."""
    counts = Counter(feature for syllable in syllables for feature in syllable.features)
    known = [name for name, count in counts.items() if count >= FEWEST and name.isascii()]
    rows = {name: row for row, name in enumerate(known, 1)}  # row 0 is the blank
    padded = ((it.features + [""] * MOST_FEATURES)[:MOST_FEATURES] for it in syllables)
    features = torch.tensor([[rows.get(name, 0) for name in names] for names in padded])
    beats = torch.tensor([syllable.has_beat for syllable in syllables]).float()
    weights = torch.zeros(len(rows) + 1)

    def loss(batch: Tensor) -> Tensor:
        scores = (weights.take(features[batch]) * (features[batch] > 0)).sum(1)
        penalty = PENALTY * weights.square().sum() / len(beats)
        return binary_cross_entropy_with_logits(scores, beats[batch]) + penalty

    torch.manual_seed(0)
    orders = [torch.randperm(len(beats)) for _ in range(EPOCHS)]
    batches = [batch for order in orders for batch in torch.split(order, BATCH)]
    learnt = optimise({"odds": weights}, batches, loss, rate=0.05, decay=0.0)["odds"]
    return {name: float(learnt[row]) for name, row in rows.items()}
