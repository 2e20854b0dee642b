"""Train the part-of-speech tagger on its teacher's tags."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from wordfreq import top_n_list

from syllabify_lsp.models.arrays import Weights
from syllabify_lsp.models.parts_of_speech import (
    KIND,
    UNKNOWN,
    WORD_COLUMN,
    describe,
    encode,
    pack_vocabulary,
    tag_scores,
    unpack_vocabulary,
)
from syllabify_lsp.models.weights import save_network
from syllabify_lsp.speech.normalize.homographs import HOMOGRAPHS, senses_of
from syllabify_lsp.speech.senses import senses_with
from syllabify_lsp.speech.tagging import TAGS, WEIGHTS
from trainer.stress.learning import convolutions, dropout, optimise, use_one_thread
from trainer.tagger import wikipedia
from trainer.tagger.teacher import Labelled, labelled_lines
from trainer.thesaurus.wordnet import PARTS, WordNet

WIDTH, LAYERS = 96, 4
FEATURES = 14_000
CLASSED_WORDS = 40_000
EPOCHS = 5
LINES_IN_BATCH = 256
WIKIPEDIA_REPEATS = 3
HOMOGRAPH_WEIGHT = 4.0  # in the loss, against any other word
# How often a line, or a word of it, is changed.
LOWER_CASE, NO_MARKS, HIDDEN = 0.25, 0.15, 0.06
SWAPS = 50  # in an epoch, for each tag of each homograph
_IGNORED = -100  # by cross_entropy
_PLURALS = {"noun": "nouns", "verb": "verbs"}


class Swap(NamedTuple):
    """What may take the place of a word that has some tag, and how often."""

    homographs: list[str]
    rate: float


def build() -> None:
    use_one_thread()
    torch.manual_seed(0)
    labels = labelled_lines()
    pairs = zip(wikipedia.sentences(), labels.pop("wikipedia"), strict=True)
    known = [(sentence, line) for sentence, line in pairs if sentence.part == "train"]
    lines = [_corrected(sentence, line) for sentence, line in known] * WIKIPEDIA_REPEATS
    lines += map(_with_adjectives, chain.from_iterable(labels.values()))
    vocabulary = _vocabulary(lines)
    packed = pack_vocabulary(vocabulary)
    weights = _train(lines, unpack_vocabulary(packed), max(vocabulary.values()) + 1)
    save_network(WEIGHTS, KIND, weights, {"vocabulary": packed})


def _corrected(sentence: wikipedia.Sentence, line: Labelled) -> Labelled:
    """With a tag for the homograph that suits the reading that people gave it."""
    senses, tags = senses_of(sentence.word), list(line.tags)
    if sentence.sense not in senses_with(senses, tags[sentence.place]):
        tags[sentence.place] = _inflected(sentence.word, senses[sentence.sense].tags[0])
    return Labelled(line.tokens, tags)


def _with_adjectives(line: Labelled) -> Labelled:
    """The teacher has a participle in "a learned judge"."""
    tags = ["", *line.tags, ""]
    for place, token in enumerate(line.tokens, 1):
        is_before_noun = tags[place + 1] in ("noun", "nouns") and tags[place - 1] != "have"
        if tags[place] == "participle" and is_before_noun and token.lower() in HOMOGRAPHS:
            tags[place] = "adjective"
    return Labelled(line.tokens, tags[1:-1])


def _inflected(word: str, tag: str) -> str:
    is_plural = word.endswith("s") and word[:-1] in HOMOGRAPHS
    return _PLURALS.get(tag, tag) if is_plural else tag


def _vocabulary(lines: Sequence[Labelled]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for token, count in Counter(token for line in lines for token in line.tokens).items():
        counts.update(dict.fromkeys(describe(token), count))
    names = dict.fromkeys([*sorted(HOMOGRAPHS), *(name for name, _ in counts.most_common())])
    rows = {name: row for row, name in enumerate(list(names)[:FEATURES], UNKNOWN + 1)}
    classes: dict[str, int] = {}
    for word, parts in _word_classes():
        if word not in rows:
            rows[word] = classes.setdefault(parts, UNKNOWN + 1 + FEATURES + len(classes))
    return rows


def _word_classes() -> Iterator[tuple[str, str]]:
    """Rarer words share a row with those that WordNet gives the same parts of speech."""
    senses = WordNet().senses
    for word in top_n_list("en", CLASSED_WORDS):
        parts = [part for part in PARTS if (word, part) in senses]
        if word.endswith("s"):
            parts += [part + "s" for part in "nv" if (word[:-1], part) in senses]
        if parts and word.isalpha():
            yield word, " ".join(parts)


def _swaps_by_tag(lines: Sequence[Labelled]) -> dict[str, Swap]:
    found = defaultdict(list)
    for word in sorted(HOMOGRAPHS):
        tags = {_inflected(word, tag) for sense in senses_of(word) for tag in sense.tags}
        for tag in sorted(tags - {"name", "adverb"}):
            if not (tag == "adjective" and _inflected(word, "noun") == "nouns"):
                found[tag].append(word)
    counts = Counter(tag for line in lines for tag in line.tags)
    return {tag: Swap(words, SWAPS * len(words) / counts[tag]) for tag, words in found.items()}


def _varied(line: Labelled, swaps: dict[str, Swap], rng: Random) -> Labelled:
    """As a haiku might have it, and with homographs in the places of other words.

    So the tagger meets each sense, even one that the texts lack, such as the verb "moped".
    """
    lower_case, no_marks = rng.random() < LOWER_CASE, rng.random() < NO_MARKS
    varied = Labelled([], [])
    for token, tag in zip(*line, strict=True):
        if tag in swaps and rng.random() < swaps[tag].rate:
            word = rng.choice(swaps[tag].homographs)
            token = word.capitalize() if token.istitle() else word
        if lower_case:
            token, tag = token.lower(), "noun" if tag == "name" else tag
        if not (no_marks and token in ",.;:!?"):
            varied.tokens.append(token)
            varied.tags.append(tag)
    return varied


def _batches(lines: Sequence[Labelled], rng: Random) -> Iterator[list[Labelled]]:
    for _ in range(EPOCHS):
        shuffled = rng.sample(lines, len(lines))
        for start in range(0, len(lines), LINES_IN_BATCH):
            yield shuffled[start : start + LINES_IN_BATCH]


def _train(lines: Sequence[Labelled], vocabulary: Mapping[str, int], rows: int) -> Weights:
    rng, swaps = Random(0), _swaps_by_tag(lines)
    numbers = {tag: number for number, tag in enumerate(TAGS)} | {"": _IGNORED}
    last_homograph = UNKNOWN + len(HOMOGRAPHS)
    weights = convolutions(rows, WIDTH, LAYERS, scale=0.05) | {
        "tags": torch.randn(WIDTH, len(TAGS)) * 0.05,
        "tag_biases": torch.zeros(len(TAGS)),
    }

    def loss(batch: list[Labelled]) -> Tensor:
        varied = [_varied(line, swaps, rng) for line in batch]
        features = torch.from_numpy(encode([line.tokens for line in varied], vocabulary))
        tags = torch.tensor([numbers[tag] for line in varied for tag in (*line.tags, "")])
        words = features[:, WORD_COLUMN]
        is_homograph = (words > UNKNOWN) & (words <= last_homograph)
        words[(torch.rand(len(words)) < HIDDEN) & (words > 0)] = UNKNOWN
        scores = tag_scores(weights, features, lambda x: dropout(x, 0.1))
        losses = torch.nn.functional.cross_entropy(scores, tags, reduction="none")
        return (losses * torch.where(is_homograph, HOMOGRAPH_WEIGHT, 1.0)).mean()

    return optimise(weights, list(_batches(lines, rng)), loss, rate=8e-3, decay=0.05)
