"""Measure rhyme schemes against the Chicago corpus, and the rhyme rule against fixed forms."""

import random
import time
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from syllabify_lsp.core import Word
from syllabify_lsp.prosody.rhyme import rhyme_kind, rhyme_scheme
from syllabify_lsp.prosody.rhyme.endings import ending_of
from syllabify_lsp.prosody.rhyme.scheme import label_poem
from syllabify_lsp.prosody.rhyme.score import Weights
from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.rhyme import corpus
from trainer.rhyme.corpus import Stanza

SWAPS_PER_POEM = 20

Line = tuple[Word, ...]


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


def read_aloud(stanzas: Sequence[list[str]]) -> list[list[Line]]:
    """All in one batch, since each call to the word model has a fixed cost."""
    spoken = iter(Phonemizer().read([line for lines in stanzas for line in lines]))
    return [[next(spoken) for _ in lines] for lines in stanzas]


def score_poet(poet: str, weights: Weights) -> tuple[PairCounts, PairCounts]:
    """The pairs found when each poem is given whole, and when each stanza is given alone."""
    poems = corpus.read_poet(poet)
    spoken = iter(read_aloud([stanza.lines for poem in poems for stanza in poem]))
    whole, alone = [], []
    for poem in poems:
        stanzas = [next(spoken) for _ in poem]
        labels = iter(label_poem(stanzas, weights))
        for (_, scheme), lines in zip(poem, stanzas, strict=True):
            whole.append((scheme, [next(labels) for _ in lines]))
            alone.append((scheme, label_poem([lines], weights)))
    return count_pairs(whole), count_pairs(alone)


def report_schemes(poets: Sequence[str], weights: Weights) -> None:
    scores = {poet: score_poet(poet, weights) for poet in poets}
    whole, alone = map(total, zip(*scores.values(), strict=True))
    print(f"{'poet':12} {'pairs':>6} precision recall     F1  F1 a stanza at a time")
    for poet, (counts, by_stanza) in (scores | {"all": (whole, alone)}).items():
        print(
            f"{poet:12} {counts.labelled:6} {counts.both / counts.found:9.3f}"
            f" {counts.both / counts.labelled:6.3f} {counts.f1:6.3f}  {by_stanza.f1:.3f}"
        )


def report_chance_rhymes() -> None:
    for title, number in corpus.UNRHYMED_BOOKS.items():
        stanzas = read_aloud(corpus.book_stanzas(number))
        labels = rhyme_scheme(stanzas)
        words = [ending_of(line).word for lines in stanzas for line in lines]
        rhymes = len(set(zip(labels, words, strict=True))) - len(set(labels))
        print(f"{title}: {rhymes / len(labels):.1%} of lines rhyme with another word")


def keeps_scheme(lines: Sequence[Line], scheme: Sequence[int]) -> bool:
    return all(rhyme_kind(lines[a], lines[b]) for a, b in rhyming_pairs(scheme))


def report_rule(name: str, poems: Sequence[Stanza]) -> None:
    """How many poems keep their scheme, and how many don't once a rhyme word is swapped."""
    spoken = read_aloud([poem.lines for poem in poems])
    words = [line[-1] for lines in spoken for line in lines]
    rng = random.Random(0)
    kept = swaps = caught = 0
    for (_, scheme), lines in zip(poems, spoken, strict=True):
        if not keeps_scheme(lines, scheme):
            continue
        kept += 1
        for _ in range(SWAPS_PER_POEM):
            n, word = rng.randrange(len(lines)), rng.choice(words)
            rhymes = [lines[m] for m in range(len(lines)) if scheme[m] == scheme[n]]
            if not any(_rimes(line) & _rimes((word,)) for line in rhymes):
                swaps += 1
                caught += not keeps_scheme(
                    [*lines[:n], (*lines[n][:-1], word), *lines[n + 1 :]], scheme
                )
    print(
        f"{name}: {kept} of {len(poems)} ({kept / len(poems):.1%}) keep their scheme;"
        f" {caught / swaps:.1%} of {swaps} swapped words are caught"
    )


def _rimes(line: Line) -> set[str]:
    return {sound.rime for sound in ending_of(line).sounds}


def report_speed() -> None:
    """Call this before anything else has filled the caches."""
    sonnets = read_aloud([sonnet.lines for sonnet in corpus.sonnets()])
    start = time.process_time()
    lines = sum(len(rhyme_scheme([sonnet])) for sonnet in sonnets)
    print(f"{lines} lines of sonnets labelled in {time.process_time() - start:.3f} s, from cold")
