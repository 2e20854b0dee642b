from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllabify_lsp.assist.fixes.options import Passage, options_for
from syllabify_lsp.assist.fixes.rewording import rewordings
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.prosody.metre import MetricalLine
from syllabify_lsp.settings.values import Settings

ENGINE = Engine(Settings())
PHONEMIZER = ENGINE.phonemizer


def offered(line, change, above=()):
    (tally,) = PHONEMIZER.tally([line])

    def passes(rewording):
        (new,) = PHONEMIZER.tally([rewording.applied_to(line)])
        return new.allows(max(tally.usual + change, 0))

    return rewordings(Passage(line, above), [change], passes, ENGINE)


def reworded(line, change, above=()):
    return [rewording.applied_to(line) for rewording in offered(line, change, above)]


@pytest.mark.parametrize(
    ("line", "change", "first"),
    [
        ("I am the last leaf", -1, "I'm the last leaf"),
        ("I'm the last leaf", 1, "I am the last leaf"),
        ("wait until dawn", -1, "wait till dawn"),
        ("And the rain stops", -1, "The rain stops"),
        ("two holes a in the ground", -1, "two holes in the ground"),
        ("under the the moon", -1, "under the moon"),
        ("waves in ocean", 1, "waves in the ocean"),
        ("one bird is singing", -2, "one bird sings"),
        ("we purchased a boat", -1, "we bought a boat"),
        ("two oceans", -1, "two seas"),
        ("I am sure you are cold", -2, "I'm sure you're cold"),
        ("I can hear the bells", -1, "I hear the bells"),
        ("with shells and with seaweed", -1, "with shells and seaweed"),
        ("I was not able to sleep", -3, "I could not sleep"),
        ("he did not know my name at all", -2, "he did not know my name"),
        ("the leaves fall of to the ground", -1, "the leaves fall to the ground"),
        ("I want go home", 1, "I want to go home"),
        ("at the end the day", 1, "at the end of the day"),
    ],
)
def test_the_first_fix(line, change, first):
    assert reworded(line, change)[0] == first


@pytest.mark.parametrize(
    ("line", "change", "expected"),
    [
        ("it's been cold", 1, "it has been cold"),
        ("dont look back", 1, "do not look back"),
        ("mist o'er the pond", 1, "mist over the pond"),
        ("red leaves falling", -1, "red leaves fall"),
        ("one shoe on the staircase", -1, "one shoe on the stairs"),
        ("everyone is asleep", -1, "everyone's asleep"),
        ("the mist lifts", 2, "the mist lifts slowly"),
        ("beside the gate", 2, "beside the garden gate"),
        ("the mist lifts", 2, "the mist is lifting"),
        ("the sea is going to rise", -3, "the sea will rise"),
        ("I see the lights of the city", -2, "I see the city lights"),
        ("I sat by the fire for a while", -3, "I sat by the fire"),
        ("And I am sure that it is very late", -4, "And I'm sure that it's late"),
        ("Oh, the rain is cold", -1, "The rain is cold"),
        ("it still hangs by the door", 2, "it still hangs by the kitchen door"),
        ("a kettle starts to sing", 1, "a kettle begins to sing"),
        ("such an ancient pond", -1, "such an old pond"),
        ("such an enormous wave", -2, "such a huge wave"),
        ("An ocean of stars", -1, "A sea of stars"),
        ("AN OCEAN OF STARS", -1, "A SEA OF STARS"),
        ("Two Oceans Meet", -1, "Two Seas Meet"),
        ("Moon is on the pond", 1, "The moon is on the pond"),
        ("I am the cat’s dream", -1, "I’m the cat’s dream"),
        ("“And so to bed,”", -1, "“So to bed,”"),
        ("I think that you know", -1, "I think you know"),
    ],
)
def test_fixes_keep_the_grammar_and_the_manner_of_the_line(line, change, expected):
    assert expected in reworded(line, change)


@pytest.mark.parametrize(
    ("line", "change", "unwanted"),
    [
        ("that is what I am", -1, "that is what I'm"),
        ("the day is over", -1, "the day is o'er"),
        ("to Ocean City", -1, "to Sea City"),
        ("the forest burns", -1, "the woods burns"),
        ("see example.com/ocean", -1, "see example.com/sea"),
        ("ocean-blue eyes", -1, "sea-blue eyes"),
        ("not in doubt", 1, "not in the doubt"),
        ("are we going home", -1, "are going home"),
        ("still it prevails", 1, "still it still prevails"),
        ("I do not want to go", -1, "I do want to go"),
        ("smell of warm bread", 1, "an smell of warm bread"),
        ("a stranger hums a song", 1, "a stranger and hums a song"),
        ("I long to touch skin", 1, "I long to touch a skin"),
        ("she opened the gate", -1, "she opened gate"),
        ("so tired that I slept", -1, "tired that I slept"),
        ("the only light in town", -2, "the light in town"),
        ("everyone in it is glad", -1, "everyone in it's glad"),
        ("a very old oak", -3, "a oak"),
        ("the last of the coffee", -1, "the last of coffee"),
        ("they switch on the lights", 1, "they switch upon the lights"),
        ("but I still look", 1, "but still I still look"),
        ("completely full of jars", -1, "fully full of jars"),
        ("mist over the pond", -1, "mist o'er the pond"),
        ("are we going home", -1, "we going home"),
        ("two oceans", -1, "oceans"),
        ("on the cold and windy pier", -4, "on the cold"),
        ("the barman is wiping the table", -3, "the barman the table"),
        ("sheep graze where the old mill once stood", -2, "sheep graze where the old mill"),
        ("she turns seventeen", -1, "she turns sixteen"),
        ("the longest day", 1, "the long longest day"),
        ("at each and every child", -1, "at each and each child"),
    ],
)
def test_fixes_that_are_not_offered(line, change, unwanted):
    assert unwanted not in reworded(line, change)


