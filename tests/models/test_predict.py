import random
import string

import numpy as np
import pytest

from syllabify_lsp.models.letters import count_probabilities
from syllabify_lsp.models.predict import POSSIBLE, Predictor
from syllabify_lsp.models.splits import split_spellings

PREDICTOR = Predictor()


def random_spellings(number, longest):
    rng = random.Random(0)
    letters = string.ascii_lowercase + "aeiou'"
    return ["".join(rng.choices(letters, k=rng.randint(1, longest))) for _ in range(number)]


def assert_agrees(reading, word, count):
    assert len(reading.syllables) == len(reading.stress) == count
    assert "".join(reading.syllables) == word
    assert "".join(filter(str.isdigit, reading.phonemes)) == reading.stress
    assert "1" in reading.stress


@pytest.mark.parametrize(
    ("word", "split", "phonemes"),
    [
        ("yeet", "yeet", "Y IY1 T"),
        ("blorping", "blorp-ing", "B L AO1 R P IH0 NG"),
        ("snurfled", "snur-fled", "S N ER1 F AH0 L D"),
        ("blimmin'", "blim-min'", "B L IH1 M IH0 N"),
        ("glimmerless", "glim-mer-less", "G L IH1 M ER0 L AH0 S"),
    ],
)
def test_coinages(word, split, phonemes):
    reading = PREDICTOR.readings([word])[0][0]
    assert ("-".join(reading.syllables), reading.phonemes) == (split, phonemes)
    assert reading.source == "model"


def test_count_split_stress_and_phonemes_agree_on_any_spelling():
    words = random_spellings(120, 14) + random_spellings(12, 130)
    answers = zip(words, PREDICTOR.counts(words), PREDICTOR.readings(words), strict=True)
    for word, counts, readings in answers:
        assert counts
        for count, reading in zip(counts, readings, strict=True):
            assert_agrees(reading, word, count)


def test_a_word_is_counted_alike_alone_and_in_a_batch():
    words = random_spellings(80, 10)
    assert PREDICTOR.counts(words) == [PREDICTOR.counts([word])[0] for word in words]


def test_the_possible_counts_are_the_likely_ones_in_order():
    words = random_spellings(80, 10)
    counts = PREDICTOR.counts(words)
    assert any(len(possible) > 1 for possible in counts)
    for places, batch in PREDICTOR.probabilities(words):
        for place, probabilities in zip(places, batch, strict=True):
            assert probabilities.sum() == pytest.approx(1)
            likely = np.flatnonzero(probabilities >= POSSIBLE).tolist()
            assert list(counts[place]) == sorted(likely, key=lambda n: -probabilities[n])


@pytest.mark.parametrize(
    ("word", "count"),
    [
        ("supercalifragilisticexpialidocious", 14),
        ("floccinaucinihilipilification", 12),
        ("hippopotomonstrosesquippedaliophobia", 15),
        ("bandanna" * 125, 375),
    ],
    ids=lambda value: str(value)[:12],
)
def test_long_words_are_not_clipped(word, count):
    assert PREDICTOR.counts([word])[0][0] == count
    assert_agrees(PREDICTOR.readings([word])[0][0], word, count)


@pytest.mark.parametrize("word", ["w", "fire", "kubectl", "banana" * 10])
@pytest.mark.parametrize("count", [1, 2, 5, 100])
def test_any_count_can_be_asked_for(word, count):
    assert_agrees(PREDICTOR.readings_with([(word, count)])[0], word, count)


def test_spellings_split_to_match_their_phonemes():
    pairs = [("fire", "F AY1 R"), ("whisper", "W IH1 S P ER0"), ("camera", "K AE1 M ER0 AH0")]
    assert split_spellings(pairs) == [("fire",), ("whis", "per"), ("cam", "er", "a")]


def test_the_letters_probabilities_add_up_to_the_counts():
    nuclei = np.array([[[0, 1, 0, 0], [0.75, 0.25, 0, 0], [0.5, 0, 0.5, 0]]])
    expected = [0, 0.375, 0.125, 0.375, 0.125, 0, 0, 0, 0, 0]
    assert count_probabilities(nuclei)[0] == pytest.approx(expected)
