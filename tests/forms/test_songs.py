"""A song's shape, its differences under `song`, and its faults under `lyrics`."""

import random

import pytest

from syllabify_lsp import check, count
from syllabify_lsp.assist.actions import plan_actions
from syllabify_lsp.assist.completion import plan_completions
from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.assist.hover import hover
from syllabify_lsp.assist.outline import outline
from syllabify_lsp.assist.places import place_at
from syllabify_lsp.forms.targets import wanted_stress, wanted_syllables
from tests.poems import ENGINE, GOOD, WRONG, analyse

FIRST = """\
The ferry leaves at half past nine
and takes the light away
I watch it from the harbour wall
and wish that you would stay"""
SECOND = """\
The kettle sings, the windows steam
the cat is on the chair
I set the table just for one
and leave your letter there"""
CHORUS = "Carry me over the water\ncarry me home"
BARE = f"{FIRST}\n\n{CHORUS}\n\n{SECOND}"
ORIGINAL = "[Original]\nStille Nacht, heilige Nacht (7)\nAlles schläft, einsam wacht (6)"


def hints(text, path="a.txt", form=None):
    return [label for *_, label in Hinter(analyse(text, path, form)).hints(0, 10_000)]


def faults(text, path="a.txt"):
    rows = text.split("\n")
    return [
        (it.rule, rows[it.line - 1][it.column - 1 : it.end_column - 1])
        for it in check(text, form="lyrics", path=path)
    ]


def labelled(*labels):
    return "\n\n".join(map("".join, zip(labels, (FIRST, CHORUS, SECOND), strict=True)))


SHEET = labelled("[Verse 1]\n", "[Chorus]\n", "[Verse 2]\n")
SHEETS = {
    "brackets": ("a.txt", SHEET),
    "colons": ("a.txt", labelled("Verse 1:\n", "Chorus:\n", "Verse 2:\n")),
    "capitals": ("a.txt", labelled("VERSE ONE\n", "CHORUS x2\n", "VERSE TWO\n")),
    "singers": ("a.txt", labelled("[Verse 1: Ann Lee]\n", "(Chorus)\n", "Verse 2: Jo\n")),
    "before the words": ("a.txt", labelled("[Verse 1] ", "Chorus: ", "[Verse 2] ")),
    "numbers": ("a.txt", labelled("1. ", "Chorus:\n", "2. ")),
    "only the chorus": ("a.txt", labelled("", "Chorus:\n", "") + "\n\nRepeat chorus"),
    "no blank lines": ("a.txt", SHEET.replace("\n\n", "\n")),
    "double-spaced": ("a.txt", SHEET.replace("\n\n", "\n").replace("\n", "\n\n")),
    "wide gaps": ("a.txt", SHEET.replace("\n\n", "\n\n\n")),
    "headings": ("a.md", "# Ferry\n\n" + labelled("## Verse 1\n\n", "## Chorus\n", "## Verse 2\n")),
    "bold": ("a.md", labelled("**Verse 1**\n", "**Chorus**\n", "**Verse 2**\n")),
    "fenced": ("a.md", f"```\n{SHEET}\n```"),
    "directions": ("a.txt", f"Capo 2\nKey: G\n\n[Intro]\nG C D\n\n{SHEET}\n(x2)\n\n[Guitar Solo]"),
    "ad-libs": ("a.txt", SHEET.replace("nine", "nine (yeah)").replace("cat", "cat [ooh]")),
    "backing": ("a.txt", SHEET.replace("away", "away\n(takes it all away)")),
    "repeats": ("a.txt", SHEET.replace("home", "home x2").replace("stay", "stay (2x)")),
    "rows of chords": ("a.txt", "Capo 2\n\n" + BARE.replace("\nand", "\nG    D/F#  Em\nand")),
    "chords in words": ("a.md", BARE.replace("the ", "[G]the ").replace("ter", "[Am]ter")),
    "chordpro": (
        "a.cho",
        "{title: Ferry}\n{capo: 2}\n" + labelled("{sov}\n", "{soc}\n", "{eoc}\n{sov}\n"),
    ),
}


@pytest.mark.parametrize(("path", "sheet"), SHEETS.values(), ids=SHEETS)
def test_a_sheet_is_a_song_with_the_counts_of_its_bare_words(path, sheet):
    bare = [line.count for line in count(BARE)]
    assert [line.count for line in count(sheet, path=path)] == bare
    assert hints(sheet, path) == list(map(str, bare))
    assert faults(sheet, path) == []
    longer = sheet.replace("one\n", "one now\n")
    assert hints(longer, path)[-2] == "9 (+1)"
    assert check(longer, path=path) == []
    assert [rule for rule, _ in faults(longer, path)] == ["syllable-count"]


