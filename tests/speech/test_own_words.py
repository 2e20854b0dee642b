import pytest

from syllabify_lsp.speech.phonemizer import Phonemizer

WORDS = {
    "fire": (2,),
    "Zorblax": (3, 2),
    "hi": (2,),
    "re-up": (3,),
    "Yahoo!": (3,),
    "café": (1,),
    "42": (1,),
    "um": (0,),
}


# The usual count, then the others.
COUNTS = {
    "fire": [2],
    "“FIRE!”": [2],
    "fire's fires": [4],
    "zorblax": [3, 2],
    "Zorblax’s": [4, 3],
    "his": [1],
    "re-up, up": [4],
    "Yahoo!": [3],
    "cafe\u0301": [1],
    "42": [1],
    "um well": [1],
}


@pytest.mark.parametrize(("line", "counts"), COUNTS.items())
def test_the_users_counts_overrule_all_others(line, counts):
    phonemizer = Phonemizer(WORDS)
    (tally,), (words,) = phonemizer.tally([line]), phonemizer.read([line])
    assert (tally.usual, tally.possible) == (counts[0], sorted(counts))
    assert sum(len(word.readings[0].syllables) for word in words) == counts[0]


def test_a_reading_that_the_user_chose_keeps_its_sounds():
    ((word,),) = Phonemizer(WORDS).read(["fire"])
    assert [(r.phonemes, r.source) for r in word.readings] == [("F AY1 ER0", "user")]
