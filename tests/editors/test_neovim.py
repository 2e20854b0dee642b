"""The real Neovim in a terminal: keys go in, and the screen is read."""

import re

import pytest

from tests.editors.support import (
    CONTRACTED_HAIKU,
    JARGON_HAIKU,
    MESSAGE,
    UNFINISHED_COUPLET,
    WRONG_HAIKU,
    documented,
    eventually,
    program,
)


@pytest.fixture(scope="module")
def nvim():
    return program("nvim", "--clean", "--headless", "-c", "exe 'cquit' !has('nvim-0.11')")


@pytest.fixture
def edit(nvim, terminal):
    def edit(name, text, setup=""):
        (terminal.folder / name).write_text(text, encoding="utf-8")
        init = terminal.home / "init.lua"
        init.write_text(documented("Neovim")[0] + setup)
        terminal.start(nvim, "-n", "-u", init, name)
        return terminal

    return edit


def choose(screen, title):
    """Picks the code action whose title has these words."""
    screen.type("gra")
    menu = screen.shows(title, "Type number")
    number = re.search(rf"(\d+): .*{re.escape(title)}", menu)[1]
    screen.type(f"{number}\r")


@pytest.mark.parametrize("name", ["snow.haiku", "haiku.md", "haiku.org", "haiku.txt"])
def test_counts_and_diagnostic_follow_a_mend(edit, name):
    screen = edit(name, WRONG_HAIKU)
    screen.shows("window 5\n", "\nE a kettle starts to sing 6/7\n", "stir 5\n")
    screen.type("j\x17d")
    screen.shows(MESSAGE)
    screen.type("A now\x1b")
    screen.shows("\na kettle starts to sing now 7\n", without=[MESSAGE])


def test_hover(edit):
    screen = edit("snow.haiku", WRONG_HAIKU)
    screen.shows("6/7")
    screen.type("$K")
    screen.shows("ˈwɪn")


def test_quick_fix(edit):
    screen = edit("snow.haiku", CONTRACTED_HAIKU)
    screen.shows("\nE I'm waiting for the train 6/7\n")
    screen.type("j")
    choose(screen, "I am")
    screen.shows("\nI am waiting for the train 7\n")


def test_saving_a_word(edit, poems):
    screen = edit("snow.haiku", JARGON_HAIKU)
    screen.shows("\nE nginx starts to sing")
    screen.type("jl")
    choose(screen, "as 4")
    screen.shows("syllabify.toml")
    screen.press("Enter")  # Neovim 0.11 holds the message until then
    screen.shows("\nnginx starts to sing 7\n")
    assert "nginx = 4" in (poems / "syllabify.toml").read_text()


def test_rhyme_completion(edit):
    screen = edit("dusk.txt", UNFINISHED_COUPLET, "vim.o.completeopt = 'menuone,noselect'")
    screen.shows("light 10\n")
    screen.type("GA\x18\x0f")
    screen.shows("night")
    screen.type("nig\x0e\x1b")
    screen.shows("swallows into night 10\n")


def test_stressed_syllables_are_bold(edit):
    screen = edit("snow.haiku", WRONG_HAIKU, "vim.cmd.colorscheme('habamax')")
    screen.shows("6/7")
    eventually(screen.bold_text, lambda bold: {"snow", "win", "ket"} <= set(bold))


def test_a_changed_setting_needs_no_restart(edit):
    screen = edit("snow.haiku", WRONG_HAIKU)
    screen.shows("6/7")
    screen.type(":lua vim.lsp.config('syllabify', {settings={syllabify={words={sing=2}}}})\r")
    screen.shows("\na kettle starts to sing 7\n")


def test_a_missing_server_is_explained_once(edit):
    screen = edit("snow.haiku", WRONG_HAIKU, "vim.lsp.config('syllabify', {cmd={'no-server'}})")
    screen.shows("Cannot find no-server: run `pipx install .`")
    screen.type(":edit rain.haiku\r")
    screen.shows("rain.haiku", without=["snow on"])
    screen.type(":echo 'said' count(execute('messages'), 'no-server')\r")
    screen.shows("\nsaid 1\n")
