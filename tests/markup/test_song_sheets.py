import pytest

from syllabify_lsp.engine.analysis import Analysis
from tests.poems import ENGINE, analyse, engine_with


def blocks(text, path):
    document = analyse(text, path).document
    return [(it.kind, *(line.text for line in it.lines)) for it in document.blocks if it.lines]


SHEET = """\
# Typed by Ann
{title: The Ferry}
{artist: Ann Lee}
{define: G base-fret 1 frets 3 2 0 0 0 3}

{comment: Verse 1}
[G]Down by the wa[D/F#]ter [*softly]
[C] [G] | [D] |
{c: slower}
the <i>ferry</i> is [Em7]late

{sot}
e|--0--2--|

play this twice
{eot}
{soc}
[C]Row__, [G]row [C]/ / |
row home
{eoc}
{start_of_grid}
| Am . . | C . . |
{end_of_grid}
{start_of_verse: label="Verse 2"}
Home by the har - [D]bour
the lamp is lit
{end_of_verse}
{chorus}
"""


def test_chordpro_keeps_the_words_the_title_and_the_sections():
    assert blocks(SHEET, "a.cho") == [
        ("heading", "The Ferry"),
        ("heading", "Verse 1"),
        ("stanza", "Down by the water", "the ferry is late"),
        ("heading", "Chorus"),
        ("stanza", "Row, row", "row home"),
        ("heading", "Verse 2"),
        ("stanza", "Home by the harbour", "the lamp is lit"),
    ]


def test_sections_reach_the_song():
    (song,) = analyse(SHEET, "a.cho", "lyrics").poems()
    assert [it.label for it in song.sections] == ["Verse 1", "Chorus", "Verse 2"]


def test_lrc_has_no_times_or_tags_and_a_pause_parts_stanzas():
    text = (
        "[ti:The Ferry]\n[ar:Ann Lee]\n[offset:+500]\n[00:01.00]F: Down by the water\n"
        "[00:04.20][01:04.20] <00:04.20>the <00:04.90>fer<00:05.10>ry\n[00:09.00]♪\n[0:12]Row\n"
    )
    assert blocks(text, "a.lrc") == [
        ("heading", "The Ferry"),
        ("stanza", "Down by the water", "the ferry"),
        ("stanza", "Row"),
    ]


@pytest.mark.parametrize("path", ["a.cho", "a.lrc"])
def test_a_sheet_is_a_song_unless_told_otherwise(path):
    engine = ENGINE if "song" in ENGINE.forms else engine_with(define={"song": {"lines": 2}})
    assert Analysis(engine, "Row", path).regions.declarations.form_at(0) == "song"
    assert engine.form_for(path, "haiku") == "haiku"


@pytest.mark.parametrize("path", ["a.txt", "a.md", "a.org"])
@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("[G]Down by the wa[D/F#]ter [C]", ["Down by the water"]),
        ("[Am][F]Row [C7sus4]softly [N.C.]home", ["Row softly home"]),
        ("G      D/F#   Em7\nDown by the water\nC\nthe ferry", ["Down by the water", "the ferry"]),
        ("A\nDown by the water\nAm\nthe ferry", ["Down by the water", "the ferry"]),
        ("Down\n[G] [C]\nIntro: G C | D (x2)\ne|--0--2h3--|\nhome", ["Down", "home"]),
        ("Capo 2\nTuning: D A D G A D\nAm7 - D (hold)\nCapo in hand", ["Capo in hand"]),
        ("I\nAm\nA\ncloud", ["I", "Am", "A", "cloud"]),
        ("Am I\nA Bad Egg\nA B C D E\nBe\nAdd", ["Am I", "A Bad Egg", "A B C D E", "Be", "Add"]),
        ("A (1)\nbird (1)", ["A (1)", "bird (1)"]),
        ("B", ["B"]),
    ],
)
def test_chords_are_never_counted_and_words_always_are(path, text, spoken):
    assert blocks(text, path) == [("stanza", *spoken)]


def test_a_link_is_no_chord():
    text = "[A](https://example.org) frog, [Am](am.md) I, [A][ref] pond, [[A]] cat, [A]nd so"
    assert blocks(text, "a.md") == [("stanza", "A frog, Am I, A pond, A cat, And so")]