def test_nothing_is_put_between_a_line_and_one_that_runs_on_into_it():
    assert "the moon on ponds" in reworded("moon on ponds", 1, ["night falls"])
    assert "the moon on ponds" not in reworded("moon on ponds", 1, ["we watch the"])


def test_nothing_is_put_inside_a_name():
    assert all("Year's Day" in it for it in reworded("New Year's Day", 2, ["the gym is full"]))


def test_a_word_before_i_has_a_capital_only_where_lines_do():
    assert "And I wait for you" in reworded("I wait for you", 1, ["The ferry sounds"])
    assert "and I wait for you" in reworded("I wait for you", 1, ["the ferry sounds"])


@pytest.mark.parametrize(("above", "joins"), [("the ferry sounds", True), ("we wait until", False)])
def test_and_joins_two_clauses_but_does_not_break_into_one(above, joins):
    options = options_for(Passage("gulls answer back", [above]), [1], ENGINE)
    results = [it.rewording.applied_to("gulls answer back") for it in options if it.may_please]
    assert ("and gulls answer back" in results) == joins


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The silver and black branches", "The black and silver branches"),
        ("Slowly I walked to Rome", "I slowly walked to Rome"),
    ],
)
def test_words_change_places_where_only_the_stresses_are_wrong(line, expected):
    options = options_for(Passage(line, has_metre=True), [0], ENGINE)
    assert expected in [it.rewording.applied_to(line) for it in options if it.may_please]


def test_the_fixes_are_not_all_adjectives_for_one_noun():
    assert len({(fix.start, fix.end) for fix in offered("beside the gate", 2)}) > 1


def test_no_fix_is_a_better_one_with_a_needless_change_added():
    line = "And walked along the beach until the sun went down,"
    passage = Passage(line, has_metre=True, wanted=MetricalLine(line, "iambic", 5))
    fixes = rewordings(passage, [-2, -1], lambda it: True, ENGINE)
    changes = [set(fix.title.lower().split("; ")) for fix in fixes]
    assert len(changes) > 1
    assert not any(better < worse for better, worse in combinations(changes, 2))


def test_a_word_in_the_place_of_i_has_no_capital():
    line = "it gets there before I do"
    options = options_for(Passage(line), [-1], ENGINE)
    assert "it gets there before me" in [it.rewording.applied_to(line) for it in options]


@pytest.mark.parametrize(
    ("metre", "feet", "first"),
    [
        ("iambic", 4, "I'm sorry that you are not there"),
        ("trochaic", 4, "I am sorry you aren't there"),
    ],
)
def test_the_smoother_of_two_lines_comes_first(metre, feet, first):
    line = "I am sorry that you are not there"
    passage = Passage(line, has_metre=True, wanted=MetricalLine(line, metre, feet))
    contracted = ("I'm sorry that you are not there", "I am sorry you aren't there")
    fixes = rewordings(passage, [-1], lambda it: it.applied_to(line) in contracted, ENGINE)
    assert fixes[0].applied_to(line) == first


def test_a_title_says_what_changes():
    assert offered("I am the last leaf", -1)[0].title == "Change “I am” to “I'm”"
    assert offered("And the rain stops", -1)[0].title == "Drop “And”"


def test_only_what_fits_is_offered():
    assert rewordings(Passage("I am the last leaf"), [-1], lambda it: False, ENGINE) == []


def test_a_paragraph_is_left_alone():
    assert offered("I am the last leaf " * 30, -1) == []


WORDS = "I am a an the and is very ocean Sea leaves falling it's 'tis OLD not that , — “ 7 é _"


@settings(max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join) | st.text("aI' ’-.\u0301*"),
    st.sampled_from([-2, -1, 1, 2]),
)
def test_the_few_fixes_are_distinct_and_lie_within_the_line(line, change):
    fixes = offered(line, change)
    assert len({fix.applied_to(line) for fix in fixes} - {line}) == len(fixes) <= 4
    for fix in fixes:
        assert 0 <= fix.start <= fix.end <= len(line)
        assert "  " not in fix.applied_to(line) or "  " in line


def test_fixes_are_not_tried_in_a_line_without_words():
    assert offered("— … —", 1) == []
