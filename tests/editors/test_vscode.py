"""The real VS Code: keys go in, and the page is read. One window serves every test."""

import json
import re
import shutil
import subprocess
from zipfile import ZipFile

import pytest

from syllabify_lsp.settings.values import Hints
from tests.editors.support import (
    CONTRACTED_HAIKU,
    EXTENSIONS,
    FIRST_VERSE,
    HTML_HAIKU,
    JARGON_HAIKU,
    MESSAGE,
    README,
    SECOND_VERSE,
    SERVER,
    SONG_HINTS,
    WRONG_HAIKU,
    eventually,
    program,
)
from tests.editors.workbench import EXTENSION, build_extension, open_workbench

COUNTED = ["window 5\n", "starts to sing 6/7\n", "stir 5\n"]
SONNET = """\
---
form: sonnet
---
The autumn fields are turning into gold
And all the geese are leaving, flying low
The evening wind is gathering its cold
"""
COUPLETS = """\
---
form: heroic-couplet
---
No nimble bird is left to stay and sing
Or lift above the roof a weary wing
The evening lays its hand upon the light
And leads the weary swallows into """
ERRORS = "Errors: |Warnings: "


@pytest.fixture(scope="module")
def package():
    program("code-server")
    return build_extension()


@pytest.fixture(scope="module")
def window(package, tmp_path_factory):
    """A window on an untrusted folder, whose settings name a program that leaves a trace."""
    folder = tmp_path_factory.mktemp("poems")
    (folder / ".vscode").mkdir()
    (folder / ".vscode/settings.json").write_text(json.dumps({"syllabify.server.path": "./own"}))
    (folder / "own").write_text(f'#!/bin/sh\ntouch "$0-ran"\nexec "{SERVER}" "$@"\n')
    (folder / "own").chmod(0o755)
    with open_workbench(folder, tmp_path_factory.mktemp("home"), package) as window:
        yield window


@pytest.fixture
def code(window):
    yield window
    window.reset()


@pytest.fixture
def no_server(code):
    link = code.home / "bin" / SERVER.name
    link.unlink()
    yield
    link.symlink_to(SERVER)
    code.run("Syllabify: Restart Server")


def test_the_package_has_the_notices_of_all_that_it_carries(package):
    with ZipFile(package) as vsix:
        notices = vsix.read("extension/dist/NOTICE").decode()
        (wheel,) = [name for name in vsix.namelist() if name.endswith(".whl")]
        with ZipFile(vsix.open(wheel)) as server:
            (notice,) = [name for name in server.namelist() if name.endswith("licenses/NOTICE")]
            assert server.read(notice).decode().strip() in notices
    # Left unminified, a bundle names the source of each of its parts.
    bundle = [EXTENSION / "node_modules/.bin/esbuild", "src/extension.ts", "--bundle"]
    bundle += ["--platform=node", "--external:vscode"]
    source = subprocess.check_output(bundle, cwd=EXTENSION, encoding="utf-8")
    folders = set(re.findall(r"^// (.*node_modules/(?:@[^/]+/)?[^/]+)/", source, re.MULTILINE))
    assert "node_modules/vscode-languageclient" in folders
    for folder in folders:
        (licence,) = (EXTENSION / folder).glob("[Ll][Ii][Cc][Ee]*")
        assert f"\n{folder.rpartition('node_modules/')[2]} " in notices
        assert licence.read_bytes().decode().strip() in notices


def test_the_extension_declares_every_hint_setting():
    manifest = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
    settings = manifest["contributes"]["configuration"]["properties"]
    declared = {key: it["default"] for key, it in settings.items() if ".hints." in key}
    assert declared == {f"syllabify.hints.{key}": it for key, it in Hints()._asdict().items()}


def test_code_alone_starts_no_server(code, no_server):
    """The first test in the window, since a server stays."""
    code.edit("page.html", HTML_HAIKU)
    code.think(without="Syllabify")


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_every_extension_is_served(code, extension):
    code.edit(f"served.haiku{extension}", WRONG_HAIKU)
    code.shows(*COUNTED)


