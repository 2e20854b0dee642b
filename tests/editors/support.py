"""What the tests of every editor share."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from pathlib import Path

import pytest
from rich.text import Text

from syllabify_lsp.markup.formats import FORMATS

REPOSITORY = Path(__file__).parents[2]
SERVER = Path(sys.executable).with_name("syllabify-lsp")
PATIENCE = 120  # seconds; only a failing test waits this long
KEY_GAP = 0.06  # seconds between a person's keys
THOUGHT = 2.5  # seconds; longer than Auto Save's delay, and than any timer of an editor's
# What pip needs to reach its index, and Python to find a checkout that is not installed.
INHERITED = re.compile(r"PIP_\w+|\w+_proxy|SSL_CERT_\w+|PYTHONPATH", re.IGNORECASE)
EXTENSIONS = [end for it in FORMATS.values() if it.always_walked for end in it.extensions]

WRONG_HAIKU = "snow on the window\na kettle starts to sing\nthe cat does not stir\n"
MESSAGE = "6 syllables, expected 7"
CONTRACTED_HAIKU = "snow on the window\nI'm waiting for the train\nthe cat does not stir\n"
JARGON_HAIKU = "snow on the window\nnginx starts to sing\nthe cat does not stir\n"
UNFINISHED_COUPLET = (
    "# syllabify: form=heroic-couplet\n"
    "The evening lays its hand upon the light\n"
    "And leads the weary swallows into \n"
)
FIRST_VERSE = (
    "Capo 2\n\n[Verse 1]\nG            C\nThe ferry leaves at half past nine (ooh)\n"
    "G            D\nand takes the light away\nI watch it from the harbour wall\n\n"
)
SECOND_VERSE = (
    "[Verse 2]\nG            C\nThe kettle sings, the windows steam\n"
    "G            D\nthe cat is on the rocking chair\nI lean the guitar by the door"
)
SONG_HINTS = (
    "\nCapo 2\n", "\n[Verse 2]\nG C\n", "(ooh) 8\n", "steam 8\n", "chair 8 (+2)\n",
    "door 8 (stress: guitar)\n",
)  # fmt: skip
HTML_HAIKU = f"<!-- syllabify: form=haiku -->\n<pre>\n{WRONG_HAIKU}</pre>\n"
README = """\
# Kettle

Kettle boils water on a schedule, and tells you when the water is ready to pour.

## Install

- Download the archive
- Unpack it anywhere

Run it once
to make the settings
"""


def require(found, name):
    """Gives back what was found. Without it the test is skipped or, in CI, fails."""
    if not found:
        reason = f"{name} is not installed (see .ci/install-editors)"
        if os.environ.get("SYLLABIFY_REQUIRE_TOOLS") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    return found


def program(name, *version_check):
    """The path of a program, which must exit with 0 when given `version_check`."""
    path = require(shutil.which(name), name)
    if version_check:
        check = subprocess.run([path, *version_check], capture_output=True, timeout=PATIENCE)
        require(check.returncode == 0, f"a recent enough {name}")
    return path


def documented(editor):
    """The code blocks of an editor's section in the manual."""
    manual = (REPOSITORY / "docs" / "editors.md").read_text(encoding="utf-8")
    section = manual.split(f"\n## {editor}\n")[1].split("\n## ")[0]
    return re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)


def environment(home):
    """That of a new user, who has installed the server."""
    return {name: value for name, value in os.environ.items() if INHERITED.fullmatch(name)} | {
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "PATH": f"{SERVER.parent}{os.pathsep}{os.environ['PATH']}",
    }


def eventually(read, accept=bool):
    """Reads until the value is accepted, and gives it back."""
    deadline = time.monotonic() + PATIENCE
    while not accept(value := read()):
        assert time.monotonic() < deadline, f"gave up waiting, at:\n{value}"
        time.sleep(0.1)
    return value


class Screen(ABC):
    """Waits on the text that a person would see, taking any run of spaces as one."""

    @abstractmethod
    def text(self):
        """What is on the screen now."""

    @abstractmethod
    def type(self, text):
        """Presses the keys of the text, all at once."""

    def read(self):
        return "\n".join(" ".join(line.split()) for line in ["", *self.text().splitlines(), ""])

    def write(self, text):
        """Types as a person does, which gives pop-ups time to open."""
        for key in text:
            self.type(key)
            time.sleep(KEY_GAP)

    def think(self, without):
        """Pauses, and watches that nothing on the screen matches the pattern meanwhile."""
        deadline = time.monotonic() + THOUGHT
        while time.monotonic() < deadline:
            text = self.read()
            assert not re.search(without, text), text
            time.sleep(0.1)

    def shows(self, *present, without=()):
        def accept(text):
            return all(part in text for part in present) and not any(p in text for p in without)

        return eventually(self.read, accept)


class Terminal(Screen):
    """A program in a tmux server of its own."""

    def __init__(self, folder, home):
        self.folder, self.home = folder, home
        self.command = [program("tmux"), "-u", "-f", os.devnull, "-S", str(home / "tmux")]

    def tmux(self, *arguments, check=True):
        return subprocess.run(
            [*self.command, *arguments],
            env=environment(self.home),
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            check=check,
        ).stdout

    def start(self, *command):
        line = shlex.join(map(str, command))
        self.tmux("new-session", "-d", "-x", "200", "-y", "30", "sh", "-c", f"exec {line}")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def text(self):
        return self.tmux("capture-pane", "-p")

    def bold_text(self):
        text = Text.from_ansi(self.tmux("capture-pane", "-p", "-e"))
        return [text.plain[start:end].strip() for start, end, style in text.spans if style.bold]

    def close(self):
        self.tmux("kill-server", check=False)
