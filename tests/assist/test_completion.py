"""Completion of rhymes, refrains and directives."""

import pytest

from syllabify_lsp import pronounce
from syllabify_lsp.assist.completion import plan_completions
from tests.poems import GOOD, LIMERICK, TRIOLET, VILLANELLE, analyse, edited, found, with_cursor

FIRST = "The winter sun is low behind the hill\n"
PARAGRAPH = """\
These were written over one winter, mostly on the train to work, and
then copied out in the evening with very little changed, except where
a word would not fit,"""


def offered(snippet, form=None, path="a.md"):
    text, row, column = with_cursor(snippet)
    return plan_completions(analyse(text, path, form), row, column)()


def words(snippet, form=None, path="a.md"):
    return [completion.text for completion in offered(snippet, form, path)]


def fitting(snippet):
    return [it for it in offered(snippet, "heroic-couplet") if "off the metre" not in it.detail]


def test_rhymes_fit_the_syllables_left_and_finish_the_poem():
    snippet = f"{FIRST}and all the fields below are lying $0"
    assert words(snippet, "heroic-couplet")[0] == "still"
    assert "hill" not in words(snippet, "heroic-couplet")
    for span, word, _, _ in fitting(snippet):
        assert 1 in pronounce(word).possible
        assert found(edited(snippet[:-2], [(span, word)]), form="heroic-couplet") == []


def test_a_line_that_is_filled_by_symbols_alone_is_offered_no_misfit():
    snippet = f"{FIRST}{'& ' * 10}$0"
    assert offered(snippet, "heroic-couplet") == fitting(snippet)


def test_rhymes_fit_the_stress_left():
    two_left = [it.text for it in fitting(f"{FIRST}and all the fields below are bare $0")]
    assert "until" in two_left
    assert "still" not in two_left


@pytest.mark.parametrize("begun", ["", "d"])
def test_an_apt_word_that_is_off_the_metre_is_offered_and_says_so(begun):
    above = "I left my coat and boots upon the floor\n"
    snippet = f"{above}and then I heard a stranger knocking at the {begun}$0"
    details = {it.text: it.detail for it in offered(snippet, "heroic-couplet")}
    assert details["door"] == "1 syllable, off the metre, rhymes with floor"
    assert len(details) <= 8


def test_what_is_typed_narrows_the_rhymes_and_is_replaced():
    (first, *rest) = offered(f"{FIRST}*and all the fields below are lying st$0*", "couplet")
    assert (first.text, first.span) == ("still", (1, 36, 38))
    assert all(completion.text.startswith("st") for completion in rest)


@pytest.mark.parametrize("form", [None, "free", "lyrics", "couplet", "iambic-pentameter"])
def test_the_word_that_makes_sense_comes_first(form):
    snippet = "I left my coat and boots upon the floor\nand heard a stranger knocking at the $0"
    assert words(snippet, form)[0] == "door"


def test_it_knows_todays_english():
    snippet = "My brother says he's feeling like a slob\nhe's going out today to get a $0"
    assert words(snippet)[0] == "job"
    snippet = "I don't know why the morning's such a fuss\nI grab my bag and run to catch the $0"
    assert words(snippet)[0] == "bus"


def ending_in(*ends):
    """Lines with these last words, and a line that lacks one. An empty word parts stanzas."""
    lines = [end and f"and all the while we thought about the {end}" for end in ends]
    return "\n".join([*lines, "and then we turned to look upon the $0"])


@pytest.mark.parametrize(
    ("ends", "partners"),
    [
        (["night"], {"night"}),
        (["night", "day"], {"night", "day"}),
        (["night", "day", "light"], {"day"}),
        (["night", "day", "way"], {"night"}),
        (["night", "light", "day"], {"day"}),
        (["night", "day", "light", "way"], set()),
        (["night", "light", "day", "way", "sea"], {"sea"}),
        (["night", "day", "way", "light", "", "sea", "hill"], {"hill"}),
        (["night", "day", "light", "way", "", "sea", "hill"], {"sea"}),
        (["night", "day", "light", "way", "", "sea"], set()),
        (["night", "day", "road", "way", "", "sea", "hill", "cat"], {"hill"}),
    ],
)
def test_the_scheme_so_far_chooses_the_rhyme(ends, partners):
    assert {it.detail.rpartition(" ")[2] for it in offered(ending_in(*ends))} == partners


