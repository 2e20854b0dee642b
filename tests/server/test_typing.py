"""What a person sees after each key, in plain text and in Markdown."""

import time
from itertools import count

import pytest

from tests.fixed_forms import GHAZAL, HAIBUN, MONOKU, PANTOUM, TERCETS, TRIPLET
from tests.poems import GOOD, LIMERICK, OTHER, SONNET, TRIOLET, VILLANELLE, WRONG
from tests.wire import Wire, at

FORMATS = {"txt": "# syllabify: form={}\n\n", "md": "<!-- syllabify: form={} -->\n\n"}
QUATRAINS = SONNET.replace("fate,\n", "fate,\n\n").replace("least;\n", "least;\n\n")
QUATRAINS = QUATRAINS.replace("gate;\n", "gate;\n\n")
COUPLETS = """\
The winter sun is low behind the hill
and all the fields below are lying still
I stand beside the gate and watch them go
across the empty meadow in the snow"""
SONG = """\
[Verse 1]
G          C
The ferry leaves at half past nine
and takes the light away (away)

Chorus:
Carry me over the water

[Verse 2]
G          C
The kettle sings, the windows steam (ooh)
the [D]cat is on the chair

Chorus:
Carry me over the water"""
VERSES = f"{GOOD}\n\nRain on the harbor\na kettle starts to whistle\nthe dog does not stir"
SHORT = "syllable-count"
FIRST_SHORT = GOOD.replace("window", "glass")
LAST_SHORT = GOOD.replace(" does not move", " sleeps on")
BAD_RHYME = SONNET.replace("man's scope", "man's luck")


class Writer:
    """Rows count from the poem's first. Typing gives all that was shown after any key."""

    def __init__(self, wire, uri, head, text, whole):
        self.wire, self.uri, self.whole = wire, uri, whole
        self.top = head.count("\n")
        self.text = head + text
        self.cursor = len(self.text)
        wire.open(uri, self.text, "markdown" if uri.endswith("md") else "plaintext")

    @property
    def shown(self):
        found = self.wire.findings(self.uri)
        return tuple((it["range"]["start"]["line"] - self.top, it["code"]) for it in found)

    def place(self, offset):
        before = self.text[:offset].split("\n")
        return len(before) - 1, len(before[-1])

    def after(self, words):
        self.cursor = self.text.index(words) + len(words)
        return self

    def replace(self, start, end, new):
        where = (self.place(start), self.place(end), new)
        self.text = self.text[:start] + new + self.text[end:]
        self.wire.change(self.uri, *((None, None, self.text) if self.whole else where))
        self.cursor = start + len(new)
        return self.shown

    def paste(self, new, over=""):
        start = self.text.index(over) if over else self.cursor
        return self.replace(start, start + len(over), new)

    def type(self, keys):
        return {self.paste(key) for key in keys}

    def rub_out(self, words):
        self.after(words)
        return {self.replace(self.cursor - 1, self.cursor, "") for _ in words}

    def retype(self, words):
        return self.rub_out(words) | self.type(words)

    def save(self, reason=1):
        self.wire.findings(self.uri)
        self.wire.save(self.uri, reason)
        return self.shown


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        with Wire() as wire:
            synchronization = {"textDocument": {"synchronization": {"willSave": True}}}
            abilities = wire.initialize(synchronization)["capabilities"]
            assert abilities["textDocumentSync"]["willSave"]
            yield wire, count()


@pytest.fixture(params=["txt", "md", "poem, sent whole"])
def write(request, server):
    wire, numbers = server
    extension, _, whole = request.param.partition(",")
    uri = f"file:///nowhere/{next(numbers)}.{extension}"

    def start(form, text=""):
        head = FORMATS.get(extension, FORMATS["txt"]).format(form) if form else ""
        return Writer(wire, uri, head, text, bool(whole))

    yield start
    wire.notify("textDocument/didClose", {"textDocument": {"uri": uri}})


def spaced(poem):
    return poem.replace("\n", "\n\n")


POEMS = {
    "haiku": ("haiku", f"{GOOD}\n\n{OTHER}"),
    "titled": ("haiku", f"Winter\n{GOOD}\nby Ann Lee"),
    "spaced": ("haiku", spaced(f"{GOOD}\n{OTHER}")),
    "auto": (None, f"{GOOD}\n\n{OTHER}"),
    "folded": ("haiku", GOOD.replace("\n", " / ")),
    "total": ("short-haiku", GOOD),
    "spaced couplets": ("heroic-couplet", spaced(COUPLETS)),
    "limerick": ("limerick", LIMERICK),
    "triolet": ("triolet", TRIOLET),
    "couplets": ("heroic-couplet", COUPLETS),
    "lyrics": ("lyrics", VERSES),
    "sheet": ("lyrics", SONG),
    "song": (None, SONG),
}


