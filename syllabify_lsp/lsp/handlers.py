"""Which function handles each message."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from lsprotocol import types

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.lsp import commands, configuration, sync
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.code_actions import KINDS, code_actions
from syllabify_lsp.lsp.completion import TRIGGERS, completions
from syllabify_lsp.lsp.highlights import highlights
from syllabify_lsp.lsp.hints import inlay_hints
from syllabify_lsp.lsp.hover import hover
from syllabify_lsp.lsp.semantic_tokens import LEGEND, semantic_tokens
from syllabify_lsp.lsp.server import Server
from syllabify_lsp.lsp.symbols import symbols

Handler = Callable[[Server, Buffer, Any], Awaitable[object]]


def build_server() -> Server:
    server = Server()
    server.feature(types.INITIALIZE)(configuration.initialize)
    server.feature(types.INITIALIZED)(configuration.initialized)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(configuration.did_change_configuration)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(configuration.did_change_watched_files)
    server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(configuration.did_change_folders)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(sync.did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(sync.did_change)
    server.feature(types.TEXT_DOCUMENT_WILL_SAVE)(sync.will_save)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(sync.did_save)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(sync.did_close)
    server.command(commands.SAVE_WORD)(commands.save_word)
    server.command(commands.APPLY_EDIT)(commands.apply_edit)

    tokens = partial(semantic_tokens, known=WeakKeyDictionary())
    _serve(server, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, tokens, LEGEND)
    _serve(server, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, tokens, LEGEND)
    _serve(server, types.TEXT_DOCUMENT_INLAY_HINT, inlay_hints)
    _serve(server, types.TEXT_DOCUMENT_HOVER, hover)
    _serve(server, types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, highlights)
    _serve(server, types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, symbols)
    _serve(server, types.TEXT_DOCUMENT_CODE_ACTION, code_actions, KINDS)
    _serve(server, types.TEXT_DOCUMENT_COMPLETION, completions, TRIGGERS)
    return server


def _serve(server: Server, method: str, handler: Handler, options: object = None) -> None:
    """A file that is not open, or cannot be read, has no answer; its diagnostic says why."""

    async def answer(params: Any) -> object:
        buffer = server.buffers.get(params.text_document.uri)
        try:
            return await handler(server, buffer, params) if buffer else None
        except SyllabifyError as error:
            if buffer and buffer.is_readable:
                server.show_error_once(str(error))
            return None

    server.feature(method, options)(answer)
