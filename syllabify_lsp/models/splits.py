"""Cuts a spelling into a given number of syllables, each around one nucleus."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.letters import batches_by_length

_SYLLABIC_CONSONANT = re.compile(r"(?<=[sh])m(?=s?$)|(?<=^m)c|(?<=[^aeiouy])[lnr](?![aeiouy])")
# The cost of a letter as a nucleus, as a negative log probability. "*" marks those above.
_NUCLEUS_COST = dict.fromkeys("aeiouy", 0) | {"*": 2}
_CONSONANT_COST = 12


def split_spellings(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, ...]]:
    """("whisper", "W IH1 S P ER0") to ("whis", "per"): a piece for each vowel of the phonemes.

    Where there are more vowels than letters, the last pieces are empty.
    """
    weights = pronouncer.load_pronouncer(None).weights
    wanted = [(word, sum(map(str.isdigit, phonemes))) for word, phonemes in pairs]
    splits = {(word, count): (word,) * count for word, count in wanted}
    longer = [(word, count) for word, count in splits if count > 1]
    for indexes, letters in batches_by_length([word for word, _ in longer]):
        batch = [longer[index] for index in indexes]
        words, counts = zip(*batch, strict=True)
        encoded = pronouncer.encode(weights, letters)
        splits.update(zip(batch, best_splits(weights, encoded, words, counts), strict=True))
    return [splits[pair] for pair in wanted]


def best_splits(
    weights: Weights, encoded: Array, words: Sequence[str], counts: Sequence[int]
) -> list[tuple[str, ...]]:
    """The likeliest split of each word, by the Viterbi algorithm.

    State 2n means that n syllables have had their nucleus, and 2n + 1 that the next has begun.
    """
    length = encoded.shape[1]
    last_states = 2 * np.minimum(counts, length)
    nuclei = _nucleus_scores(words, length)
    breaks = pronouncer.break_scores(weights, encoded)[..., None]
    awaiting = np.arange(last_states.max() + 1) % 2 == 1
    scores = np.full((len(words), len(awaiting)), -np.inf)
    scores[:, 0] = 0
    moves = []
    for i in range(length):
        joined, parted, sounded = breaks[:, i, 0], breaks[:, i, 1], nuclei[:, i, None]
        options = np.full((3, *scores.shape), -np.inf)  # by how many states the letter moves on
        options[0, :, 1:] = (scores + joined)[:, 1:]
        options[1, :, 1:] = (scores + np.where(awaiting, joined + sounded, parted))[:, :-1]
        options[2, :, 2::2] = (scores + parted + sounded)[:, :-2:2]
        scores = options.max(0)
        moves.append(options.argmax(0))
    starts = np.zeros((len(words), length), bool)
    states = last_states
    for i in reversed(range(length)):
        move = moves[i][np.arange(len(words)), states]
        states = states - move
        starts[:, i] = (move > 0) & (states % 2 == 0)
    splits = []
    for word, count, row in zip(words, counts, starts.tolist(), strict=True):
        cuts = [i for i, starts_here in enumerate(row) if starts_here]
        cuts += [len(word)] * (count + 1 - len(cuts))
        splits.append(tuple(word[start:end] for start, end in pairwise(cuts)))
    return splits


def _nucleus_scores(words: Sequence[str], length: int) -> Array:
    marked = (_SYLLABIC_CONSONANT.sub("*", word)[:length].ljust(length) for word in words)
    return -np.array([[_NUCLEUS_COST.get(c, _CONSONANT_COST) for c in word] for word in marked])