@pytest.mark.parametrize("write", ["txt", "md"], indirect=True)
@pytest.mark.parametrize("name", POEMS)
def test_a_good_poem_is_typed_in_peace(write, name):
    form, poem = POEMS[name]
    writer = write(form)
    assert writer.type(poem) == {()}
    assert writer.save() == ()


@pytest.mark.parametrize("write", ["md"], indirect=True)
@pytest.mark.parametrize("name", POEMS)
def test_any_line_is_retyped_in_peace(write, name):
    form, poem = POEMS[name]
    writer = write(form, poem)
    for line in list(filter(None, poem.split("\n")))[:5]:
        assert writer.retype(line) == {()}, line


@pytest.mark.parametrize("write", ["md"], indirect=True)
@pytest.mark.parametrize(
    ("form", "poem"),
    [
        ("sonnet", QUATRAINS),
        ("villanelle", VILLANELLE),
        ("pantoum", PANTOUM),
        ("ghazal", GHAZAL),
        ("terza-rima", TERCETS),
        ("haibun", HAIBUN),
        ("monoku", MONOKU),
        ("heroic-couplet", TRIPLET),
    ],
    ids=lambda text: text[:14],
)
def test_a_long_poem_is_typed_and_retyped_in_peace(write, form, poem):
    writer = write(form)
    assert writer.type(poem) == {()}
    assert writer.retype(poem.split("\n")[0]) == {()}
    assert writer.save() == ()


def test_a_second_sonnet_is_not_more_lines_of_the_first(write):
    writer = write("sonnet", QUATRAINS)
    assert writer.type("\n\n" + QUATRAINS[:110]) == {()}


@pytest.mark.parametrize("reason", [1, None])
def test_only_a_save_by_hand_ends_the_wait(write, reason):
    writer = write("haiku")
    writer.type("Frost on the window\na kettle")
    assert writer.save(2) == writer.save(3) == ()
    assert writer.save(reason) == ((1, "line-count"),)


def test_no_pause_or_setting_ends_the_wait(wire):
    wire.initialize()
    writer = Writer(wire, "untitled:1", FORMATS["txt"].format("haiku"), FIRST_SHORT, False)
    assert writer.rub_out(" move") == {((0, SHORT),)}
    time.sleep(2)
    wire.hints(writer.uri)
    assert writer.shown == ((0, SHORT),)
    del wire.diagnostics[writer.uri]
    settings = {"syllabify": {"words": {"glass": 2}}}
    wire.notify("workspace/didChangeConfiguration", {"settings": settings})
    assert writer.shown == ()
    assert writer.save() == ((2, SHORT),)


def test_a_short_line_is_reported_once_the_writer_goes_on(write):
    writer = write("haiku")
    assert writer.type("Frost on the glass") == {()}
    assert writer.type("\nA kettle starts to whisper\nThe cat") == {((0, SHORT),)}
    assert writer.after("glass").type("es") == {((2, SHORT),)}


def test_an_edit_elsewhere_shows_the_missing_lines(write):
    writer = write("haiku", f"{OTHER}\n\n")
    assert writer.type("Frost on the window\na kettle") == {()}
    assert writer.after("roof").type(",") == {((5, "line-count"),)}


@pytest.mark.parametrize(
    ("form", "poem", "end", "finding"),
    [
        ("haiku", GOOD, "window", (0, SHORT)),
        ("haiku", GOOD, "move", (2, SHORT)),
        ("haiku", "Frost on the window", "window", (0, SHORT)),
        ("short-haiku", GOOD, "move", (2, SHORT)),
        ("sonnet", SONNET[:80], "men's eyes", (0, "metre")),
        ("lyrics", VERSES, "stir", (6, SHORT)),
    ],
)
def test_a_line_too_long_is_reported_at_once(write, form, poem, end, finding):
    writer = write(form, poem).after(end)
    writer.type(" again tonight")
    assert writer.shown == (finding,)
    assert writer.paste("", over=" again tonight") == ()


def test_a_line_too_many_is_reported_at_once(write):
    writer = write("haiku", GOOD)
    writer.type("\nand then it does")
    assert writer.shown == ((3, "line-count"),)


@pytest.mark.parametrize(
    ("form", "poem", "line", "finding"),
    [
        ("haiku", FIRST_SHORT, "a kettle starts to whisper", (0, SHORT)),
        ("haiku", LAST_SHORT, "a kettle starts to whisper", (2, SHORT)),
        ("haiku", LAST_SHORT, "Frost on the window", (2, SHORT)),
        ("haiku", spaced(LAST_SHORT), "a kettle starts to whisper", (4, SHORT)),
        (
            "haiku",
            f"{GOOD}\n\nRain on the tin roof\none",
            "the cat does not move",
            (5, "line-count"),
        ),
        (None, LAST_SHORT, "a kettle starts to whisper", (2, SHORT)),
        ("sonnet", BAD_RHYME, "And look upon myself, and curse my fate,", (6, "rhyme")),
        ("couplet", COUPLETS.replace("snow", "rain"), "below are lying still", (3, "rhyme")),
    ],
)
def test_another_lines_finding_stays_put(write, form, poem, line, finding):
    writer = write(form, poem)
    assert writer.shown == (finding,)
    assert writer.retype(line) == {(finding,)}


