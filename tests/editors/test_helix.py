"""The real Helix in a terminal, set up as the manual says."""

import pytest

from tests.editors.support import MESSAGE, WRONG_HAIKU, documented, program


@pytest.mark.parametrize("name", ["snow.haiku", "haiku.md"])
def test_counts_and_diagnostic_follow_a_mend(terminal, name):
    folder = terminal.home / ".config" / "helix"
    folder.mkdir(parents=True)
    for file, text in zip(["languages.toml", "config.toml"], documented("Helix"), strict=True):
        (folder / file).write_text(text)
    (terminal.folder / name).write_text(WRONG_HAIKU)
    terminal.start(program("hx"), name)
    terminal.shows("● 2 a kettle")
    terminal.type("j")
    terminal.shows("window 5", "sing 6/7", MESSAGE)
    terminal.type("A now")
    terminal.press("Escape")
    terminal.shows("sing now 7", without=[MESSAGE, "●"])
