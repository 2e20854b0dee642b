"""Nothing that an editor sends stops the server, and nothing keeps it once the editor is gone."""

import signal
import subprocess
import sys

import pytest

from tests.marks import needs_posix
from tests.poems import GOOD, SONNET, WRONG
from tests.wire import PATIENCE, Wire, at, between

URI = "file:///nowhere/a.haiku"


def test_every_bad_request_gets_a_reply(wire):
    wire.initialize()
    for body in (b"{not json", b"[]", b"\xff", b'{"jsonrpc": "2.0", "method": 7}', b"[" * 100_000):
        wire.send_bytes(body)
    wire.notify("textDocument/didChange", {"textDocument": 7})
    for method, params, code in [
        ("textDocument/inlayHint", {"range": "all"}, -32602),
        ("textDocument/hover", None, -32602),
        ("textDocument/nothing", {}, -32601),
        ("workspace/executeCommand", {"command": "rm"}, -32602),
        ("workspace/executeCommand", {"command": "syllabify.saveWord", "arguments": [1]}, -32602),
    ]:
        assert wire.reply_to(wire.ask(method, params))["error"]["code"] == code
    wire.open(URI, WRONG)
    assert len(wire.findings(URI)) == 1


def test_a_file_that_is_not_open_is_not_read(wire, tmp_path):
    (path := tmp_path / "a.haiku").write_text(GOOD)
    wire.initialize()
    assert wire.hints(path.as_uri()) is None


@pytest.mark.parametrize("text", ["", "\n", "\ufeff", "a\ud800b\0", f"{GOOD}\n"])
def test_every_request_takes_any_place(wire, text):
    wire.initialize()
    wire.open(URI, text)
    for place in [(0, 0), (0, 2), (0, 99), (99, 0)]:
        for method in ("hover", "completion", "documentHighlight"):
            wire.about(URI, method, position=at(*place))
        wire.about(URI, "codeAction", range=between(place, (0, 1)), context={"diagnostics": []})
        assert wire.about(URI, "inlayHint", range=between(place, place)) is not None
    assert wire.about(URI, "semanticTokens/full") is not None
    wire.about(URI, "documentSymbol")


def test_a_text_past_a_limit_is_refused_until_it_is_mended(wire):
    wire.initialize()
    wire.open(URI, WRONG)
    assert len(wire.hints(URI)) == 3
    wire.change(URI, (0, 0), (0, 0), "a" * 5_000 + " ")
    (refusal,) = wire.findings(URI)
    assert (
        refusal["message"]
        == "not checked: line 1 has a word longer than the limit of 1,000 characters"
    )
    assert wire.hints(URI) is None
    wire.change(URI, (0, 0), (0, 5_001), "")
    assert [found["code"] for found in wire.findings(URI)] == ["syllable-count"]


def test_damaged_weights_are_named_and_give_no_count(wire, tmp_path):
    (weights := tmp_path / "mine.weights").write_bytes(b"not weights")
    wire.initialize(initializationOptions={"weights": str(weights)})
    wire.open(URI, WRONG.replace("kettle", "zorblax"))
    assert wire.hints(URI) is None
    assert "mine.weights" in wire.told[0]["params"]["message"]


def test_slow_work_can_be_cancelled_and_holds_up_no_hints(wire):
    wire.initialize()
    wire.open(URI, "# syllabify: form=sonnet\n" + "".join(f"{n} {SONNET}\n\n" for n in range(2000)))
    slow = wire.ask("textDocument/semanticTokens/full", {"textDocument": {"uri": URI}})
    assert len(wire.hints(URI, 1, 5)) == 4
    wire.notify("$/cancelRequest", {"id": slow})
    assert wire.reply_to(slow)["error"]["code"] == -32800
    stale = wire.ask("textDocument/semanticTokens/full", {"textDocument": {"uri": URI}})
    wire.change(URI, (1, 0), (1, 0), "O ")
    assert wire.reply_to(stale)["error"]["code"] == -32801


def test_a_stray_print_does_not_reach_the_stream():
    noisy = (
        "from syllabify_lsp.lsp import configuration, main;"
        "configuration.initialize = lambda params: print('Content-Length: 9', flush=True);"
        "main.main()"
    )
    with Wire([sys.executable, "-c", noisy], stderr=subprocess.PIPE) as wire:
        assert wire.initialize()["serverInfo"]["name"] == "syllabify"
        assert wire.process.stderr.readline() == b"Content-Length: 9\n"


@pytest.mark.parametrize(("shut_down", "status"), [(True, 0), (False, 1)])
def test_the_exit_status_is_the_protocols(wire, shut_down, status):
    wire.initialize()
    if shut_down:
        wire.request("shutdown", None)
        assert wire.reply_to(wire.ask("shutdown", None))["error"]["code"] == -32600
    wire.notify("exit", None)
    assert wire.process.wait(PATIENCE) == status


@needs_posix
def test_it_ends_on_an_interrupt(wire):
    wire.initialize()
    wire.process.send_signal(signal.SIGINT)
    assert wire.process.wait(PATIENCE) == -signal.SIGINT


def test_it_ends_when_its_input_closes(wire):
    wire.initialize()
    wire.process.stdin.close()
    assert wire.process.wait(PATIENCE) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells of another process's end")
def test_it_ends_when_its_editor_dies(wire):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        wire.initialize(processId=editor.pid)
        editor.kill()
    assert wire.process.wait(PATIENCE) == 1


def test_a_half_typed_data_file_has_one_warning(wire):
    uri = "file:///nowhere/haiku.yml"
    wire.initialize()
    wire.open(uri, "".join(f"- {line}\n" for line in WRONG.split("\n")), "yaml")
    wire.change(uri, (2, 2), (2, 2), "'")
    (warning,) = wire.findings(uri)
    assert warning["severity"] == 2 and "not valid YAML at line 3" in warning["message"]
    wire.change(uri, (2, 2), (2, 3), "")
    assert [found["code"] for found in wire.findings(uri)] == ["syllable-count"]
