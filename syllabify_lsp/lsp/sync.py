"""Keeping up with the editor: its files, their edits, and the settings."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from syllabify_lsp.assist.scans import warm_up
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.lsp import diagnostics
from syllabify_lsp.lsp.buffer import Buffer, path_of
from syllabify_lsp.lsp.projects import SECTION
from syllabify_lsp.lsp.server import Server
from syllabify_lsp.speech.memo import forget_all

_WATCH_SECONDS = 120  # after the last edit, in which the settings files are looked at each second
_EDITS_REMEMBERED = 2_000
_WARM_UP_DELAY = 0.3  # seconds, so that the first hints have the processor to themselves


def register(server: Server) -> None:
    for method, handler in (
        (types.INITIALIZE, initialize),
        (types.INITIALIZED, initialized),
        (types.WORKSPACE_DID_CHANGE_CONFIGURATION, did_change_configuration),
        (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, did_change_watched_files),
        (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, did_change_workspace_folders),
        (types.TEXT_DOCUMENT_DID_OPEN, did_open),
        (types.TEXT_DOCUMENT_DID_CHANGE, did_change),
        (types.TEXT_DOCUMENT_DID_SAVE, did_save),
        (types.TEXT_DOCUMENT_DID_CLOSE, did_close),
    ):
        server.feature(method)(handler)


def initialize(ls: Server, params: types.InitializeParams) -> None:
    options = params.initialization_options
    ls.projects.configure(options.get(SECTION, options) if isinstance(options, Mapping) else None)
    _find_roots(ls)
    # Closing standard input is not enough where a wrapper script holds the pipe open.
    if params.process_id and hasattr(os, "pidfd_open"):
        with suppress(OSError, OverflowError):
            asyncio.get_running_loop().add_reader(os.pidfd_open(params.process_id), os._exit, 1)


def initialized(ls: Server, params: types.InitializedParams) -> None:
    ls.start("configuration", _ask_for_settings(ls))


def did_change_configuration(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, Mapping) and SECTION in params.settings:
        ls.stop("configuration")
        ls.projects.configure(params.settings[SECTION] or {})
        apply_settings(ls)
    else:
        ls.start("configuration", _ask_for_settings(ls))


def did_change_watched_files(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    apply_settings(ls)


def did_change_workspace_folders(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    _find_roots(ls)


def did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    item, encoding = params.text_document, ls.workspace.position_encoding or "utf-16"
    engine = ls.projects.engine_for(os.path.dirname(path_of(item.uri)) or None)
    if not ls.buffers:
        ls.start("warm-up", _warm_up(ls, engine))
    ls.buffers[item.uri] = Buffer(item, getattr(encoding, "value", encoding), engine)
    _touched(ls, ls.buffers[item.uri])


def did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if buffer := ls.buffers.get(params.text_document.uri):
        buffer.version = params.text_document.version
        for change in params.content_changes:
            buffer.change(getattr(change, "range", None), change.text)
        _touched(ls, buffer)
        ls.edits += 1
        if ls.edits % _EDITS_REMEMBERED == 0:
            _forget_words(ls)


def did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    if buffer := ls.buffers.get(params.text_document.uri):
        buffer.typing = None
        _touched(ls, buffer)
    apply_settings(ls)


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if buffer := ls.buffers.pop(params.text_document.uri, None):
        diagnostics.clear(ls, buffer)
        ls.projects.keep_only(other.folder for other in ls.buffers.values())


def apply_settings(server: Server) -> None:
    """Read again the files whose settings have changed, on disk or in the editor."""
    folders = {buffer.folder for buffer in server.buffers.values()}
    engines = {folder: server.projects.engine_for(folder) for folder in folders}
    changed = [it for it in server.buffers.values() if it.engine is not engines[it.folder]]
    for buffer in changed:
        buffer.engine = engines[buffer.folder]
        diagnostics.publish_soon(server, buffer)
    if changed and server.client_can("workspace.inlay_hint.refresh_support"):
        server.workspace_inlay_hint_refresh(None)
    if changed and server.client_can("workspace.semantic_tokens.refresh_support"):
        server.workspace_semantic_tokens_refresh(None)


def _touched(server: Server, buffer: Buffer) -> None:
    diagnostics.publish_soon(server, buffer)
    server.start("watch", _watch_settings(server))


def _forget_words(server: Server) -> None:
    """Each key makes a word that will never be seen again, and those would fill the caches."""
    forget_all()
    for buffer in server.buffers.values():
        buffer.engine.speaker.forget()


async def _watch_settings(server: Server) -> None:
    """eglot lists a whole project in order to watch one file, so no editor is asked to."""
    await server.lull()
    for _ in range(_WATCH_SECONDS):
        apply_settings(server)
        await asyncio.sleep(1)


async def _ask_for_settings(server: Server) -> None:
    if server.client_can("workspace.configuration"):
        item = types.ConfigurationItem(scope_uri=server.workspace.root_uri, section=SECTION)
        with suppress(JsonRpcException):
            reply = await server.workspace_configuration_async(types.ConfigurationParams([item]))
            server.projects.configure(reply[0] if reply else None)
    apply_settings(server)


async def _warm_up(server: Server, engine: Engine) -> None:
    await asyncio.sleep(_WARM_UP_DELAY)
    with suppress(SyllabifyError):  # it is told when the model is needed
        await server.in_worker(lambda: warm_up(engine))


def _find_roots(server: Server) -> None:
    uris = [*server.workspace.folders, *filter(None, [server.workspace.root_uri])]
    server.projects.roots = [os.path.normpath(path) for path in map(path_of, uris) if path]
