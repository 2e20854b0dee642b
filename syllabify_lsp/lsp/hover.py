"""Hover."""

from functools import partial

from lsprotocol import types

from syllabify_lsp.assist.places import place_at
from syllabify_lsp.assist.sounds import in_verse
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.server import Server
from syllabify_lsp.lsp.text import Json


async def hover(server: Server, buffer: Buffer, params: types.HoverParams) -> Json | None:
    from syllabify_lsp.assist.hover import hover

    place = place_at(buffer.analysis, *buffer.text.place(params.position))
    formats = server.client_can("text_document.hover.content_format") or ()
    # The client lists its formats in order of preference.
    kind = "markdown" if formats and formats[0] == "markdown" else "plaintext"
    verse = place and in_verse(buffer.analysis, place)
    if place is None or not (verse or buffer.analysis.verse.expects_verse):
        return None
    work = partial(
        hover, verse or place, buffer.engine, markdown=kind == "markdown", is_verse=bool(verse)
    )
    if not (found := await server.answer_in_worker(buffer, work)):
        return None
    span, text = found
    return {"contents": {"kind": kind, "value": text}, "range": buffer.text.range(span)}
