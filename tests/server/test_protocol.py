"""The server keeps to the specification, whatever the client."""

import json
import typing
from enum import EnumType

import attrs
import pytest
from lsprotocol import types

from syllabify_lsp.lsp.protocol import converter
from tests.poems import WRONG
from tests.wire import at, between

URI = "file:///nowhere/a.haiku"
START = {"processId": None, "rootUri": None, "capabilities": {}}
LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "new"]}}}


def code_of(wire, method, params=None):
    return wire.reply_to(wire.ask(method, params))["error"]["code"]


def actions(wire, **context):
    where = between((1, 20), (1, 20))
    return wire.about(URI, "codeAction", range=where, context={"diagnostics": [], **context})


def sent(wire, method):
    return [message for message in wire.told if message["method"] == method]


def test_nothing_is_served_before_initialize(wire):
    wire.open(URI, WRONG)
    for method in ("textDocument/documentSymbol", "shutdown", "no/such/method"):
        assert code_of(wire, method, {"textDocument": {"uri": URI}}) == -32002
    assert code_of(wire, "initialize", {"capabilities": 7}) == -32602
    wire.initialize()
    assert wire.hints(URI) is None
    assert code_of(wire, "initialize", START) == -32600


def test_it_can_be_told_to_exit_before_initialize(wire):
    wire.notify("exit", {})
    assert wire.process.wait(60) == 1


def test_a_message_that_cannot_be_read_is_answered(wire):
    wire.initialize()
    for body, number, code in [
        (b"{not json", None, -32700),
        (b"", None, -32700),
        (b'"\xff"', None, -32700),
        (b"[" * 100_000, None, -32700),
        (b"[]", None, -32600),
        (b"null", None, -32600),
        (b'{"jsonrpc": "2.0", "method": 7}', None, -32600),
        (b'{"jsonrpc": "2.0", "id": [], "method": "shutdown"}', None, -32600),
        (b'{"jsonrpc": "2.0", "id": "a"}', "a", -32600),
        (b'{"id": "b", "method": "shutdown"}', "b", -32600),
        (b'{"jsonrpc": "2.0", "id": 0, "method": "$/nothing"}', 0, -32601),
        (b'{"jsonrpc": "2.0", "id": "c", "method": "initialized", "params": {}}', "c", -32601),
    ]:
        wire.send_bytes(body)
        assert wire.reply_to(number)["error"]["code"] == code, body[:60]
    assert wire.request("shutdown", {}) is None


def test_a_notification_or_a_response_is_never_answered(wire):
    wire.initialize()
    wire.notify("$/nothing", {})
    wire.notify("textDocument/didOpen", {})
    wire.send_bytes(b'{"jsonrpc": "2.0", "id": null, "error": {"code": -32700, "message": ""}}')
    wire.send_bytes(b'{"jsonrpc": "2.0", "id": null, "result": 7}')
    wire.request("shutdown", None)
    assert not wire._replies


@pytest.mark.parametrize(
    "header",
    [
        b"content-length: %d\r\n\r\n",
        b"CONTENT-LENGTH:%d \r\n\r\n",
        b"Content-Type: application/vscode-jsonrpc; charset=utf8\r\nContent-Length: %d\r\n\r\n",
        b"Content-Length: %d\r\nX-Content-Length: 2\r\nX-Trace: a\r\n\r\n",
        b"\r\nContent-Length: %d\n\n",
        b"Content-Length: 1\r\n\r\n{}Content-Length: %d\r\n\r\n",
    ],
)
def test_headers_are_read_as_http_reads_them(wire, header):
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": START}).encode()
    wire.process.stdin.write(header % len(body) + body)
    wire.process.stdin.flush()
    assert wire.reply_to(1)["result"]["serverInfo"]["name"] == "syllabify"


def from_the_future(kind):
    """A value of this type with every field filled in, and every enumeration's value unknown."""
    if isinstance(kind, EnumType):
        return 999 if issubclass(kind, int) else "unheard-of"
    if attrs.has(kind):
        return {camel_case(field.name): from_the_future(field.type) for field in attrs.fields(kind)}
    if typing.get_origin(kind) is typing.Union:
        return from_the_future(typing.get_args(kind)[0])
    if typing.get_args(kind):
        return [from_the_future(typing.get_args(kind)[0])]
    return {bool: True, int: 1, str: "a"}.get(kind, {})


