"""With no form declared, a haiku needs real evidence."""

import pytest

from tests.poems import GOOD, MESSAGE, OTHER, WRONG, analyse, found
from trainer.paths import NOTES

SHORT_TERCETS = """\
the river again
taking its time with the stones
and the light

I came down here
to be told something simple
it would not say

a heron lifts off
folding the morning
under one wing"""


def written(row):
    return row.replace(" // ", "\n\n").replace(" / ", "\n")


@pytest.mark.parametrize(
    "note",
    [
        "Call the dentist / Pick up the dry cleaning / Renew the passport",
        # Each of these has two lines that fit, and one that is a syllable out.
        "Feed the cat at six / Put the bins out tonight / Lock the garden gate",
        "milk and eggs and bread / two tins of tomatoes / a bag of apples",
        "Mrs Helen Ward / 14 Old Orchard Lane / Little Walsingham",
        "With all best wishes, / your old friend and colleague, / Margaret Wilson",
        "This tool counts the words. / It prints a short report. / It is very fast.",
        "Out of the office / until the end of May / contact Sam instead",
    ],
)
def test_a_note_is_no_haiku(note):
    assert found(written(note), "notes.md") == []
    assert found(f"{GOOD}\n\n{OTHER}\n\n{written(note)}", "notes.md") == []
    assert found(written(note), "notes.md", "haiku")


@pytest.mark.parametrize(
    "haiku",
    [
        "Frost on the window / a kettle starts up / the cat does not move",
        "Frost on the window / a kettle / the cat does not move",
        "Frost On The Window / A Kettle Starts To Sing / The Cat Does Not Move",
        "Monday morning rain / I watch the buses pass / without my own heart",
        "Open the shutters / all the stars are falling / into the cold sea",
    ],
)
def test_a_haiku_with_one_wrong_line_is_caught(haiku):
    assert found(written(haiku)) == [("syllable-count", haiku.split(" / ")[1])]


def test_short_tercets_of_free_verse_are_no_collection_of_haiku():
    assert found(SHORT_TERCETS) == []
    assert len(found(f"{WRONG}\n\n{WRONG}")) == 2


def test_a_finding_from_a_guess_says_so_and_how_to_say_otherwise():
    (finding,) = analyse(WRONG).findings()
    assert finding.message.startswith(f"{MESSAGE} (haiku is a guess")
    comment = finding.message.split('"')[1]
    assert found(f"# {comment}\n{WRONG}") == []
    assert analyse(WRONG, form="haiku").findings()[0].message == MESSAGE


def test_a_finding_on_a_very_short_haiku_names_the_form_for_it():
    brief = "first frost\nthe kettle sings\nto no one"
    for analysis in analyse(brief, form="haiku"), analyse(f"{GOOD}\n\n{OTHER}\n\n{brief}"):
        assert [' "short-haiku"' in it.message for it in analysis.findings()] == [True] * 3
    assert found(brief, form="short-haiku") == []


@pytest.mark.parametrize(("name", "most"), [("held-out.txt", 0.01), ("development.txt", 0.025)])
def test_false_alarms_on_model_labelled_notes(name, most):
    notes = (NOTES / name).read_text("utf-8").splitlines()
    assert sum(bool(found(written(note))) for note in notes) <= most * len(notes)