def test_html_is_served_on_request_beside_its_own_server(code):
    code.edit("poem.html", HTML_HAIKU)
    code.think(without="6/7")
    code.configure({"syllabify.extraLanguages": ["html"]})
    code.shows(*COUNTED, "Errors: 1")
    code.press("ArrowDown", "ArrowRight", "ArrowRight")
    code.summon(["Control+k", "Control+i"], ".monaco-hover", "preformatted text")


@pytest.mark.parametrize("name", ["haiku.md", "haiku.txt"])
def test_counts_and_diagnostic_follow_a_mend(code, name):
    code.edit(name, WRONG_HAIKU)
    code.shows(*COUNTED, "Errors: 1")
    code.press("F8")
    code.shows(MESSAGE)
    code.press("End")
    code.write(" now")
    code.shows("starts to sing now 7\n", "No Problems")


def test_an_unsaved_buffer_is_counted(code):
    code.run("File: New Untitled Text File")
    code.wait_for_editor("Untitled-1")
    code.write("rain on the roof")
    code.shows("rain on the roof 4\n")


@pytest.mark.parametrize("name", ["slow.haiku.md", "slow.haiku.txt"])
def test_a_pause_and_auto_save_bring_no_error(code, name):
    code.edit(name, "")
    for words in ["snow on the window\na kettle", " starts to sing now\nthe cat"]:
        code.write(words)
        eventually((code.folder / name).read_text, re.compile(words).search)
        code.think(without=ERRORS)
    code.press("Control+s")
    code.shows("the cat 2/5\n", "Errors: 1")


def test_a_second_verse_is_compared_with_the_first(code):
    code.edit("ferry.txt", FIRST_VERSE)
    code.shows("away 6\n")
    code.press("Control+End")
    code.write(SECOND_VERSE)
    code.shows(*SONG_HINTS, "No Problems")


def test_enter_ends_a_songs_first_row_of_chords(code):
    code.edit("chords.txt", "Capo 2\n\n[Verse 1]\n")
    code.press("Control+End")
    code.write_until_offered("G   C", "Capo")
    code.write("\nThe ferry")
    code.shows("G C\nThe ferry")


def test_a_readme_has_counts_only_on_request(code):
    code.edit("README.md", README)
    code.configure({"syllabify.hints.prose": True})
    code.shows("Download the archive 5\n")
    code.configure({})
    code.shows("Download the archive\n")
    code.press("Control+End")
    code.write("and then again")
    code.think(without=rf"(?s) \d+\n.*Restricted Mode|{ERRORS}")


@pytest.mark.parametrize("name", ["words.md", "words.txt"])
def test_words_are_highlighted_in_prose(code, name):
    code.edit(name, f"{README.splitlines()[2]}\n\n{WRONG_HAIKU}")
    code.shows(*COUNTED)
    code.press(*["Control+ArrowRight"] * 3)  # to the first "water" of two
    eventually(code.page.locator(".wordHighlightText").count, lambda count: count == 2)


@pytest.mark.parametrize(
    ("name", "heading", "entry"),
    [
        ("headed.md", "# Winter\n\n", "# Winter"),
        ("underlined.md", "Winter\n===\n\n", "# Winter"),
        ("bare.md", "---\nform: haiku\n---\n", "snow on the window"),
        ("bare.txt", "# syllabify: form=haiku\n", "snow on the window"),
    ],
)
def test_there_is_one_outline(code, name, heading, entry):
    code.edit(name, heading + WRONG_HAIKU)
    code.shows(*COUNTED)
    code.run("Explorer: Focus on Outline View")
    rows = eventually(code.outline, lambda rows: entry in "".join(rows))
    assert len(rows) == 1


def test_the_count_stays_whole_while_its_line_is_typed(code):
    code.edit("typing.haiku", "snow")
    code.shows("snow 1/5")
    code.press("End")
    code.type(" on")
    assert "snow on 2/5" in code.shows("snow on 2/")


