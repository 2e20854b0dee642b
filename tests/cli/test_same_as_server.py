import asyncio
import sys

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig

from tests.cli.samples import EXAMPLES, RIGHT, WRONG

SERVER = [sys.executable, "-c", "from syllabify_lsp.lsp.main import main; main()"]
SEVERITIES = {1: "error", 2: "warning", 3: "info"}
POEMS = {
    "a.haiku": WRONG.replace("a kettle", "🍵 a kettle"),
    "drafts/b.haiku": WRONG,
    "haikus/c.md": "---\ntitle: Tea\n---\n" + WRONG.replace("\n", " <br>\n"),
    "d.org": f"#+form: hiaku\n\n{RIGHT}",
    "e.txt": f"# syllabify: ignore\n{RIGHT}",
    "long/f.txt": RIGHT,
    "sung/g.haiku": f"{WRONG}\n{RIGHT}and one more\n",
    "sonnet.md": (EXAMPLES / "sonnet.md").read_text(encoding="utf-8").replace("fade", "go"),
}
SETTINGS = {
    "syllabify.toml": 'exclude = ["drafts"]\nforms."long/*" = "tanka"\nrules.rhyme = "info"',
    "sung/pyproject.toml": '[tool.syllabify]\nwords.sing = 2\nrules.line-count = "warning"',
}


@pytest.fixture
async def client(folder, write):
    write(POEMS | SETTINGS)
    client = await ClientServerConfig(server_command=SERVER).start()
    general = types.GeneralClientCapabilities(position_encodings=["utf-32"])
    await client.initialize_session(
        types.InitializeParams(types.ClientCapabilities(general=general), root_uri=folder.as_uri())
    )
    yield client
    await client.shutdown_session()
    await client.stop()


async def test_the_server_and_the_command_line_agree(client, syllabify, folder):
    shown = []
    for name, text in sorted(POEMS.items()):
        uri = (folder / name).as_uri()
        opened = types.TextDocumentItem(uri, "plaintext", 1, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
        while uri not in client.diagnostics:
            published = client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
            await asyncio.wait_for(published, 60)
        shown += [
            {
                "path": name,
                "line": it.range.start.line + 1,
                "column": it.range.start.character + 1,
                "end_line": it.range.end.line + 1,
                "end_column": it.range.end.character + 1,
                "rule": it.code,
                "severity": SEVERITIES[it.severity],
                "message": it.message,
            }
            for it in client.diagnostics[uri]
        ]
    assert shown == syllabify("check", "--output-format", "json").json
    assert {finding["path"] for finding in shown} == POEMS.keys() - {"drafts/b.haiku"}
