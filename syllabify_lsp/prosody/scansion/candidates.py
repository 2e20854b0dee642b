"""Every way to say a line, weighed against every rhythm of its length."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.licence import LineReading
from syllabify_lsp.prosody.scansion.features import syllables_of
from syllabify_lsp.prosody.scansion.rhythms import LONGEST, PRIORS, RhythmTable

TRUST = 0.9  # in the tagger's scores, which it learnt from its own scansions
BEAM = 11.0  # nats behind a line's best candidate, where another is dropped
MOST_RHYTHMS = 24  # that are kept for one reading of a line
BLOCK = 512  # readings that are weighed at once


class Candidates(NamedTuple):
    """A row for each reading and rhythm that a line might have."""

    lines: Array
    readings: Array  # counted through all the lines
    codes: Array
    features: Array
    fit: Array  # the log probability of the words, given the rhythm
    upper_bound: Array  # the same, with the rhythm's log prior in the metre that favours it most

    def starts(self) -> Array:
        """The first row of each line."""
        return self.lines.searchsorted(np.arange(self.lines[-1] + 1))

    def weighed(self, log_prior: Array) -> tuple[Array, Array]:
        """The probability of each among its line's, and each line's log likelihood."""
        scores, starts = self.fit + log_prior, self.starts()
        best = np.maximum.reduceat(scores, starts)
        probabilities = np.exp(scores - best[self.lines])
        totals = np.add.reduceat(probabilities, starts)
        return probabilities / totals[self.lines], best + np.log(totals)

    def with_priors(self, priors: Array) -> tuple[Array, Array]:
        """The same, given a prior for each line."""
        return self.weighed(
            np.einsum("ij,ij->i", self.features, np.log(priors).take(self.lines, 0))
        )

    def likeliest(self, priors: Array) -> Array:
        """The row of each line's best."""
        probabilities, _ = self.with_priors(priors)
        (best,) = np.nonzero(
            probabilities == np.maximum.reduceat(probabilities, self.starts())[self.lines]
        )
        return best[np.diff(self.lines[best], prepend=-1) > 0]


def candidates_for(
    readings: Sequence[Sequence[LineReading]], scores: Array, table: RhythmTable
) -> Candidates:
    """Those that are worth weighing, in the order of their lines."""
    best = np.full(len(readings), -np.inf, np.float32)
    blocks = _blocks(readings, scores, table, best)
    every = Candidates(*map(np.concatenate, zip(*blocks, strict=True)))
    (kept,) = np.nonzero(every.upper_bound > best[every.lines] - BEAM)
    kept = kept[every.readings[kept].argsort(kind="stable")]
    return Candidates(*[column.take(kept, 0) for column in every])


def _blocks(
    readings: Sequence[Sequence[LineReading]], scores: Array, table: RhythmTable, best: Array
) -> Iterator[Candidates]:
    """Weigh readings of one length at a time, and keep each line's highest bound in `best`."""
    costs, said = zip(*chain.from_iterable(readings), strict=True)
    lines = np.repeat(np.arange(len(readings)), [len(line) for line in readings])
    rows = np.array([len(line[0][1]) + 1 for line in readings])
    syllables = syllables_of(said)
    # `syllables` gives every reading rows of its own, where `scores` has them once for the line.
    reading_ends = rows[lines].cumsum()
    ends = np.searchsorted(syllables.words, reading_ends)
    lengths = np.diff(ends, prepend=0)
    words = syllables.words + np.repeat(rows.cumsum()[lines] - reading_ends, lengths)
    odds = TRUST * scores[words, syllables.kinds]
    # So each syllable adds nothing if it is as likely on the beat as off it.
    by_chance = np.log(0.5 + 0.5 * np.exp(odds))
    penalties = np.add.reduceat(by_chance, ends - lengths) + np.array(costs, np.float32)
    for length in set(lengths[lengths <= LONGEST].tolist()):
        every, beats = table.of_length[length]
        log_prior = (np.log(PRIORS) @ every.features.T).max(0)
        (alike,) = np.nonzero(lengths == length)
        for block in np.split(alike, range(BLOCK, len(alike), BLOCK)):
            fit = odds[ends[block, None] + np.arange(-length, 0)] @ beats - penalties[block, None]
            upper_bound = fit + log_prior  # (readings, rhythms)
            np.maximum.at(best, lines[block], upper_bound.max(1))
            row, rhythm = _within_beam(upper_bound, best[lines[block]] - BEAM)
            yield Candidates(
                lines[block[row]],
                block[row],
                every.codes.take(rhythm, 0),
                every.features.take(rhythm, 0),
                fit[row, rhythm],
                upper_bound[row, rhythm],
            )


def _within_beam(upper_bound: Array, least: Array) -> tuple[Array, Array]:
    """The rows and columns of those above each row's `least`, and only the best few of a row."""
    above = upper_bound > least[:, None]
    (crowded,) = np.nonzero(np.count_nonzero(above, 1) > MOST_RHYTHMS)
    if len(crowded):
        above[crowded] = False
        above[
            crowded[:, None], upper_bound[crowded].argpartition(-MOST_RHYTHMS)[:, -MOST_RHYTHMS:]
        ] = True
    return np.divmod(np.flatnonzero(above), upper_bound.shape[1])