def test_hover(code):
    code.edit("hover.haiku", WRONG_HAIKU)
    code.shows(*COUNTED)
    code.press("End", "ArrowLeft")
    hover = code.summon(["Control+k", "Control+i"], ".monaco-hover", "ˈwɪn")
    assert "2 syllables" in hover.inner_text()


def test_quick_fix(code):
    code.edit("train.haiku", CONTRACTED_HAIKU)
    code.shows("train 6/7\n", "Errors: 1")
    code.press("ArrowDown")
    code.choose("I am")
    code.shows("I am waiting for the train 7\n")


def test_saving_a_word(code):
    code.edit("jargon.haiku", JARGON_HAIKU)
    code.shows("Errors: 1")
    code.press("ArrowDown", "ArrowRight")
    code.choose("as 4")
    code.shows("nginx starts to sing 7\n")
    assert "nginx = 4" in (code.folder / "syllabify.toml").read_text()


@pytest.mark.parametrize("name", ["gate.txt", "gate.md"])
@pytest.mark.parametrize("ending", ["go", "slow"])
def test_enter_ends_the_line(code, name, ending):
    """The file has "gold", which VS Code offers for "go"; "slow" is a rhyme and no word of it."""
    code.edit(f"{ending}-{name}", f"{SONNET}I stand beside the gate and watch them")
    code.shows("gold 10\n")
    code.press("Control+End")
    is_offered = (name, ending) == ("gate.txt", "go")
    if is_offered:
        code.write_until_offered(" go", "gold")
    else:
        code.write(f" {ending}")
    code.shows(f"{ending} 10\n", "No Problems")
    code.think(without=ERRORS)
    assert code.suggestions() == (["gold"] if is_offered else [])
    code.press("Enter")
    code.type("And")
    code.shows(f"watch them {ending} 10\nAnd")


def test_enter_ends_the_line_with_the_counts_off(code):
    code.edit("uncounted.txt", SONNET)
    code.shows("gold 10\n")
    code.configure({"syllabify.hints.counts": False})
    code.shows("gold\n")
    code.press("Control+End")
    code.write_until_offered("I go", "gold")
    code.write("\nAnd")
    code.shows("I go\nAnd")


def test_enter_ends_a_directive_and_tab_completes_it(code):
    code.edit("directive.txt", "")
    code.write_until_offered("# syllabify: form=hai", "haiku")
    code.press("Tab")
    code.shows("form=haiku\n")
    code.write_until_offered("\n# syllabify: form=tank", "tanka")
    code.write("a")
    code.write("\nsnow")
    code.shows("form=tanka\nsnow")


def test_in_prose_enter_takes_the_editors_own_word(code):
    code.edit("README.txt", README)
    code.press("Control+End")
    code.write_until_offered("See the sched", "schedule")
    code.press("Enter")
    code.shows("See the schedule\n")


@pytest.mark.parametrize("name", ["dusk.txt", "dusk.md"])
def test_enter_takes_a_rhyme_that_was_asked_for(code, name):
    code.edit(name, COUPLETS)
    code.shows("light 10\n")
    code.press("Control+End")
    if name.endswith(".txt"):
        code.write_until_offered("n", "nimble")
        assert "night" not in code.suggestions()
    else:
        code.write("n")
    code.press("Control+Space")
    eventually(code.suggestions, lambda words: "night" in words)
    code.write("igh")
    code.press("Backspace")
    eventually(code.suggestions, lambda words: words[:1] == ["night"])
    code.press("Enter")
    code.shows("swallows into night 10\n")


@pytest.mark.parametrize("name", ["bold.haiku.txt", "bold.haiku.md"])
def test_stressed_syllables_are_bold(code, name):
    code.edit(name, WRONG_HAIKU)
    eventually(code.bold_text, lambda bold: bold[:3] == ["snow", "win", "ket"])


