"""Hints, hover, stressed syllables, rhyme partners and the outline."""

import pyromark
import pytest

from syllabify_lsp.assist import sounds
from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.assist.hover import hover
from syllabify_lsp.assist.outline import outline
from syllabify_lsp.assist.places import place_at
from syllabify_lsp.assist.scans import ScansionCache
from tests.poems import ENGINE, GOOD, LIMERICK, SONNET, WRONG, analyse, with_cursor

PROSE = "I wrote this one before breakfast, while the house was cold and nobody had come down."


def hinted(text, path="a.md", form=None):
    """The text with each hint in it, as an editor shows them."""
    analysis = analyse(text, path, form)
    rows = list(analysis.source)
    for row, column, label in reversed(list(Hinter(analysis).hints(0, len(rows)))):
        rows[row] = f"{rows[row][:column]}‹{label}›{rows[row][column:]}"
    return "\n".join(rows)


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        (
            None,
            "*Frost on the window*‹5›\na kettle starts to sing<br>‹6/7›\nthe cat does not move‹5›",
        ),
        (None, "---\ntitle: A\n---\n# Morning\n\n<!-- a note -->\n```\ncode\n```\n😀\n日本語"),
        (
            "haiku",
            "Frost on the window‹5› / a kettle starts to sing‹6/7› / the cat does not move‹5›",
        ),
        ("haiku", "I sit by the fire‹5›\nand I look into the fire‹7›\nthe fire is low‹5›"),
        ("haiku", "Frost on the window‹5›\na kettle starts to sing‹6/7›"),
        ("haiku", "<!-- syllabify: ignore -->\nFrost‹1›\na kettle sings‹4›\nthe cat sleeps‹3›"),
        ("blank-verse", "And look upon myself, and curse my bitter fate‹12/10›"),
        ("blank-verse", "Yet in these thoughts myself almost despising‹11›"),
        ("blank-verse", "And look upon myself, and curse my zorblax fate‹12/10›"),
        ("blank-verse", "And look upon my zorblax‹7/10›"),
        ("blank-verse", "The plenteous rain, the fount, the zorblious spring‹10›"),
    ],
)
def test_hints(form, shown):
    text = "".join(part.partition("‹")[0] for part in shown.split("›"))
    assert hinted(text, form=form) == shown


def test_a_hint_blames_a_line_with_a_guessed_word_only_if_a_finding_does():
    lines = [
        " ".join([*words[:place], guessed, *words[place + 1 :]])
        for words in map(str.split, SONNET.split("\n"))
        for place in (0, 3, len(words) - 1, len(words))
        for guessed in ("snerk", "glimmed", "zorblax", "aflorn", "blivious", "o'erglistering")
    ]
    analysis = analyse("\n".join(lines), "a.txt", "blank-verse")
    blamed = {row for row, _, label in Hinter(analysis).hints(0, len(lines)) if "/" in label}
    assert len(blamed) > 20
    assert blamed <= {finding.span.line for finding in analysis.findings()}


def test_only_the_rows_asked_for_get_hints():
    for text in (f"{GOOD}\n\n" * 100, f"{GOOD}\nsnow\n" * 100):
        assert [row for row, _, _ in Hinter(analyse(text)).hints(201, 202)] == [201, 202]


def hovered(snippet, path="a.txt", form=None, markdown=False):
    text, row, column = with_cursor(snippet)
    place = place_at(analyse(text, path, form), row, column)
    shown = place and hover(place, ENGINE, markdown=markdown)
    return shown and shown[1]


def test_hover_gives_the_word_and_then_its_line():
    assert hovered(WRONG.replace("kettle", "ke$0ttle")).split("\n\n") == [
        "KET·tle /ˈkɛtəl/, 2 syllables",
        "a KET·tle STARTS to SING",
        "haiku: 6 syllables, expected 7",
    ]


def test_hover_gives_the_metre_and_the_rhyme():
    shown = hovered(SONNET.replace("curse", "$0curse"))
    assert " | and CURSE | my FATE,\n\nsonnet: 10 syllables, iambic pentameter, rhyme b" in shown


def test_hover_gives_other_readings_and_owns_to_a_guess():
    assert "Also" in hovered("fi$0re")
    assert "A guess" in hovered("zor$0blax")
    assert "A guess" not in hovered("po$0nd")


@pytest.mark.parametrize("snippet", ["pond $0   frog", "<!-- po$0nd -->", "```\npo$0nd\n```", "$0"])
def test_no_hover_off_a_word(snippet):
    assert hovered(snippet, "a.md") is None


def test_a_poems_text_stays_text_in_a_hover():
    snippet = "- po$0nd ![a](command:x) <img src=y> `z` *w* www.a.org &amp;"
    page = pyromark.html(hovered(snippet, markdown=True))
    assert not any(tag in page for tag in ("<a", "<img", "<code", "<em", "<ul"))


def stressed(text, form=None):
    analysis = analyse(text, "a.md", form)
    return [
        analysis.source[analysis.document.starts[index] + row][start:end]
        for index, region in analysis.regions
        for poems in [sounds.verse_of(analysis, region)]
        for row, start, end in sounds.stressed_syllables([poems], ScansionCache(ENGINE))[0]
    ]


def test_stressed_syllables_are_marked_in_verse_and_not_in_prose():
    assert {"ket", "starts", "whis"} <= set(stressed(GOOD.replace("kettle", "*kettle*")))
    assert not {"a", "tle", "per"} & set(stressed(GOOD))
    assert "grace" in stressed(SONNET)
    assert stressed(f"{PROSE}\n\nSee below.\n\n{PROSE}") == []


@pytest.mark.parametrize(
    ("word", "partners"),
    [("sea", ["Kilkee", "sea", "tree"]), ("boat", ["boat", "float"]), ("cat", [])],
)
def test_rhyme_partners(word, partners):
    text, row, column = with_cursor(LIMERICK.replace(word, f"$0{word}"))
    analysis = analyse(text)
    spans = sounds.rhyme_partners(place_at(analysis, row, column), ENGINE)
    assert [analysis.source[row][start:end] for row, start, end in spans] == partners


def test_poems_are_known_by_title_or_first_line():
    text = f"{PROSE}\n\n# Morning\n\n{GOOD}\n\n---\n\n{LIMERICK}"
    symbols = outline(analyse(text, "a.md"))
    assert [(it.name, it.detail, it.first.line, it.last.line) for it in symbols] == [
        ("Morning", "haiku", 4, 6),
        ("There once was a cat from Kilkee", "5 lines", 10, 14),
    ]