@pytest.mark.parametrize(
    "text",
    [
        f"## Intro\n\n{GOOD}\n\n## Hook\n\n{GOOD}",
        f"Bridge over the stream\nchorus of frogs in the reeds\nthe moon does not move\n\n{GOOD}",
        f"Choose [A] if you like.\n\n{GOOD}",
        f"Chorus:\n{CHORUS}\n\n\n{GOOD}",
        f"# Song\n\n{SHEET}\n\n# Haiku\n\n{GOOD}",
    ],
)
def test_other_text_is_not_taken_for_a_song(text):
    assert analyse(text, "a.md").poems()[-1].form.name == "haiku"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Bridge\n\n", "Chorus\n\n"),
        ("## Dawn\n\n", "## Chorus\n\n"),
        ("Verse 1\n", "Verse 2\n"),
        ("A\n", "B\n"),
    ],
)
def test_the_titles_of_haiku_make_no_song(first, second):
    found = check(f"{first}{GOOD}\n\n{second}{WRONG}", path="a.md")
    assert [it.rule for it in found] == ["syllable-count"]


@pytest.mark.parametrize(
    "text",
    [
        "## Verse 1\n\nThe writer opens with a greeting to the church.\n\n"
        "## Verse 2\n\nHe then turns to the matter of the collection.\nIt was a sore point.",
        "Verse 3: Here he turns to the matter of the collection.",
        f"ANNA:\n{FIRST}\n\nCHORUS:\n{CHORUS}\n\nOLD MAN:\n{SECOND}",
    ],
)
def test_a_commentary_or_a_play_is_no_song(text):
    assert not any(poem.is_song for poem in analyse(text, "a.md").poems())


def test_a_label_follows_an_edit_of_the_words_below_it():
    analysis = analyse("\n\n".join(["Chorus", "carry me home", *[FIRST] * 12]))
    assert analysis.poems()[-1].is_song
    analysis.replace(2, 3, ["The writer opens with a greeting to the church."])
    assert not analysis.poems()[-1].is_song


def test_one_chorus_makes_no_song_of_a_book():
    book = "\n\n".join([FIRST] * 40 + [f"CHORUS\n{CHORUS}"])
    assert [poem.form for poem in analyse(book).poems()] == [None]


def test_the_lines_of_a_double_spaced_verse_are_not_held_to_each_other():
    assert faults(FIRST.replace("\n", "\n\n")) == []


def test_a_letter_has_no_counts_but_an_epistle_in_verse_has():
    assert hints("Dear Anna,\n\nthank you for the") == []
    assert hints(f"Dear Anna,\n\n{FIRST}") == ["8", "6", "8", "6"]


def test_a_declared_form_is_kept():
    assert check(f"[Verse 1]\n{WRONG}", form="haiku")[0].rule == "syllable-count"


def test_verses_match_line_by_line_when_one_has_a_line_more():
    longer = SHEET.replace("chair", "chair\nthe radio is playing something slow")
    assert hints(longer)[-5:] == ["8", "6", "10 (extra line)", "8", "6"]
    assert faults(longer) == [("line-count", "the radio is playing something slow")]
    shorter = SHEET.replace("away", "away\nthe radio is playing something slow")
    assert hints(shorter)[-4:] == ["8", "6", "8", "6"]


def test_choruses_match_choruses():
    assert hints(f"{SHEET}\n\n[Chorus]\n{CHORUS} again")[-2:] == ["8", "6 (+2)"]


def test_a_cue_for_the_chorus_is_no_label_for_the_next_verse():
    text = f"{FIRST}\n\nChorus:\n{CHORUS}\n\n{SECOND}\n\nChorus\n\n{SECOND} now"
    assert faults(text) == [("syllable-count", "and leave your letter there now")]


def test_the_lead_sings_words_in_brackets_where_the_verses_need_them():
    text = "Amazing grace (how sweet the sound)\nthat saved a wretch like me\n\n" + SECOND[:58]
    assert hints(text, form="lyrics") == ["8", "6", "8", "6"]
    assert faults(SHEET.replace("just for one", "just for (yeah)"))[0][0] == "syllable-count"


def test_a_verse_being_typed_is_matched_from_the_top():
    for typed in "I", "I set the", "I set the table just":
        text = SHEET[: SHEET.index("I set")] + typed
        (song,) = analyse(text).poems()
        assert wanted_syllables(song)[-1] == (8, 8)
        assert wanted_stress(song.counterparts[-1], ENGINE.prosody) == "-+-+-+-+"


