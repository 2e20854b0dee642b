"""What the rest of its poem leads one to expect of a line.

Each array has a row for each line, and `poems` gives the number of that line's poem.
"""

import numpy as np

from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.metre import LONGEST_STANZA
from syllabify_lsp.prosody.scansion.rhythms import ENDING, FEET, GAP, LAST_GAP, OPENING

BASE_GAPS = 30.0  # the metre's own prior counts for as much as this many of the poem's gaps
BASE_LINES = 4.0


def poem_totals(values: Array, poems: Array) -> Array:
    """For each line, the sum of `values` over the lines of its poem."""
    return np.add.reduceat(values, np.flatnonzero(np.diff(poems, prepend=-1)))[poems]


def poem_means(values: Array, poems: Array) -> Array:
    return poem_totals(values, poems) / np.bincount(poems)[poems]


def adapted_priors(features: Array, base: Array, poems: Array) -> Array:
    """Each line's `base` prior, adapted to the `features` that the other lines show."""
    others = np.maximum(poem_totals(features, poems) - features, 0)
    priors = np.empty_like(base)
    priors[:, GAP] = _shares(others[:, GAP] + BASE_GAPS * base[:, GAP])
    both = _shares(others[:, GAP] + others[:, LAST_GAP] + BASE_GAPS * base[:, LAST_GAP])
    priors[:, LAST_GAP] = _shares(others[:, LAST_GAP] + BASE_GAPS * both)
    for group, weight in ((OPENING, BASE_LINES), (ENDING, BASE_LINES), (FEET, 1.0)):
        usual = _shares(others[:, group] + weight * base[:, group])
        priors[:, group] = _shares(weight * usual + _votes_by_lag(features[:, group], poems))
    return priors


def _shares(counts: Array) -> Array:
    return counts / counts.sum(1, keepdims=True)


def _votes_by_lag(features: Array, poems: Array) -> Array:
    """Votes from the lines at each distance, weighed by how well such pairs agree in the poem.

    So in common metre a line learns its length from the next but one, and not from its neighbour.
    """
    features = np.ascontiguousarray(features.T)
    votes = np.zeros_like(features)
    for lag in range(1, min(LONGEST_STANZA + 1, len(poems))):
        paired = poems[lag:] == poems[:-lag]
        alike = (features[:, lag:] * features[:, :-lag]).sum(0) * paired
        agreement = np.bincount(poems[lag:], alike) / (np.bincount(poems[lag:], paired) + 0.5)
        weight = (2 * agreement**6).astype(np.float32)[poems[lag:]] * paired
        votes[:, lag:] += weight * features[:, :-lag]
        votes[:, :-lag] += weight * features[:, lag:]
    return votes.T
