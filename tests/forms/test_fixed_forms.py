"""The forms that repeat words and lines, as poets vary them and as they break them."""

import pytest

from syllabify_lsp import check, scan
from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.forms.targets import due_endings, due_line
from syllabify_lsp.markup.lines import BLOCK_LINES
from tests.fixed_forms import (
    CLERIHEW,
    GHAZAL,
    HAIBUN,
    MONOKU,
    PANTOUM,
    PROSE,
    RONDEAU,
    SESTINA,
    TERCETS,
    TERZA_RIMA,
    TRIPLET,
)
from tests.kept_forms import COUPLETS, HYMN, KEPT
from tests.poems import ENGINE, GOOD, analyse, found, titled

SHORT = "hilltop cairn\none more stone\nfor our father"
LONG_GHAZAL = "\n".join(
    line and f"And as I have told you so often before, {line}" for line in GHAZAL.split("\n")
)


def changed(form, old, new):
    assert old in KEPT[form]
    return found(new.join(KEPT[form].rsplit(old, 1)), form=form)


@pytest.mark.parametrize(
    ("form", "old", "new"),
    [
        ("sestina", "tramps the world!", "tramps the worlds!"),
        ("sestina", "tramps the world!", "tramps the underworld!"),
        ("sestina", "tramps the world!", "tramps the dream-world!"),
        ("sestina", "tramps the world!", "whirled!"),
        ("sestina", "one bed too long", "one bed lifelong"),
        ("sestina", "dock-lights die", "dock-lights dyes"),
        ("sestina", "dock-lights die", "dock-lights dying"),
        ("sestina", "what you might ha' done", "what you did"),
        ("sestina", 'before I die, "\'E liked it all!"', "that all of it has died"),
        ("pantoum", "Nobody winds it, now that she has gone.", "Who winds it now she is gone?"),
        (
            "pantoum",
            "Nobody winds it, now that she has gone.",
            "Gone, and so nobody could wind them",
        ),
        ("ghazal", "a plate in the rain", "a plate, in the rains"),
        ("rondeau", "In Flanders fields.", "In Flanders' field!"),
        ("terza-rima", "\nIf Winter comes, can Spring be far behind?", ""),
        ("terza-rima", "earth\n\n", "earth\n"),
        ("haibun", SHORT, f"{SHORT}\n\n{PROSE}\n\n{MONOKU}"),
        ("haibun", SHORT, "Hilltop cairn one more stone"),
        ("haibun", SHORT, SHORT.replace("\n", " / ")),
        ("haibun", "\n\nHe did not turn round.\n\n", "\n"),
        ("haibun", PROSE, PROSE.replace("and climbed ", "and\nclimbed ").replace(", u", ",\nu")),
    ],
)
def test_what_poets_vary_passes(form, old, new):
    assert changed(form, old, new) == []


@pytest.mark.parametrize(
    ("form", "old", "new", "finding"),
    [
        ("sestina", "tramps the world!", "tramps the sea!", ("end-word", "sea")),
        ("sestina", "dock-lights die", "dock-lights dice", ("end-word", "dice")),
        ("sestina", "one bed too long", "one bed too strong", ("end-word", "strong")),
        ("sestina", "tried 'em all", "tried 'em both", ("end-word", "both")),
        ("sestina", "should labour all", "should ever fall", ("end-word", "fall")),
        ("sestina", 'before I die, "\'E liked it all!"', "all", ("end-word", "So write, all")),
        ("pantoum", "Nobody winds it, now that she has gone.", "Dust", ("refrain", "Dust")),
        (
            "pantoum",
            "Nobody winds it, now that she has gone.",
            "Cold winds have blown since summer has gone",
            ("refrain", "Cold"),
        ),
        ("pantoum", "\nthe kettle ticks, the radio plays on.", "", ("line-count", "I listen")),
        ("ghazal", "late in the rain", "late in the snow", ("end-word", "in the snow")),
        ("ghazal", "late in the rain", "late for the rain", ("end-word", "for the rain")),
        ("ghazal", "wait in the rain", "wait in the sun", ("end-word", "in the sun")),
        ("ghazal", "a plate in", "a spoon in", ("rhyme", "spoon")),
        ("ghazal", GHAZAL[GHAZAL.index("\n\nCome") :], "", ("line-count", "I never")),
        ("rondeau", "In Flanders fields.", "Upon the hill.", ("refrain", "Upon the hill.")),
        ("rondeau", "hold it high", "hold it up", ("rhyme", "up")),
        ("terza-rima", "autumnal tone", "autumnal chill", ("rhyme", "chill")),
        ("terza-rima", "far behind", "far away", ("rhyme", "away")),
        ("terza-rima", "\nMy spirit! Be thou me, impetuous one!", "", ("line-count", "Sweet")),
        ("ottava-rima", "bough to sing", "bough to call", ("rhyme", "call")),
        ("rhyme-royal", "calm and bright", "calm and red", ("rhyme", "red")),
        ("ballad", "lighthouse top", "lighthouse wall", ("rhyme", "wall")),
        ("double-dactyl", "Scattered about", "Scattered like seed", ("rhyme", "seed")),
        ("clerihew", "some men", "a duke", ("rhyme", "duke")),
        ("monoku", "tray", "tray by the door of the shed", ("syllable-count", "first")),
        ("monoku", "frost ", "frost\n", ("line-count", "the cat")),
        ("short-haiku", "not move", "not move\nat all", ("line-count", "at all")),
        (
            "haibun",
            "more stone",
            "more heavy lichen-covered stone piled up",
            ("syllable-count", "for"),
        ),
        ("haibun", f"\n\n{SHORT}", "", ("line-count", "He did")),
        ("haibun", HAIBUN, SHORT, ("line-count", "hilltop")),
    ],
)
def test_one_slip_is_one_finding(form, old, new, finding):
    ((rule, marked),) = changed(form, old, new)
    assert (rule, marked[: len(finding[1])]) == finding


