import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import syllabify_lsp
from syllabify_lsp.prosody.metre import poem_metre_name
from tests.poems import ENGINE, LIMERICK

PENTAMETER = """\
The evening settles on the quiet farm,
And all the cattle gather at the gate;
Over the hill a bell begins to ring,
To tell the village that the hour is late."""

TROCHEES = """\
Softly falls the rain of autumn
On the rooftops of the city,
On the gardens and the orchards,
On the river and the harbour."""

ANAPESTS = """\
As I walked by the side of the river at night,
I was met by a man with a lamp in his hand,
And he asked me the way to the house on the hill,
In a language I never could quite understand."""

DACTYLS = """\
Over the mountains and under the stars,
Riding the wind from the edge of the sea,
Swallows are carrying summer along,
Bringing it back to the meadow and me."""

HYMN = """\
The morning breaks upon the hill,
The shadows flee away;
The birds awake in every tree
To greet the coming day."""

FREE_VERSE = """\
My mother kept buttons in a biscuit tin.
When she died we found
four hundred of them, sorted by nothing,
and no coat
that any of them would fit."""

PROSE = (
    "The committee met on Tuesday to discuss the budget, and after some disagreement about the "
    "cost of repairs it decided to postpone the vote until next month."
)


@pytest.mark.parametrize(
    ("poem", "name"),
    [
        (PENTAMETER, "iambic pentameter"),
        (TROCHEES, "trochaic tetrameter"),
        (ANAPESTS, "anapestic tetrameter"),
        (DACTYLS, "dactylic tetrameter"),
        (HYMN, "common metre"),
        (LIMERICK, "anapestic, lines of 3-3-2-2-3 feet"),
        ("Shall I compare thee to a summer's day?", "iambic pentameter"),
    ],
)
def test_metres_are_named(scan, poem, name):
    assert scan(poem).name == name


@pytest.mark.parametrize(
    "text",
    [
        FREE_VERSE,
        PROSE,
        "Rain on the tin roof\na kettle starts to whisper\nnobody gets up",
        "Winter morning light\nfalling on the frozen pond\nnothing moves at all",
    ],
)
def test_free_verse_prose_and_haiku_have_stress_but_no_metre(scan, text):
    scansion = scan(text)
    assert scansion[1:] == (None, None, None)
    for line in scansion.lines:
        assert len(line.beats) == len(line.stress)
        assert "+" in line.beats
        assert "----" not in line.beats
        assert {"+", "-"} == set(line.stress)
        assert (line.metre, line.feet, line.foot_starts) == (None, None, ())


@pytest.mark.parametrize(
    ("poem", "name", "beats"),
    [
        (
            "Jack and Jill went up the hill / To fetch a pail of water; / Jack fell down and broke"
            " his crown, / And Jill came tumbling after.",
            "ballad metre",
            "+-+-+-+ -+-+-+- +-+-+-+ -+-+-+-",
        ),
        (
            "Jack and Jill went up the hill, / To fetch a pail of water; / Jack fell down, and"
            " broke his crown, / And Jill came tumbling after.",
            "ballad metre",
            "+-+-+-+ -+-+-+- +-+-+-+ -+-+-+-",
        ),
        (
            "Break, break, break, / On thy cold gray stones, O Sea! / And I would that my tongue"
            " could utter / The thoughts that arise in me.",
            "accentual verse of 3 beats",
            "+++ --+-+-+ --+--+-+- -+--+-+",
        ),
        (
            "Hickory dickory dock, / The mouse ran up the clock. / The clock struck one, / The"
            " mouse ran down, / Hickory dickory dock.",
            "accentual, lines of 3-3-2-2-3 beats",
            "+--+--+ -+-+-+ -+-+ -+-+ +--+--+",
        ),
        (
            "Take her up tenderly, / Lift her with care; / Fashioned so slenderly, / Young, and so"
            " fair!",
            "dactylic dimeter",
            "+--+-- +--+ +--+-- +--+",
        ),
        (
            "Half a league, half a league, / Half a league onward, / All in the valley of Death /"
            " Rode the six hundred.",
            "dactylic, lines of 2-2-3-2 feet",
            "+--+-- +--+- +--+--+ +--+-",
        ),
    ],
)
def test_accentual_verse_and_short_dactyls(scan, poem, name, beats):
    scansion = scan(poem.replace(" / ", "\n"))
    assert (scansion.name, [line.beats for line in scansion.lines]) == (name, beats.split())


