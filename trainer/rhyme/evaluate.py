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

    def __str__(self) -> str:
        """As cells of a table."""
        precision, recall = self.both / self.found, self.both / self.labelled
        return f"{self.labelled} | {precision:.3f} | {recall:.3f} | {self.f1:.3f}"


def rhyming_pairs(labels: Sequence[object]) -> set[tuple[int, int]]:
    return {(a, b) for a, b in combinations(range(len(labels)), 2) if labels[a] == labels[b]}


def count_pairs(schemes: Sequence[tuple[Sequence[int], Sequence[object]]]) -> PairCounts:
    """Compare stanzas' labelled schemes with those that were found."""
    pairs = [(rhyming_pairs(labelled), rhyming_pairs(found)) for labelled, found in schemes]
    return total(PairCounts(len(a), len(b), len(a & b)) for a, b in pairs)


def total(counts: Iterable[PairCounts]) -> PairCounts:
    return PairCounts(*map(sum, zip(*counts, strict=True)))


def score_poet(poet: str, rhymer: Rhymer) -> PairCounts:
    poems = corpus.read_poet(poet)
    spoken = iter(read_aloud([stanza.lines for poem in poems for stanza in poem]))
    schemes: list[tuple[Sequence[int], Sequence[object]]] = []
    for poem in poems:
        labels = iter(rhymer.labels([next(spoken) for _ in poem]))
        schemes += [(scheme, [next(labels) for _ in lines]) for lines, scheme in poem]
    return count_pairs(schemes)


def score_poets(poets: Sequence[str], weights: Weights) -> Iterator[str]:
    rhymer = Rhymer(Phonemizer(), lambda: weights)
    scores = {poet: score_poet(poet, rhymer) for poet in poets}
    scores["all"] = total(scores.values())
    yield "| Poet | Rhyming pairs | Precision | Recall | F1 |\n|---|---|---|---|---|"
    for poet, counts in scores.items():
        yield f"| {poet} | {counts} |"


def schemes(options: Options) -> Iterator[str]:
    yield from score_poets(corpus.TEST_POETS, load_weights())
    rhymer = Rhymer(Phonemizer())
    for title, number in UNRHYMED_BOOKS.items():
        stanzas = read_aloud(book_stanzas(number))
        labels = rhymer.labels(stanzas)
        words = [rhymer.endings.of(line).word for lines in stanzas for line in lines]
        rhymes = len(set(zip(labels, words, strict=True))) - len(set(labels))
        yield f"{title}: {rhymes / len(labels):.1%} of lines rhyme with another word"
