"""Cuts a spelling into a given number of syllables, each around one nucleus."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from syllabify_lsp.models import pronouncer
from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.letters import batches_by_length


def split_spellings(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, ...]]:
    """("whisper", "W IH1 S P ER0") to ("whis", "per"): a piece for each vowel of the phonemes.

    Where there are more vowels than letters, the last pieces are empty.
    """
    weights = pronouncer.load_pronouncer(None).weights
    wanted = [(word, sum(map(str.isdigit, phonemes))) for word, phonemes in pairs]
    splits = {(word, count): (word,) * count for word, count in wanted}
    longer = [(word, count) for word, count in splits if count > 1]
    for places, letters in batches_by_length([word for word, _ in longer]):
        batch = [longer[place] for place in places]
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
    # Where a count is forced, the breaks are the better guide to where the nuclei are.
    nuclei = 0.3 * pronouncer.nuclei_scores(weights, encoded)[..., None]
    breaks = pronouncer.break_scores(weights, encoded)[..., None]
    awaiting = np.arange(last_states.max() + 1) % 2 == 1
    scores = np.full((len(words), len(awaiting)), -np.inf)
    scores[:, 0] = 0
    moves = []
    for i in range(length):
        silent, sounded = nuclei[:, i, 0], nuclei[:, i, 1]
        joined, parted = breaks[:, i, 0], breaks[:, i, 1]
        options = np.full((3, *scores.shape), -np.inf)  # by how many states the letter moves on
        options[0, :, 1:] = (scores + joined + silent)[:, 1:]
        options[1, :, 1:] = (scores + np.where(awaiting, joined + sounded, parted + silent))[:, :-1]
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
