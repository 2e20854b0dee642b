"""What the handlers of requests about an open file have in common."""

from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.server import Server

Json = dict[str, object]
Handler = Callable[[Server, Buffer, Any], Awaitable[object]]


def serve(server: Server, method: str, handler: Handler, options: object = None) -> None:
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


def rows_of(buffer: Buffer, where: types.Range | None) -> range:
    """A range that ends where a row starts has nothing of that row."""
    if where is None:
        return range(len(buffer.text.lines))
    start, end = where.start, where.end
    has_last_row = end.line == start.line or end.character > 0
    return range(start.line, end.line + 1 if has_last_row else end.line)
