"""Build the language model."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.language.storage import LANGUAGE_MODEL, LAYOUT, pack_arrays
from syllabify_lsp.models.language.vocabulary import Vocabulary
from trainer.corpora import Poem
from trainer.language import counts, examples, network, samples, texts
from trainer.language.teachers import first_weights
from trainer.rhyme.corpus import TUNING_POETS

RUN = 20  # sentences that are kept together, so that a window of text is all verse or all prose
LEVELS = 47  # on each side of zero, for a weight; fewer compress better


def build() -> None:
    verse, prose = texts.verse(), texts.prose()
    priors = texts.word_probabilities(verse + prose)
    vocabulary = Vocabulary(list(priors))
    runs = len(prose) // RUN
    passages = [*verse, *(list(chain(*prose[start::runs])) for start in range(runs))]
    taught = [examples.from_text(vocabulary.passage(passage)[1:]) for passage in passages]
    written = list(samples.batches(vocabulary))
    taught += examples.from_samples(written, samples.spellings(), vocabulary)
    weights = network.train(
        first_weights(vocabulary.words),
        torch.tensor(list(priors.values())),
        taught,
        vocabulary.passage(map(texts.spelled_out, chain(*texts.poets(TUNING_POETS)))),
    )
    # The teacher's prompts are left out, or each would count thousands of times.
    ids = torch.cat([it.ids[it.weights.any(1), 0] for it in taught]).long().numpy()
    sections = counted_sections(ids, verse, priors) | network_sections(weights)
    Path(LANGUAGE_MODEL).write_bytes(LAYOUT.pack(sections))


def counted_sections(
    ids: Array, verse: Sequence[Poem], priors: Mapping[str, float]
) -> dict[str, bytes]:
    """`ids` are those of all the texts."""
    vocabulary = Vocabulary(list(priors))
    shares = np.array(list(priors.values()), np.float32)
    continuations, pairs, triples = counts.trigrams(ids, shares, vocabulary)
    spellings = np.frombuffer(" ".join(priors).encode(), np.uint8)
    words = {"spellings": spellings, "priors": shares, "continuations": continuations}
    sections = {
        "words": words | {"modernity": counts.modernity(verse, vocabulary)},
        "pairs": pairs,
        "triples": triples,
        "rhymes": counts.rhyme_pairs(verse, vocabulary),
    }
    return {name: pack_arrays(arrays) for name, arrays in sections.items()}


def network_sections(trained: Mapping[str, torch.Tensor]) -> dict[str, bytes]:
    weights = {name: weight.detach().numpy() for name, weight in trained.items()}
    levels, scales = _quantised(weights.pop("vectors"), 1, LEVELS)
    vectors = {"levels": levels, "scales": scales, "bias": weights.pop("word_bias")}
    return {"vectors": pack_arrays(vectors), "network": pack_arrays(quantised_layers(weights))}


def quantised_layers(weights: Weights, levels: int = LEVELS) -> Weights:
    body: Weights = {}
    for name, weight in weights.items():
        if weight.ndim == 1 or name in ("places", "sizes"):
            body[name] = weight
        else:
            body[name], body[f"{name}_scales"] = _quantised(weight, 0, levels)
    return body


def _quantised(matrix: Array, axis: int, levels: int) -> tuple[Array, Array]:
    scales = np.abs(matrix).max(axis, keepdims=True) / levels
    return np.round(matrix / scales).astype(np.int8), scales