def test_a_rhyme_waits_on_both_its_lines_and_clears_when_mended(write):
    writer = write("heroic-couplet", COUPLETS)
    assert writer.rub_out("hill") | writer.type("barn") == {()}
    assert writer.save() == ((1, "rhyme"),)
    assert writer.paste("mill", over="barn") == ()


def test_a_line_opened_in_the_middle(write):
    writer = write("haiku", LAST_SHORT).after("window")
    assert writer.type("\n") == {((3, SHORT),)}
    assert writer.replace(writer.cursor - 1, writer.cursor, "") == ((2, SHORT),)


def test_a_line_deleted_whole_and_written_again(write):
    writer = write("sonnet", SONNET)
    line = SONNET.split("\n")[2]
    assert writer.paste("", over=f"{line}\n") == ()
    assert writer.after("outcast state,").type(f"\n{line}") == {()}


def test_a_deleted_line_takes_its_finding_with_it(write):
    writer = write("haiku", WRONG)
    assert writer.paste("", over="a kettle starts to sing\n") == ()


def test_words_changed_in_the_middle_brackets_and_undo(write):
    writer = write("haiku", GOOD)
    assert writer.paste("", over="kettle ") == ()
    for pair in "()", '""', "**":
        assert writer.paste(pair) == ()
        writer.cursor -= 1
    assert writer.type("pot") == {()}
    assert writer.paste("kettle ", over='("*pot*")') == ()
    assert writer.paste("", over="kettle ") == ()
    assert writer.save() == ((1, SHORT),)


def test_another_script_waits(write):
    writer = write("haiku", GOOD)
    assert writer.rub_out("a kettle starts to whisper") | writer.type("蛙飛び込む") == {()}
    assert writer.save() == ((1, "not-english"),)


def test_auto_indent_with_several_changes_at_once(write):
    writer = write("haiku", "  Frost on the window")
    assert writer.paste("\n  ") == ()
    row = writer.top + 1
    edits = [((row, 2), (row, 2), "a kettle"), ((row - 1, 0), (row - 1, 0), "")]
    writer.wire.change_together(writer.uri, edits)
    assert writer.shown == ()


def test_tidying_at_an_auto_save_is_no_edit_elsewhere(write):
    writer = write("haiku", f"*{OTHER}*  \n\n\n\nFrost on the window \n")
    writer.type("a kettle ")
    assert writer.paste("window", over="window ") == ()
    writer.wire.will_save(writer.uri, 2)
    assert writer.paste("\n\n", over="  \n\n\n\n") == ()
    assert writer.paste("_Rain", over="*Rain") == ()
    assert writer.paste("kettle\n", over="kettle ") == ()
    assert writer.save(None) == ()
    assert writer.save() == ((5, "line-count"),)


def test_keys_sent_together_are_no_paste(write):
    writer = write("haiku", "Frost on the win")
    assert writer.paste("dow\na kettle") == ()


def test_a_pasted_poem_gets_all_its_findings(write):
    writer = write("haiku")
    assert writer.paste(LAST_SHORT) == ((2, SHORT),)
    assert writer.paste(OTHER[:-10], over=LAST_SHORT) == ((2, SHORT),)


def test_a_half_typed_directive_waits_and_a_whole_one_applies(write):
    writer = write("sonnet", WRONG)
    writer.rub_out("sonnet")
    assert writer.type("haik") == {()}
    assert writer.type("u") == {((1, SHORT),)}
    assert writer.type("x") == {()}
    assert writer.save() == ((-2, "bad-directive"),)


def test_an_ignore_comment_is_not_unused_while_its_line_is_retyped(write):
    writer = write("haiku")
    comment = FORMATS.get(writer.uri.rpartition(".")[2], FORMATS["txt"]).replace(
        "form={}", "ignore"
    )
    writer.paste(comment + WRONG)
    assert writer.retype("a kettle starts to sing") == {()}


def test_enter_has_nothing_to_accept_at_the_end_of_any_line(write):
    writer = write("sonnet", "The fields are bare and all the air is cold\n" + COUPLETS[:38])

    def offered():
        return writer.wire.about(
            writer.uri, "completion", position=at(*writer.place(writer.cursor))
        )

    writer.type("I s")
    assert offered() is None
    writer.type("tand beside the gate and watch them go")
    assert offered() is None
    writer.type("l")
    assert [item["label"] for item in offered()["items"]] == ["gold"]
    assert writer.paste("gold", over="gol") == ()
    assert offered() is None
