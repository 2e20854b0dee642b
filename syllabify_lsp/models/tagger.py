"""The stress tagger: convolutions over a line's words, then over its syllables.

Lines lie end to end in one row, with a blank between them that no layer sees across. So nothing
is padded, and time is linear in the text however long its lines are.
"""

from collections.abc import Callable

from syllabify_lsp.models.arrays import Array, Weights, relu, rows, with_neighbours

Dropout = Callable[[Array], Array]


def _unchanged(x: Array) -> Array:
    return x


def _convolve(weights: Weights, x: Array, present: Array, dropout: Dropout) -> Array:
    for matrix, bias in zip(weights["convolutions"], weights["biases"], strict=True):
        seen = with_neighbours((dropout(x) * present)[None])[0]  # (places, 3 * width)
        x = x + relu(seen @ matrix + bias)
    return dropout(x)


def _embed(weights: Weights, features: Array) -> Array:
    return sum(rows(weights["features"], column) for column in features.T)


def read_words(weights: Weights, features: Array, dropout: Dropout = _unchanged) -> Array:
    """(words, features) to (words, width). A blank's features are all 0."""
    return _convolve(weights, _embed(weights, features), features[:, :1] > 0, dropout)


def beat_scores(weights: Weights, words: Array) -> Array:
    """(words, syllable kinds): the log odds that each word lends to a beat on such a syllable."""
    return words @ weights["beat"] + weights["beat_bias"]


def mark_scores(
    weights: Weights, features: Array, words: Array, dropout: Dropout = _unchanged
) -> Array:
    """(syllables, 4): the log odds of a "+" after each of "--", "-+", "+-" and "++".

    `words` is what was read of each syllable's word.
    """
    x = _embed(weights, features) + dropout(words) @ weights["word"]
    x = _convolve(weights, x, features[:, :1] > 0, dropout)
    return x @ (weights["mark"] + weights["after"]) + weights["after_bias"]
