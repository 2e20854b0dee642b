"""Scores the exported networks through the runtime, on words that they never saw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

import numpy as np

from syllabify_lsp.core import Reading
from syllabify_lsp.models.predict import Predictor
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.guess import Guesser
from trainer.scoring import Options, edit_distance, share
from trainer.words.sources import Part, count_vowels, counts, hyphenations, part_of, pronunciations

Guesses = dict[str, tuple[Reading, ...]]

_NOVEL = Path(__file__).with_name("novel.tsv")
_NO_STRESS = str.maketrans("", "", "012")
_CALIBRATION_BINS = (0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


class TrainingStems:
    """The lexicon's training words alone."""

    def __init__(self) -> None:
        self._lexicon = Lexicon()

    def counts(self, word: str) -> tuple[int, ...]:
        return self._lexicon.counts(word) if part_of(word) == "train" else ()

    def readings(self, word: str) -> tuple[Reading, ...]:
        return self._lexicon.readings(word) if part_of(word) == "train" else ()

    def frequency(self, word: str) -> float:
        return self._lexicon.frequency(word) if part_of(word) == "train" else 0


def count_figures(guesses: Guesses, listed: dict[str, list[str]]) -> dict[str, float]:
    totals: Counter[str] = Counter()
    for word, said in listed.items():
        true = [count_vowels(phonemes) for phonemes in said]
        guessed = [len(reading.stress) for reading in guesses[word]]
        totals["Count, first pronunciation"] += guessed[0] == true[0]
        totals["Count, any pronunciation"] += guessed[0] in true
        totals["First pronunciation's count is among the possible"] += true[0] in guessed
        totals["Words given more than one count"] += len(set(guessed)) > 1
    return {name: total / len(listed) for name, total in totals.items()}


def phoneme_figures(
    kind: str, guessed: Sequence[str], listed: Sequence[Sequence[str]]
) -> dict[str, float]:
    pairs = list(zip(guessed, listed, strict=True))
    edits = sum(edit_distance(guess.split(), said[0].split()) for guess, said in pairs)
    return {
        f"Whole word {kind}, first pronunciation": mean(guess == said[0] for guess, said in pairs),
        f"Whole word {kind}, any pronunciation": mean(guess in said for guess, said in pairs),
        f"Phoneme error {kind}": edits / sum(len(said[0].split()) for said in listed),
    }


def figures(
    guesses: Guesses, listed: dict[str, list[str]], hyphenated: dict[str, tuple[str, ...]]
) -> dict[str, float]:
    guessed = [guesses[word][0].phonemes for word in listed]
    return {
        **count_figures(guesses, listed),
        **phoneme_figures("with stress", guessed, list(listed.values())),
        **phoneme_figures(
            "without stress",
            [phonemes.translate(_NO_STRESS) for phonemes in guessed],
            [[phonemes.translate(_NO_STRESS) for phonemes in said] for said in listed.values()],
        ),
        "Spelling split": mean(
            guesses[word][0].syllables == hyphenated[word] for word in hyphenated
        ),
    }


def calibration(part: Part, path: str | None) -> Iterator[str]:
    """Table rows: how sure the networks were of a count, and how often it was right."""
    true = counts(part)
    words = list(true)
    sure, right = np.zeros(len(words)), np.zeros(len(words))
    for places, probabilities in Predictor(path).probabilities(words):
        sure[places] = probabilities.max(1)
        right[places] = probabilities.argmax(1) == [true[words[place]] for place in places]
    bins = np.digitize(sure, _CALIBRATION_BINS)
    for chosen in (bins == number for number in np.unique(bins)):
        yield f"| {chosen.sum()} | {sure[chosen].mean():.1%} | {right[chosen].mean():.1%} |"


def novel_words(path: str | None) -> Iterator[str]:
    """Table rows for the words that CMUdict lacks, with the whole lexicon to derive them from."""
    kinds: dict[str, dict[str, int]] = {}
    for row in _NOVEL.read_text().splitlines()[1:]:
        kind, word, count = row.split("\t")
        kinds.setdefault(kind, {})[word] = int(count)
    kinds["all"] = {word: count for true in kinds.values() for word, count in true.items()}
    for kind, true in kinds.items():
        words = list(true)
        alone, derived = (
            mean(guess[0] == true[word] for word, guess in zip(words, guesses, strict=True))
            for guesses in (Predictor(path).counts(words), Guesser(Lexicon(), path).counts(words))
        )
        yield f"| {kind} ({len(words)}) | {alone:.1%} | {derived:.1%} |"


def report(part: Part, path: str | None) -> Iterator[str]:
    """The lines of three Markdown tables."""
    listed = {word: said for word, said in pronunciations().items() if part_of(word) == part}
    hyphenated = {word: pieces for word, pieces in hyphenations().items() if part_of(word) == part}
    words = sorted(listed.keys() | hyphenated.keys())
    alone, derived = (
        figures(dict(zip(words, readings, strict=True)), listed, hyphenated)
        for readings in (
            Predictor(path).readings(words),
            Guesser(TrainingStems(), path).readings(words),
        )
    )
    yield f"The {part} words: {len(listed)} of CMUdict's and {len(hyphenated)} of Moby's.\n"
    yield "| | Networks alone | With derivation |\n|---|---|---|"
    yield from (f"| {name} | {alone[name]:.2%} | {derived[name]:.2%} |" for name in alone)
    yield "\n| Words | Mean probability given | Right |\n|---|---|---|"
    yield from calibration(part, path)
    yield "\n| Outside CMUdict | Networks alone | With derivation |\n|---|---|---|"
    yield from novel_words(path)


def networks(options: Options) -> Iterator[str]:
    return report("held-out", None)


def splits(options: Options) -> Iterator[str]:
    """The lexicon's own syllables, for the words that the splitter did not learn from."""
    lexicon = Lexicon()
    alike = [
        reading.syllables == pieces
        for word, pieces in hyphenations().items()
        for reading in lexicon.readings(word)[:1]
        if part_of(word) == "held-out" and len(pieces) == len(reading.stress) > 1
    ]
    yield f"{share(sum(alike), len(alike))} held-out words are split as Moby's are"
