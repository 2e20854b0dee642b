"""Scores words that neither the lexicon nor the networks have, by the route that a user's take."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from statistics import mean

import numpy as np

from syllabify_lsp.core import Reading, join_readings
from syllabify_lsp.models.predict import Predictor
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.parts import one_for_each_count
from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer.lexicon.compiling import trained_splitter
from trainer.scoring import Options, edit_distance, share_true, table_head, table_row
from trainer.words.sources import Part, count_vowels, counts, hyphenations, part_of, pronunciations

Guesses = dict[str, tuple[Reading, ...]]
Pronunciations = dict[str, list[str]]
Hyphenations = dict[str, tuple[str, ...]]

_NOVEL = Path(__file__).with_name("novel.tsv")
_NO_STRESS = str.maketrans("", "", "012")
_CALIBRATION_BINS = (0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


class LexiconWithout(Lexicon):
    """The lexicon, less one part of its words."""

    def __init__(self, part: Part) -> None:
        super().__init__()
        self._part = part

    def __contains__(self, word: str) -> bool:
        return part_of(word) != self._part and super().__contains__(word)

    def counts(self, word: str) -> tuple[int, ...]:
        return super().counts(word) if word in self else ()

    def readings(self, word: str) -> tuple[Reading, ...]:
        return super().readings(word) if word in self else ()


def as_a_user_gets(words: Sequence[str], phonemizer: Phonemizer) -> Guesses:
    """Each word read as a line by itself, through every rule. A foreign one gets no sounds."""
    return {
        word: tuple(
            join_readings(chosen, "model")
            for chosen in one_for_each_count([part.readings for part in parts])
        )
        for word, parts in zip(words, phonemizer.read(words), strict=True)
    }


def rare_counts(hyphenated: Hyphenations, common: Container[str]) -> dict[str, int]:
    """The counts of Moby's words outside CMUdict, where its split is a count.

    Moby leaves some words unsplit, abbreviations among them, and keeps -ism in one piece.
    """
    return {
        word: len(pieces)
        for word, pieces in hyphenated.items()
        if word not in common and len(pieces) > 1 and not re.search("isms?$", word)
    }


def count_figures(guesses: Guesses, listed: Pronunciations) -> dict[str, float]:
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


def figures(guesses: Guesses, listed: Pronunciations, hyphenated: Hyphenations) -> dict[str, float]:
    guessed = [guesses[word][0].phonemes for word in listed]
    rare = rare_counts(hyphenated, listed)
    return {
        **count_figures(guesses, listed),
        f"Count of {len(rare):,} rare words, as Moby's": mean(
            len(guesses[word][0].stress) == count for word, count in rare.items()
        ),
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
        yield table_row(chosen.sum(), f"{sure[chosen].mean():.1%}", f"{right[chosen].mean():.1%}")


def novel_words(path: str | None) -> Iterator[str]:
    """Table rows for words that the lexicon lacks, with the whole of it to derive them from."""
    phonemizer = Phonemizer(weights=path)
    kinds: dict[str, dict[str, int]] = {}
    for row in _NOVEL.read_text().splitlines()[1:]:
        kind, word, count = row.split("\t")
        if word not in phonemizer.lexicon:
            kinds.setdefault(kind, {})[word] = int(count)
    kinds["all"] = {word: count for true in kinds.values() for word, count in true.items()}
    for kind, true in kinds.items():
        tallies = zip(true.values(), phonemizer.tally(list(true)), strict=True)
        right = mean(it.usual == count for count, it in tallies)
        yield table_row(f"{kind} ({len(true)})", f"{right:.1%}")


def report(part: Part, path: str | None) -> Iterator[str]:
    """The lines of three Markdown tables."""
    listed = {word: said for word, said in pronunciations().items() if part_of(word) == part}
    hyphenated = {word: pieces for word, pieces in hyphenations().items() if part_of(word) == part}
    words = sorted(listed.keys() | hyphenated.keys())
    guesses = as_a_user_gets(words, Phonemizer(weights=path, lexicon=LexiconWithout(part)))
    yield f"The {part} words: {len(listed)} of CMUdict's and {len(hyphenated)} of Moby's.\n"
    yield table_head("", "As a user gets it")
    for name, figure in figures(guesses, listed, hyphenated).items():
        yield table_row(name, f"{figure:.2%}")
    yield "\n" + table_head("Words", "Mean probability given", "Right")
    yield from calibration(part, path)
    yield "\n" + table_head("Outside CMUdict", "Usual count right")
    yield from novel_words(path)


def networks(options: Options) -> Iterator[str]:
    return report("held-out", None)


def splits(options: Options) -> Iterator[str]:
    """The lexicon has Moby's own splits, so the splitter is trained again and asked."""
    lexicon = Lexicon()
    pronounced = {word: [it.phonemes for it in lexicon.readings(word)] for word in lexicon}
    true = {
        (word, pronounced[word][0]): pieces
        for word, pieces in hyphenations().items()
        if part_of(word) == "held-out" and len(pieces) > 1
        if lexicon.counts(word)[:1] == (len(pieces),)
    }
    found = trained_splitter(pronounced).splits(list(true), {}, {})
    alike = [found[pair] == pieces for pair, pieces in true.items()]
    yield f"{share_true(alike)} held-out words are split as Moby's are"
