"""The real Neovim in a terminal: keys go in, and the screen is read."""

import re
import shutil
import subprocess

import pytest

from tests.editors.support import (
    CONTRACTED_HAIKU,
    EXTENSIONS,
    FIRST_VERSE,
    HTML_HAIKU,
    JARGON_HAIKU,
    MESSAGE,
    README,
    REPOSITORY,
    SECOND_VERSE,
    SONG_HINTS,
    UNFINISHED_COUPLET,
    WRONG_HAIKU,
    documented,
    eventually,
    program,
)

PLAIN, LAZY_SPEC, PACK, HTML_AND_JSON = documented("Neovim")
# What lazy.nvim does at start-up with a spec for a local folder.
LAZY_MOCK = """
local function setup(spec)
  vim.go.loadplugins = false
  vim.opt.runtimepath = { vim.fn.stdpath('config'), vim.env.VIMRUNTIME }
  local folder = vim.fs.normalize(spec.dir)
  vim.opt.runtimepath:append(folder)
  for _, file in ipairs(vim.fn.glob(folder .. '/plugin/*.lua', false, true)) do
    vim.cmd.source(file)
  end
  spec.config()
end
"""


@pytest.fixture(scope="module")
def nvim():
    return program("nvim", "--clean", "--headless", "-c", "exe 'cquit' !has('nvim-0.11')")


@pytest.fixture
def edit(nvim, terminal):
    def edit(name, text, setup="", base=PLAIN):
        (terminal.folder / name).write_text(text, encoding="utf-8")
        init = terminal.home / "init.lua"
        init.write_text(base + setup)
        terminal.start(nvim, "-n", "-u", init, name)
        return terminal

    return edit


def choose(screen, title):
    """Picks the code action whose title has these words."""
    screen.type("gra")
    menu = screen.shows(title, "Type number")
    number = re.search(rf"(\d+): .*{re.escape(title)}", menu)[1]
    screen.type(f"{number}\r")


def test_every_extension_is_served(edit, poems):
    screen = edit("notes.txt", "")
    for extension in [*EXTENSIONS, ".POEM"]:
        (poems / f"haiku{extension}").write_text(WRONG_HAIKU)
        screen.type(f":edit haiku{extension}\r")
        screen.shows(f"\nhaiku{extension} ", "sing 6/7\n")


def test_html_is_served_on_request(edit):
    edit("poem.html", HTML_HAIKU, base=PLAIN.replace("\n", f"\n{HTML_AND_JSON}", 1)).shows("6/7")


def test_the_spec_for_lazy_nvim(edit):
    screen = edit("haiku.poem", WRONG_HAIKU, base=f"{LAZY_MOCK} setup(({{ {LAZY_SPEC} }})[1])")
    screen.shows("sing 6/7\n")


def test_vim_pack(edit, terminal):
    program("nvim", "--clean", "--headless", "-c", "exe 'cquit' !has('nvim-0.12')")
    clone = terminal.home / "syllabify"
    clone.unlink()
    shutil.copytree(REPOSITORY / "editors" / "nvim", clone / "editors" / "nvim")
    git = [program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in ["init", "add .", "commit -m."]:
        subprocess.run([*git, *command.split()], cwd=clone, check=True)
    screen = edit("haiku.poem", WRONG_HAIKU, base=PACK)
    screen.shows("Proceed?")
    screen.type("y")
    screen.shows("sing 6/7\n")


@pytest.mark.parametrize("name", ["haiku.md", "haiku.txt"])
def test_a_pause_brings_no_error(edit, name):
    screen = edit(name, "")
    screen.shows(name)
    # What is typed before the server starts is, to the server, a finished file.
    screen.type(":lua print(vim.wait(3e4, function() return #vim.lsp.get_clients() > 0 end))\r")
    screen.shows("\ntrue")
    screen.write("isnow on the window\ra kettle starts to sing now\rthe cat\x1b")
    screen.shows("window 5\n", "now 7\n")
    screen.think(without="\nE ")
    screen.type(":write\r")
    screen.shows("\nE the cat 2/5\n")


def test_a_readme_has_counts_only_on_request(edit):
    setting = "vim.lsp.config('syllabify', {settings={syllabify={hints={prose=%s}}}})"
    screen = edit("README.md", README, setting % "true")
    screen.shows("Download the archive 5\n")
    screen.type(f":lua {setting % 'false'}\r")
    screen.shows("Download the archive\n", "Run it once\n")


@pytest.mark.parametrize("name", ["haiku.md", "haiku.txt"])
def test_counts_and_diagnostic_follow_a_mend(edit, name):
    screen = edit(name, WRONG_HAIKU)
    screen.shows("window 5\n", "\nE a kettle starts to sing 6/7\n", "stir 5\n")
    screen.type("j\x17d")
    screen.shows(MESSAGE)
    screen.write("A now\x1b")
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


def test_a_second_verse_is_compared_with_the_first(edit):
    screen = edit("ferry.txt", FIRST_VERSE)
    screen.shows("away 6\n")
    screen.type("Go")
    screen.write(SECOND_VERSE.replace("\n", "\r"))
    screen.shows(*SONG_HINTS)
