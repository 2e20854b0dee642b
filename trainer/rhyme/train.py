"""Fit the two log-linear models: which endings rhyme, and how stanzas are shaped."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import torch

from syllabify_lsp.core import Word
from syllabify_lsp.prosody.rhyme.endings import Ending, Endings
from syllabify_lsp.prosody.rhyme.rhymer import Rhymer
from syllabify_lsp.prosody.rhyme.score import (
    WEIGHTS,
    Weights,
    pack_weights,
    pair_features,
    sound_pairs,
)
from syllabify_lsp.prosody.rhyme.shapes import (
    REACH,
    Position,
    free_distances,
    position_of,
    shape_features,
    shape_of,
)
from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.corpora import Poem, read_aloud
from trainer.rhyme import corpus
from trainer.rhyme.evaluate import score_poets
from trainer.scoring import Options

PAIR_DECAY = 0.5
SHAPE_DECAY = 0.5


class HeardStanza(NamedTuple):
    endings: list[Ending]
    scheme: list[int]


def build() -> None:
    Path(WEIGHTS).write_bytes(pack_weights(train(corpus.TRAINING_POETS + corpus.TUNING_POETS)))


def validate(options: Options) -> Iterator[str]:
    """The shipped weights have seen the tuning poets, so a new model is trained without them."""
    return score_poets(corpus.TUNING_POETS, train(corpus.TRAINING_POETS))


def train(poets: Sequence[str]) -> Weights:
    """Learn from labelled poets, label the books with that, and learn again from both."""
    works = [corpus.read_poet(poet) for poet in poets]
    stanzas = [stanza for poems in works for poem in poems for stanza in poem]
    phonemizer = Phonemizer()
    endings = Endings(phonemizer.lexicon)
    heard = [
        HeardStanza(list(map(endings.of, lines)), stanza.scheme)
        for stanza, lines in zip(stanzas, line_ends([s.lines for s in stanzas]), strict=True)
    ]
    shapes = [[[shape_of(stanza.scheme) for stanza in poem] for poem in poems] for poems in works]
    shapes.append(unrhymed_shapes())
    teacher = Weights(fit_pairs(heard), fit_shapes(shapes))
    rhymer = Rhymer(phonemizer, lambda: teacher)
    guessed = [
        HeardStanza(list(map(endings.of, lines)), rhymer.labels([lines]))
        for lines in line_ends(corpus.unlabelled_stanzas())
    ]
    # A chance echo in an unrhymed stanza is no example of a rhyme.
    heard += [each for each in guessed if len(set(each.scheme)) < 0.8 * len(each.scheme)]
    shapes.append([[shape_of(stanza.scheme) for stanza in guessed]])
    return Weights(fit_pairs(heard), fit_shapes(shapes))


def line_ends(stanzas: Sequence[Poem]) -> list[list[tuple[Word, ...]]]:
    """The last words of each line, which are all that a rhyme hears."""
    return read_aloud([[" ".join(line.split()[-3:]) for line in lines] for lines in stanzas])


def fit_softmax(
    examples: Sequence[tuple[Sequence[str], Mapping[int, float]]], classes: int, decay: float
) -> dict[str, list[float]]:
    """Each example is its features, and how often each class that it could take was seen."""
    seen_features = sorted({name for features, _ in examples for name in features})
    names = {name: row for row, name in enumerate(seen_features)}
    indices = torch.tensor([names[feature] for features, _ in examples for feature in features])
    offsets = torch.tensor([0, *accumulate(len(features) for features, _ in examples)][:-1])
    seen = torch.tensor([[row.get(c, -1.0) for c in range(classes)] for _, row in examples])
    table = torch.zeros(len(names), classes, requires_grad=True)
    optimiser = torch.optim.LBFGS(
        [table], max_iter=150, history_size=10, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = torch.nn.functional.embedding_bag(indices, table, offsets, mode="sum")
        odds = logits.masked_fill(seen < 0, -1e4).log_softmax(1)  # (examples, classes)
        total = decay * table.square().sum() - (odds * seen.clamp(min=0)).sum()
        total.backward()  # type: ignore[no-untyped-call]
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return dict(zip(names, table.tolist(), strict=True))


def fit_pairs(stanzas: Sequence[HeardStanza]) -> dict[str, float]:
    outcomes: defaultdict[tuple[Ending, Ending], list[int]] = defaultdict(lambda: [0, 0])
    for endings, scheme in stanzas:
        for b in range(len(endings)):
            for a in range(max(b - REACH, 0), b):
                outcomes[endings[a], endings[b]][scheme[a] == scheme[b]] += 1
    misses, hits = map(sum, zip(*outcomes.values(), strict=True))
    ways = [
        ([pair_features(a, x, b, y) for x, y in pairs], counts)
        for (a, b), counts in outcomes.items()
        if (pairs := sound_pairs(a, b))
    ]
    weights: dict[str, float] = {}
    # No label says which reading the poet meant. So learn from words with one, then take the best.
    for pairs_used in ([way for way in ways if len(way[0]) == 1], ways):
        examples: defaultdict[tuple[str, ...], Counter[int]] = defaultdict(Counter)
        for options, counts in pairs_used:
            best = max(options, key=lambda features: sum(weights.get(t, 0) for t in features))
            # A pair that poets wear out says little more about the next than a rare one does.
            damped = {n: count / math.sqrt(sum(counts)) for n, count in enumerate(counts)}
            examples[tuple(best)].update(damped)
        table = fit_softmax(list(examples.items()), 2, PAIR_DECAY)
        weights = {feature: yes - no for feature, (no, yes) in table.items()}
    # Every pair has one "end" feature, which so can turn log odds into a likelihood ratio.
    prior_odds = math.log(hits / misses)
    ratios = {t: w - prior_odds if t.startswith("end ") else w for t, w in weights.items()}
    return {feature: round(ratio, 1) for feature, ratio in ratios.items() if abs(ratio) > 0.15}


def unrhymed_shapes() -> list[list[tuple[int, ...]]]:
    """Poems without rhyme, in stanzas of every length, which the corpus lacks."""
    lengths = random.Random(0)
    even = [[(0,) * length] * 4 for length in range(2, 15)]
    return even + [[(0,) * lengths.randint(2, 40) for _ in range(4)] for _ in range(40)]


def _places(shape: Sequence[int], model: Sequence[int]) -> Iterator[tuple[Position, int]]:
    for n, back in enumerate(shape):
        recent = "".join(map(str, shape[max(n - REACH, 0) : n]))
        yield position_of(recent, n, len(shape), model), back


def fit_shapes(works: Sequence[Sequence[Sequence[tuple[int, ...]]]]) -> dict[str, list[float]]:
    """`works` holds poets, each poet poems, and each poem the shapes of its stanzas."""
    seen: dict[Position, dict[int, float]] = {}
    for poems in works:
        uses = Counter(shape for poem in poems for shape in poem)
        for poem in poems:
            for before, shape in zip([(), *poem], poem, strict=False):
                # Don Juan's many stanzas are one choice of form. And a stanza may stand alone.
                for place, back in (*_places(shape, before), *_places(shape, ())):
                    counts = seen.setdefault(place, dict.fromkeys(free_distances(place.recent), 0))
                    counts[back] += uses[shape] ** -0.5 / 2
    examples = [(shape_features(place), counts) for place, counts in seen.items()]
    table = fit_softmax(examples, REACH + 1, SHAPE_DECAY)
    return {
        feature: [round(logit, 1) for logit in logits]
        for feature, logits in table.items()
        if max(map(abs, logits)) > 0.35
    }
