import pytest

from tests.poems import ENGINE


def kind(first, second):
    a, b = ENGINE.phonemizer.read([first, second])
    assert ENGINE.prosody.rhymer.kind(a, b) == ENGINE.prosody.rhymer.kind(b, a)
    return ENGINE.prosody.rhymer.kind(a, b)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("day", "weigh", "perfect"),
        ("a lovely DAY!", "“away,”", "perfect"),
        ("flower", "hour", "perfect"),
        ("pleasure", "treasure", "perfect"),
        ("tenderly", "slenderly", "perfect"),
        ("sat upon it", "sonnet", "perfect"),
        ("I have read", "bed", "perfect"),
        ("chapter 8", "late", "perfect"),
        ("snarkle", "sparkle", "perfect"),
        ("loue", "aboue", "perfect"),
        ("lov'd", "shoved", "perfect"),
        ("sea", "sea", "identical"),
        ("sea", "see", "identical"),
        ("leave", "believe", "identical"),
        ("love", "prove", "historical"),
        ("come", "home", "historical"),
        ("die", "memory", "historical"),
        ("cough", "bough", "eye"),
        ("peace", "ease", "near"),
        ("heaven", "giv'n", "near"),
        ("dead", "buried", "near"),
        ("home", "alone", "near"),
        ("deep", "sweet", "near"),
        ("dawn", "morn", "perfect"),  # in England
        ("Calcutta", "butter", "perfect"),
        ("Moldavia", "behaviour", "near"),
    ],
)
def test_rhymes(first, second, expected):
    assert kind(first, second) == expected


@pytest.mark.parametrize(
    "pair",
    [
        "day night",
        "cat dog",
        "orange purple",
        "heart window",
        "moon table",
        "river mountain",
        "tree hammer",
    ],
)
def test_words_that_do_not_rhyme(pair):
    assert kind(*pair.split()) is None


def test_a_silent_line_rhymes_with_nothing():
    assert kind("* * *", "day") is None
    assert kind("", "") is None
