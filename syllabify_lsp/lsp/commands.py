"""The commands that code actions run."""

import zlib
from functools import partial

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.configuration import apply_settings
from syllabify_lsp.lsp.server import Server

SAVE_WORD = "syllabify.saveWord"
APPLY_EDIT = "syllabify.applyEdit"


async def save_word(ls: Server, uri: str, word: str, value: int | str) -> None:
    from syllabify_lsp.settings import saving

    folder = _buffer(ls, uri).folder
    try:
        path = ls.projects.word_list_for(folder)
        await ls.in_worker(partial(saving.save_word, path, word, value))
        apply_settings(ls)
        applies = saving.is_said_as(ls.projects.engine_for(folder).phonemizer, word, value)
    except SyllabifyError as error:
        ls.tell(types.MessageType.Error, f"cannot save the word: {error}")
        return
    if applies:
        ls.tell(types.MessageType.Info, f"saved the word in {path}")
    else:
        ls.tell(types.MessageType.Error, f"the editor's settings overrule the word in {path}")


async def apply_edit(ls: Server, uri: str, state: str, edits: list[types.TextEdit]) -> None:
    """For a client whose code actions can be only commands."""
    buffer = _buffer(ls, uri)
    if state != text_state(buffer):
        ls.tell(types.MessageType.Warning, "the text has changed; ask for the action again")
        raise JsonRpcContentModified
    if ls.client_can("workspace.workspace_edit.document_changes"):
        document = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=buffer.version)
        edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])
    else:
        edit = types.WorkspaceEdit(changes={uri: edits})
    reply = await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))
    if not reply.applied:
        reason = reply.failure_reason or "it gave no reason"
        ls.tell(types.MessageType.Warning, f"the editor refused the edit: {reason}")


def text_state(buffer: Buffer) -> str:
    """The version is not enough, as it starts again when a file is reopened."""
    text = "".join(buffer.text.lines).encode(errors="surrogatepass")
    return f"{buffer.version}:{zlib.crc32(text)}"


def _buffer(server: Server, uri: str) -> Buffer:
    if uri not in server.buffers:
        raise JsonRpcInvalidParams("the file is not open")
    return server.buffers[uri]
