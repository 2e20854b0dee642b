"""A stanza is weighed as well as its lines, and as strictly as its form asks."""

import pytest

from syllabify_lsp import check, scan

HYMN = """\
When I survey the wondrous cross
On which the Prince of glory died,
My richest gain I count but loss,
And pour contempt on all my pride."""

TYGER = """\
When the stars threw down their spears
And watered heaven with their tears,
Did he smile his work to see?
Did he who made the Lamb make thee?"""

ANAPESTS = """\
A bear and a badger set out for the moon
With a map and a lamp and a big wooden spoon.
The little green dragon was late for his tea,
So he flew over mountains and over the sea."""

MOWING = """\
There was never a sound beside the wood but one,
And that was my long scythe whispering to the ground.
What was it it whispered? I knew not well myself;
Perhaps it was something about the heat of the sun,"""

MODERN_LIMERICK = """\
The airline has shrunk every seat,
and there's no place to put both my feet.
My knees hit my chin,
I can't breathe out or in,
but at least there are pretzels to eat."""

IAMBIC_LIMERICK = """\
A man who came from Kent one day
Decided he would go away.
He packed up a bag
And he put out a flag,
And that is all I have to say."""

BREAK = "Break, break, break,\nOn thy cold gray stones, O Sea!"


def messages(text, form, **settings):
    return [found.message for found in check(text, form=form, settings=settings)]


@pytest.mark.parametrize(
    ("poem", "form"),
    [
        (HYMN, "iambic-tetrameter strictness=strict"),
        (TYGER, "trochaic-tetrameter"),
        (ANAPESTS, "metre=anapestic feet=4 rhyme=aabb strictness=strict"),
        (MOWING, "blank-verse strictness=loose"),
        (MODERN_LIMERICK, "limerick"),
        (BREAK, "metre=accentual feet=3"),
        ("The visible world, articulate at last", "blank-verse"),
        ("The rhythm of the visible sea at night", "blank-verse"),
    ],
)
def test_sound_verse_passes(poem, form):
    assert messages(poem, form) == []


@pytest.mark.parametrize(
    ("poem", "form", "message", "count"),
    [
        (HYMN, "trochaic-tetrameter", "reads as iambic tetrameter, where trochaic is wanted", 4),
        (HYMN, "anapestic-trimeter", "reads as iambic tetrameter, where anapestic trimeter", 4),
        (IAMBIC_LIMERICK, "limerick", "reads as iambic tetrameter", 3),
        (ANAPESTS, "iambic-tetrameter strictness=loose", "reads as anapestic tetrameter", 3),
        ("Under the willow the river is slow", "blank-verse", "reads as dactylic tetrameter", 1),
        ("Nobody answers the phone anymore", "blank-verse", "reads as dactylic tetrameter", 1),
        ("Forgot to pack his comb", "anapestic-trimeter", "too short for anapestic trimeter", 1),
        ("the most wonderful contraption you've ever seen", "anapestic-tetrameter", "con·TRAP", 1),
        (MOWING, "blank-verse", "", 1),
        ("The wind blew", "metre=accentual feet=4", "has 2 beats, expected 4", 1),
        (BREAK, "metre=accentual feet=5", "has 3 beats, expected 5", 1),
    ],
)
def test_another_metre_is_caught_and_named(poem, form, message, count):
    assert sum(message in found for found in messages(poem, form)) >= count


def test_one_licence_passes_but_not_one_in_every_line():
    plain = "The evening settles on the quiet farm\n"
    free = "We walked to the river when the day was done\n"
    assert messages(3 * plain + free, "blank-verse") == []
    assert "bends its metre too often" in messages(4 * free, "blank-verse")[0]


def test_extra_offbeats_pass_where_they_are_a_habit():
    plain = "The evening settles on the quiet farm\n"
    free = "We walked to the river when the day was done\n"
    freer = "We walked to the river under a silver moon\n"
    assert messages(9 * plain + 2 * free + freer, "blank-verse") == []
    assert "12 syllables" in messages(11 * plain + freer, "blank-verse")[0]
    slurred = "We walked to the river when the visible moon\n"
    assert "12 syllables" in messages(11 * plain + slurred, "blank-verse")[0]


def test_a_lone_extra_offbeat_goes_with_no_slur():
    plain = "The evening settles on the quiet farm\n"
    assert (
        messages(11 * plain + "We walked to the river when the day was done", "blank-verse") == []
    )
    slurred = "We walked to the river in a glorious dawn"
    for lines in 3, 11:
        assert "12 syllables" in messages(lines * plain + slurred, "blank-verse")[0]


