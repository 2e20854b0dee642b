"""The outline."""

from lsprotocol import types

from syllabify_lsp.assist.outline import symbol_of
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.handlers import Json, serve
from syllabify_lsp.lsp.server import Server, in_slices


def register(server: Server) -> None:
    serve(server, types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, symbols)


async def symbols(
    server: Server, buffer: Buffer, params: types.DocumentSymbolParams
) -> list[Json] | None:
    nested = server.client_can("text_document.document_symbol.hierarchical_document_symbol_support")
    found: list[Json] = []
    async for poem in in_slices(buffer, buffer.analysis.verse_over(0, len(buffer.text.lines))):
        if symbol := symbol_of(poem):
            first = buffer.text.range(symbol.first)
            whole = {"start": first["start"], "end": buffer.text.range(symbol.last)["end"]}
            where = (
                {"detail": symbol.detail, "range": whole, "selectionRange": first}
                if nested
                else {"location": {"uri": buffer.uri, "range": whole}}
            )
            found.append({"name": symbol.name, "kind": types.SymbolKind.String, **where})
    return found or None
