"""The real VS Code: keys go in, and the page is read. One window serves every test."""

import json
import re

import pytest

from tests.editors.support import (
    CONTRACTED_HAIKU,
    JARGON_HAIKU,
    MESSAGE,
    SERVER,
    UNFINISHED_COUPLET,
    WRONG_HAIKU,
    eventually,
)
from tests.editors.workbench import open_workbench

COUNTED = ["window 5\n", "starts to sing 6/7\n", "stir 5\n"]


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    """A window on an untrusted folder, whose settings name a program that leaves a trace."""
    folder = tmp_path_factory.mktemp("poems")
    (folder / ".vscode").mkdir()
    (folder / ".vscode/settings.json").write_text(json.dumps({"syllabify.server.path": "./own"}))
    (folder / "own").write_text(f'#!/bin/sh\ntouch "$0-ran"\nexec "{SERVER}"\n')
    (folder / "own").chmod(0o755)
    with open_workbench(folder, tmp_path_factory.mktemp("home")) as window:
        yield window


@pytest.fixture
def code(window):
    yield window
    window.reset()


@pytest.mark.parametrize("name", ["snow.haiku", "haiku.md", "haiku.org", "haiku.txt"])
def test_counts_and_diagnostic_follow_a_mend(code, name):
    code.edit(name, WRONG_HAIKU)
    code.shows(*COUNTED, "Errors: 1")
    code.press("F8")
    code.shows(MESSAGE)
    code.press("End")
    code.type(" now")
    code.shows("starts to sing now 7\n", "No Problems")


def test_an_unsaved_buffer_is_counted(code):
    code.run("File: New Untitled Text File")
    code.wait_for_editor("Untitled-1")
    code.type("rain on the roof")
    code.shows("rain on the roof 4\n")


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


def test_rhyme_completion(code):
    code.edit("dusk.txt", UNFINISHED_COUPLET)
    code.shows("light 10\n")
    code.press("ArrowDown", "ArrowDown", "End")
    code.summon(["Control+Space"], ".suggest-widget .label-name", re.compile("^night$")).click()
    code.shows("swallows into night 10\n")


@pytest.mark.parametrize("name", ["bold.haiku", "bold.haiku.md"])
def test_stressed_syllables_are_bold(code, name):
    code.edit(name, WRONG_HAIKU)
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


def test_a_missing_server_is_explained_once_and_found_on_restart(code, tmp_path):
    server = tmp_path / "no-server"
    code.edit("missing.haiku", WRONG_HAIKU)
    code.shows(*COUNTED)
    code.configure({"syllabify.server.path": str(server)})
    assert code.shows("Cannot find", "pipx install", "window\n").count("Cannot find") == 1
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
