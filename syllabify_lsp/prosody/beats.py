"""Choosing each line's readings and beats, and the metre of its poem, all together.

Every way to say a line is weighed against every rhythm of its length. A poem takes the metre
whose style fits its lines best. The style is then bent toward the poem's own habits (its lengths,
its openings, how often it doubles an offbeat), and the lines are weighed again.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import Reading
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.habits import own_styles, poem_totals
from syllabify_lsp.prosody.metre import METRES, Metre
from syllabify_lsp.prosody.rhythms import LONGEST, STYLES, marks_of, rhythms
from syllabify_lsp.prosody.sayings import Saying, syllables_of

METRE_SHARES = np.log([0.6, 0.15, 0.17, 0.08])
STRAY = 7.0  # the nats by which a line must prefer another metre to be scanned in it
HOPELESS = 11.0  # nats behind a line's best scansion, where another is dropped
MOST_RHYTHMS = 24  # that are kept for one saying
BLOCK = 512  # sayings that are weighed at once
CLOSE = 10.0  # nats between a poem's two best metres, within which both are tried in full
TRUST = 0.9  # in the tagger's scores, which learnt from its own scansions


class Beats(NamedTuple):
    readings: tuple[Reading, ...]
    beats: str
    plain: str  # the beats without inversions
    metre: Metre
    evidence: float  # how much likelier the words are in their poem's style than by chance, in nats
    stock_evidence: float  # the same for the metre's own style


class _Scansions(NamedTuple):
    """A row for each saying and rhythm that a line might have."""

    lines: Array
    sayings: Array
    codes: Array
    traits: Array
    fit: Array  # the log chance of the words, given the rhythm
    hope: Array  # the same, with the rhythm's log chance in the metre that likes it best


def find_beats(sayings: Sequence[Sequence[Saying]], scores: Array, poems: Array) -> list[Beats]:
    """Scan lines, given each one's sayings and the number of its poem, counted from 0.

    `scores` holds the tagger's beat scores for each word, with a blank row after each line.
    """
    every = _likely_scansions(sayings, scores)
    starts = np.flatnonzero(np.diff(every.lines, prepend=-1))

    def weigh(prior: Array) -> tuple[Array, Array]:
        """The chance of each scansion among its line's, and each line's log likelihood."""
        chances = every.fit + prior
        best = np.maximum.reduceat(chances, starts)
        chances = np.exp(chances - best[every.lines])
        totals = np.add.reduceat(chances, starts)
        return chances / totals[every.lines], best + np.log(totals)

    def weigh_in(styles: Array) -> tuple[Array, Array]:
        return weigh(np.einsum("ij,ij->i", every.traits, np.log(styles).take(every.lines, 0)))

    def adapted(metres: Array) -> tuple[Array, Array]:
        """Each line's style in those metres, and its log likelihood in that style."""
        shares, _ = weigh_in(STYLES[metres])
        expected = np.add.reduceat(shares[:, None] * every.traits, starts)
        styles = own_styles(expected, STYLES[metres], poems)
        return styles, weigh_in(styles)[1]

    def votes(likelihood: Array, metres: Array) -> Array:
        """A line that is in another metre, such as a refrain, must not outvote the others."""
        kept = np.maximum(likelihood, stock.max(1) - STRAY)
        return poem_totals(kept, poems) + METRE_SHARES[metres]

    stock = np.column_stack([weigh(prior)[1] for prior in np.log(STYLES) @ every.traits.T])
    totals = np.column_stack([votes(column, metre) for metre, column in enumerate(stock.T)])
    rivals, metres = totals.argsort(1)[:, -2:].T
    styles, likelihood = adapted(metres)
    close = np.diff(np.sort(totals)[:, -2:])[:, 0] < CLOSE
    if close.any():
        rival_styles, rival = adapted(rivals)
        won = close & (votes(rival, rivals) > votes(likelihood, metres))
        metres[won], styles[won], likelihood[won] = rivals[won], rival_styles[won], rival[won]
    evidence = np.column_stack([likelihood, stock[np.arange(len(stock)), metres]])
    strays = stock.max(1) - STRAY > evidence[:, 0]
    metres[strays] = stock[strays].argmax(1)
    styles[strays] = STYLES[metres[strays]]

    shares, _ = weigh_in(styles)
    (best,) = np.nonzero(shares == np.maximum.reduceat(shares, starts)[every.lines])
    best = best[np.diff(every.lines[best], prepend=-1) > 0]
    flat = list(chain.from_iterable(sayings))
    columns = (every.sayings[best], every.codes[best], metres, evidence)
    return [
        Beats(flat[saying][1], marks_of(beats), marks_of(plain), METRES[metre], *nats)
        for saying, (beats, plain), metre, nats in zip(*[c.tolist() for c in columns], strict=True)
    ]