def test_stress_shows_in_light_high_contrast(code):
    code.configure({"workbench.colorTheme": "Default High Contrast Light"})
    code.page.locator(".monaco-workbench.hc-light").wait_for()
    code.edit("contrast.haiku.txt", WRONG_HAIKU)
    eventually(code.bold_text, lambda bold: bold[:3] == ["snow", "win", "ket"])


def test_a_changed_setting_needs_no_restart(code):
    code.edit("settings.haiku", WRONG_HAIKU)
    code.shows(*COUNTED)
    code.configure({"syllabify.words": {"sing": 2}})
    code.shows("starts to sing 7\n", "No Problems")


def test_toggling_the_counts(code):
    code.edit("toggle.haiku", WRONG_HAIKU)
    code.shows(*COUNTED)
    code.run("Syllabify: Toggle Counts")
    code.shows("window\n", "starts to sing\n", "Errors: 1")
    code.run("Syllabify: Toggle Counts")
    code.shows(*COUNTED)


@pytest.mark.parametrize(("counts", "state"), [("true", "on"), ("false", "off")])
def test_toggling_says_that_the_project_sets_the_counts(code, counts, state):
    (code.folder / state).mkdir()
    (code.folder / state / "syllabify.toml").write_text(f"hints.counts = {counts}")
    code.edit(f"{state}/{state}.haiku", WRONG_HAIKU)
    code.shows("Errors: 1")
    code.run("Syllabify: Toggle Counts")
    code.shows(f"The counts stay {state}", "syllabify.toml")
    code.edit(f"elsewhere-{state}.haiku", WRONG_HAIKU)
    code.shows(*COUNTED)


def test_a_failed_installation_is_explained(code, no_server):
    python = code.home / "bin" / "python3"
    python.rename(code.home / "python3")
    python.write_text('#!/bin/sh\n[ "$2" = -c ] && echo True\n')  # recent, but has no venv
    python.chmod(0o755)
    code.edit("failed.haiku", WRONG_HAIKU)
    code.run("Syllabify: Restart Server")
    code.page.get_by_role("button", name="Install", exact=True).click()
    code.shows("could not be installed", "python3-venv")
    (code.home / "python3").replace(python)


def test_one_button_installs_the_server(code, no_server):
    code.edit("install.haiku", WRONG_HAIKU)
    code.run("Syllabify: Restart Server")
    code.shows("Syllabify needs its server", "window\n")
    storage = code.home / "data/User/globalStorage/syllabify.syllabify"
    assert not storage.exists()
    code.page.get_by_role("button", name="Install", exact=True).click()
    code.shows("Installing Syllabify's server")
    code.shows(*COUNTED)
    assert list(storage.glob("*/lib/*/site-packages/syllabify_lsp/__init__.py"))


def test_a_program_that_is_not_the_server_gets_one_plain_message(code):
    code.edit("other.haiku", WRONG_HAIKU)
    code.configure({"syllabify.server.path": shutil.which("ls")})
    code.shows("ls is not a working syllabify-lsp")
    assert len(code.texts(".notification-toast")) == 1


def test_a_missing_server_is_explained_once_and_found_on_restart(code, tmp_path):
    server = tmp_path / "no-server"
    code.edit("missing.haiku", WRONG_HAIKU)
    code.shows(*COUNTED)
    code.configure({"syllabify.server.path": str(server)})
    assert code.shows("Cannot find", "syllabify.server.path", "window\n").count("Cannot find") == 1
    server.symlink_to(SERVER)
    code.run("Syllabify: Restart Server")
    code.shows(*COUNTED)


def test_a_workspace_chooses_the_program_only_once_trusted(window):
    """The last test, since the trust stays."""
    trace = window.folder / "own-ran"
    window.edit("trust.haiku", WRONG_HAIKU)
    window.shows(*COUNTED, "Restricted Mode")
    assert not trace.exists()
    window.run("Workspaces: Manage Workspace Trust")
    window.page.get_by_role("button", name="Trust", exact=True).click()
    eventually(trace.exists)
