"""Completion of rhymes, refrains and directives."""

import pytest

from syllabify_lsp import pronounce
from syllabify_lsp.assist.completion import plan_completions
from tests.poems import GOOD, LIMERICK, TRIOLET, VILLANELLE, analyse, edited, found, with_cursor

FIRST = "The winter sun is low behind the hill\n"


def offered(snippet, form=None, path="a.md"):
    text, row, column = with_cursor(snippet)
    return plan_completions(analyse(text, path, form), row, column)()


def words(snippet, form=None, path="a.md"):
    return [completion.text for completion in offered(snippet, form, path)]


def test_rhymes_fit_the_syllables_left_and_finish_the_poem():
    snippet = f"{FIRST}and all the fields below are lying $0"
    completions = offered(snippet, "heroic-couplet")
    assert [completion.text for completion in completions[:2]] == ["will", "still"]
    assert "hill" not in words(snippet, "heroic-couplet")
    for span, word, _, _ in completions:
        assert 1 in pronounce(word).possible
        assert found(edited(snippet[:-2], [(span, word)]), form="heroic-couplet") == []


def test_rhymes_fit_the_stress_left():
    two_left = words(f"{FIRST}and all the fields below are bare $0", "heroic-couplet")
    assert "until" in two_left
    assert "still" not in two_left


def test_what_is_typed_narrows_the_rhymes_and_is_replaced():
    (first, *rest) = offered(f"{FIRST}*and all the fields below are lying st$0*", "couplet")
    assert (first.text, first.span) == ("still", (1, 36, 38))
    assert all(completion.text.startswith("st") for completion in rest)


def test_a_made_up_word_has_rhymes():
    assert "night" in words("I met a little snight\nwho stayed up all the $0", "couplet")


def test_the_rhyme_is_the_one_that_the_scheme_wants():
    assert "note" in words(LIMERICK.split(" float")[0] + " $0", "limerick")
    assert "key" in words(LIMERICK.split(" tree")[0] + " $0", "limerick")


@pytest.mark.parametrize(
    ("form", "poem", "line"), [("triolet", TRIOLET, 7), ("villanelle", VILLANELLE, 10)]
)
def test_a_refrain_is_offered_whole(form, poem, line):
    rows = poem.split("\n")
    assert words("\n".join([*rows[:line], "$0"]), form) == [rows[line]]
    assert words("\n".join([*rows[:line], rows[line][:7] + "$0"]), form) == [rows[line]]


@pytest.mark.parametrize(
    ("snippet", "path", "expected"),
    [
        ("<!-- syllabify: form=$0 -->", "a.md", "tanka"),
        ("# syllabify: form = so$0", "a.txt", "sonnet"),
        ("#+form: $0", "a.org", "free"),
        ("---\nform: $0\n---", "a.md", "haiku"),
        ("# syllabify: ig$0", "a.txt", "ignore-file"),
        ("# syllabify: ignore=rhyme, $0", "a.txt", "metre"),
    ],
)
def test_directives(snippet, path, expected):
    assert expected in words(snippet, path=path)


@pytest.mark.parametrize(
    ("snippet", "form"),
    [
        (f"{FIRST}and all the fields below are lying $0", None),
        (f"{FIRST}and all the $0 fields below", "couplet"),
        (f"{FIRST}and all is still\nand so we $0", "couplet"),
        (f"{GOOD[:-4]}$0", "haiku"),
        ("The best form: $0", None),
        (f"{FIRST}The b$0", "heroic-couplet"),
        (f"{FIRST}The st$0", "couplet"),
        (f"{FIRST}and all the $0", "heroic-couplet"),
        (f"{FIRST}and all the fields below are lying st$0ll", "couplet"),
    ],
)
def test_silence_where_no_rhyme_is_wanted(snippet, form):
    assert words(snippet, form) == []


@pytest.mark.parametrize("form", ["sonnet", "couplet"])
@pytest.mark.parametrize(
    ("partner", "begun", "whole"),
    [
        ("cold", "gol", "go"),
        ("cold", "ol", "old"),
        ("way", "da", "day"),
        ("moon", "s", "so"),
        ("door", "mo", "shore"),
        ("bend", "fr", "men"),
        ("meet", "swe", "me"),
        ("night", "bri", "I"),
    ],
)
def test_part_of_a_word_is_completed_and_a_whole_one_is_left(form, partner, begun, whole):
    lines = [FIRST.replace("hill", partner), *[FIRST] * (form == "sonnet")]
    start = "".join(lines) + "I stand beside the gate and watch them "
    assert words(f"{start}$0", form)
    assert words(f"{start}{begun}$0", form)
    assert words(f"{start}{whole}$0", form) == []


@pytest.mark.parametrize("end", ["all the sand.", "all the sand", "all"])
def test_a_refrain_that_may_be_finished_is_left(end):
    above = "\n".join(VILLANELLE.split("\n")[:6])
    assert words(f"{above}\nThe tide comes in and covers {end}$0", "villanelle") == []
    assert len(words(f"{above}\nThe tide$0", "villanelle")) == 1


def test_a_finished_directive_is_left():
    assert words("# syllabify: form=haiku$0", path="a.txt") == []
    assert words("# syllabify: ignore$0", path="a.txt") == []