def test_a_rhyme_word_takes_the_beat(scan):
    poem = """\
Two roads diverged in a yellow wood,
And sorry I could not travel both
And be one traveler, long I stood
And looked down one as far as I could"""
    assert scan(poem).lines[-1].beats == "-+-+-+--+"


def test_a_rhyme_takes_a_beat_where_there_is_no_metre(scan):
    scanned = scan(
        "I would give up the house and the car for one more look at the northern sky,\n"
        "a cold clear night, no moon, and a good map to find the stars by"
    )
    assert scanned.metre is None
    assert scanned.lines[1].beats.endswith("+")


@pytest.mark.parametrize(
    ("line", "stress"),
    [
        ("the woman in the photograph", "-+---+--"),
        ("once in November he phoned", "+--+--+"),
        ("an old dog crossed the linoleum", "-+++--+--"),
    ],
)
def test_free_verse_is_stressed_as_it_is_spoken(scan, line, stress):
    assert scan(f"{FREE_VERSE}\n{line}").lines[-1].stress == stress


@pytest.mark.parametrize("line", ["of the", "and it was in the refrigerator of a neighbour"])
def test_a_beat_falls_among_many_light_syllables(scan, line):
    scanned = scan(f"{FREE_VERSE}\n{line}").lines[-1]
    assert scanned.beats.count("+") > scanned.stress.count("+")
    assert "----" not in scanned.beats


@pytest.mark.parametrize("form", [None, "blank-verse"])
def test_a_double_iamb_puts_no_beat_on_an_article(form):
    text = f"{PENTAMETER}\nAnd the white horses wander to the stream,"
    line = syllabify_lsp.scan(text, form=form)[0].lines[-1]
    assert (line.beats, line.stress[:4], line.feet) == ("--++-+-+-+", "--++", 5)
    assert line.variations[:2] == ["pyrrhic", "spondee"]


def test_without_a_metre_no_word_takes_a_licence(scan, read):
    poem = f"{FREE_VERSE}\nthe eternal radiant wandering being"
    for line, (_, words) in zip(scan(poem).lines, read(poem), strict=True):
        assert line.readings == tuple(word.readings[0] for word in words)


@pytest.mark.parametrize(
    ("poem", "line", "beats", "foot_starts"),
    [
        (PENTAMETER, "Under the trees the weary horses stand,", "+--+-+-+-+", (0, 2, 4, 6, 8)),
        (PENTAMETER, "The children run to meet us in the garden,", "-+-+-+-+-+-", (0, 2, 4, 6, 8)),
        (TROCHEES, "On the windows of the town,", "+-+-+-+", (0, 2, 4, 6)),
        (ANAPESTS, "He bowed and he vanished away in the dark,", "-+--+--+--+", (0, 2, 5, 8)),
        (DACTYLS, "Singing a song of the end of the winter,", "+--+--+--+-", (0, 3, 6, 9)),
    ],
)
def test_inversion_feminine_ending_and_catalexis(scan, poem, line, beats, foot_starts):
    scanned = scan(f"{poem}\n{line}").lines[-1]
    assert (scanned.beats, scanned.foot_starts) == (beats, foot_starts)


@pytest.mark.parametrize(
    ("line", "place", "stress"),
    [
        ("The stars of heaven are shining on the sea,", 3, "1"),
        ("The stars of heaven glitter on the sea,", 3, "10"),
        ("A radiant light is shining on the sea,", 1, "10"),
        ("Her parched lips were open to the rain,", 1, "10"),
        ("And to the king a silver cup present,", 7, "01"),
        ("And to the king a silver present bring,", 6, "10"),
    ],
)
def test_each_word_is_said_so_that_the_line_scans(scan, line, place, stress):
    scanned = scan(f"{PENTAMETER}\n{line}").lines[-1]
    assert (scanned.readings[place].stress, scanned.beats) == (stress, "-+" * 5)


@pytest.mark.parametrize(
    ("poem", "line", "variation"),
    [
        (PENTAMETER, "Under the trees the weary horses stand,", "inversion"),
        (PENTAMETER, "The children run to meet us in the garden,", "feminine ending"),
        (PENTAMETER, "The day is done; the weary horses stand,", "caesura"),
        (PENTAMETER, "A radiant light is shining on the sea,", "elision"),
        (PENTAMETER, "The cold wind whistles in the empty barn,", "spondee"),
        (TROCHEES, "On the windows of the town,", "catalexis"),
        (ANAPESTS, "He bowed and he vanished away in the dark,", "headless"),
    ],
)
def test_variations_are_named(scan, poem, line, variation):
    first, *_, last = scan(f"{poem}\n{line}").lines
    assert variation in set(last.variations) - set(first.variations)


