"""Serving on standard input and output."""

import asyncio
import logging
import os
import sys
import threading
from types import SimpleNamespace
from typing import Any

from pygls import io_

from syllabify_lsp.lsp import (
    code_actions,
    commands,
    completion,
    configuration,
    highlights,
    hints,
    hover,
    semantic_tokens,
    symbols,
    sync,
)
from syllabify_lsp.lsp.server import Server

_CLOSED = object()


def build_server() -> Server:
    server = Server()
    for features in (
        configuration,
        sync,
        hints,
        semantic_tokens,
        hover,
        highlights,
        symbols,
        code_actions,
        completion,
        commands,
    ):
        features.register(server)
    return server


async def serve(server: Server) -> None:
    """Until standard input closes. The `exit` notification raises SystemExit."""
    # The stream gets a descriptor of its own, so that a stray print cannot corrupt it.
    server.protocol.set_writer(io_.StdoutWriter(os.fdopen(os.dup(1), "wb")))
    os.dup2(2, 1)
    loop = asyncio.get_running_loop()
    messages: asyncio.Queue[Any] = asyncio.Queue()
    # One thread reads whole messages, where pygls would wake a pool three times for each.
    relay: Any = SimpleNamespace(
        structure_message=None,
        handle_message=lambda data: loop.call_soon_threadsafe(messages.put_nowait, data),
    )

    def read() -> None:
        try:
            io_.run(threading.Event(), sys.stdin.buffer, relay, logging.getLogger(__name__))
        finally:
            loop.call_soon_threadsafe(messages.put_nowait, _CLOSED)

    threading.Thread(target=read, daemon=True).start()
    while (message := await messages.get()) is not _CLOSED:
        server.protocol.receive(message)
        await asyncio.sleep(0)  # a request starts on the text that it was made for