def _likely_scansions(sayings: Sequence[Sequence[Saying]], scores: Array) -> _Scansions:
    """Those that are worth weighing, in the order of their lines."""
    best = np.full(len(sayings), -np.inf, np.float32)
    blocks = _blocks(sayings, scores, best)
    every = _Scansions(*map(np.concatenate, zip(*blocks, strict=True)))
    (kept,) = np.nonzero(every.hope > best[every.lines] - HOPELESS)
    kept = kept[every.sayings[kept].argsort(kind="stable")]
    return _Scansions(*[column.take(kept, 0) for column in every])


def _blocks(
    sayings: Sequence[Sequence[Saying]], scores: Array, best: Array
) -> Iterator[_Scansions]:
    """Weigh sayings of one length at a time, and keep each line's greatest hope in `best`."""
    costs, readings = zip(*chain.from_iterable(sayings), strict=True)
    lines = np.repeat(np.arange(len(sayings)), [len(line) for line in sayings])
    rows = np.array([len(line[0][1]) + 1 for line in sayings])
    syllables = syllables_of(readings)
    # `syllables` gives every saying rows of its own, where `scores` has them once for the line.
    saying_ends = rows[lines].cumsum()
    ends = np.searchsorted(syllables.words, saying_ends)
    lengths = np.diff(ends, prepend=0)
    words = syllables.words + np.repeat(rows.cumsum()[lines] - saying_ends, lengths)
    odds = TRUST * scores[words, syllables.kinds]
    # So each syllable adds nothing if it is as likely on the beat as off it.
    by_chance = np.log(0.5 + 0.5 * np.exp(odds))
    penalties = np.add.reduceat(by_chance, ends - lengths) + np.array(costs, np.float32)
    for length in set(lengths[lengths <= LONGEST].tolist()):
        every, beats = rhythms(length)
        liking = (np.log(STYLES) @ every.traits.T).max(0)
        (alike,) = np.nonzero(lengths == length)
        for block in np.split(alike, range(BLOCK, len(alike), BLOCK)):
            fit = odds[ends[block, None] + np.arange(-length, 0)] @ beats - penalties[block, None]
            hope = fit + liking  # (sayings, rhythms)
            np.maximum.at(best, lines[block], hope.max(1))
            row, rhythm = _hopeful(hope, best[lines[block]] - HOPELESS)
            yield _Scansions(
                lines[block[row]],
                block[row],
                every.codes.take(rhythm, 0),
                every.traits.take(rhythm, 0),
                fit[row, rhythm],
                hope[row, rhythm],
            )


def _hopeful(hope: Array, least: Array) -> tuple[Array, Array]:
    """The rows and columns of those above each row's `least`, and only the best few of a row."""
    above = hope > least[:, None]
    (crowded,) = np.nonzero(np.count_nonzero(above, 1) > MOST_RHYTHMS)
    if len(crowded):
        above[crowded] = False
        above[crowded[:, None], hope[crowded].argpartition(-MOST_RHYTHMS)[:, -MOST_RHYTHMS:]] = True
    return divmod(np.flatnonzero(above), hope.shape[1])