def camel_case(name):
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))


def test_unknown_values_of_enumerations_are_passed_over(wire):
    converter()  # which resolves the types' forward references
    capabilities = from_the_future(types.ClientCapabilities)
    assert capabilities["textDocument"]["hover"]["contentFormat"] == ["unheard-of"]
    served = wire.initialize(capabilities, trace="compact")["capabilities"]
    assert served["positionEncoding"] == "utf-16"
    wire.open(URI, WRONG, "verse")
    (finding,) = wire.findings(URI)
    assert actions(wire, triggerKind=9, diagnostics=[finding | {"severity": 9, "tags": [9]}])
    assert actions(wire, only=["unheard-of", "quick"]) == []
    assert wire.about(URI, "hover", position=at(0, 1))["contents"]["kind"] == "plaintext"
    wire.about(URI, "completion", position=at(0, 1), context={"triggerKind": 9})


def test_a_known_encoding_is_chosen_among_unknown_ones(wire):
    served = wire.initialize({"general": {"positionEncodings": ["utf-7", "utf-8"]}})
    assert served["capabilities"]["positionEncoding"] == "utf-8"


def test_a_client_that_takes_literals_gets_them(wire):
    served = wire.initialize({"textDocument": {"codeAction": LITERALS}})["capabilities"]
    assert "quickfix" in served["codeActionProvider"]["codeActionKinds"]
    wire.open(URI, WRONG)
    assert {action["kind"] for action in actions(wire)} == {"quickfix", "refactor.rewrite"}
    assert {action["kind"] for action in actions(wire, only=["refactor"])} == {"refactor.rewrite"}


def test_a_client_that_can_apply_no_edit_is_offered_none(wire):
    assert wire.initialize()["capabilities"]["codeActionProvider"] is True
    wire.open(URI, WRONG)
    assert [action["command"] for action in actions(wire)] == ["syllabify.saveWord"]


def ignore_command(wire, **workspace):
    served = wire.initialize({"workspace": {"applyEdit": True, **workspace}})["capabilities"]
    wire.open(URI, WRONG)
    commands = actions(wire)
    for command in commands:
        assert set(command) == {"title", "command", "arguments"}
        assert command["command"] in served["executeCommandProvider"]["commands"]
    return next(command for command in commands if command["title"].startswith("Ignore"))


def run_and_answer(wire, command, answer):
    running = wire.ask("workspace/executeCommand", command)
    wire.wait_until(lambda: sent(wire, "workspace/applyEdit"))
    (request,) = sent(wire, "workspace/applyEdit")
    wire.send_bytes(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": answer}).encode())
    assert wire.reply_to(running)["result"] is None
    return request["params"]["edit"]


def test_a_command_edits_through_the_client(wire):
    (edit,) = run_and_answer(wire, ignore_command(wire), {"applied": True})["changes"][URI]
    start, end = ((it["line"], it["character"]) for it in map(edit["range"].get, ["start", "end"]))
    assert wire.findings(URI)
    wire.change(URI, start, end, edit["newText"])
    assert wire.findings(URI) == []
    assert not sent(wire, "window/showMessage")


def test_an_edit_names_its_version_and_a_refusal_is_told(wire):
    command = ignore_command(wire, workspaceEdit={"documentChanges": True})
    edit = run_and_answer(wire, command, {"applied": False, "failureReason": "read-only"})
    assert edit["documentChanges"][0]["textDocument"] == {"uri": URI, "version": 1}
    assert sent(wire, "window/showMessage")[0]["params"]["message"].endswith("read-only")


@pytest.mark.parametrize("reopened", [False, True])
def test_a_command_for_an_older_text_is_refused(wire, reopened):
    command = ignore_command(wire)
    if reopened:
        wire.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
        del wire.versions[URI]
        wire.open(URI, "\n" + WRONG)
    else:
        wire.change(URI, (0, 0), (0, 0), "\n")
    assert code_of(wire, "workspace/executeCommand", command) == -32801
    assert not sent(wire, "workspace/applyEdit")
