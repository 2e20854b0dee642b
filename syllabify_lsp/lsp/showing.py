"""The requests that show something of the text: hints, stress, hover, rhymes and the outline."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from lsprotocol import types

from syllabify_lsp.assist import sounds
from syllabify_lsp.assist.places import place_at
from syllabify_lsp.assist.symbols import symbol_of
from syllabify_lsp.core import Span
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.handlers import Json, serve
from syllabify_lsp.lsp.server import Server, in_slices, require_unchanged
from syllabify_lsp.lsp.text import Text

_LEGEND = types.SemanticTokensLegend(token_types=["stressed"], token_modifiers=[])
_PATIENCE = 0.25  # seconds that counts wait for their marks, where they can be sent again
_BATCH = 12  # poems scanned at a time, between which a hover gets its turn


def register(server: Server) -> None:
    serve(server, types.TEXT_DOCUMENT_INLAY_HINT, inlay_hints)
    serve(server, types.TEXT_DOCUMENT_HOVER, hover)
    serve(server, types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, highlights)
    serve(server, types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, symbols)
    serve(server, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, semantic_tokens, _LEGEND)
    serve(server, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, semantic_tokens, _LEGEND)


async def inlay_hints(server: Server, buffer: Buffer, params: types.InlayHintParams) -> list[Json]:
    shown, (first, last) = buffer.engine.settings.hints, _rows(buffer, params.range)
    marks = await _marks_in_time(server, buffer, first, last) if shown.stress or shown.rhyme else {}
    hints = buffer.hinter.hints(first, last)
    if marks or not shown.counts:
        hints = _with_marks(hints, marks, shown.counts)
    position = buffer.text.position
    return [
        {"position": position(row, column), "label": label, "paddingLeft": True}
        for row, column, label in hints
    ]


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


async def semantic_tokens(server: Server, buffer: Buffer, params: object) -> Json:
    first, last = _rows(buffer, getattr(params, "range", None))
    lone = sum(1 for _ in islice(filter(str.strip, buffer.text.lines), 2)) == 1
    stressed = partial(
        sounds.stressed_syllables, sketches=server.sketches(buffer.engine), lone=lone
    )
    data: list[int] = []
    before = Span(0, 0, 0)
    async for poems in in_slices(buffer, _batches(buffer, first, last)):
        changes = buffer.changes
        spans = await server.in_worker(partial(stressed, poems))
        require_unchanged(buffer, changes)
        for span in _in_client_columns(buffer.text, spans, first, last):
            column = span.start - (before.start if span.line == before.line else 0)
            data += [span.line - before.line, column, span.end - span.start, 0, 0]
            before = span
    return {"data": data}


def _rows(buffer: Buffer, where: types.Range | None) -> tuple[int, int]:
    """The first and the last. A range that ends where a row starts has nothing of that row."""
    if where is None:
        return 0, len(buffer.text.lines)
    start, end = where.start, where.end
    return start.line, end.line - (end.line > start.line and end.character == 0)


def _batches(buffer: Buffer, first: int, last: int) -> Iterator[list[Poem]]:
    verse = (
        piece
        for poem in buffer.analysis.poems_over(first, last)
        for piece in sounds.verse_in(poem)
        if piece.lines[0].row <= last and piece.lines[-1].row >= first
    )
    while batch := list(islice(verse, _BATCH)):
        yield batch


def _in_client_columns(text: Text, spans: Sequence[Span], first: int, last: int) -> Iterator[Span]:
    for row, start, end in spans:
        if first <= row <= last:
            yield Span(row, text.column(row, start), text.column(row, end))


async def _marks_in_time(
    server: Server, buffer: Buffer, first: int, last: int
) -> dict[int, list[str]]:
    """Counts never wait long for marks. If these come late, the editor is told to ask again."""
    scanning = asyncio.ensure_future(_marks(server, buffer, first, last))
    if not server.client_can("workspace.inlay_hint.refresh_support"):
        return await scanning
    changes = buffer.changes
    if (await asyncio.wait([scanning], timeout=_PATIENCE))[0]:
        return scanning.result()

    async def refresh() -> None:
        if not isinstance((await asyncio.gather(scanning, return_exceptions=True))[0], Exception):
            server.workspace_inlay_hint_refresh(None)

    server.start("marks", refresh())
    require_unchanged(buffer, changes)
    return {}


async def _marks(server: Server, buffer: Buffer, first: int, last: int) -> dict[int, list[str]]:
    sketches, shown = server.sketches(buffer.engine), buffer.engine.settings.hints
    marks: dict[int, list[str]] = {}
    async for poems in in_slices(buffer, _batches(buffer, first, last)):
        marks |= await server.in_worker(partial(sounds.hint_marks, poems, sketches, shown))
    return marks


def _with_marks(
    hints: Iterator[tuple[int, int, str]], marks: dict[int, list[str]], counts: bool
) -> Iterator[tuple[int, int, str]]:
    for row, column, count in hints:
        mark = marks[row].pop(0) if marks.get(row) else ""
        if label := f"{count * counts} {mark}".strip():
            yield row, column, label