@pytest.mark.parametrize(
    ("first", "second", "word"),
    [
        ("Happy birthday, little darling", "Again tonight, alone, awake", "Again"),
        ("The ferry leaves at half past nine", "I saw the hotel by the sea", "hotel"),
        ("The ferry leaves at half past nine", "Dark and cold the wind was and the", "the"),
        ("The ferry leaves at half past nine", "Happy the man who stays at home", None),
        ("The ferry leaves at half past nine", "I walked into the cold grey dawn", None),
        ("the cat does not move", "the dog does not stir", None),
        ("Over the hills and far away", "Beside the road I sat and wept", None),
        ("Carry me over the water", "Sing me a song in the morning", None),
        ("Carry me over the water", "Again tonight, alone, awake", "Again"),
    ],
)
def test_stress_against_the_tune(first, second, word):
    text = f"{first}\n\n{second}"
    assert faults(text) == ([("tune", word)] if word else [])
    assert all(it.severity == "info" for it in check(text, form="lyrics"))
    assert ("stress" in hints(text, form="song")[1]) == bool(word)
    assert check(text, form="song") == []


def test_an_original_in_another_language_gives_its_counts():
    english = "[Translation]\nQuiet night, oh holy night\nall is calm, all is bright"
    for text in f"{ORIGINAL}\n\n{english}", f"{english}\n\n{ORIGINAL}":
        assert faults(text) == []
        assert faults(text.replace("oh ", "")) == [("syllable-count", "Quiet night, holy night")]


def test_an_original_sets_the_tune_wherever_it_stands():
    text = "Again tonight, alone, awake\n\nOriginal:\nHappy birthday, little darling"
    assert faults(text) == [("tune", "Again")]


def test_each_translation_follows_the_original_above_it():
    pair = "[Original]\n{}\n\n[Parody]\n{}\n\n"
    text = pair.format(FIRST, SECOND) + pair.format(CHORUS, f"{CHORUS} now")
    assert faults(text) == [("syllable-count", "carry me home now")]


@pytest.mark.parametrize("line", ["I hope the storm will begin soon", "I hear the big ocean roar"])
def test_fixes_keep_to_the_count_and_the_tune(line):
    text = SHEET.replace("I set the table just for one", line)
    analysis = analyse(text, form="lyrics")
    place = analysis.findings()[0].span[:2]
    actions = plan_actions(analysis, place, place, asked=True)()
    rewordings = [it.edits for it in actions if it.title.startswith(("Change", "Add", "Drop"))]
    assert rewordings
    for edits in rewordings:
        fixed = line
        for (_, start, end), new in sorted(edits, reverse=True):
            fixed = fixed[:start] + new + fixed[end:]
        assert faults(text.replace(line, fixed)) == []


@pytest.mark.parametrize("form", ["lyrics", None])
@pytest.mark.parametrize(
    ("begun", "wanted", "unwanted"),
    [("and leave your letter", "there", "despair"), ("and leave you to", "despair", "there")],
)
def test_completion_follows_the_first_verse(form, begun, wanted, unwanted):
    text = SHEET.replace("and leave your letter there", f"G     D\n{begun} ")
    analysis = analyse(text, "a.txt", form)
    offered = plan_completions(analysis, len(analysis.source) - 1, len(begun) + 1)()
    words = [it.text for it in offered]
    assert wanted in words
    assert unwanted not in words
    assert "nightmare" not in words


def test_hover_names_the_counterpart():
    analysis = analyse(SHEET.replace("chair", "armchair"))
    _, text = hover(place_at(analysis, 12, 5), ENGINE, markdown=False)
    assert '1 syllable more than "and takes the light away" in Verse 1' in text


def test_the_outline_lists_the_sections():
    (symbol,) = outline(analyse(f"# Ferry\n\n{SHEET}", "a.md"))
    assert (symbol.name, symbol.detail) == ("Ferry", "song")
    assert [(it.name, it.first.line, it.last.line) for it in symbol.children] == [
        ("Verse 1", 3, 6),
        ("Chorus", 9, 10),
        ("Verse 2", 13, 16),
    ]


@pytest.mark.parametrize("form", ["lyrics", None])
@pytest.mark.parametrize("seed", range(3))
def test_a_long_song_follows_its_edits(form, seed):
    rng = random.Random(seed)
    analysis = analyse("\n\n".join([SHEET] * 30), "a.md", form)
    typed = ["", "", "# Next", "[Chorus]", "---", "oh what a long long line this is", "G C D", "la"]
    for _ in range(12):
        row = rng.choice([rng.randrange(6), rng.randrange(len(analysis.source) - 2)])
        analysis.replace(row, row + rng.randrange(3), rng.choices(typed, k=rng.randint(1, 2)))
        fresh = analyse("\n".join(analysis.source), "a.md", form)
        assert Hinter(analysis).hints(400, 600) == Hinter(fresh).hints(400, 600)
        assert analysis.findings() == fresh.findings()


def test_an_edit_far_into_a_song_leaves_the_rest_checked():
    analysis = analyse("\n\n".join([FIRST] * 400), form="lyrics")
    assert analysis.findings() == []
    analysis.replace(1000, 1001, ["The ferry leaves at nine"])
    assert sum(map(len, analysis.unchecked())) < 40
    assert [it.span.line for it in analysis.findings()] == [1000]
    assert len(analysis.poems()) == analysis.poems_checked() == 1