def test_strict_verse_elides_across_words(scan):
    line = "And saw the eternal stars above the sea,"
    scanned = scan("\n".join([PENTAMETER] * 4 + [line])).lines[-1]
    assert scanned.beats == "-+" * 5
    assert "".join(scanned.syllables).replace(" ", "") == line.replace(" ", "").strip(",")


def test_stress_as_read_aloud_may_leave_the_beats(scan):
    line = scan(f"{PENTAMETER}\nThe cold wind whistles in the empty barn,").lines[-1]
    assert (line.stress[:5], line.beats) == ("-+++-", "-+" * 5)


def test_the_opening_beat_of_a_trochaic_line_is_stressed(scan):
    assert scan(TROCHEES).lines[1].stress[:4] == "+-+-"


def test_a_poem_scans_alike_whatever_is_scanned_with_it(scan, read):
    poems = [PENTAMETER, FREE_VERSE, "", LIMERICK, TROCHEES, PROSE, DACTYLS]
    assert ENGINE.prosody.scanner.scan([read(poem) for poem in poems]) == [
        scan(poem) for poem in poems
    ]


def test_a_long_poem_keeps_its_metre(scan):
    scansion = scan("\n".join([HYMN] * 150))
    assert (len(scansion.lines), scansion.name) == (600, "common metre")


def test_a_long_line_keeps_its_metre(scan):
    (line,) = scan(" ".join([TROCHEES.replace("\n", " ")] * 5)).lines
    assert (line.metre, line.beats, line.feet) == ("trochaic", "+-" * 80, 80)


@pytest.mark.parametrize("text", ["", "* * *", "ab" * 400, "9" * 400, "x " + "9" * 99 + " x"])
def test_silent_lines_and_endless_words_have_no_metre(scan, text):
    (line,) = scan(text).lines
    assert line.metre is None
    assert len(line.stress) == len(line.syllables)


def test_a_line_is_never_elided_to_nothing(scan):
    assert scan("th'").lines[0].syllables == ("the",)


def test_words_with_many_readings_take_bounded_memory(read):
    poem = read("fire " * 3000)
    tracemalloc.start()
    (line,) = ENGINE.prosody.scanner.scan([poem])[0].lines
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(line.readings) == 3000
    assert peak < 150e6


WORDS = "the to of a fire heaven radiant beloved present many eternal 1999 th' naïve — , zzyx I'm"


@settings(max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=30), min_size=1, max_size=5))
def test_every_syllable_has_a_stress_and_a_beat(scan, read, lines):
    poem = "\n".join(map(" ".join, lines))
    for line, (_, words) in zip(scan(poem).lines, read(poem), strict=True):
        assert len(line.readings) == len(words)
        assert len(line.syllables) == len(line.stress) == len(line.beats)
        assert line.feet == (line.beats.count("+") if line.metre else None)


@pytest.mark.parametrize(
    ("feet", "name"),
    [
        ([5] * 13 + [6], "iambic pentameter"),
        ([3, 3, 4, 3] * 2, "short metre"),
        ([5, 2] * 3, "iambic, lines of 5-2 feet"),
        ([11, 11], "iambic, 11 feet"),
        ([5, 2, 3, 4, 1, 6, 2], "iambic"),
    ],
)
def test_patterns_of_length_are_named(feet, name):
    assert poem_metre_name("iambic", feet) == name


def test_a_line_of_bare_beats_keeps_them_among_anapests():
    (poem,) = syllabify_lsp.scan(
        "Break, break, break,\nOn thy cold gray stones, O Sea!\n"
        "And I would that my tongue could utter\nThe thoughts that arise in me.\n\n"
        "O, well for the fisherman's boy,\nThat he shouts with his sister at play!\n"
        "O, well for the sailor lad,\nThat he sings in his boat on the bay!"
    )
    assert (poem.lines[0].beats, poem.metre_name) == ("+++", "anapestic trimeter")


@pytest.mark.parametrize(
    "line",
    ["To linger out a purposefd overthrow", "Tthat thou in losing me shalt win much glory"],
)
def test_a_mistyped_word_is_scanned_in_any_of_its_readings(line):
    (poem,) = syllabify_lsp.scan(f"{PENTAMETER}\n{line}", form="blank-verse")
    assert len(poem.lines[-1].stress) == len(poem.lines[-1].syllables) >= 10
