from types import SimpleNamespace

import pytest

from syllabify_lsp.speech.lexicon.derive import derive
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.lexicon.guess import Guesser


@pytest.fixture
def guesser():
    return Guesser(Lexicon())


@pytest.mark.parametrize(
    ("word", "phonemes"),
    [
        ("moonlit's", "M UW1 N L IH2 T S"),
        ("birch's", "B ER1 CH IH0 Z"),
        ("lov'd", "L AH1 V D"),
        ("kiss'd", "K IH1 S T"),
        ("fronded", "F R AA1 N D IH0 D"),
        ("weepeth", "W IY1 P IH0 TH"),
        ("seek'st", "S IY1 K S T"),
        ("pond'll", "P AA1 N D AH0 L"),
        ("snow'll", "S N OW1 L"),
        ("driftin'", "D R IH1 F T IH0 N"),
        ("murd'rous", "M ER1 D R AH0 S"),
        ("vibing", "V AY1 B IH0 NG"),
        ("mistily", "M IH1 S T AH0 L IY0"),
        ("valour", "V AE1 L ER0"),
        ("pinecone", "P AY1 N K OW2 N"),
        ("codebase", "K OW1 D B EY2 S"),
        ("vend", "V EH1 N D"),
        ("clime", "K L AY1 M"),
        ("retouch", "R IY0 T AH1 CH"),
    ],
)
def test_derived_from_a_stem(guesser, word, phonemes):
    reading = guesser.readings([word])[0][0]
    assert (reading.phonemes, reading.source) == (phonemes, "derived")
    assert "".join(reading.syllables) == word


@pytest.mark.parametrize(
    "word", ["blass", "passey", "arte", "ambling", "ironically", "acerate", "nonemotive", "clichy"]
)
def test_a_chance_likeness_is_no_derivation(word):
    assert derive(word, Lexicon()) is None


@pytest.mark.parametrize(("word", "lookalike"), [("caressed", "cares"), ("douglas's", "douglas'")])
def test_an_ending_is_not_added_twice(word, lookalike):
    lexicon = Lexicon()
    only = SimpleNamespace(
        counts=lambda stem: lexicon.counts(stem) if stem == lookalike else (),
        readings=lambda stem: lexicon.readings(stem) if stem == lookalike else (),
        frequency=lexicon.frequency,
    )
    assert lookalike in lexicon and derive(word, only) is None


def test_a_rare_adverb_is_said_in_full_and_may_be_clipped(guesser):
    assert guesser.counts(["prismatically", "anagogically"]) == [(5, 4), (6, 5)]


def test_a_stem_passes_on_each_of_its_counts(guesser):
    assert sorted(guesser.counts(["fireless"])[0]) == [2, 3]


def test_counts_and_readings_agree_under_every_affix(guesser):
    stems = ["fire", "rose", "tv", "happy", "ness", "hop", "every", "o'er", "x", "table", "ski"]
    suffixes = ["s", "es", "'s", "ed", "'d", "'st", "'ll", "in'", "ly", "ness", "ings", "light"]
    words = [start + stem + end for start in ("", "un") for stem in stems for end in suffixes]
    for counts, readings in zip(guesser.counts(words), guesser.readings(words), strict=True):
        assert counts == tuple(dict.fromkeys(len(reading.stress) for reading in readings))
        for reading in readings:
            assert len(reading.syllables) == len(reading.stress)
            assert "".join(filter(str.isdigit, reading.phonemes)) == reading.stress
