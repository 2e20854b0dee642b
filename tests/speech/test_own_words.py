import pytest

from syllabify_lsp.speech.speaker import Speaker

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


@pytest.mark.parametrize(
    ("line", "usual", "possible"),
    [
        ("fire", 2, [2]),
        ("“FIRE!”", 2, [2]),
        ("fire's fires", 4, [4]),
        ("zorblax", 3, [2, 3]),
        ("Zorblax’s", 4, [3, 4]),
        ("his", 1, [1]),
        ("re-up, up", 4, [4]),
        ("Yahoo!", 3, [3]),
        ("cafe\u0301", 1, [1]),
        ("42", 1, [1]),
        ("um well", 1, [1]),
    ],
)
def test_the_users_counts_overrule_all_others(line, usual, possible):
    speaker = Speaker(WORDS)
    (tally,), (words,) = speaker.tally([line]), speaker.read([line])
    assert (tally.usual, tally.possible) == (usual, possible)
    assert sum(len(word.readings[0].syllables) for word in words) == usual


def test_a_reading_that_the_user_chose_keeps_its_sounds():
    ((word,),) = Speaker(WORDS).read(["fire"])
    assert [(r.phonemes, r.source) for r in word.readings] == [("F AY1 ER0", "user")]
