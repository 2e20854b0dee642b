"""Counts, stress and the outline keep to verse."""

from pathlib import Path

import pytest

from syllabify_lsp.assist.hints import Hinter
from tests.poems import GOOD, LIMERICK, SONNET, analyse, engine_with
from tests.wire import Wire, at

PARAGRAPH = """\
These were written over one winter, mostly on the train to work, and
then copied out in the evening with very little changed, except where
a word would not fit."""
FREE_VERSE = """\
i have been meaning
to tell you
about the plums"""
LONG_LINES = """\
I went down to the harbour where the boats lean on one another like tired men at the end of a shift,
And I stood there until the lamps came on along the wall and the water took them in,
And nobody asked me my business, and I had none."""
NOT_VERSE = [
    "# Winter poems",
    PARAGRAPH,
    PARAGRAPH.replace("\n", " "),
    "| Day | What I did that day |\n|---|---|\n| Monday | went for a long walk |",
    "- [ ] send the poems to Anne\n- [x] find a better title",
    "- paper\n- a bottle of ink",
    "https://example.org/poems",
    "by Jane Doe",
    "4 January 2026",
    "Run `make all` and read [the guide](guide.md).",
]


def counted(text, path="a.md", **settings):
    analysis = analyse(text, path, engine=engine_with(**settings))
    return [analysis.source[row] for row, _, _ in Hinter(analysis).hints(0, 10**6)]


@pytest.mark.parametrize("verse", [GOOD, LIMERICK, SONNET, FREE_VERSE, LONG_LINES])
@pytest.mark.parametrize("other", NOT_VERSE)
def test_only_the_verse_is_counted(verse, other):
    assert counted(f"{other}\n\n{verse}\n\n{other}") == verse.split("\n")


def test_a_title_and_a_byline_on_a_stanza_are_not():
    assert counted(f"Plums\nby Jane Doe\n{FREE_VERSE}\n— Jane Doe") == FREE_VERSE.split("\n")


def test_an_address_is_not():
    assert counted(f"Mrs Helen Ward\n14 Orchard Lane\nBristol BS4 2AB\n\n{PARAGRAPH}") == []


def test_lone_lines_follow_their_neighbours():
    assert counted(FREE_VERSE.replace("\n", "\n\n")) == FREE_VERSE.split("\n")
    assert "Nobody came." in counted(f"{FREE_VERSE}\n\nNobody came.\n\n{FREE_VERSE}")
    assert counted(f"{PARAGRAPH}\n\nNobody came.\n\n{PARAGRAPH}") == []


@pytest.mark.parametrize("line", ["Frost", "An Old Pond", "I sat by the fire.", "the cat and"])
def test_the_first_line_typed_in_an_empty_file(line):
    assert counted(line) == counted(f"{line}\n", "a.txt") == [line]


def test_each_line_of_a_new_poem_has_its_count_as_it_is_typed():
    lines = LIMERICK.split("\n")
    for size in range(1, len(lines) + 1):
        assert counted("\n".join(["# A cat", "", *lines[:size]])) == lines[:size]


def test_a_readme_has_counts_only_where_a_form_is_declared():
    assert counted(f"{GOOD}\n\n{LIMERICK}", "README.md") == []
    assert counted(f"```haiku\n{GOOD}\n```", "README.md") == GOOD.split("\n")


def test_an_excluded_file_has_none():
    assert counted(GOOD, "/drafts/a.haiku", exclude=["drafts"]) == []


def test_hints_prose_counts_every_line():
    text = f"# Winter poems\n\n{PARAGRAPH}"
    assert len(counted(text, "README.md", hints={"prose": True})) == 4


def test_the_manual_has_hardly_any():
    pages = [path.read_text("utf-8") for path in Path(__file__).parents[2].glob("docs/*.md")]
    lines = sum(len(analyse(page, "a.md").spoken_lines()[0]) for page in pages)
    assert sum(len(counted(page)) for page in pages) < lines / 100


@pytest.mark.parametrize(("name", "text"), [("a.md", PARAGRAPH), ("README.md", LIMERICK)])
def test_the_server_shows_nothing_outside_verse(tmp_path, name, text):
    uri = (tmp_path / name).as_uri()
    with Wire() as wire:
        wire.initialize()
        wire.open(uri, text, "markdown")
        end = at(0, text.index("\n") - 1)
        assert wire.hints(uri) == []
        assert wire.about(uri, "semanticTokens/full") == {"data": []}
        assert wire.about(uri, "documentSymbol") is None
        assert wire.about(uri, "documentHighlight", position=end) is None
        hover = wire.about(uri, "hover", position=at(0, 1))
        assert (hover and hover["contents"]["value"]) in (None, "THESE /ðiz/, 1 syllable")
