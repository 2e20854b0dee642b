"""What is wrong under a declared form is reported, however it is laid out."""

import json

import pytest

from syllabify_lsp import count
from tests.poems import GOOD, OTHER, SONNET, analyse, found

COUPLETS = [
    "The winter sun is low behind the hill,",
    "And all the fields below are white and still.",
    "A fox goes by the gate and down the lane,",
    "And leaves a track to vanish in the fog.",
]
PROSE = (
    "These were written over one winter, mostly on the train to work, and then copied out in the"
    " evening. The second was printed in The Weekly Post, with very little changed."
)


@pytest.mark.parametrize(
    "entries",
    [
        [GOOD, "only one line here", OTHER],
        [{"text": GOOD}, {"text": "only one line here"}],
        [{"en": "only one line here", "by": "A. Writer"}, {"en": GOOD}],
        [{"lines": GOOD.split("\n")}, {"lines": ["only one line here"]}],
    ],
)
def test_a_one_line_entry_among_json_haiku(entries):
    for indent in None, 2:
        text = json.dumps(entries, indent=indent)
        assert found(text, "a.json", "haiku") == [("line-count", "only one line here")]


@pytest.mark.parametrize(
    "text",
    [
        f"And this is what I said to her that night:\n{SONNET}",
        f"(And this is what I said to her that night)\n{SONNET}",
        f"{SONNET}\n— and that is what I said to her that night",
    ],
)
def test_punctuation_makes_no_label_of_a_fifteenth_line(text):
    assert [rule for rule, _ in found(text, form="sonnet")] == ["line-count"]


@pytest.mark.parametrize(
    "label",
    ["For Anne:", "Here is a sonnet that I wrote last night:", "On First Looking into Old Homer"],
)
def test_a_label_above_a_sonnet_is_still_one(label):
    assert found(f"{label}\n{SONNET}", form="sonnet") == []


def test_a_dedication_may_have_five_syllables():
    assert found(f"For my grandmother:\n{GOOD}", form="haiku") == []


@pytest.mark.parametrize("form", ["couplet", "heroic-couplet"])
@pytest.mark.parametrize(
    "paragraph",
    [
        " ".join(COUPLETS),
        " ".join(COUPLETS).lower(),
        " ".join(COUPLETS[:2]) + "\n" + " ".join(COUPLETS[2:]),
    ],
)
def test_couplets_that_run_together_in_a_paragraph(form, paragraph):
    text = "\n".join([*COUPLETS[:2], "", paragraph])
    findings = analyse(text, "a.md", form).findings()
    assert findings
    assert all("run together" in it.message or it.rule == "rhyme" for it in findings)


def test_couplets_parted_by_slashes_are_checked():
    assert found(" / ".join(COUPLETS), form="couplet") == [("rhyme", "fog")]


def test_prose_beside_couplets_is_passed_over():
    assert found("\n".join([PROSE, "", *COUPLETS[:2]]), "a.md", "couplet") == []


@pytest.mark.parametrize("gap", ["\n", "\n\n", " / "])
def test_the_neighbours_of_a_foreign_line_get_no_english_count(gap):
    lines = ["la luna sobre el mar", "salta una rana", "noche serena"]
    assert {rule for rule, _ in found(gap.join(lines), form="haiku")} <= {"not-english"}
    assert count("\n".join(lines)) == []


def test_a_short_line_takes_the_language_of_its_poem():
    assert count("en la soledad\nmi sombra sera la que\nme acompañe") == []


def test_english_beside_a_foreign_line_is_counted():
    assert [it.count for it in count("old pond\nla luna sobre el mar\nwinter rain")] == [2, 3]


@pytest.mark.parametrize("name", ["sijo", "canzone", "renga", "ode"])
def test_an_unknown_form_that_is_like_no_other_gets_no_suggestion(name):
    (finding,) = analyse(f"# syllabify: form={name}").findings()
    assert finding.message == f'unknown form "{name}"; `syllabify forms` lists them'
