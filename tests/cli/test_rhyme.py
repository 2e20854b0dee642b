"""`syllabify rhyme`, with phrases and with a context."""

import pytest

from syllabify_lsp.assist.rhyming.search import Query, search_rhymes
from tests.poems import engine_with

ENGINE = engine_with()


def kinds(text, **options):
    (words,) = ENGINE.phonemizer.read([text])
    return {it.word: it.kind for it in search_rhymes(words, Query(**options), ENGINE)}


def test_a_phrase_is_rhymed_by_phrases_and_then_by_its_last_word():
    found = kinds("hit me")
    assert (found["bit me"], found["with me"], found["sea"]) == ("perfect", "near", "perfect")
    assert list(found).index("bit me") < list(found).index("sea")
    assert "hit me" not in found


@pytest.mark.parametrize(("phrase", "word"), [("upon it", "sonnet"), ("told her", "shoulder")])
def test_one_word_may_rhyme_with_two(phrase, word):
    assert kinds(phrase)[word] == "perfect"


def test_a_phrase_that_ends_on_a_stress_has_its_last_words_rhymes():
    assert kinds("the moon") == kinds("moon")


@pytest.mark.parametrize(
    ("word", "phrase"), [("poet", "know it"), ("better", "met her"), ("moon", "too soon")]
)
def test_phrases_for_a_word_come_when_asked_for(word, phrase):
    assert phrase not in kinds(word)
    assert kinds(word, phrases=True)[phrase] == "perfect"


def test_the_line_so_far_orders_the_same_rhymes():
    found = kinds("more", after="I heard him knocking at the")
    assert next(iter(found)) == "door"
    assert found.keys() == kinds("more").keys()


@pytest.mark.parametrize(("topic", "word"), [("money", "pay"), ("harbour", "bay")])
def test_a_topic_orders_them(topic, word):
    assert word in list(kinds("day", about=topic))[:3]


def test_the_options(syllabify):
    listed = syllabify("rhyme", "moon", "--stress", "01", "--output-format", "json").json
    assert {"word": "balloon", "syllables": 2, "stress": "01", "kind": "perfect"} in listed
    assert {rhyme["stress"] for rhyme in listed} <= {"01", "21", "02"}


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [("--stress", "x/", "a digit for each"), ("--about", "qzxv", '"qzxv" is not known')],
)
def test_a_bad_option_is_explained(syllabify, option, value, message):
    result = syllabify("rhyme", "moon", option, value)
    assert result.status == 2
    assert message in result.err


@pytest.mark.parametrize(
    ("text", "junk"),
    [
        ("come on", "cum on"),
        ("want to", "restaurant to"),
        ("about it", "how it"),
        ("lonely", "zone he"),
        ("hit me", "hits me"),
    ],
)
def test_a_phrase_is_one_that_could_end_a_line(text, junk):
    assert junk not in kinds(text, phrases=True)


@pytest.mark.parametrize(("text", "plain"), [("Hit Me!", "hit me"), ("get ’em", "get 'em")])
def test_capitals_and_curly_apostrophes_make_no_difference(text, plain):
    assert kinds(text) == kinds(plain)


@pytest.mark.parametrize(
    ("text", "itself"),
    [("30", "thirty"), ("dog's", "dogs"), ("lovin'", "loving"), ("tissue", "tissues")],
)
def test_no_word_is_its_own_rhyme(text, itself):
    assert itself not in kinds(text, near=True)


def test_two_syllables_that_few_run_together_are_only_near_one():
    assert next(iter(kinds("lower"))) == "slower"
    assert kinds("more", near=True)["lower"] == "near"
    assert kinds("flour")["tower"] == "perfect"


@pytest.mark.parametrize(
    ("text", "earlier", "later"),
    [("door", "floor", "for"), ("home", "roam", "syndrome"), ("gone", "dawn", "john")],
)
def test_a_word_that_is_common_but_seldom_rhymed_comes_later(text, earlier, later):
    found = list(kinds(text))
    assert found.index(earlier) < found.index(later)


@pytest.mark.parametrize(("text", "word"), [("goodie", "hoodie"), ("limp", "shrimp")])
def test_everyday_words_that_wordnet_lacks_or_slights_are_offered(text, word):
    assert kinds(text)[word] == "perfect"