@pytest.mark.parametrize(
    "line",
    ["And perhaps he will write, still unashamed", "Unwanted, remains there beside the door"],
)
def test_a_rising_word_may_miss_its_beat_after_a_light_start_or_a_pause(line):
    plain = "The evening settles on the quiet farm\n"
    assert messages(11 * plain + line, "blank-verse") == []
    assert messages(11 * plain + line, "blank-verse", strictness="strict")


def test_no_line_of_anapests_alone_runs_on_past_its_last_beat():
    line = "When the cook came to disagree"
    assert messages(line, "anapestic-dimeter") == []
    assert messages(4 * "When he looked at the sea\n" + line, "anapestic-dimeter")
    assert (
        messages(
            4 * "When he looked at the sea\n" + "And he fell in the water", "anapestic-dimeter"
        )
        == []
    )


@pytest.mark.parametrize(
    ("poem", "form", "line", "short"),
    [
        (ANAPESTS, "anapestic-tetrameter", "and a big wooden spoon", "and a spoon"),
        (MODERN_LIMERICK, "limerick", "there are pretzels to eat", "we can eat"),
    ],
)
def test_a_line_of_anapests_is_not_stretched_by_a_foot(poem, form, line, short):
    poem = poem.replace(line, short)
    (message,) = messages(poem, form)
    assert message.startswith("too short")
    assert messages(poem, form, strictness="loose") == []


BALLAD = """\
The ferry left at ten past four,
The sky was the colour of lead,
And Annie stood at the cabin door
With a scarf around her head."""


@pytest.mark.parametrize(
    ("words", "others", "message"),
    [
        ("ten past four", "four", "the line has 3 beats, expected 4"),
        ("the colour of lead", "lead", "the line has 2 beats, expected 3"),
        ("a scarf", "a woollen scarf", "the line has 4 beats, expected 3"),
    ],
)
def test_a_ballad_line_with_a_beat_too_few_or_too_many(words, others, message):
    assert messages(BALLAD, "ballad") == []
    assert messages(BALLAD.replace(words, others), "ballad") == [message]


def test_regular_anapests_are_accentual_too():
    stanza = """\
Then a cry, thin and high, split the darkening sky,
And we knew that the heron was near;
The ferryman, pale, took a hold of the rail,
And the passengers started to cheer."""
    assert messages(stanza, "ballad") == []


def test_a_long_stanza_vouches_for_a_rough_line_but_for_no_wrenched_word():
    plain = "The evening settles on the quiet farm\n"
    rough = "When I saw the shaft had me by the coat\n"
    assert messages(rough, "blank-verse")
    assert messages(11 * plain + rough, "blank-verse") == []
    for line in "The happy children return to forget", "Under the willow the river is slow":
        assert len(messages(11 * plain + line, "blank-verse")) == 1


def test_lines_of_the_wrong_length_are_not_given_another_metre():
    found = messages(HYMN, "blank-verse")
    assert len(found) == 4
    assert all("too short for iambic pentameter" in message for message in found)


@pytest.mark.parametrize(
    ("known", "made_up", "passes"),
    [("buffalo", "zuffalo", True), ("light", "zight", True), ("water", "zorper", False)],
)
def test_a_made_up_word_rhymes_as_it_is_spelled(known, made_up, passes):
    couplet = f"We thought of the {known}\nand spoke of the {made_up}"
    assert (messages(couplet, "couplet", strictness="strict") == []) == passes


def test_strict_verse_forces_no_stress():
    line = "At the sound of the bell all the tall giraffes ran"
    assert messages(line, "anapestic-tetrameter") == []
    assert "gi·RAFFES" in messages(line, "anapestic-tetrameter", strictness="strict")[0]


def test_an_unsettled_stress_passes_unless_the_verse_is_strict():
    line = "And from the forlorn world his visage hide"
    assert messages(line, "blank-verse") == []
    assert "for·LORN" in messages(line, "blank-verse", strictness="strict")[0]


def test_a_last_stress_gives_way_before_another():
    form = "anapestic-tetrameter strictness=strict"
    assert messages("The lion woke up from his afternoon nap", form) == []
    assert messages("We sat in the sun on a hot afternoon", form) == []
    assert messages("The lion woke up from his volcano nap", form)


def test_a_line_that_fails_is_scanned_as_it_reads():
    (poem,) = scan(IAMBIC_LIMERICK, form="limerick")
    assert [(line.metre, line.feet) for line in poem.lines[1:3]] == [
        ("iambic", 4),
        ("anapestic", 2),
    ]
    (poem,) = scan("A banana was lying on the floor", form="blank-verse")
    assert poem.lines[0].stress[1:4] == "-+-"


