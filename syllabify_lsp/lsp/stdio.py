"""Serving on standard input and output.

pygls's own reader knows one spelling of the header, and wakes a thread three times for a message.
"""

import asyncio
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from typing import BinaryIO

from pygls.io_ import StdoutWriter

from syllabify_lsp.lsp.protocol import Protocol
from syllabify_lsp.lsp.server import Server

# After a message whose length was wrong, the header follows the rest of that message on its line.
_LENGTH = re.compile(rb"(?<![\w-])content-length:\s*(\d+)\s*$", re.IGNORECASE)


class _Writer(StdoutWriter):
    def __init__(self, stream: BinaryIO, protocol: Protocol) -> None:
        super().__init__(stream)
        self._protocol = protocol

    def write(self, data: bytes) -> None:
        super().write(b"Content-Length: %d\r\n\r\n%s" % (len(data), data))
        self._protocol.last_active = time.monotonic()


async def serve(server: Server) -> None:
    """Until standard input closes. The `exit` notification raises SystemExit."""
    # The stream gets a descriptor of its own, so that a stray print cannot corrupt it.
    writer = _Writer(os.fdopen(os.dup(1), "wb"), server.protocol)
    os.dup2(2, 1)
    server.protocol.set_writer(writer, include_headers=False)
    loop = asyncio.get_running_loop()
    bodies: asyncio.Queue[bytes | None] = asyncio.Queue()

    def read() -> None:
        try:
            for body in _bodies(sys.stdin.buffer):
                loop.call_soon_threadsafe(bodies.put_nowait, body)
        finally:
            loop.call_soon_threadsafe(bodies.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (body := await bodies.get()) is not None:
        server.protocol.receive(body)
        await asyncio.sleep(0)  # a request starts on the text that it was made for


def _bodies(stream: BinaryIO) -> Iterator[bytes]:
    length = None
    for header in stream:
        if found := _LENGTH.search(header):
            length = int(found[1])
        elif length is not None and header.isspace():
            yield stream.read(length)
            length = None
