"""Choosing each line's readings and beats, and the metre of its poem, all together.

Every way to say a line is weighed against every rhythm of its length. A poem takes the metre
whose style fits its lines best. The style is then bent toward the poem's own habits (its lengths,
its openings, how often it doubles an offbeat), and the lines are weighed again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from syllabify_lsp.core import Reading
from syllabify_lsp.models.arrays import Array
from syllabify_lsp.prosody.features import SYLLABLE_KINDS, syllable_kinds
from syllabify_lsp.prosody.licence import Way
from syllabify_lsp.prosody.metre import METRES, Metre
from syllabify_lsp.prosody.rhythms import (
    ENDING,
    FEET,
    FREE,
    GAP,
    LAST_GAP,
    OPENING,
    STYLES,
    TRAITS,
    Rhythms,
    rhythms,
)

MOST_SAYINGS = 16
MOST_LICENCE = 8.0
METRE_SHARES = np.log([0.6, 0.15, 0.17, 0.08])
ROUNDS = 3
LONGEST_STANZA = 10
STOCK_GAPS = 30.0  # the metre's own style counts for as much as this many of the poem's gaps
STOCK_LINES = 4.0
STRAY = 7.0  # the nats by which a line must prefer another metre to be scanned in it
SHARPNESS = 1.0


class Saying(NamedTuple):
    """One way to say a whole line."""

    cost: float
    ways: tuple[Way, ...]


class Beats(NamedTuple):
    readings: tuple[Reading, ...]
    beats: str
    plain: str  # the beats without inversions
    metre: Metre
    evidence: float  # the log odds that the line is in its poem's metre, and is not prose
    certainty: float  # the chance of this saying and rhythm among all


class _Weighed(NamedTuple):
    """The sayings that have one length."""

    rhythms: Rhythms
    sayings: Array  # their places among all sayings
    lines: Array
    fit: Array  # (sayings, rhythms): how likely the words are, given each


def sayings_of(ways: Sequence[tuple[Way, ...]]) -> list[Saying]:
    """The likeliest ways to say a line, the usual one first."""
    sayings = [(0.0, tuple([choices[0] for choices in ways]))]
    for place, choices in enumerate(ways):
        if len(choices) > 1:
            sayings += [
                (cost + way.cost, (*said[:place], way, *said[place + 1 :]))
                for cost, said in sayings
                for way in choices[1:]
                if cost + way.cost <= MOST_LICENCE
            ]
            if len(sayings) > MOST_SAYINGS:
                sayings = sorted(sayings, key=lambda saying: saying[0])[:MOST_SAYINGS]
    return [Saying(*saying) for saying in sayings]


def find_beats(sayings: Sequence[Sequence[Saying]], scores: Array, poems: Array) -> list[Beats]:
    """Scan lines, given each one's sayings and the number of its poem, counted from 0.

    `scores` holds the tagger's beat scores for each word, with a blank row after each line.
    """
    weighed = _weigh(sayings, scores)
    stock = np.zeros((len(poems), len(STYLES)))
    for group in weighed:
        np.add.at(stock, group.lines, group.fit @ np.exp(group.rhythms.traits @ np.log(STYLES.T)))
    stock = np.log(stock + 1e-300)
    # One line that fits no metre well, a refrain or a title, must not outvote the others.
    votes = np.maximum(stock[:, :FREE] - stock.max(1, keepdims=True), -STRAY)
    metres = (_totals(votes, poems) + METRE_SHARES).argmax(1)
    styles = STYLES[metres]
    for _ in range(ROUNDS):
        traits, likelihood = _expected_traits(weighed, styles)
        styles = _own_styles(traits, STYLES[metres], poems)
    likelihood = _expected_traits(weighed, styles)[1]
    strays = stock[:, :FREE].max(1) - STRAY > likelihood
    metres = np.where(strays, stock[:, :FREE].argmax(1), metres)
    styles[strays] = STYLES[metres[strays]]
    evidence = (likelihood - stock[:, FREE]).tolist()
    likelihood[strays] = stock[strays, metres[strays]]

    flat = [saying for line in sayings for saying in line]
    best: dict[int, tuple[float, int, str, str]] = {}
    for group in weighed:
        chances = _chances(group, styles)
        found = zip(
            group.lines.tolist(),
            (chances.max(1) / np.exp(likelihood[group.lines])).tolist(),
            group.sayings.tolist(),
            chances.argmax(1).tolist(),
            strict=True,
        )
        for line, chance, saying, rhythm in found:
            if line not in best or chance > best[line][0]:
                best[line] = (
                    chance,
                    saying,
                    group.rhythms.beats[rhythm],
                    group.rhythms.plain[rhythm],
                )
    scanned = []
    for line, metre in enumerate(metres.tolist()):
        chance, saying, beats, plain = best[line]
        readings = tuple([way.reading for way in flat[saying].ways])
        scanned.append(Beats(readings, beats, plain, METRES[metre], evidence[line], chance))
    return scanned


def _weigh(sayings: Sequence[Sequence[Saying]], scores: Array) -> list[_Weighed]:
    kinds: list[int] = []
    sizes: list[int] = []
    for line in sayings:
        for saying in line:
            for way in saying.ways:
                kinds += syllable_kinds(way.reading.stress)
                sizes.append(len(way.reading.stress))
    line_words = np.array([len(line[0].ways) for line in sayings])
    lines = np.repeat(np.arange(len(sayings)), [len(line) for line in sayings])
    words = line_words[lines]
    first_way = words.cumsum() - words
    first_row = (line_words + 1).cumsum() - (line_words + 1)
    rows = np.arange(len(sizes)) + np.repeat(first_row[lines] - first_way, words)
    odds = SHARPNESS * scores.reshape(-1)[np.repeat(rows, sizes) * SYLLABLE_KINDS + kinds]
    lengths = np.add.reduceat(sizes, first_way)
    starts = lengths.cumsum() - lengths
    costs = np.array([saying.cost for line in sayings for saying in line])
    weighed = []
    for length in sorted(set(lengths.tolist()) - {0}):
        (chosen,) = np.nonzero(lengths == length)
        own = odds[starts[chosen, None] + np.arange(length)]  # (sayings, syllables)
        offbeats = np.logaddexp(0, own).sum(1) + costs[chosen]
        fit = np.exp(np.maximum(own @ rhythms(length).marks - offbeats[:, None], -200))
        weighed.append(_Weighed(rhythms(length), chosen, lines[chosen], fit))
    return weighed


def _chances(group: _Weighed, styles: Array) -> Array:
    return group.fit * np.exp(np.log(styles[group.lines]) @ group.rhythms.traits.T)


def _expected_traits(weighed: Sequence[_Weighed], styles: Array) -> tuple[Array, Array]:
    """The traits that each line probably has under its style, and its log likelihood."""
    traits = np.zeros((len(styles), TRAITS))
    for group in weighed:
        np.add.at(traits, group.lines, _chances(group, styles) @ group.rhythms.traits)
    likelihood = traits[:, OPENING].sum(1) + 1e-300
    return traits / likelihood[:, None], np.log(likelihood)


def _totals(values: Array, poems: Array) -> Array:
    """For each line, the sum of `values` over the lines of its poem."""
    return np.add.reduceat(values, np.flatnonzero(np.diff(poems, prepend=-1)))[poems]


def _shares(counts: Array) -> Array:
    return counts / counts.sum(1, keepdims=True)


def _own_styles(traits: Array, stock: Array, poems: Array) -> Array:
    """The style that the rest of its poem leads one to expect of each line."""
    others = np.maximum(_totals(traits, poems) - traits, 0)
    styles = np.empty_like(stock)
    styles[:, GAP] = _shares(others[:, GAP] + STOCK_GAPS * stock[:, GAP])
    both = _shares(others[:, GAP] + others[:, LAST_GAP] + STOCK_GAPS * stock[:, LAST_GAP])
    styles[:, LAST_GAP] = _shares(others[:, LAST_GAP] + STOCK_GAPS * both)
    for group, weight in ((OPENING, STOCK_LINES), (ENDING, STOCK_LINES), (FEET, 1.0)):
        usual = _shares(others[:, group] + weight * stock[:, group])
        styles[:, group] = _shares(weight * usual + _echoes(traits[:, group], poems))
    return styles


def _echoes(traits: Array, poems: Array) -> Array:
    """Votes from the lines at each distance, weighed by how well such pairs agree in the poem.

    So in common metre a line learns its length from the next but one, and not from its neighbour.
    """
    votes = np.zeros_like(traits)
    for lag in range(1, min(LONGEST_STANZA + 1, len(poems))):
        paired = poems[lag:] == poems[:-lag]
        alike = (traits[lag:] * traits[:-lag]).sum(1) * paired
        agreement = np.bincount(poems[lag:], alike) / (np.bincount(poems[lag:], paired) + 0.5)
        weight = (2 * agreement[poems[lag:]] ** 6 * paired)[:, None]
        votes[lag:] += weight * traits[:-lag]
        votes[:-lag] += weight * traits[lag:]
    return votes
