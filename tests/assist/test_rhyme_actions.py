"""The actions that put a rhyme in a word's place."""

import pytest

from syllabify_lsp.assist.actions import plan_actions
from tests.poems import GOOD, analyse, edited, found, with_cursor

FIRST = "I left my coat and boots upon the floor\n"


def offered(snippet, start, form=None, path="a.md", asked=True):
    """The text that each action makes, of those whose title starts so."""
    text, *place = with_cursor(snippet)
    actions = plan_actions(analyse(text, path, form), (*place,), (*place,), asked=asked)()
    return [edited(text, it.edits) for it in actions if it.title.startswith(start)]


@pytest.mark.parametrize("form", ["couplet", "heroic-couplet"])
def test_a_broken_rhyme_is_mended_by_a_word_that_makes_sense(form):
    line = "and heard a stranger knocking at the "
    texts = offered(f"{FIRST}$0{line}*gate*.", "Change “gate”", form, asked=False)
    assert texts[0] == f"{FIRST}{line}*door*."
    assert all(found(text, "a.md", form) == [] for text in texts)


def test_a_mended_rhyme_keeps_the_case_and_suits_the_article():
    shouted = offered(f"{FIRST}$0AND HEARD HIM KNOCKING AT THE GATE", "Change “GATE”", "couplet")
    assert shouted[0].endswith("THE DOOR")
    texts = offered(f"{FIRST}$0and rowed across the water with an arm", "Change “arm”", "couplet")
    assert texts[0].endswith("an oar")
    assert all(text.rpartition(" ")[2][0] in "aeiouh" for text in texts)


def test_any_word_has_its_rhymes_listed_when_asked():
    snippet = "we watched the **$0night** go out"
    assert "we watched the **light** go out" in offered(snippet, "Rhyme for “night”")
    assert offered(snippet, "Rhyme", asked=False) == []


def test_a_homograph_has_the_rhymes_of_its_reading_in_the_line():
    assert "they will find the clock" in offered("they will $0wind the clock", "Rhyme")
    assert "the cold mind blows" not in offered("the cold $0wind blows", "Rhyme")


def test_a_listed_rhyme_keeps_the_form():
    texts = offered(GOOD.replace("window", "$0window"), "Rhyme for “window”", "haiku")
    assert texts
    assert all(found(text, "a.md", "haiku") == [] for text in texts)


def test_a_faulty_line_lists_them_except_at_its_finding():
    line = "and heard a stranger knocking at the gate"
    assert offered(FIRST + line.replace("heard", "$0heard"), "Rhyme", "couplet")
    assert offered(FIRST + line.replace("gate", "$0gate"), "Rhyme", "couplet") == []


def test_a_word_with_markup_through_it_is_left():
    assert offered("we watched the $0ni**gh**t go out", "Rhyme") == []


def test_the_capital_of_i_is_not_passed_on_inside_a_line():
    inside = offered("And then $0I'll close the door", "Rhyme for")
    opening = offered("$0I walked along the shore", "Rhyme for")
    assert inside and all(text.split()[2].islower() for text in inside)
    assert opening and all(text[0].isupper() for text in opening)


@pytest.mark.parametrize("snippet", ["along $0the river", "we waited $02 hours"])
def test_an_article_or_a_figure_gets_no_rhymes(snippet):
    assert offered(snippet, "Rhyme for") == []


def test_the_capital_of_a_name_is_not_passed_on():
    poem = "I hate to spend the night alone\nJust scrolling through my $0Instagram"
    texts = offered(poem, "Change “Instagram”", "couplet")
    assert texts and all(text.split()[-1].islower() for text in texts)
