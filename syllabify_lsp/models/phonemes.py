"""Finds a word's likeliest phonemes that have a given number of vowels, by beam search."""

from collections.abc import Sequence

import numpy as np

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.arrays import Array, part
from syllabify_lsp.models.weights import Network

BEAM = 4


def best_phonemes(network: Network, encoded: Array, counts: Sequence[int]) -> list[str]:
    """ARPAbet for each word, with a primary stress. No count may exceed the number of letters."""
    decoder, sounds = part(network.weights, "decoder"), network.about["sounds"]
    vowels = np.array([sum(map(str.isdigit, sound)) for sound in sounds])
    is_primary = np.array(["1" in sound for sound in sounds])
    words, length, _ = encoded.shape
    rows = np.arange(words)[:, None]
    outlook = _outlook(pronouncer.nuclei_scores(network.weights, encoded), max(counts))

    scores = np.zeros((words, 1), np.float32)  # (words, beam), as are the next three
    owed = np.array(counts)[:, None]
    stressed = np.zeros((words, 1), bool)
    last = np.full((words, 1), -1)
    memory = np.zeros((words, len(decoder["recalled"])), np.float32)
    trail = []
    for i in reversed(range(length)):
        beam = scores.shape[1]
        letter = encoded[:, i].repeat(beam, 0)
        memory = pronouncer.remember(decoder, memory, letter, last.ravel())
        heard = pronouncer.sound_scores(decoder, memory, letter).reshape(words, beam, -1)
        scores = (scores[..., None] + heard).reshape(words, -1)
        owed = (owed[..., None] - vowels).reshape(words, -1)
        stressed = (stressed[..., None] | is_primary).reshape(words, -1)
        scores[(owed < 0) | ((owed == 0) & ~stressed)] = -np.inf
        promise = scores + outlook[i][rows, owed.clip(0)]
        best = np.argpartition(-promise, range(BEAM))[:, :BEAM]
        scores, owed, stressed = scores[rows, best], owed[rows, best], stressed[rows, best]
        parents, last = np.divmod(best, len(sounds))
        memory = memory[(rows * beam + parents).ravel()]
        trail.append((parents, last))

    chosen = np.zeros((words, 1), int)
    said = []
    for parents, last in reversed(trail):
        said.append(last[rows, chosen])
        chosen = parents[rows, chosen]
    return [" ".join(sounds[i] for i in row if sounds[i]) for row in np.hstack(said).tolist()]


def _outlook(nuclei: Array, most: int) -> list[Array]:
    """For each letter, (words, counts): the log chance that the letters before it hold that count.

    Without it the search would put off a vowel that it owes until the first letter.
    """
    table = np.full((len(nuclei), most + 1), -np.inf, np.float32)
    table[:, 0] = 0
    tables = [table]
    for letter in nuclei.swapaxes(0, 1)[:-1]:
        before, table = table, table + letter[:, :1]
        table[:, 1:] = np.logaddexp(table[:, 1:], before[:, :-1] + letter[:, 1:2])
        tables.append(table)
    return tables
