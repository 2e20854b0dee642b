"""Semantic tokens for stressed syllables."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types

from syllabify_lsp.assist import sounds
from syllabify_lsp.core import Span
from syllabify_lsp.engine.passages import Passage
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.handlers import Json, rows_of, serve
from syllabify_lsp.lsp.server import Server, in_slices, require_unchanged
from syllabify_lsp.lsp.text import Text
from syllabify_lsp.markup.lines import LONG_BLOCK

_LEGEND = types.SemanticTokensLegend(token_types=["stressed"], token_modifiers=[])
_BATCH = 12  # passages scanned at a time, between which a hover gets its turn


class _Row(NamedTuple):
    """One row's tokens. Only the first number, the rows since the last token, depends on others."""

    row: int  # in its passage
    rest: list[int]


Known = WeakKeyDictionary[Passage, list[_Row]]


def register(server: Server) -> None:
    handler = partial(semantic_tokens, known=WeakKeyDictionary())
    serve(server, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, handler, _LEGEND)
    serve(server, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, handler, _LEGEND)


async def semantic_tokens(server: Server, buffer: Buffer, params: object, known: Known) -> Json:
    analysis, rows = buffer.analysis, rows_of(buffer, getattr(params, "range", None))
    starts, sketches = analysis.document.starts, server.sketches(buffer.engine)
    blocks = analysis.passages.blocks_over(rows.start, rows.stop - 1)
    passages = [
        (index, passage)
        async for index, passage in in_slices(buffer, analysis.passages.among(blocks))
        if passage.poems or analysis.verse.is_verse(index)
    ]
    tokens = {passage: known.get(passage) for _, passage in passages}
    new = [(index, passage) for index, passage in passages if tokens[passage] is None]
    changes = buffer.changes
    for start in range(0, len(new), _BATCH):
        batch = new[start : start + _BATCH]
        poems = [sounds.verse_of(analysis, index, passage, rows) for index, passage in batch]
        found = await server.in_worker(partial(sounds.stressed_syllables, poems, sketches))
        require_unchanged(buffer, changes)
        for (index, passage), spans in zip(batch, found, strict=True):
            tokens[passage] = encoded = _encoded(spans, starts[index], buffer.text)
            if len(passage.blocks[0].lines) < LONG_BLOCK:  # or only a part was scanned
                known[passage] = encoded
    data: list[int] = []
    above = 0
    for index, passage in passages:
        for row, rest in tokens[passage] or ():
            if starts[index] + row in rows:
                data += [starts[index] + row - above, *rest]
                above = starts[index] + row
    return {"data": data}


def _encoded(spans: Sequence[Span], top: int, text: Text) -> list[_Row]:
    by_row: dict[int, list[int]] = {}
    previous = 0
    for span in spans:
        start, end = (text.column(top + span.line, column) for column in (span.start, span.end))
        if span.line in by_row:
            by_row[span.line] += [0, start - previous, end - start, 0, 0]
        else:
            by_row[span.line] = [start, end - start, 0, 0]
        previous = start
    return [_Row(row, rest) for row, rest in by_row.items()]
