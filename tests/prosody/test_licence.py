import pytest

from syllabify_lsp.prosody.licence import Variants
from syllabify_lsp.speech.phonemizer import Phonemizer


@pytest.fixture(scope="module")
def ways(read):
    return lambda text: [way.reading for way in Variants().of(read(text)[0][1])[0]]


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("radiant", {2, 3}),
        ("glittering", {2, 3}),
        ("being", {1, 2}),
        ("heaven", {1, 2}),
        ("desolate", {2, 3}),
        ("spirit", {1, 2}),
        ("evil", {1, 2}),
        ("sweetest", {1, 2}),
        ("either", {1, 2}),
        ("stretched", {1, 2}),
        ("nation", {2, 3}),
        ("the end", {0, 1}),
        ("many a", {1, 2}),
        ("I have", {0, 1}),
        ("I hope", {1}),
        ("the start", {1}),
        ("many men", {2}),
        ("wicked", {2}),
        ("shed", {1}),
        ("freed", {1}),
        ("garden", {2}),
        ("promised", {2, 3}),
        ("argument", {3}),
    ],
)
def test_the_syllables_that_verse_may_give_a_word(ways, text, sizes):
    readings = ways(text)
    assert {len(reading.stress) for reading in readings} == sizes
    for syllables, stress, phonemes, *_ in readings:
        assert len(syllables) == len(stress)
        assert stress == "".join(filter(str.isdigit, phonemes))
        assert "".join(syllables) in (text.split()[0], "")


def test_a_slurred_vowel_leaves_its_glide(ways):
    assert ways("radiant")[1].phonemes == "R EY1 D Y AH0 N T"


def test_a_word_that_the_user_has_counted_takes_no_licence():
    (words,) = Phonemizer({"radiant": (3,)}).read(["radiant"])
    assert [len(way.reading.stress) for way in Variants().of(words)[0]] == [3]
