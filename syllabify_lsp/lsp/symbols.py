"""The outline."""

from lsprotocol import types

from syllabify_lsp.assist.outline import Symbol, outline
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.server import Server, in_slices
from syllabify_lsp.lsp.text import Json


async def symbols(
    server: Server, buffer: Buffer, params: types.DocumentSymbolParams
) -> list[Json] | None:
    nested = server.client_can("text_document.document_symbol.hierarchical_document_symbol_support")
    found: list[Json] = []
    async for symbol in in_slices(buffer, outline(buffer.analysis)):
        found += [_nested(buffer, symbol)] if nested else _flat(buffer, symbol)
    return found or None


def _nested(buffer: Buffer, symbol: Symbol) -> Json:
    entry: Json = {
        "name": symbol.name,
        "kind": types.SymbolKind.String,
        "detail": symbol.detail,
        "range": buffer.text.range(symbol.first, symbol.last),
        "selectionRange": buffer.text.range(symbol.first),
    }
    if symbol.children:
        entry["children"] = [_nested(buffer, child) for child in symbol.children]
    return entry


def _flat(buffer: Buffer, symbol: Symbol) -> list[Json]:
    entries: list[Json] = [
        {
            "name": it.name,
            "kind": types.SymbolKind.String,
            "location": {"uri": buffer.uri, "range": buffer.text.range(it.first, it.last)},
        }
        for it in (symbol, *symbol.children)
    ]
    for section in entries[1:]:
        section["containerName"] = symbol.name
    return entries
