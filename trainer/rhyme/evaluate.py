"""Measure rhyme schemes against the Chicago corpus, and against verse with no rhyme."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from syllabify_lsp.prosody.rhyme.rhymer import Rhymer
from syllabify_lsp.prosody.rhyme.score import Weights, load_weights
from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.corpora import UNRHYMED_BOOKS, book_stanzas, read_aloud
from trainer.rhyme import corpus
from trainer.scoring import Options


class PairCounts(NamedTuple):
    """Pairs of lines in a stanza that rhyme: by the labels, by us, and by both."""

    labelled: int
    found: int
    both: int

    @property
    def f1(self) -> float:
        return 2 * self.both / (self.labelled + self.found)


def rhyming_pairs(labels: Sequence[object]) -> set[tuple[int, int]]:
    return {(a, b) for a, b in combinations(range(len(labels)), 2) if labels[a] == labels[b]}


def count_pairs(schemes: Sequence[tuple[Sequence[int], Sequence[object]]]) -> PairCounts:
    """Compare stanzas' labelled schemes with those that were found."""
    pairs = [(rhyming_pairs(labelled), rhyming_pairs(found)) for labelled, found in schemes]
    return total(PairCounts(len(a), len(b), len(a & b)) for a, b in pairs)


def total(counts: Iterable[PairCounts]) -> PairCounts:
    return PairCounts(*map(sum, zip(*counts, strict=True)))


def score_poet(poet: str, weights: Weights) -> tuple[PairCounts, PairCounts]:
    """The pairs found when each poem is given whole, and when each stanza is given alone."""
    poems = corpus.read_poet(poet)
    spoken = iter(read_aloud([stanza.lines for poem in poems for stanza in poem]))
    rhymer = Rhymer(Phonemizer().lexicon, lambda: weights)
    whole, alone = [], []
    for poem in poems:
        stanzas = [next(spoken) for _ in poem]
        labels = iter(rhymer.labels(stanzas))
        for (_, scheme), lines in zip(poem, stanzas, strict=True):
            whole.append((scheme, [next(labels) for _ in lines]))
            alone.append((scheme, rhymer.labels([lines])))
    return count_pairs(whole), count_pairs(alone)


def score_poets(poets: Sequence[str], weights: Weights) -> Iterator[str]:
    scores = {poet: score_poet(poet, weights) for poet in poets}
    whole, alone = map(total, zip(*scores.values(), strict=True))
    yield f"{'poet':12} {'pairs':>6} precision recall     F1  F1 a stanza at a time"
    for poet, (counts, by_stanza) in (scores | {"all": (whole, alone)}).items():
        yield (
            f"{poet:12} {counts.labelled:6} {counts.both / counts.found:9.3f}"
            f" {counts.both / counts.labelled:6.3f} {counts.f1:6.3f}  {by_stanza.f1:.3f}"
        )


def schemes(options: Options) -> Iterator[str]:
    yield from score_poets(corpus.TEST_POETS, load_weights())
    rhymer = Rhymer(Phonemizer().lexicon)
    for title, number in UNRHYMED_BOOKS.items():
        stanzas = read_aloud(book_stanzas(number))
        labels = rhymer.scheme(stanzas)
        words = [rhymer.endings.of(line).word for lines in stanzas for line in lines]
        rhymes = len(set(zip(labels, words, strict=True))) - len(set(labels))
        yield f"{title}: {rhymes / len(labels):.1%} of lines rhyme with another word"