@pytest.mark.parametrize("form", ["sestina", "pantoum", "ghazal", "terza-rima", "rondeau"])
@pytest.mark.parametrize(
    "layout",
    [
        lambda poem: poem.replace("\n\n", "\n"),
        lambda poem: poem.replace("\n\n", "\n").replace("\n", "\n\n"),
        lambda poem: f"Evening Song\n{poem}",
        lambda poem: f"THE LAST OF THE EVENING SONGS\nAnn Lee\n\nfor Jo, who stayed\n\n{poem}",
        lambda poem: f"{poem}\n\nFirst published in The Lantern, Spring 2023.",
        lambda poem: f"Evening Song\n\n{poem}\n\nby Ann Lee",
        lambda poem: f"Evening Song\nby Ann Lee\n\n{poem}\n\n{PROSE}",
    ],
)
def test_layouts(form, layout):
    analysis = analyse(layout(KEPT[form]), form=form)
    assert (analysis.findings(), analysis.poems_checked()) == ([], 1)


def test_a_title_parts_two_chains():
    analysis = analyse(f"I.\n\n{TERZA_RIMA}\n\nII\n\n{TERCETS}", form="terza-rima")
    assert analysis.findings() == []
    assert [poem.title for poem in titled(analysis)] == ["I.", "II"]


def test_lines_as_wide_as_prose():
    assert found(LONG_GHAZAL, form="ghazal") == []
    assert found(LONG_GHAZAL.replace("plate", "spoon"), form="ghazal") == [("rhyme", "spoon")]


def test_a_closing_pantoum_stanza_may_be_in_any_order():
    body, last = PANTOUM.rsplit("\n\n", 1)
    lines = last.split("\n")
    assert found("\n".join([body, "", *lines[1::-1], *lines[2:]]), form="pantoum") == []


@pytest.mark.parametrize("poem", [MONOKU, "first frost\nthe cat does not move", SHORT])
def test_a_short_haiku_has_one_to_three_lines(poem):
    analysis = analyse(f"{poem}\n\n{poem}\n\n{poem}", form="short-haiku")
    assert (analysis.findings(), analysis.poems_checked()) == ([], 3)


def test_a_haibun_has_counts_on_its_verse_alone():
    hints = Hinter(analyse(f"{HAIBUN}\n\nThen we went", form="haibun")).hints(0, 9)
    assert [(row, label) for row, _, label in hints] == [(4, "3"), (5, "3"), (6, "4")]