def test_couplets_go_on_in_step_after_a_triplet():
    found = offered(ending_in("night", "light", "fight", "day"), "heroic-couplet")
    assert {it.detail.rpartition(" ")[2] for it in found} == {"day"}


def test_double_spaced_lines_rhyme():
    above = f"{FIRST}\nand nothing moves along the frozen lane\n\n"
    assert "still" in words(f"{above}and all the fields below are lying $0")


def test_prose_under_a_plain_heading_gets_no_rhymes():
    assert words("Meeting notes\n\nWe agreed to the $0") == []


def test_near_rhymes_are_offered_and_say_so():
    found = offered(
        "I never thought that I would fall in love\nor stand so still, and be afraid to $0"
    )
    assert {it.text: it.detail for it in found[:5]}["move"] == "1 syllable, nearly rhymes with love"


def test_a_strict_form_is_offered_no_rhyme_that_it_would_fail():
    directive = "<!-- syllabify: form=couplet strictness=strict -->\n"
    found = words(
        f"{directive}I thought of all the people that I love\nand watched the stars begin to $0"
    )
    assert "above" in found
    assert "move" not in found


def test_a_line_that_scans_by_an_elision_has_rhymes():
    assert "still" in words(f"{FIRST}and many a field below is lying $0", "heroic-couplet")


def test_crude_words_come_last():
    found = words(
        "I lay all day upon the summer grass\nand then I fell and landed on my a$0", "couplet"
    )
    assert found[-1] == "ass"
    assert len(found) > 1


def test_a_made_up_word_has_rhymes():
    assert "night" in words("I met a little snight\nwho stayed up all the $0", "couplet")


def test_the_rhyme_is_the_one_that_the_scheme_wants():
    assert "note" in words(LIMERICK.split(" float")[0] + " $0", "limerick")
    assert "key" in words(LIMERICK.split(" tree")[0] + " $0", "limerick")


@pytest.mark.parametrize(
    ("form", "poem", "line"), [("triolet", TRIOLET, 7), ("villanelle", VILLANELLE, 10)]
)
def test_a_refrain_is_offered_whole(form, poem, line):
    rows = poem.split("\n")
    assert words("\n".join([*rows[:line], "$0"]), form) == [rows[line]]
    assert words("\n".join([*rows[:line], rows[line][:7] + "$0"]), form) == [rows[line]]


@pytest.mark.parametrize(
    ("snippet", "path", "expected"),
    [
        ("<!-- syllabify: form=$0 -->", "a.md", "tanka"),
        ("# syllabify: form = so$0", "a.txt", "sonnet"),
        ("#+form: $0", "a.org", "free"),
        ("---\nform: $0\n---", "a.md", "haiku"),
        ("# syllabify: ig$0", "a.txt", "ignore-file"),
        ("# syllabify: ignore=rhyme, $0", "a.txt", "metre"),
    ],
)
def test_directives(snippet, path, expected):
    assert expected in words(snippet, path=path)


@pytest.mark.parametrize(
    ("snippet", "form"),
    [
        (f"{FIRST}and all the $0", None),
        (f"{FIRST}$0", None),
        (f"{FIRST}and all the fields below are lost in fog $0", "heroic-couplet"),
        (f"{FIRST}and all the fields below are lying $0", "blank-verse"),
        (f"{FIRST}and all the fields below are lying still $0", None),
        (f"{FIRST}and all the fields below are lying still $0", "couplet"),
        (
            f"{FIRST}and all the fields below are lying still\nand so we turn to go into the $0",
            None,
        ),
        (f"{FIRST}and frost is on the road\n\nand all the fields below are lying $0", None),
        ("A Long Night\nwho stayed up all the $0", None),
        (f"{PARAGRAPH} and the rest of the book was put in order in the $0", None),
        (f"{FIRST}and all the $0 fields below", "couplet"),
        (f"{FIRST}and all is still\nand so we $0", "couplet"),
        (f"{GOOD[:-4]}$0", "haiku"),
        ("The best form: $0", None),
        (f"{FIRST}The b$0", "heroic-couplet"),
        (f"{FIRST}The st$0", "couplet"),
        (f"{FIRST}and all the $0", "heroic-couplet"),
        (f"{FIRST}and all the fields below are lying st$0ll", "couplet"),
    ],
)
def test_silence_where_no_rhyme_is_wanted(snippet, form):
    assert words(snippet, form) == []


