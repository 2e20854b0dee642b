"""What only a real process shows: terminals, pipes, locales and what is imported."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.cli.samples import REPOSITORY, RIGHT, WRONG

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")

SYLLABIFY = [sys.executable, "-m", "syllabify_lsp"]
EVERY_RUN_IS_LONG = [
    sys.executable,
    "-c",
    "from syllabify_lsp.cli import main; from syllabify_lsp.cli.output import terminal; "
    "terminal.LONG_RUN_SECONDS = 0; main.main()",
]


@pytest.fixture(autouse=True)
def _environment(monkeypatch, write):
    monkeypatch.setenv("PYTHONPATH", str(REPOSITORY))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    write({"a.haiku": WRONG})


def on_terminal(*command):
    screen, terminal = pty.openpty()
    subprocess.run(command, stdout=terminal, stderr=terminal)
    os.write(terminal, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 65536)
    os.close(terminal)
    os.close(screen)
    return shown.decode()


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    assert "\x1b[1;31merror[syllable-count]" in on_terminal(*SYLLABIFY, "check")
    monkeypatch.setenv("NO_COLOR", "1")
    shown = on_terminal(*SYLLABIFY, "check")
    assert "error[syllable-count]" in shown
    assert "\x1b" not in shown


def test_progress_is_for_long_runs_on_terminals(write):
    write({"b.haiku": RIGHT})
    assert "Reading" in on_terminal(*EVERY_RUN_IS_LONG, "check")
    piped = subprocess.run([*EVERY_RUN_IS_LONG, "check"], capture_output=True)
    assert piped.stderr == b"Checked 2 poems in 2 files: 1 error.\n"


def test_rhymes_are_grouped_on_a_terminal():
    assert "soon, " in on_terminal(*SYLLABIFY, "rhyme", "moon", "--syllables", "1")


@pytest.mark.parametrize("arguments", [["check"], ["count", "."], ["--help"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*SYLLABIFY, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_output_is_utf8_in_any_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "ket·tle".encode() in subprocess.run([*SYLLABIFY, "check"], capture_output=True).stdout


def test_checking_a_haiku_loads_nothing_slow():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *SYLLABIFY[1:], "check"],
        capture_output=True,
        text=True,
    )
    imported = {row.rpartition("|")[2].strip() for row in run.stderr.splitlines()}
    assert "syllabify_lsp.core" in imported
    assert not imported & {"numpy", "pygls", "rich", "pathspec", "multiprocessing", "subprocess"}


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        run = subprocess.run([*SYLLABIFY, "check"], stdout=full, stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr) == (2, b"error: No space left on device\n")


def test_the_manuals_transcripts_are_true(monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    manual = (REPOSITORY / "docs" / "cli.md").read_text(encoding="utf-8")
    transcripts = re.findall(r"```console\n\$ (.*)\n([^`]*)```", manual)
    assert transcripts
    for command, shown in transcripts:
        command = command.replace("syllabify ", f"{shlex.join(SYLLABIFY)} ")
        assert subprocess.getoutput(command) == shown.rstrip()


def test_closed_outputs_leave_the_status(write):
    write({"a.haiku": RIGHT})
    assert subprocess.run(f"{shlex.join(SYLLABIFY)} check >&- 2>&-", shell=True).returncode == 0
