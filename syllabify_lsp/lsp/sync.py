"""Keeping up with the editor: its files and their edits."""

import asyncio
import os
from functools import partial

from lsprotocol import types

from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.lsp import diagnostics
from syllabify_lsp.lsp.buffer import Buffer, path_of
from syllabify_lsp.lsp.configuration import apply_settings, watch_settings
from syllabify_lsp.lsp.server import Server

_WARM_UP_DELAY = 0.3  # seconds, so that the first hints have the processor to themselves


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


def will_save(ls: Server, params: types.WillSaveTextDocumentParams) -> None:
    if buffer := ls.buffers.get(params.text_document.uri):
        buffer.is_auto_saving = params.reason != types.TextDocumentSaveReason.Manual
        if not buffer.is_auto_saving:
            buffer.in_hand = None
            _touched(ls, buffer)


def did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    if buffer := ls.buffers.get(params.text_document.uri):
        if not buffer.is_auto_saving:
            buffer.in_hand = None
        buffer.is_auto_saving = False
        _touched(ls, buffer)
    apply_settings(ls)


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if buffer := ls.buffers.pop(params.text_document.uri, None):
        diagnostics.clear(ls, buffer)
        # The next file to be opened is likely to need the same engine.
        ls.projects.keep_only(it.folder for it in (buffer, *ls.buffers.values()))


def _touched(server: Server, buffer: Buffer) -> None:
    diagnostics.publish_soon(server, buffer)
    server.start("watch", watch_settings(server))


async def _warm_up(server: Server, engine: Engine) -> None:
    await asyncio.sleep(_WARM_UP_DELAY)
    await server.in_worker(partial(engine.warm_up, scansion=True))
