"""Quick fixes and the other actions."""

import re
from random import Random

import pytest

from syllabify_lsp.assist.actions import plan_actions
from tests.poems import (
    GOOD,
    OTHER,
    SONNET,
    TANKA,
    TRIOLET,
    WRONG,
    analyse,
    edited,
    found,
    with_cursor,
)


def offered(snippet, path="a.haiku", form=None, asked=True):
    """Each action's title, and the text that it makes or the word that it saves."""
    text, *place = with_cursor(snippet)
    actions = plan_actions(analyse(text, path, form), (*place,), (*place,), asked=asked)()
    return {action.title: action.word or edited(text, action.edits) for action in actions}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("$0I am by the window", "I'm by the window"),
        ("$0I'm by the door", "I am by the door"),
        ("$0**I am** by the *window*", "**I'm** by the *window*"),
    ],
)
def test_a_line_is_reworded(before, after):
    rest = GOOD.removeprefix("Frost on the window")
    assert after + rest in offered(before + rest, "haiku.md").values()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Frost on the window a\n$0kettle starts to whisper\nthe cat does not move", GOOD),
        ("Frost on the window\n$0a kettle starts to\nwhisper the cat does not move", GOOD),
        (
            "Rain on the tin roof one\n$0By one the lamps go out\nAlong the harbor",
            "Rain on the tin roof\nOne by one the lamps go out\nAlong the harbor",
        ),
    ],
)
def test_a_word_moves_across_the_break(before, after):
    assert next(iter(offered(before).values())) == after


def test_a_long_line_of_a_sonnet_is_mended():
    long = SONNET.replace("And look upon", "$0And I do not look on")
    fixes = [text for title, text in offered(long, form="sonnet").items() if "Change" in title]
    assert fixes
    assert all(found(text, form="sonnet") == [] for text in fixes)


def test_a_refrain_is_restored():
    changed = TRIOLET.replace("\nThe rain has come to stay", "\n$0We cannot go and play")
    assert offered(changed, form="triolet")["Repeat the refrain"] == TRIOLET


_DRESSES = ["{}", "*{}*", "{}<br>", "> {}", "[{}](https://example.org)", "{}&hellip;  "]
_FILLERS = ["very", "the", "just", "old", "and", "it is", "over", "**so**", "don't"]


@pytest.mark.parametrize("seed", range(5))
def test_every_fix_removes_its_finding_and_keeps_the_markup(seed):
    random, fixes = Random(seed), 0
    for _ in range(40):
        lines = [line.split() for line in random.choice([GOOD, OTHER]).split("\n")]
        row = random.randrange(3)
        at = random.randrange(len(lines[row]))
        lines[row][at : at + random.randrange(2)] = random.choice([[], [random.choice(_FILLERS)]])
        dress = random.choice(_DRESSES)
        text = "\n".join(dress.format(" ".join(words)) for words in lines)
        analysis = analyse(text, "haiku.md")
        for action in plan_actions(analysis, (row, 0), (row, 0), asked=False)():
            if action.edits and action.title.split()[0] not in ("Ignore", "Declare"):
                mended = edited(text, action.edits)
                assert found(mended, "haiku.md") == [], mended
                assert markup_of(mended) == markup_of(text), mended
                fixes += 1
    assert fixes > 10


def markup_of(text):
    return re.findall(r"<br>|&\w+;|\(.*\)|[*>\[\]]|  $", text, re.MULTILINE)


def test_a_word_can_be_recounted_to_fit():
    assert offered(WRONG.replace("sing", "s$0ing"))["Count “sing” as 2 syllables"] == ("sing", 2)
    guessed = offered(WRONG.replace("a kettle", "$0a zorblax"))
    assert guessed["Count “zorblax” as 3 syllables"] == ("zorblax", 3)


@pytest.mark.parametrize("place", ["$0a kettle", "a kettle starts t$0o"])
def test_no_recount_is_offered_for_a_word_beyond_doubt(place):
    titles = offered(WRONG.replace(place.replace("$0", ""), place))
    assert titles and not any(title.startswith("Count") for title in titles)


def test_a_sound_line_has_actions_only_when_asked():
    assert offered(f"$0{GOOD}", asked=False) == {}
    assert "Count “Frost” as 2 syllables" in offered(f"$0{GOOD}")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.haiku", WRONG),
        ("haiku.md", WRONG.replace("\n", "\\\n")),
        ("haiku.md", WRONG.replace("\n", "<br>  \n")),
        ("haiku.md", f"```haiku\n{WRONG}\n```"),
        ("haiku.md", "| Haiku |\n|---|\n| " + WRONG.replace("\n", "<br>") + " |"),
        ("haiku.md", "<p>" + WRONG.replace("\n", "<br>") + "</p>"),
        ("haiku.org", WRONG),
        ("haiku.org", f"#+begin_verse\n{WRONG}\n#+end_verse"),
    ],
)
def test_a_finding_is_ignored_and_no_other(path, text):
    snippet = text.replace("a kettle", "$0a kettle") + f"\n\n{WRONG}"
    ignored = offered(snippet, path)["Ignore this syllable-count finding"]
    analysis = analyse(ignored, path)
    assert [it.span.line for it in analysis.findings()] == [len(analysis.source) - 2]
    assert analysis.spoken_lines()[1] == WRONG.split("\n") * 2


def test_no_comment_is_written_into_data():
    titles = offered(f"text: |\n{WRONG}".replace("a k", "$0a k"), "haiku.yml")
    assert titles and not any(title.startswith(("Ignore", "Declare")) for title in titles)


@pytest.mark.parametrize("path", ["haiku.md", "haiku.org", "haiku.txt"])
def test_a_form_is_declared_for_one_poem_alone(path):
    snippet = f"{GOOD}\n\n{TANKA.replace('somewhere', '$0somewhere')}\n\n{GOOD}"
    analysis = analyse(offered(snippet, path)["Declare the form: tanka"], path)
    assert [poem.form.name for poem in analysis.poems()] == ["haiku", "tanka", "haiku"]
    assert analysis.findings() == []