@pytest.mark.parametrize(
    "parts",
    [
        [TRIPLET],
        [COUPLETS, TRIPLET],
        [TRIPLET, COUPLETS, TRIPLET],
        [TRIPLET, *[COUPLETS] * (BLOCK_LINES // 2)],
    ],
)
def test_triplets_and_alexandrines_among_heroic_couplets(parts):
    assert found("\n".join(parts), form="heroic-couplet") == []


def test_an_odd_line_is_no_triplet_and_an_alexandrine_opens_no_couplet():
    first, second, third = TRIPLET.split("\n")
    assert found(f"{COUPLETS}\n{first}", form="heroic-couplet") == [("line-count", first)]
    assert [rule for rule, _ in found(f"{third}\n{second}", form="heroic-couplet")] == ["metre"]
    assert found(TRIPLET, form="couplet") == [("line-count", third)]


@pytest.mark.parametrize("lengths", ["syllables=8,6", "metre=iambic feet=4,3"])
def test_couplets_of_unequal_lines_have_no_triplets(lengths):
    poem = (
        "I saw a cat upon the hill\nthe day was cold and still\nbeside the water mill\n"
        "And then it went to look for me\nbeneath the apple tree"
    )
    form = f"{lengths} rhyme=aa repeat=true triplets=true"
    assert found(poem, form=form) == [("line-count", "beneath the apple tree")]


def test_a_sonnet_in_terza_rima():
    sonnet = (
        f"{TERCETS}\n\nThe house was dark. I did not want the light,\n"
        "but stood a while and listened to the rain,\nand saw the breakers, very small and white,\n"
        "\nand knew that I would walk that way again,\nand watch the boat, and call to it in vain."
    )
    assert found(sonnet, form="sonnet") == []


@pytest.mark.parametrize(
    "form",
    ["sestina", "pantoum", "ghazal", "rondeau", "ottava-rima", "rhyme-royal", "double-dactyl",
     "clerihew", "haibun", "monoku"],
)  # fmt: skip
def test_scan_recognises(form):
    assert [poem.form for poem in scan(KEPT[form])] == [form]


@pytest.mark.parametrize(
    ("text", "form"),
    [
        (TERCETS, "terza-rima"),
        (f"{COUPLETS}\n{TRIPLET}", "heroic-couplet"),
        (f"{PROSE}\n\n{GOOD}", "haibun"),
        (HYMN.replace("The winter sun", "The sun"), None),
        (CLERIHEW.replace("Sir Christopher Wren", "The little brown wren"), None),
        ("the curfew tolls the knell of parting day", None),
        (
            "Tyger Tyger, burning bright,\nIn the forests of the night;\n"
            "What immortal hand or eye,\nCould frame thy fearful symmetry?",
            None,
        ),
    ],
)
def test_scan_names_only_what_is_there(text, form):
    assert scan(text)[0].form == form


@pytest.mark.parametrize(
    ("poem", "form", "letters"),
    [
        (GHAZAL, "ghazal", "aabacadaea"),
        (RONDEAU, "rondeau", "aabbaaabcaabbac"),
        (SESTINA, "sestina", "abcdeffae"),
    ],
)
def test_a_last_word_that_the_form_repeats_keeps_its_letter(poem, form, letters):
    for declared in form, None:
        (scanned,) = scan(poem, form=declared)
        assert "".join(line.rhyme for line in scanned.lines).startswith(letters)


def test_what_is_due():
    def poem(form):
        return analyse(KEPT[form], form=form).poems()[0]

    assert due_line(poem("pantoum"), 8) == "Nobody winds it now that she is gone."
    assert due_line(poem("pantoum"), 12) == "I sort her letters by the kitchen light."
    assert due_line(poem("pantoum"), 5) is None
    assert due_line(poem("rondeau"), 8) == "In Flanders fields"
    assert due_endings(poem("sestina"), 6, "", ENGINE.prosody) == ["die"]
    assert due_endings(poem("sestina"), 38, "So all", ENGINE.prosody) == ["die"]
    assert due_endings(poem("ghazal"), 3, "", ENGINE.prosody) == ["in the rain"]
    assert due_endings(poem("ghazal"), 2, "", ENGINE.prosody) == []


def test_a_definition_replaces_a_built_in_form_and_keeps_what_it_extends():
    define = {
        "sestina": {"syllables": [5, 7, 5]},
        "brief": {"extends": "short-haiku", "syllables": [3, 3, 4]},
    }
    assert check(GOOD, form="sestina", settings={"define": define}) == []
    assert check(SHORT, form="brief", settings={"define": define}) == []
    (problem,) = check("hilltop cairn\none more stone", form="brief", settings={"define": define})
    assert problem.rule == "line-count"


def test_a_form_of_one_counted_line_checks_sentences():
    text = "The cat sleeps on.\n\nThe cat does not move."
    assert [rule for rule, _ in found(text, form="syllables=[5]")] == ["syllable-count"]


def test_a_chain_of_ones_own():
    define = {"kyrielle": {"stanzas": [2, 2], "refrains": [[2, 4]], "chain": True}}
    text = "the sun goes down\nhave mercy\n\nthe moon comes up\nhave mercy\n\nthe stars\ngo out"
    (problem,) = check(text, form="kyrielle", settings={"define": define})
    assert (problem.rule, problem.line) == ("refrain", 8)


def test_rondeau_and_sestina_need_all_their_lines():
    for form, poem in (("rondeau", RONDEAU), ("sestina", SESTINA)):
        assert [rule for rule, _ in found(poem.rpartition("\n")[0], form=form)] == ["line-count"]


def test_a_missing_line_is_reported_in_its_stanza():
    second = SESTINA.split("\n\n")[1].split("\n")
    (finding,) = check(SESTINA.replace(f"{second[2]}\n", ""), form="sestina")
    assert finding.line == 12
    assert finding.message.endswith("5 lines in this stanza, expected 6")


def test_a_rhyme_that_opens_with_its_vowel_is_no_part_of_the_end_phrase():
    ends = ["in the air", "with despair", "can repair", "an affair", "will compare", "the chair"]
    first, *rest = (f"There is something I see {end} tonight" for end in ends)
    couplets = [f"{first}\n{rest[0]}", *(f"The moon has come out\n{line}" for line in rest[1:])]
    assert found("\n\n".join(couplets), form="ghazal") == []
