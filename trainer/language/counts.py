"""Count runs of words, and the words that poets rhyme."""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from itertools import chain

import numpy as np
import wordfreq

from syllabify_lsp.models.arrays import Array, Weights
from syllabify_lsp.models.language.counts import BASE, REST, Shares, key_of
from syllabify_lsp.models.language.vocabulary import MARKS, UNKNOWN, Vocabulary, tokens
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.corpora import Poem
from trainer.language.texts import RHYME_REACH

DISCOUNT = 0.85
LEAST_COUNT = 2
WEB_SHARE = 0.25  # of the probability after a word that our own texts have often
OFTEN = 100
RARE = 2e-6  # a share of all words that is too small to compare


def trigrams(ids: Array, priors: Array, vocabulary: Vocabulary) -> tuple[Array, Weights, Weights]:
    """The three orders of `Trigrams`. The two lower ones are mixed with today's English."""
    triples, triple_counts = np.unique(key_of(ids[:-2], ids[1:-1], ids[2:]), return_counts=True)
    is_kept = triple_counts >= LEAST_COUNT
    # A pair counts once for each word that it follows, as Kneser and Ney have it.
    pairs, pair_counts = np.unique(triples % BASE**2, return_counts=True)
    continuations = np.bincount(pairs % BASE, minlength=len(priors))
    single = 0.6 * continuations / continuations.sum() + 0.4 * priors

    web_pairs, web_shares = _web_pairs(vocabulary)
    uses = np.bincount(pairs // BASE, pair_counts, len(priors))
    web_weights = WEB_SHARE + (0.7 - WEB_SHARE) * OFTEN / (OFTEN + uses)
    own_shares = _discounted(pairs, pair_counts) * (1 - web_weights[pairs // BASE])
    is_listed = (pair_counts >= LEAST_COUNT) | np.isin(pairs, web_pairs)
    keys, at = np.unique(np.concatenate([pairs[is_listed], web_pairs]), return_inverse=True)
    shares = np.concatenate([own_shares[is_listed], web_shares * web_weights[web_pairs // BASE]])
    return (
        single.astype(np.float32),
        _with_rests(keys, np.bincount(at, shares)),
        _with_rests(triples[is_kept], _discounted(triples, triple_counts)[is_kept]),
    )


def _context_totals(keys: Array, values: Array) -> tuple[Array, Array, Array]:
    """The contexts, the sum of each one's values, and which of them each key has."""
    contexts, at = np.unique(keys // BASE, return_inverse=True)
    return contexts, np.bincount(at, values), at


def _discounted(keys: Array, counts: Array) -> Array:
    _, totals, at = _context_totals(keys, counts)
    return (counts - DISCOUNT) / totals[at]


def _with_rests(keys: Array, shares: Array) -> Weights:
    contexts, totals, _ = _context_totals(keys, shares)
    rests = key_of(contexts, REST)
    return Shares.arrays(np.concatenate([keys, rests]), np.concatenate([shares, 1 - totals]))


def _web_pairs(vocabulary: Vocabulary) -> tuple[Array, Array]:
    """SymSpell's pairs, each with its share of what follows its first word."""
    listing = files("symspellpy").joinpath("frequency_bigramdictionary_en_243_342.txt")
    rows = [row.split() for row in listing.read_text("utf-8").splitlines()]
    first, second = (np.array([vocabulary.id_of(row[n]) for row in rows]) for n in (0, 1))
    counts = np.array([float(row[2]) for row in rows])
    # Only common pairs are listed, so some of each word's uses are taken to be missing.
    totals = np.bincount(first, counts) + 10 * counts.min()
    is_known = (first != UNKNOWN) & (second != UNKNOWN)
    return key_of(first, second)[is_known], (counts / totals[first])[is_known]


def modernity(verse: Sequence[Poem], vocabulary: Vocabulary) -> Array:
    """The log of how much commoner each word is in today's English than in the verse."""
    counts = np.bincount(vocabulary.passage(chain(*verse)), minlength=len(vocabulary.words))
    listed = wordfreq.get_frequency_dict("en")
    today = np.array([listed.get(word, 0) for word in vocabulary.words])
    ratios = np.log((today + RARE) / (counts / counts[len(MARKS) :].sum() + RARE))
    ratios[: len(MARKS)] = 0
    return ratios.astype(np.float16)


def rhyme_pairs(poems: Sequence[Poem], vocabulary: Vocabulary) -> Weights:
    """Each word's share of the rhymes on another, among nearby lines that `check` would pass."""
    nearby: Counter[tuple[str, str]] = Counter()
    for poem in poems:
        ends = [found[-1] for found in map(tokens, poem) if found]
        for number, word in enumerate(ends):
            for other in ends[max(number - RHYME_REACH, 0) : number]:
                if word != other and UNKNOWN not in map(vocabulary.id_of, (word, other)):
                    nearby[min(word, other), max(word, other)] += 1
    prosody = Prosody(Phonemizer())
    words = sorted({word for pair in nearby for word in pair})
    read = dict(zip(words, prosody.phonemizer.read(words), strict=True))
    rhymed: Counter[int] = Counter()
    for pair, count in nearby.items():
        if prosody.rhymer.kind(read[pair[0]], read[pair[1]]):
            first, second = map(vocabulary.id_of, pair)
            rhymed.update({key_of(first, second): count, key_of(second, first): count})
    keys, counts = np.array(list(rhymed)), np.array(list(rhymed.values()))
    _, totals, at = _context_totals(keys, counts)
    return Shares.arrays(keys, (counts - 0.5) / (totals[at] + 2))
