"""The real Helix in a terminal, set up as the manual says."""

import pytest

from tests.editors.support import EXTENSIONS, MESSAGE, WRONG_HAIKU, documented, program


def edit(terminal, name):
    helix = program("hx")
    folder = terminal.home / ".config" / "helix"
    folder.mkdir(parents=True)
    for file, text in zip(["languages.toml", "config.toml"], documented("Helix"), strict=True):
        (folder / file).write_text(text)
    (terminal.folder / name).write_text(WRONG_HAIKU)
    terminal.start(helix, name)
    terminal.shows("● 2 a kettle")


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_every_extension_is_served(terminal, extension):
    edit(terminal, f"haiku{extension}")
    terminal.type("j")
    terminal.shows("sing 6/7")


@pytest.mark.parametrize("name", ["haiku.txt", "haiku.md"])
def test_counts_and_diagnostic_follow_a_mend(terminal, name):
    edit(terminal, name)
    terminal.type("j")
    terminal.shows("window 5", "sing 6/7", MESSAGE)
    terminal.write("A now")
    terminal.press("Escape")
    terminal.shows("sing now 7", without=[MESSAGE, "●"])
