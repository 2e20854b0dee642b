"""Hover."""

from functools import partial

from lsprotocol import types

from syllabify_lsp.assist.places import place_at
from syllabify_lsp.assist.sounds import in_verse
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.handlers import Json, serve
from syllabify_lsp.lsp.server import Server, require_unchanged


def register(server: Server) -> None:
    serve(server, types.TEXT_DOCUMENT_HOVER, hover)


async def hover(server: Server, buffer: Buffer, params: types.HoverParams) -> Json | None:
    from syllabify_lsp.assist.hover import hover

    place, changes = place_at(buffer.analysis, *buffer.text.place(params.position)), buffer.changes
    formats = server.client_can("text_document.hover.content_format") or ()
    # The client lists its formats in order of preference.
    kind = "markdown" if formats and formats[0] == "markdown" else "plaintext"
    verse = place and in_verse(buffer.analysis, place)
    if place is None or not (verse or buffer.analysis.verse.expects_verse):
        return None
    found = await server.in_worker(
        partial(
            hover, verse or place, buffer.engine, markdown=kind == "markdown", is_verse=bool(verse)
        )
    )
    require_unchanged(buffer, changes)
    if not found:
        return None
    return {"contents": {"kind": kind, "value": found[1]}, "range": buffer.text.range(found[0])}
