"""Measure rhyme schemes on the Chicago corpus, on verse with no rhyme, and on rap."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from syllabify_lsp import scan
from syllabify_lsp.prosody.rhyme.rhymer import Rhymer
from syllabify_lsp.prosody.rhyme.score import Weights, load_weights
from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.corpora import UNRHYMED_BOOKS, book_stanzas, read_aloud
from trainer.rhyme import corpus
from trainer.scoring import HALVES, Options, table_head, table_row

COLUMNS = ("Rhyming pairs", "Precision", "Recall", "F1")
FARTHEST_IN_RAP = 4  # lines between two that are scored as a pair

Scheme = Sequence[object]  # equal items for lines that rhyme


class PairCounts(NamedTuple):
    """Pairs of lines in a stanza that rhyme: by the labels, by us, and by both."""

    labelled: int
    found: int
    both: int

    @property
    def f1(self) -> float:
        return 2 * self.both / (self.labelled + self.found)

    @property
    def cells(self) -> list[str]:
        precision, recall = self.both / self.found, self.both / self.labelled
        return [str(self.labelled), f"{precision:.3f}", f"{recall:.3f}", f"{self.f1:.3f}"]


def rhyming_pairs(scheme: Scheme, farthest: float) -> set[tuple[int, int]]:
    pairs = combinations(range(len(scheme)), 2)
    return {(a, b) for a, b in pairs if scheme[a] == scheme[b] and b - a <= farthest}


def count_pairs(schemes: Iterable[tuple[Scheme, Scheme]], farthest: float = inf) -> PairCounts:
    """Compare stanzas' labelled schemes with those that were found."""
    pairs = [(rhyming_pairs(a, farthest), rhyming_pairs(b, farthest)) for a, b in schemes]
    return total(PairCounts(len(a), len(b), len(a & b)) for a, b in pairs)


def total(counts: Iterable[PairCounts]) -> PairCounts:
    return PairCounts(*map(sum, zip(*counts, strict=True)))


def score_poet(poet: str, rhymer: Rhymer) -> PairCounts:
    poems = corpus.read_poet(poet)
    spoken = iter(read_aloud([stanza.lines for poem in poems for stanza in poem]))
    schemes: list[tuple[Scheme, Scheme]] = []
    for poem in poems:
        labels = iter(rhymer.labels([next(spoken) for _ in poem]))
        schemes += [(scheme, [next(labels) for _ in lines]) for lines, scheme in poem]
    return count_pairs(schemes)


def score_poets(poets: Sequence[str], weights: Weights) -> Iterator[str]:
    rhymer = Rhymer(Phonemizer(), lambda: weights)
    scores = {poet: score_poet(poet, rhymer) for poet in poets}
    scores["all"] = total(scores.values())
    yield table_head("Poet", *COLUMNS)
    for poet, counts in scores.items():
        yield table_row(poet, *counts.cells)


def schemes(options: Options) -> Iterator[str]:
    yield from score_poets(corpus.TEST_POETS, load_weights())
    rhymer = Rhymer(Phonemizer())
    for title, number in UNRHYMED_BOOKS.items():
        stanzas = read_aloud(book_stanzas(number))
        labels = rhymer.labels(stanzas)
        words = [rhymer.endings.of(line).word for lines in stanzas for line in lines]
        rhymes = len(set(zip(labels, words, strict=True))) - len(set(labels))
        yield f"{title}: {rhymes / len(labels):.1%} of lines rhyme with another word"


def _rap_schemes(verse: corpus.RapVerse, form: str) -> tuple[Scheme, Scheme]:
    """As it is labelled, and as `scan` finds it."""
    poems = scan("\n".join(line.text for line in verse), form=form)
    letters = {it.line: (poem.line, it.rhyme) for poem in poems for it in poem.lines}
    labelled = [line.rhyme or number for number, line in enumerate(verse)]
    return labelled, [letters.get(row, row) for row in range(1, len(verse) + 1)]


def rap(options: Options) -> Iterator[str]:
    yield table_head("Songs", "Form", *COLUMNS)
    for name, held_out in HALVES.items():
        for form in "free", "song":
            both = [_rap_schemes(verse, form) for verse in corpus.rap_verses(held_out=held_out)]
            yield table_row(name, f"`{form}`", *count_pairs(both, FARTHEST_IN_RAP).cells)
