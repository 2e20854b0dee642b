"""Whatever it is asked to do, the product opens no connection and writes no file of its own."""

import subprocess
import sys

import pytest

from tests.poems import LIMERICK, WRONG
from tests.wire import Wire, at, between

# Python reports each use of a socket, of a file and of another program to an audit hook.
WATCHED = """
import os, sys
def watch(event, details):
    opens = event == "open" and isinstance(details[0], str)
    writes = opens and details[2] & (os.O_WRONLY | os.O_RDWR)
    reaches = event.startswith(("socket.", "subprocess.", "os.exec", "os.system", "os.mkdir"))
    if writes or (reaches and event != "socket.__new__"):
        os.write(2, f"forbidden: {event} {details}".encode())
        os._exit(99)
sys.addaudithook(watch)
"""
TEXT = f"{WRONG}\n\n\n{LIMERICK}\n\n\nthe 21st zorblax"


def watched(code):
    return [sys.executable, "-B", "-c", WATCHED + code]


@pytest.mark.parametrize(
    "code", ["import socket; socket.socket().bind(('127.0.0.1', 0))", "open('note', 'w')"]
)
def test_the_watch_sees_what_it_should(code, tmp_path):
    assert subprocess.run(watched(code), cwd=tmp_path, capture_output=True).returncode == 99


@pytest.mark.parametrize(
    "arguments",
    [
        "check --exit-zero",
        "count .",
        "scan .",
        "word zorblax",
        "rhyme snight",
        "synonyms cold",
        "forms",
    ],
)
def test_the_command_line(arguments, tmp_path):
    (tmp_path / "poems.md").write_text(TEXT)
    command = [*watched("from syllabify_lsp.cli.main import main; main()"), *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout


def test_the_server(tmp_path):
    uri = (tmp_path / "poems.md").as_uri()
    with Wire(watched("from syllabify_lsp.lsp.main import main; main()")) as wire:
        wire.initialize({"workspace": {"applyEdit": True}})
        wire.open(uri, TEXT)
        assert wire.findings(uri) and wire.hints(uri)
        assert wire.about(uri, "hover", position=at(12, 12))
        assert wire.about(
            uri, "codeAction", range=between((1, 0), (1, 0)), context={"diagnostics": []}
        )
        assert wire.about(uri, "semanticTokens/full")["data"]
