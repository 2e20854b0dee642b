"""Keeping up with the workspace's folders, and with the settings that apply in them."""

import asyncio
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from syllabify_lsp.lsp import diagnostics
from syllabify_lsp.lsp.buffer import path_of
from syllabify_lsp.lsp.projects import SECTION
from syllabify_lsp.lsp.server import Server

_WATCH_SECONDS = 120  # after the last edit, in which the settings files are looked at each second


def initialize(ls: Server, params: types.InitializeParams) -> None:
    options = params.initialization_options
    ls.projects.configure(options.get(SECTION, options) if isinstance(options, Mapping) else None)
    folders = [folder.uri for folder in params.workspace_folders or ()]
    ls.projects.roots = _roots(folders or [ls.workspace.root_uri or ""])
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
        if len(ls.projects.roots) < 2:  # or each may have settings of its own
            return
    ls.start("configuration", _ask_for_settings(ls))


def did_change_watched_files(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    apply_settings(ls)


def did_change_folders(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    removed = _roots(folder.uri for folder in params.event.removed)
    kept = {root: uri for root, uri in ls.projects.roots.items() if root not in removed}
    ls.projects.roots = kept | _roots(folder.uri for folder in params.event.added)
    ls.start("configuration", _ask_for_settings(ls))


def apply_settings(server: Server) -> None:
    """Read again the files whose settings have changed, on disk or in the editor."""
    folders = {buffer.folder for buffer in server.buffers.values()}
    engines = {folder: server.projects.engine_for(folder) for folder in folders}
    changed = [it for it in server.buffers.values() if it.engine is not engines[it.folder]]
    if not changed:
        return
    server.shown_errors.clear()
    for buffer in changed:
        buffer.use(engines[buffer.folder])
        diagnostics.publish_soon(server, buffer)
    if server.client_can("workspace.inlay_hint.refresh_support"):
        server.workspace_inlay_hint_refresh(None)
    if server.client_can("workspace.semantic_tokens.refresh_support"):
        server.workspace_semantic_tokens_refresh(None)


async def watch_settings(server: Server) -> None:
    """eglot lists a whole project in order to watch one file, so no editor is asked to."""
    await server.wait_for_idle()
    for _ in range(_WATCH_SECONDS):
        apply_settings(server)
        await asyncio.sleep(1)


async def _ask_for_settings(server: Server) -> None:
    if server.client_can("workspace.configuration"):
        scopes = dict([*server.projects.roots.items(), (None, None)])  # the last is for other files
        items = [types.ConfigurationItem(scope_uri=uri, section=SECTION) for uri in scopes.values()]
        with suppress(JsonRpcException):
            reply = await server.workspace_configuration_async(types.ConfigurationParams(items))
            server.projects.configure_roots(dict(zip(scopes, reply or (), strict=False)))
    apply_settings(server)


def _roots(uris: Iterable[str]) -> dict[str, str]:
    return {os.path.normpath(path): uri for uri in uris if (path := path_of(uri))}
