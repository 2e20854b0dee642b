"""Learn which words round a homograph speak for which sense, where its tag leaves a doubt."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from syllabify_lsp.container import pack_table
from syllabify_lsp.models.arrays import softmax
from syllabify_lsp.speech.senses import LEARNED_CUES, Occurrence, occurrences
from syllabify_lsp.speech.tagging import Tagger, tokens_of
from syllabify_lsp.speech.word_classes import is_function_word
from trainer.paths import replace_file
from trainer.tagger.wikipedia import sentences

STEPS, RATE = 200, 0.05
PENALTY = 0.5  # on the square of each weight
SMALLEST = 0.15  # of the weights that are kept

Example = tuple[Occurrence, int]  # with the number of its sense


def build() -> None:
    known = [sentence for sentence in sentences() if sentence.part != "held-out"]
    lines = [tokens_of(sentence.text) for sentence in known]
    examples: dict[str, list[Example]] = defaultdict(list)
    for sentence, tokens, tags in zip(known, lines, Tagger().tag(lines), strict=True):
        if found := dict(occurrences(tokens, tags)).get(sentence.place):
            examples[found.word].append((found, sentence.sense))
    rows = [
        (f"{word} {name}", " ".join(map(str, weights)))
        for word in examples
        for name, weights in _fit(examples[word]).items()
    ]
    replace_file(LEARNED_CUES, pack_table(rows))


def _fit(examples: Sequence[Example]) -> dict[str, list[float]]:
    """Logistic regression, on top of the scores that the tag and the table give."""
    seen = set().union(*(found.features for found, _ in examples))
    # A small word anywhere in the line would only teach how common a sense is in Wikipedia.
    names = sorted(name for name in seen if not is_function_word(name))
    present = np.array([[name in found.features for name in names] for found, _ in examples], float)
    scores = np.array([found.scores for found, _ in examples])
    right = np.eye(scores.shape[1])[[sense for _, sense in examples]]
    weights = np.zeros((len(names), scores.shape[1]))
    for _ in range(STEPS):
        errors = softmax(scores + present @ weights) - right
        weights -= RATE * (present.T @ errors + PENALTY * weights)
    rows = zip(names, weights.round(2).tolist(), strict=True)
    return {name: row for name, row in rows if max(row) >= SMALLEST}