def test_a_superlative_keeps_its_syllables():
    (poem,) = scan("The fact is the sweetest dream that labor knows", form="blank-verse")
    assert poem.lines[0].beats == "-+--+-+-+-+"


@pytest.mark.parametrize(
    ("first", "second", "passes_at", "message"),
    [
        ("moon", "spoon", ["strict", "normal", "loose"], ""),
        ("time", "line", ["normal", "loose"], '"line" is not a true rhyme for "time"'),
        ("songs", "long", ["normal", "loose"], "not a true rhyme"),
        ("walked", "talk", ["normal", "loose"], "not a true rhyme"),
        ("eruptions", "construction", ["normal", "loose"], "not a true rhyme"),
        ("moon", "moon", ["normal", "loose"], '"moon" is rhymed with itself'),
        ("lake", "rain", ["loose"], "does not rhyme"),
        ("hill", "fog", [], "does not rhyme"),
    ],
)
def test_rhyme_at_each_strictness(first, second, passes_at, message):
    couplet = f"We thought of the {first}\nand spoke of the {second}"
    found = {
        it: messages(couplet, "couplet", strictness=it) for it in ("strict", "normal", "loose")
    }
    assert [strictness for strictness, faults in found.items() if not faults] == passes_at
    assert message in "".join(found["strict"])


def test_a_refrain_is_no_rhyme_with_itself():
    form = {"rhyme": "aaa", "refrains": [[1, 3]], "strictness": "strict"}
    poem = "We sing to the moon\nand dance with a spoon\nWe sing to the moon"
    assert messages(poem, "round", define={"round": form}) == []


def test_the_stress_that_a_user_gives_is_obeyed():
    rising, falling = (
        "We parked the car inside the old garage",
        "The garage door was open all the night",
    )
    for said, passes, fails in ("ga-RAGE", rising, falling), ("GA-rage", falling, rising):
        assert messages(passes, "blank-verse", words={"garage": said}) == []
        assert "garage" in messages(fails, "blank-verse", words={"garage": said})[0]


LIMERICK_SO_FAR = """\
A blackbird who wanted to sing
Rehearsed through the whole of the spring.
He practised at night
By the bicycle light,
"""


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("And he never remembered a thing.", None),
        ("And the neighbors were all complaining.", "only in a syllable that has no beat"),
        ("And he gathered a gigantic string.", "gi·GAN·tic"),
        ("And he studied forgetting a thing.", None),
    ],
)
def test_a_limerick_keeps_its_stresses_and_rhymes_on_the_beat(last, message):
    found = check(LIMERICK_SO_FAR + last, form="limerick")
    assert [message in f"{it.rule} {it.message}" for it in found] == [True] * bool(message)


def test_a_rhyme_off_the_beat_passes_when_loose():
    poem = LIMERICK_SO_FAR + "And the neighbors were all complaining."
    assert messages(poem, "limerick strictness=loose") == []


@pytest.mark.parametrize(
    "couplet",
    [
        "She climbs up the tower\nAnd stays for an hour",
        "For he's got Dad's armchair\nAnd his slippers to wear",
    ],
)
def test_an_ending_that_can_take_the_beat_rhymes(couplet):
    assert messages(couplet, "metre=anapestic feet=2 rhyme=aa") == []


def test_triple_rhymes_may_run_past_the_last_beat_in_pairs():
    first, second = "has lately taken up theology,", "are owed some kind of an apology."
    stanza = f"My uncle, who is eighty-three,\n{first}\nand says the birds in every tree\n{second}"
    assert messages(stanza, "iambic-tetrameter") == []
    (lone,) = messages(stanza.replace(second, "are very well."), "metre=iambic feet=4,4,4,2")
    assert "too long" in lone


DOUBLE_DACTYL = """\
Higgledy piggledy,
Emily Dickinson,
Out in a thunderstorm,
Lost a new shoe.
Melodramatically
Sitting on porcupines
Seemed to the visitors
Something to do."""


@pytest.mark.parametrize("strictness", ["normal", "strict"])
def test_a_double_dactyl_opens_each_line_on_a_beat(strictness):
    assert messages(DOUBLE_DACTYL, "double-dactyl", strictness=strictness) == []
    limping = DOUBLE_DACTYL.replace("Seemed to the visitors", "Annoyed the people and")
    assert len(messages(limping, "double-dactyl", strictness=strictness)) == 1


def test_strict_anapests_may_pass_over_a_stress_but_not_drop_an_offbeat():
    form = "anapestic-tetrameter strictness=strict"
    assert messages("Saw a bear and a badger set out for the moon", form) == []
    dropped = "He rode it to town on Saturday mornings"
    assert messages(dropped, form)
    assert messages(dropped, "anapestic-tetrameter") == []
