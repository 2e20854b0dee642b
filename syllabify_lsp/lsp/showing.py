"""The requests that show something at a place, or of the whole: hover, rhymes and the outline."""

from functools import partial

from lsprotocol import types

from syllabify_lsp.assist import sounds
from syllabify_lsp.assist.places import place_at
from syllabify_lsp.assist.symbols import symbol_of
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.handlers import Json, serve
from syllabify_lsp.lsp.server import Server, in_slices, require_unchanged


def register(server: Server) -> None:
    serve(server, types.TEXT_DOCUMENT_HOVER, hover)
    serve(server, types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, highlights)
    serve(server, types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, symbols)


async def hover(server: Server, buffer: Buffer, params: types.HoverParams) -> Json | None:
    from syllabify_lsp.assist.hover import hover

    place, changes = place_at(buffer.analysis, *buffer.text.place(params.position)), buffer.changes
    formats = server.client_can("text_document.hover.content_format") or ()
    kind = "markdown" if "markdown" in formats else "plaintext"
    if place is None:
        return None
    found = await server.in_worker(
        partial(hover, place, buffer.engine, markdown=kind == "markdown")
    )
    require_unchanged(buffer, changes)
    if not found:
        return None
    return {"contents": {"kind": kind, "value": found[1]}, "range": buffer.text.range(found[0])}


async def highlights(
    server: Server, buffer: Buffer, params: types.DocumentHighlightParams
) -> list[Json]:
    place, changes = place_at(buffer.analysis, *buffer.text.place(params.position)), buffer.changes
    if place is None:
        return []
    engine = buffer.engine
    spans = await server.in_worker(
        partial(sounds.rhyme_partners, place, engine, server.sketches(engine))
    )
    require_unchanged(buffer, changes)
    return [{"range": buffer.text.range(span)} for span in spans]


async def symbols(server: Server, buffer: Buffer, params: types.DocumentSymbolParams) -> list[Json]:
    nested = server.client_can("text_document.document_symbol.hierarchical_document_symbol_support")
    found: list[Json] = []
    async for poem in in_slices(buffer, buffer.analysis.poems_over(0, len(buffer.text.lines))):
        if symbol := symbol_of(poem):
            first = buffer.text.range(symbol.first)
            whole = {"start": first["start"], "end": buffer.text.range(symbol.last)["end"]}
            where = (
                {"detail": symbol.detail, "range": whole, "selectionRange": first}
                if nested
                else {"location": {"uri": buffer.uri, "range": whole}}
            )
            found.append({"name": symbol.name, "kind": types.SymbolKind.String, **where})
    return found
