"""Choosing each line's readings and beats, and the metre of its poem, all together.

A poem takes the metre whose style fits its lines best, once that style is bent toward the poem's
own habits: its lengths, its openings, how often it doubles an offbeat.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import Reading
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.metre import METRES, Metre
from syllabify_lsp.prosody.scansion.adaptation import own_styles, poem_means, poem_totals
from syllabify_lsp.prosody.scansion.candidates import Candidates, candidates_for
from syllabify_lsp.prosody.scansion.line_readings import LineReading
from syllabify_lsp.prosody.scansion.rhythms import FEET, OPENING, STYLES, marks_of

METRE_SHARES = np.log([0.6, 0.15, 0.17, 0.08])
STRAY = 7.0  # the nats by which a line must prefer another metre to be scanned in it
CLOSE = 1.5  # nats a line between a poem's two best metres, within which both are tried in full

_IAMBIC, _TROCHAIC, _ANAPESTIC, _DACTYLIC = range(len(METRES))


class Beats(NamedTuple):
    readings: tuple[Reading, ...]
    beats: str
    plain: str  # the beats without inversions
    metre: Metre
    evidence: float  # how much likelier the words are in their poem's style than by chance, in nats
    stock_evidence: float  # the same for the metre's own style


def find_beats(
    sayings: Sequence[Sequence[LineReading]], scores: Array, poems: Array
) -> list[Beats]:
    """Scan lines, given each one's sayings and the number of its poem, counted from 0.

    `scores` holds the tagger's beat scores for each word, with a blank row after each line.
    """
    every = candidates_for(sayings, scores)
    stock = np.column_stack([every.weighed(p)[1] for p in np.log(STYLES) @ every.traits.T])
    metres, styles, likelihood = _poem_metres(every, stock, poems)
    evidence = np.column_stack([likelihood, stock[np.arange(len(stock)), metres]])
    metres = _as_named(metres, styles, poems)
    strays = stock.max(1) - STRAY > likelihood
    metres[strays] = stock[strays].argmax(1)
    styles[strays] = STYLES[metres[strays]]
    best = every.likeliest(styles)
    flat = list(chain.from_iterable(sayings))
    columns = (every.sayings[best], every.codes[best], metres, evidence)
    return [
        Beats(flat[saying][1], marks_of(beats), marks_of(plain), METRES[metre], *nats)
        for saying, (beats, plain), metre, nats in zip(*[c.tolist() for c in columns], strict=True)
    ]


def _poem_metres(every: Candidates, stock: Array, poems: Array) -> tuple[Array, Array, Array]:
    """For each line: its poem's metre, its own style, and its log likelihood.

    `stock` is each line's log likelihood in each metre's own style.
    """

    def adapted(metres: Array) -> tuple[Array, Array]:
        chances, _ = every.in_styles(STYLES[metres])
        traits = np.add.reduceat(chances[:, None] * every.traits, every.starts())
        styles = own_styles(traits, STYLES[metres], poems)
        return styles, every.in_styles(styles)[1]

    def votes(likelihood: Array, metres: Array) -> Array:
        """A line that is in another metre, such as a refrain, must not outvote the others."""
        kept = np.maximum(likelihood, stock.max(1) - STRAY)
        return poem_totals(kept, poems) + METRE_SHARES[metres]

    totals = np.column_stack([votes(column, metre) for metre, column in enumerate(stock.T)])
    rivals, metres = totals.argsort(1)[:, -2:].T
    styles, likelihood = adapted(metres)
    close = np.diff(np.sort(totals))[:, -1] < CLOSE * np.bincount(poems)[poems]
    # Inversion is never the rule: where most lines are short and open "+--+", they are dactylic.
    inverted = styles[:, OPENING][:, -1] * styles[:, FEET][:, :4].sum(1)
    falling = poem_means(inverted, poems) > 0.5
    rivals[falling] = _DACTYLIC
    if (close | falling).any():
        rival_styles, rival = adapted(rivals)
        won = close & (votes(rival, rivals) > votes(likelihood, metres))
        likelihood[won] = rival[won]
        won |= falling
        metres[won], styles[won] = rivals[won], rival_styles[won]
    return metres, styles, likelihood


def _as_named(metres: Array, styles: Array, poems: Array) -> Array:
    """A bent style may stray far from its metre's. It is falling if most lines open on a beat."""
    falling = poem_means(styles[:, OPENING.start], poems) > 0.5
    triple = metres >= _ANAPESTIC
    return np.array([[_IAMBIC, _TROCHAIC], [_ANAPESTIC, _DACTYLIC]])[1 * triple, 1 * falling]
