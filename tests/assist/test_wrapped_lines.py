"""A line that a formatter has wrapped is one line to every feature."""

from syllabify_lsp import api
from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.assist.places import place_at
from tests.poems import analyse

ROWS = [
    "<p>",
    "  Frost on the window<br />a kettle",
    "  starts to sing<br />",
    "  the cat does not move",
]
PAGE = "\n".join(ROWS)


def test_each_hint_follows_its_lines_last_word():
    hints = Hinter(analyse(PAGE, "haiku.html")).hints(0, 9)
    assert hints == [(1, 21, "5"), (2, len(ROWS[2]), "6/7"), (3, len(ROWS[3]), "5")]


def test_the_finding_runs_from_its_first_word_to_its_last():
    (problem,) = api.check(PAGE, path="haiku.html")
    assert problem[1:5] == (2, ROWS[1].index("a kettle") + 1, 3, len("  starts to sing") + 1)


def test_the_cursor_finds_a_word_in_its_second_row():
    place = place_at(analyse(PAGE, "haiku.html"), 2, ROWS[2].index("sing"))
    assert place.line.text[place.offset :] == "sing"


def test_an_ignore_after_its_last_word_covers_it():
    analysis = analyse(PAGE.replace("sing", "sing <!-- syllabify: ignore -->"), "haiku.html")
    assert analysis.findings() == []
    assert [label for _, _, label in Hinter(analysis).hints(0, 9)] == ["5", "6", "5"]
