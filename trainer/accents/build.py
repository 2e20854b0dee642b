"""Learns how an accent says American readings, and lists the words that it says otherwise."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from syllabify_lsp.container import pack_table
from syllabify_lsp.core import Reading
from syllabify_lsp.speech.accent import NUCLEUS, Weights, accent_file, predict, table_key, vowels_of
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from trainer.accents import Listed, sources
from trainer.accents.listed import in_syllables
from trainer.lexicon import perceptron
from trainer.lexicon.entries import homographs
from trainer.lexicon.inflections import ENDINGS, inflected, spellings
from trainer.paths import replace_file
from trainer.scoring import edit_distance
from trainer.words.sources import main_stress, part_of

_EPOCHS, _RUNS = 4, 3
_LEAST_SEEN = 3  # of an outcome that is a correspondence, and not one word's oddity
_LEAST_WEIGHT = 0.2


class Example(NamedTuple):
    choices: dict[str, list[tuple[str, str]]]
    right: str


def build() -> None:
    lexicon = Lexicon()
    for accent, source in sources().items():
        listed = source.pronunciations()
        weights = learn(lexicon, {w: it for w, it in listed.items() if part_of(w) != "held-out"})
        rows = [(name, json.dumps(row, separators=(",", ":"))) for name, row in weights.items()]
        rows += [(key, "|".join(it)) for key, it in _exceptions(lexicon, listed, weights).items()]
        replace_file(accent_file(accent), pack_table(rows))


def learn(lexicon: Lexicon, listed: Listed) -> Weights:
    vowels = [
        (vowel, outcome)
        for word in listed
        for reading, said in _pairs(lexicon.readings(word), listed[word])
        if main_stress(said) == main_stress(reading.phonemes)
        for vowel, outcome in zip(vowels_of(reading), NUCLEUS.findall(said), strict=True)
    ]
    outcomes: dict[str, list[str]] = defaultdict(list)
    for (nucleus, outcome), seen in Counter((v.nucleus, it) for v, it in vowels).most_common():
        if seen >= _LEAST_SEEN or not outcomes[nucleus]:
            outcomes[nucleus].append(outcome)
    examples = [
        Example({it: [(name, it) for name in vowel.features] for it in choices}, outcome)
        for vowel, outcome in vowels
        if outcome in (choices := outcomes[vowel.nucleus])
    ]
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for vowel, _ in vowels:  # the first feature is the vowel alone
        weights[vowel.features[0]] = dict.fromkeys(outcomes[vowel.nucleus], 0.0)
    for (name, outcome), weight in perceptron.learn(examples, _EPOCHS, _RUNS).items():
        if abs(weight) >= _LEAST_WEIGHT:
            weights[name][outcome] = round(weight, 1)
    return weights


def _pairs(readings: Sequence[Reading], listed: Sequence[str]) -> Iterator[tuple[Reading, str]]:
    """Each of the accent's pronunciations, with the nearest American one of each length."""
    for count in dict.fromkeys(len(reading.stress) for reading in readings):
        same_length = [reading for reading in readings if len(reading.stress) == count]
        for said in in_syllables(listed, count):
            yield min(same_length, key=lambda it: _distance(it.phonemes, said)), said


def _distance(first: str, second: str) -> int:
    moved = 2 if main_stress(first) != main_stress(second) else 0
    return edit_distance(first.split(), second.split()) + moved


def _exceptions(lexicon: Lexicon, listed: Listed, weights: Weights) -> dict[str, list[str]]:
    """By `table_key`, what the perceptron would get wrong, with its inflections."""
    ambiguous = homographs()
    inherited: dict[str, list[str]] = {}
    found: dict[str, list[str]] = {}
    for word in listed:
        readings = lexicon.readings(word)
        for reading, said in _as_listed(readings, listed[word], word in ambiguous).items():
            if said != [predict(reading, weights)] or reading.is_weak:
                found[table_key(reading)] = said
                if word not in ambiguous:
                    inherited |= _inflections(lexicon, word, reading, said, listed)
    return inherited | found


def _as_listed(
    readings: Sequence[Reading], listed: Sequence[str], is_homograph: bool
) -> dict[Reading, list[str]]:
    found = defaultdict(list)
    for reading, said in _pairs(readings, listed):
        found[reading].append(said)
    if is_homograph:  # the accent's dictionary may have only one of its senses
        return found
    for reading in readings:  # the accent has no use for a second American way to say "tomato"
        if not reading.is_weak and (same := in_syllables(listed, len(reading.stress))):
            found[reading] = sorted(same, key=partial(_likeness, reading.phonemes))
    return found


def _likeness(american: str, said: str) -> tuple[bool, int]:
    """Of two ways to say "schedule", the accent's own is the one that is less American."""
    is_restressed = main_stress(said) != main_stress(american)
    return is_restressed, -_distance(american, said)


def _inflections(
    lexicon: Lexicon, word: str, stem: Reading, said: Sequence[str], listed: Listed
) -> dict[str, list[str]]:
    found = {}
    for ending in ENDINGS:
        # A silent R is said again before a vowel.
        link = " R" if ending == "ing" and stem.phonemes.rstrip("012").endswith("R") else ""
        for form in set(spellings(word, ending)) - listed.keys():
            derived = inflected(stem.phonemes, ending)
            for phonemes in _spoken_as(lexicon.readings(form), stem.phonemes, derived):
                found[f"{form} {phonemes}"] = [inflected(it + link, ending) for it in said]
    return found


def _spoken_as(readings: Sequence[Reading], stem: str, derived: str) -> Iterable[str]:
    """The American readings of an inflection that come from this one of its stem."""
    same_length = (it for it in readings if len(it.stress) == sum(map(str.isdigit, derived)))
    return [it.phonemes for it in same_length if it.phonemes.startswith(stem)] or [derived]
