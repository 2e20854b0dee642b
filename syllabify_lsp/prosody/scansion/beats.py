"""Choosing each line's readings and beats, and the metre of its poem, all together.

A poem takes the metre whose prior fits its lines best, once that prior is adapted to the poem
itself: its lengths, its openings, how often it doubles an offbeat.
"""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import Reading
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.licence import LineReading
from syllabify_lsp.prosody.metre import METRES, TRIPLE, Metre
from syllabify_lsp.prosody.scansion.adaptation import adapted_priors, poem_means, poem_totals
from syllabify_lsp.prosody.scansion.candidates import Candidates, candidates_for
from syllabify_lsp.prosody.scansion.rhythms import (
    ENDING,
    FEET,
    OPENING,
    PRIORS,
    RhythmTable,
    marks_of,
)

METRE_SHARES = np.log([0.6, 0.15, 0.17, 0.08])
STRAY = 7.0  # the nats by which a line must prefer another metre to be scanned in it
RHYME_OFF_BEAT = 6.0  # nats
CLOSE = 1.5  # nats a line between a poem's two best metres, within which both are tried in full

_IAMBIC, _TROCHAIC, _ANAPESTIC, _DACTYLIC = range(len(METRES))


class Beats(NamedTuple):
    readings: tuple[Reading, ...]
    beats: str
    plain: str  # the beats without inversions
    metre: Metre
    # How much likelier the words are under their poem's prior than by chance, in nats.
    evidence: float = 0.0
    base_evidence: float = 0.0  # the same for the metre's own prior


def find_beats(
    readings: Sequence[Sequence[LineReading]],
    scores: Array,
    poems: Array,
    table: RhythmTable,
    rhymed: Sequence[bool] = (),
) -> list[Beats]:
    """Scan lines, given each one's readings and the number of its poem, counted from 0.

    `scores` holds the tagger's beat scores for each word, with a blank row after each line.
    `rhymed` marks the lines whose last syllable rhymes, and so takes a beat.
    """
    every = candidates_for(readings, scores, table)
    if any(rhymed):
        ends_off_beat = every.features[:, ENDING.start] == 0
        every.fit[np.array(rhymed)[every.lines] & ends_off_beat] -= RHYME_OFF_BEAT
    base = np.column_stack([every.weighed(p)[1] for p in np.log(PRIORS) @ every.features.T])
    metres, priors, likelihood = _poem_metres(every, base, poems)
    evidence = np.column_stack([likelihood, base[np.arange(len(base)), metres]])
    metres = _as_named(metres, priors, poems)
    strays = base.max(1) - STRAY > likelihood
    metres[strays] = base[strays].argmax(1)
    priors[strays] = PRIORS[metres[strays]]
    best = every.likeliest(priors)
    flat = list(chain.from_iterable(readings))
    columns = (every.readings[best], every.codes[best], metres, evidence)
    found = [
        Beats(flat[reading][1], marks_of(beats), marks_of(plain), METRES[metre], *nats)
        for reading, (beats, plain), metre, nats in zip(*[c.tolist() for c in columns], strict=True)
    ]
    return [
        line if is_rhymed else _with_triple_ending(line)
        for line, is_rhymed in zip_longest(found, rhymed)
    ]


def _with_triple_ending(line: Beats) -> Beats:
    """The tagger learnt from iambs to end "Connecticut" on a beat, which triple feet do not."""
    ends_in_dactyl = line.readings[-1].stress.endswith("100") and line.plain.endswith("--+-+")
    if line.metre not in TRIPLE or not ends_in_dactyl:
        return line
    return line._replace(beats=line.beats[:-1] + "-", plain=line.plain[:-1] + "-")


def _poem_metres(every: Candidates, base: Array, poems: Array) -> tuple[Array, Array, Array]:
    """For each line: its poem's metre, its own prior, and its log likelihood.

    `base` is each line's log likelihood in each metre's own prior.
    """

    def adapted(metres: Array) -> tuple[Array, Array]:
        probabilities, _ = every.with_priors(PRIORS[metres])
        features = np.add.reduceat(probabilities[:, None] * every.features, every.starts())
        priors = adapted_priors(features, PRIORS[metres], poems)
        return priors, every.with_priors(priors)[1]

    def votes(likelihood: Array, metres: Array) -> Array:
        """A line that is in another metre, such as a refrain, must not outvote the others."""
        kept = np.maximum(likelihood, base.max(1) - STRAY)
        return poem_totals(kept, poems) + METRE_SHARES[metres]

    totals = np.column_stack([votes(column, metre) for metre, column in enumerate(base.T)])
    rivals, metres = totals.argsort(1)[:, -2:].T
    priors, likelihood = adapted(metres)
    close = np.diff(np.sort(totals))[:, -1] < CLOSE * np.bincount(poems)[poems]
    # Inversion is never the rule: where most lines are short and open "+--+", they are dactylic.
    inverted = priors[:, OPENING][:, -1] * priors[:, FEET][:, :4].sum(1)
    falling = poem_means(inverted, poems) > 0.5
    rivals[falling] = _DACTYLIC
    if (close | falling).any():
        rival_priors, rival = adapted(rivals)
        won = close & (votes(rival, rivals) > votes(likelihood, metres))
        likelihood[won] = rival[won]
        won |= falling
        metres[won], priors[won] = rivals[won], rival_priors[won]
    return metres, priors, likelihood


def _as_named(metres: Array, priors: Array, poems: Array) -> Array:
    """An adapted prior may stray far. Its metre is falling if most lines open on a beat."""
    falling = poem_means(priors[:, OPENING.start], poems) > 0.5
    duple = np.where(falling, _TROCHAIC, _IAMBIC)
    triple = np.where(falling, _DACTYLIC, _ANAPESTIC)
    return np.where(metres >= _ANAPESTIC, triple, duple)
