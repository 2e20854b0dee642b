"""Dedications, epigraphs, credits and notes are no lines of the poem that they stand beside."""

import pytest

from syllabify_lsp import check, scan
from tests.poems import GOOD, SONNET, VILLANELLE, analyse, found, titled

PREAMBLES = [
    "for Ann",
    "*for Ann*",
    "(after Elizabeth Bishop)",
    "in memory of J.R., 1941–2019",
    "for my mother",
    "> Nothing is ever quite where we left it.\n> — Ann Lee",
    "*Nothing is ever quite where we left it*\n—Ann Lee",
]


@pytest.mark.parametrize("preamble", PREAMBLES)
def test_an_undeclared_poem_keeps_its_name(preamble):
    text = f"# Fortune\n\n{preamble}\n\n{SONNET}\n\nFirst published in *The Lantern*, 2023."
    assert [(it.title, it.sizes) for it in titled(analyse(text, "a.md"))] == [("Fortune", (14,))]


def test_a_dedication_above_a_verse_block_is_no_poem():
    text = f"/for Ann/\n\n#+begin_verse\n{SONNET}\n#+end_verse"
    assert [poem.sizes for poem in analyse(text, "a.org").poems()] == [(14,)]


@pytest.mark.parametrize("preamble", PREAMBLES)
def test_none_stands_in_for_a_missing_line(preamble):
    short = SONNET.split("\n", 1)[1]
    (finding,) = analyse(f"{preamble}\n\n{short}", "a.md", "sonnet").findings()
    assert finding.message == "13 lines, expected 14 in this sonnet"


@pytest.mark.parametrize(
    "opening",
    [
        "To Paris, then, with nothing but a coat.",
        "for I have seen it",
        "after the rain",
        "For Christmas, I wanted a horse.",
        "In memory of summers that must fade,",
        "I had a little book of verse,\nPublished in London in the fall.",
        '"Hope" is the thing with feathers\nThat perches in the soul\n— Emily Dickinson',
        "An old silent pond\na frog jumps into the pond\n— Matsuo Basho",
    ],
)
def test_a_first_stanza_that_is_like_one_stays(opening):
    (poem,) = analyse(f"{opening}\n\n{SONNET}", "a.md", "free").poems()
    assert poem.lines[0].text == opening.split("\n")[0]


def test_a_line_of_a_haiku_may_read_as_a_dedication():
    haiku = GOOD.replace("Frost on the window", "After Christmas")
    for text in haiku, haiku.replace("\n", "\n\n"):
        assert [it.rule for it in check(text, form="haiku")] == ["syllable-count"]


@pytest.mark.parametrize("form", ["heroic-couplet", "pantoum", "terza-rima"])
def test_a_short_list_of_notes_is_no_poem(form):
    assert found("## Notes\n\n- cut the adjectives\n- send to Priya", "a.md", form) == []


@pytest.mark.parametrize("form", [None, "villanelle"])
def test_a_stanza_may_open_with_an_indent_that_markdown_takes_for_code(form):
    analysis = analyse(VILLANELLE.replace("\n\n", "\n\n    "), "a.md", form)
    assert [poem.sizes for poem in analysis.poems()] == [(3, 3, 3, 3, 3, 4)]
    assert analysis.findings() == []


@pytest.mark.parametrize("code", ["make --jobs=4", "make test"])
def test_code_right_above_a_paragraph_is_still_code(code):
    text = f"Run this:\n\n    {code}\nand then wait for it"
    lines = [line.text for poem in analyse(text, "a.md").poems() for line in poem.lines]
    assert code not in lines


def test_a_repeated_last_word_has_the_letter_of_its_rhyme():
    stanza = """\
The woods are lovely, dark and deep,
But I have promises to keep,
And miles to go before I sleep,
And miles to go before I sleep."""
    (poem,) = scan(stanza)
    assert [line.rhyme for line in poem.lines] == ["a"] * 4
