"""Keeping up with the workspace's folders, and with the settings that apply in them."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from syllabify_lsp.lsp import diagnostics
from syllabify_lsp.lsp.projects import SECTION
from syllabify_lsp.lsp.server import Server
from syllabify_lsp.lsp.uris import path_of

_WATCH_SECONDS = 120  # after the last edit, in which the settings files are looked at each second


def register(server: Server) -> None:
    for method, handler in (
        (types.INITIALIZE, initialize),
        (types.INITIALIZED, initialized),
        (types.WORKSPACE_DID_CHANGE_CONFIGURATION, did_change_configuration),
        (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, did_change_watched_files),
        (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, did_change_workspace_folders),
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


async def watch_settings(server: Server) -> None:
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


def _find_roots(server: Server) -> None:
    uris = [*server.workspace.folders, *filter(None, [server.workspace.root_uri])]
    server.projects.roots = [os.path.normpath(path) for path in map(path_of, uris) if path]
