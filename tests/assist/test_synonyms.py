"""Synonyms, as actions on a word."""

import pytest

from tests.assist.test_actions import offered
from tests.poems import GOOD


def synonyms(snippet, path="a.md", **options):
    actions = offered(snippet, path, **options).items()
    return {title.partition(": ")[2]: text for title, text in actions if "Synonym for" in title}


def test_a_few_keep_the_sound_and_a_few_are_shorter_or_longer():
    found = synonyms("a $0quiet room at dusk")
    assert found["silent"] == "a silent room at dusk"
    assert found["still (a syllable shorter)"] == "a still room at dusk"
    assert any(title.endswith("(a syllable longer)") for title in found)
    assert len(found) <= 8
    assert "subdued" not in found  # its stress is another


def test_the_line_settles_the_part_of_speech():
    verbs = " ".join(synonyms("we $0watch the tide"))
    nouns = " ".join(synonyms("my father's $0watch has stopped"))
    assert "observe" in verbs and "observe" not in nouns
    assert "vigil" in nouns and "vigil" not in verbs


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("A $0sea of stars", "An ocean of stars"),
        ("A $0SEA OF STARS", "AN OCEAN OF STARS"),
        ("Two $0Oceans Meet", "Two Seas Meet"),
        ("she $0remembered him", "she recalled him"),
        ("over the *sea$0*", "over the *ocean*"),
        ("mist $0over the pond", "mist o'er the pond"),
    ],
)
def test_a_synonym_takes_the_manner_of_the_line(before, after):
    assert after in synonyms(before).values()


def test_an_article_is_not_left_wrong_across_markup():
    assert "a *ocean* of stars" not in synonyms("a *$0sea* of stars").values()


def test_a_line_with_a_finding_has_them_too():
    assert "ocean (a syllable longer)" in synonyms(GOOD.replace("window", "$0sea"), "a.haiku")


@pytest.mark.parametrize("snippet", ["see `$0ocean` here", "the $0zzxq sings", "$0", "… $0—"])
def test_there_are_none_for_code_or_for_what_is_no_word(snippet):
    assert synonyms(snippet) == {}


def test_they_are_listed_only_when_asked_for():
    assert synonyms("a $0quiet room at dusk", asked=False) == {}
