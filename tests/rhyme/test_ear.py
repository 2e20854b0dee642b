"""Rhyme by ear in songs, and rhymes inside lines."""

import pytest

from syllabify_lsp import scan
from syllabify_lsp.assist.places import place_at
from syllabify_lsp.assist.sounds import rhyme_partners
from tests.poems import ENGINE, analyse, with_cursor

RAVEN = """\
Once upon a midnight dreary, while I pondered, weak and weary,
Over many a quaint and curious volume of forgotten lore,
While I nodded, nearly napping, suddenly there came a tapping,
As of some one gently rapping at my chamber door."""


def scheme(endings, form):
    text = "\n".join(f"and so we sing {ending}" for ending in endings.split(", "))
    return "".join(line.rhyme for line in scan(text, form=form)[0].lines)


def inner(text, form=None):
    families = {}
    for line in scan(text, form=form)[0].lines:
        for rhyme in line.internal_rhymes:
            families.setdefault(rhyme.rhyme, []).append(rhyme.text)
    return list(families.values())


@pytest.mark.parametrize(
    ("endings", "expected"),
    [
        ("rock, shot, basement, patience", "aabb"),
        ("hit me, with me, alive, tonight", "aabb"),
        ("open, broken, city, pretty", "aabb"),
        ("told you, hold you, name, bang", "aabb"),
        ("the road yeah, home, the street, asleep", "aabb"),
        ("love, mind, prove, find", "abab"),
        ("night, light, time, climb", "aabb"),
        ("window, apple, church, moon", "abcd"),
        ("the morning, a table, my hat, his sleep", "abcd"),
    ],
)
def test_a_song_rhymes_by_ear(endings, expected):
    assert scheme(endings, "lyrics") == expected


def test_other_verse_does_not():
    assert scheme("basement, patience, alive, tonight", "free") == "abcd"


def test_rhymes_inside_lines():
    assert inner(RAVEN) == [["dreary", "weary"], ["napping", "tapping", "rapping"]]


def test_an_inner_rhyme_has_its_place_in_the_source():
    (poem,) = scan("> a *midnight* dreary, weak and weary\n> and nothing more", path="a.md")
    assert poem.lines[0].internal_rhymes[0] == ("dreary", 16, 22, "a")


@pytest.mark.parametrize(
    "text",
    [
        "the rain, the rain, the endless rain\nis falling on the roof",
        "he said that we would be there soon\nand so I go to find my hat",
        "a light is burning in the hall\nand no one comes\nthe night is long and very cold",
    ],
    ids=["repeated", "small words", "far apart"],
)
def test_what_is_no_inner_rhyme(text):
    assert inner(text) == []


def test_inner_rhymes_are_by_ear_only_in_a_song():
    text = "down in the basement, running out of patience\nthey hit me when you were with me"
    assert inner(text, "lyrics") == [["basement", "patience"], ["hit me", "with me"]]
    assert inner(text) == []


@pytest.mark.parametrize(
    ("word", "partners"),
    [
        ("dreary", ["dreary", "weary"]),
        ("weary", ["dreary", "weary"]),
        ("rapping", ["napping", "tapping", "rapping"]),
        ("door", ["lore", "door"]),
        ("quaint", []),
    ],
)
def test_the_cursor_on_any_word_finds_its_partners(word, partners):
    text, row, column = with_cursor(RAVEN.replace(word, f"$0{word}"))
    analysis = analyse(text)
    spans = rhyme_partners(place_at(analysis, row, column), ENGINE)
    assert [analysis.source[row][start:end] for row, start, end in spans] == partners
