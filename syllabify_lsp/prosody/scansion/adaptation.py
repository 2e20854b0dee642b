"""What the rest of its poem leads one to expect of a line.

Each array has a row for each line, and `poems` gives the number of that line's poem.
"""

import numpy as np

from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.metre import LONGEST_STANZA
from syllabify_lsp.prosody.scansion.rhythms import ENDING, FEET, GAP, LAST_GAP, OPENING

STOCK_GAPS = 30.0  # the metre's own style counts for as much as this many of the poem's gaps
STOCK_LINES = 4.0


def poem_totals(values: Array, poems: Array) -> Array:
    """For each line, the sum of `values` over the lines of its poem."""
    return np.add.reduceat(values, np.flatnonzero(np.diff(poems, prepend=-1)))[poems]


def poem_means(values: Array, poems: Array) -> Array:
    return poem_totals(values, poems) / np.bincount(poems)[poems]


def own_styles(traits: Array, stock: Array, poems: Array) -> Array:
    """Each line's `stock` style, bent toward the `traits` that the other lines show."""
    others = np.maximum(poem_totals(traits, poems) - traits, 0)
    styles = np.empty_like(stock)
    styles[:, GAP] = _shares(others[:, GAP] + STOCK_GAPS * stock[:, GAP])
    both = _shares(others[:, GAP] + others[:, LAST_GAP] + STOCK_GAPS * stock[:, LAST_GAP])
    styles[:, LAST_GAP] = _shares(others[:, LAST_GAP] + STOCK_GAPS * both)
    for group, weight in ((OPENING, STOCK_LINES), (ENDING, STOCK_LINES), (FEET, 1.0)):
        usual = _shares(others[:, group] + weight * stock[:, group])
        styles[:, group] = _shares(weight * usual + _echoes(traits[:, group], poems))
    return styles


def _shares(counts: Array) -> Array:
    return counts / counts.sum(1, keepdims=True)


def _echoes(traits: Array, poems: Array) -> Array:
    """Votes from the lines at each distance, weighed by how well such pairs agree in the poem.

    So in common metre a line learns its length from the next but one, and not from its neighbour.
    """
    traits = np.ascontiguousarray(traits.T)
    votes = np.zeros_like(traits)
    for lag in range(1, min(LONGEST_STANZA + 1, len(poems))):
        paired = poems[lag:] == poems[:-lag]
        alike = (traits[:, lag:] * traits[:, :-lag]).sum(0) * paired
        agreement = np.bincount(poems[lag:], alike) / (np.bincount(poems[lag:], paired) + 0.5)
        weight = (2 * agreement**6).astype(np.float32)[poems[lag:]] * paired
        votes[:, lag:] += weight * traits[:, :-lag]
        votes[:, :-lag] += weight * traits[:, lag:]
    return votes.T
