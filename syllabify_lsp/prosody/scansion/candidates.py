"""Every way to say a line, weighed against every rhythm of its length."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.scansion.line_readings import LineReading, syllables_of
from syllabify_lsp.prosody.scansion.rhythms import LONGEST, STYLES, rhythms

TRUST = 0.9  # in the tagger's scores, which it learnt from its own scansions
HOPELESS = 11.0  # nats behind a line's best candidate, where another is dropped
MOST_RHYTHMS = 24  # that are kept for one saying
BLOCK = 512  # sayings that are weighed at once


class Candidates(NamedTuple):
    """A row for each saying and rhythm that a line might have."""

    lines: Array
    sayings: Array  # counted through all the lines
    codes: Array
    traits: Array
    fit: Array  # the log chance of the words, given the rhythm
    hope: Array  # the same, with the rhythm's log chance in the metre that likes it best

    def starts(self) -> Array:
        """The first row of each line."""
        return self.lines.searchsorted(np.arange(self.lines[-1] + 1))

    def weighed(self, prior: Array) -> tuple[Array, Array]:
        """The chance of each among its line's, and each line's log likelihood."""
        scores, starts = self.fit + prior, self.starts()
        best = np.maximum.reduceat(scores, starts)
        chances = np.exp(scores - best[self.lines])
        totals = np.add.reduceat(chances, starts)
        return chances / totals[self.lines], best + np.log(totals)

    def in_styles(self, styles: Array) -> tuple[Array, Array]:
        """The same, given a style for each line."""
        return self.weighed(np.einsum("ij,ij->i", self.traits, np.log(styles).take(self.lines, 0)))

    def likeliest(self, styles: Array) -> Array:
        """The row of each line's best."""
        chances, _ = self.in_styles(styles)
        (best,) = np.nonzero(chances == np.maximum.reduceat(chances, self.starts())[self.lines])
        return best[np.diff(self.lines[best], prepend=-1) > 0]


def candidates_for(sayings: Sequence[Sequence[LineReading]], scores: Array) -> Candidates:
    """Those that are worth weighing, in the order of their lines."""
    best = np.full(len(sayings), -np.inf, np.float32)
    blocks = _blocks(sayings, scores, best)
    every = Candidates(*map(np.concatenate, zip(*blocks, strict=True)))
    (kept,) = np.nonzero(every.hope > best[every.lines] - HOPELESS)
    kept = kept[every.sayings[kept].argsort(kind="stable")]
    return Candidates(*[column.take(kept, 0) for column in every])


def _blocks(
    sayings: Sequence[Sequence[LineReading]], scores: Array, best: Array
) -> Iterator[Candidates]:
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
            yield Candidates(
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
    return np.divmod(np.flatnonzero(above), hope.shape[1])
