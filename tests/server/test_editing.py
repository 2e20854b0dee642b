"""The real server, through open, edit and close, under each editor's encoding."""

import asyncio
from random import Random

import pytest
import pytest_lsp
from lsprotocol import types
from lsprotocol.converters import get_converter

from tests.poems import MESSAGE, WRONG
from tests.random_text import random_document, random_edit
from tests.wire import SERVER

URI = "file:///nowhere/a.haiku"
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
EVERYTHING = types.Range(types.Position(0, 0), types.Position(10**6, 0))


class Editor:
    def __init__(self, client, encoding):
        self.client = client
        self.encoding = encoding

    def width(self, text):
        codec, size = UNITS[self.encoding]
        return len(text.encode(codec)) // size

    async def open(self, uri, text):
        item = types.TextDocumentItem(uri, "plaintext", 1, text)
        return await self._after(
            self.client.text_document_did_open, types.DidOpenTextDocumentParams(item)
        )

    async def change(self, uri, start, end, text):
        where = types.Range(types.Position(*start), types.Position(*end))
        change = types.TextDocumentContentChangePartial(range=where, text=text)
        params = types.DidChangeTextDocumentParams(
            types.VersionedTextDocumentIdentifier(2, uri), [change]
        )
        return await self._after(self.client.text_document_did_change, params)

    async def save(self, uri):
        params = types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri))
        return await self._after(self.client.text_document_did_save, params)

    async def close(self, uri):
        params = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        return await self._after(self.client.text_document_did_close, params)

    async def hints(self, uri):
        params = types.InlayHintParams(types.TextDocumentIdentifier(uri), EVERYTHING)
        hints = await self.client.text_document_inlay_hint_async(params)
        return [(hint.position.line, hint.position.character, hint.label) for hint in hints]

    async def _after(self, send, params):
        """The diagnostics that a notification brings."""
        self.client.diagnostics.pop(params.text_document.uri, None)
        send(params)
        async with asyncio.timeout(60):
            while params.text_document.uri not in self.client.diagnostics:
                await asyncio.sleep(0.002)
        return list(self.client.diagnostics[params.text_document.uri])


@pytest_lsp.fixture(params=list(UNITS), config=pytest_lsp.ClientServerConfig(server_command=SERVER))
async def client(request, lsp_client: pytest_lsp.LanguageClient):
    capabilities = types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=[request.param]),
        text_document=types.TextDocumentClientCapabilities(
            publish_diagnostics=types.PublishDiagnosticsClientCapabilities()
        ),
    )
    result = await lsp_client.initialize_session(types.InitializeParams(capabilities=capabilities))
    assert result.capabilities.position_encoding == request.param
    lsp_client.encoding = request.param
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client):
    return Editor(client, client.encoding)


async def test_open_edit_and_close(editor):
    rows = ["\ufeffFrost on the\fwindow", "😀 a kettle … starts to sing", "the cat does not move"]
    (diagnostic,) = await editor.open(URI, "\r\n".join(rows))
    end = editor.width(rows[1])
    assert diagnostic.range == types.Range(types.Position(1, 0), types.Position(1, end))
    assert (diagnostic.code, diagnostic.source) == ("syllable-count", "syllabify")
    assert diagnostic.message.startswith(MESSAGE[:24])
    assert await editor.hints(URI) == [
        (0, editor.width(rows[0]), "5"),
        (1, end, "6/7"),
        (2, 21, "5"),
    ]

    assert await editor.change(URI, (1, end - 4), (1, 999), "whisper") == []
    assert (await editor.hints(URI))[1] == (1, end + 3, "7")

    assert await editor.change(URI, (2, 0), (2, 4), "") == []
    assert len(await editor.save(URI)) == 1
    assert await editor.close(URI) == []


async def test_random_edits_end_as_a_fresh_open_does(editor):
    random = Random(editor.encoding)
    for name in ("haiku.md", "a.txt", "haiku.org"):
        uri, fresh = f"file:///one/{name}", f"file:///two/{name}"
        newline = random.choice(["\n", "\r\n", "\r"])
        text = random_document(random, 20)
        await editor.open(uri, text.replace("\n", newline))
        for _ in range(25):
            rows = text.split("\n")
            start, end, new = random_edit(random, rows)
            places = [(row, editor.width(rows[row][:column])) for row, column in (start, end)]
            await editor.change(uri, *places, new.replace("\n", newline))
            before = "\n".join([*rows[: start[0]], rows[start[0]][: start[1]]])
            text = before + new + "\n".join([rows[end[0]][end[1] :], *rows[end[0] + 1 :]])
        assert await editor.save(uri) == await editor.open(fresh, text.replace("\n", newline))
        assert await editor.hints(uri) == await editor.hints(fresh) != []


@pytest.mark.parametrize("name", ["neovim", "emacs", "visual-studio-code"])
def test_under_each_editors_capabilities(wire, name):
    wire.initialize(get_converter().unstructure(pytest_lsp.client_capabilities(name)))
    wire.open(URI, WRONG)
    assert [found["message"] for found in wire.findings(URI)] == [MESSAGE]
    assert [hint["label"] for hint in wire.hints(URI)] == ["5", "6/7", "5"]
