"""The network that weighs the evidence for each of a line's possible rhymes."""

import os

from syllabify_lsp.core import RESOURCES
from syllabify_lsp.models.arrays import Array, Weights, library

RANKER = os.path.join(RESOURCES, "ranker.weights")


def ratings(weights: Weights, features: Array) -> Array:
    """(rhymes, features) to (rhymes,). The linear part keeps it sensible on unusual lines."""
    x = (features - weights["mean"]) / weights["spread"]
    hidden = library(x).tanh(x @ weights["hidden"] + weights["hidden_bias"])
    return x @ weights["linear"] + hidden @ weights["output"]
