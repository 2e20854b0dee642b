"""`syllabify synonyms`."""

import pytest


def words(syllabify, *arguments):
    return syllabify("synonyms", *arguments).out.splitlines()


def test_the_closest_come_first_and_are_inflected_alike(syllabify):
    assert "glad" in words(syllabify, "Happy")[:3]
    assert "strolled" in words(syllabify, "walked")[:5]


def test_json(syllabify):
    found = syllabify("synonyms", "sea", "--output-format", "json").json
    assert found[0] == {"word": "ocean", "syllables": 2, "stress": "10"}


@pytest.mark.parametrize(
    ("arguments", "kept", "left_out"),
    [
        (["quiet", "--syllables", "1"], "still", "silent"),
        (["quiet", "--stress", "01"], "subdued", "silent"),
        (["shining", "--rhymes-with", "dreaming"], "gleaming", "glistening"),
        (["watch", "--in", "We WATCH the tide"], "observe", "vigil"),
    ],
)
def test_an_option_narrows_the_list(syllabify, arguments, kept, left_out):
    assert left_out in words(syllabify, arguments[0])
    found = words(syllabify, *arguments)
    assert kept in found and left_out not in found


def test_finding_none_is_no_error(syllabify):
    assert syllabify("synonyms", "zzxq") == (0, "", 'No synonym for "zzxq".\n')
    assert "fits those options" in syllabify("synonyms", "sea", "--syllables", "9").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "a word is needed"),
        (["古池"], "no English word"),
        (["sea", "--rhymes-with", ""], "no English word"),
        (["sea", "--in", "the seal"], 'does not have the word "sea"'),
        (["sea", "--in", "sea " * 200], "too long"),
    ],
)
def test_bad_input_is_named(syllabify, arguments, message):
    run = syllabify("synonyms", *arguments)
    assert run.status == 2 and message in run.err


@pytest.mark.parametrize(
    ("written", "plain"),
    [("happy!", "happy"), ("“moon”", "moon"), ("café", "cafe"), ("good-bye", "goodbye")],
)
def test_punctuation_and_accents_make_no_difference(syllabify, written, plain):
    assert words(syllabify, written) == words(syllabify, plain) != []


@pytest.mark.parametrize(
    ("arguments", "found"),
    [
        (["give up"], "quit"),
        (["gave up", "--in", "he gave up the fight"], "quit"),
        (["cold", "--in", "dark/cold"], "chilly"),
        (["bank", "--in", "we sat on the river bank"], "shore"),
        (["rose", "--in", "the sun rose"], "climbed"),
        (["fell", "--in", "a few fell down"], "dropped"),
    ],
)
def test_phrases_and_everyday_senses(syllabify, arguments, found):
    assert found in words(syllabify, *arguments)


@pytest.mark.parametrize("arguments", [["ice cream"], ["run+ing"], ["rose", "--in", "a red rose"]])
def test_nothing_is_better_than_a_wrong_word(syllabify, arguments):
    assert syllabify("synonyms", *arguments)[:2] == (0, "")