@pytest.mark.parametrize("form", ["sonnet", "couplet"])
@pytest.mark.parametrize(
    ("partner", "begun", "whole"),
    [
        ("cold", "gol", "go"),
        ("cold", "ol", "old"),
        ("way", "da", "day"),
        ("moon", "s", "so"),
        ("door", "mo", "shore"),
        ("bend", "fr", "men"),
        ("meet", "swe", "me"),
        ("night", "bri", "I"),
        ("light", "nig", "nigh"),
        ("seem", "drea", "Dream"),
        ("caught", "thoug", "though"),
        ("ringing", "singin", "sing"),
        ("bring", "spri", "wick"),
    ],
)
def test_part_of_a_word_is_completed_and_a_whole_one_is_left(form, partner, begun, whole):
    lines = [FIRST.replace("hill", partner), *[FIRST] * (form == "sonnet")]
    start = "".join(lines) + "I stand beside the gate and watch them "
    assert words(f"{start}$0", form)
    assert words(f"{start}{begun}$0", form)
    assert words(f"{start}{whole}$0", form) == []


@pytest.mark.parametrize("end", ["all the sand.", "all the sand", "all"])
def test_a_refrain_that_may_be_finished_is_left(end):
    above = "\n".join(VILLANELLE.split("\n")[:6])
    assert words(f"{above}\nThe tide comes in and covers {end}$0", "villanelle") == []
    assert len(words(f"{above}\nThe tide$0", "villanelle")) == 1


def test_a_finished_directive_is_left():
    assert words("# syllabify: form=haiku$0", path="a.txt") == []
    assert words("# syllabify: ignore$0", path="a.txt") == []


NIGHT = "I walked along the river in the night\n"


@pytest.mark.parametrize(
    ("snippet", "form"),
    [
        (f"{NIGHT}and saw the moon was shining bright.$0", "couplet"),
        (f"{NIGHT}and saw the moon above the tree,$0", "couplet"),
        (f"{NIGHT}and saw the shining *li*$0", "couplet"),
        (f"[C]{NIGHT}[Am]and saw the moon was shining [$0G]", "song"),
        ("<!-- syllabify: form=hai$0ku -->", None),
        ("<!-- syllabify:$0 form=haiku -->", None),
    ],
)
def test_nothing_is_written_onto_a_mark_or_into_a_name(snippet, form):
    assert offered(snippet, form) == []


@pytest.mark.parametrize("opening", ["“", "*", "—", "[G]", "[F#m]", "«", "&ldquo;"])
def test_a_rhyme_may_follow_an_opening_mark(opening):
    assert "light" in words(f"{NIGHT}and saw above the hill a {opening}$0", "couplet")


def test_a_line_in_capitals_is_completed_in_capitals():
    assert words(f"{NIGHT}AND SAW ABOVE THE HILL A SHINING L$0", "couplet")[0] == "LIGHT"


def test_a_song_rhymes_on_the_word_before_a_cry():
    first = "I'm driving down the road tonight, yeah\n"
    assert "light" in words(f"{first}Got nothing but the radio li$0", "song")


@pytest.mark.parametrize(
    ("snippet", "word"),
    [
        (LIMERICK.replace("tree.", "$0"), "tree"),
        ("I never meant to make you cry\nI never meant to tell a lie\nI never even wondered why\n"
         "I never got to say $0", "goodbye"),
        ("We're driving down to Texas\nWe're leaving here today\nThere's nothing on the highway\n"
         "To make me want to $0", "stay"),
        ("I left my heart out on the floor (oh oh)\nThe night that you walked out the $0", "door"),
        ("I left my heart out on the floor, baby\nThe night that you walked out the $0", "door"),
        ("I spent the whole night cryin'\n'Cause I knew that you were $0", "lyin'"),
        ("I really meant to send it\nSo please, my dear, don't end $0", "it"),
    ],
)  # fmt: skip
def test_undeclared_verse_is_completed_as_its_writer_would(snippet, word):
    assert word in words(snippet)[:5]


@pytest.mark.parametrize("line", ["And then I walked out through the", "And I walked out the"])
def test_a_song_may_bend_its_tune_but_lyrics_may_not(line):
    first = "I saw you standing in the rain\nWaiting for the midnight train"
    snippet = f"[Verse 1]\n{first}\n\n[Verse 2]\nI left my jacket on the floor\n{line} $0"
    assert "door" in words(snippet, "song")[:3]
    assert "door" not in words(snippet, "lyrics")


def test_a_rule_is_offered_before_another_key():
    assert "metre" in words("<!-- syllabify: ignore=$0 form=haiku -->")
