"""Semantic tokens for stressed syllables."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types

from syllabify_lsp.assist import sounds
from syllabify_lsp.core import Span
from syllabify_lsp.engine.regions import Region
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.server import Server, in_slices, require_unchanged
from syllabify_lsp.lsp.text import Json, Text

LEGEND = types.SemanticTokensLegend(token_types=["stressed"], token_modifiers=[])
_BATCH = 12  # regions scanned at a time, between which a hover gets its turn


class _Row(NamedTuple):
    """One row's tokens. Only the first number, the rows since the last token, depends on others."""

    row: int  # in its region
    rest: list[int]


Known = WeakKeyDictionary[Region, list[_Row]]


async def semantic_tokens(server: Server, buffer: Buffer, params: object, known: Known) -> Json:
    analysis, rows = buffer.analysis, buffer.text.rows(getattr(params, "range", None))
    starts, scansions = analysis.document.starts, server.scansions[buffer.engine]
    blocks = analysis.document.blocks_over(rows.start, rows.stop - 1)
    regions = [
        (index, region)
        async for index, region in in_slices(buffer, analysis.regions.among(blocks))
        if region.poems or analysis.verse.is_verse(index)
    ]
    tokens = {region: known.get(region) for _, region in regions}
    new = [(index, region) for index, region in regions if tokens[region] is None]
    changes = buffer.changes
    for start in range(0, len(new), _BATCH):
        batch = new[start : start + _BATCH]
        poems = [sounds.verse_of(analysis, region) for _, region in batch]
        found = await server.in_worker(partial(sounds.stressed_syllables, poems, scansions))
        require_unchanged(buffer, changes)
        for (index, region), spans in zip(batch, found, strict=True):
            tokens[region] = known[region] = _encoded(spans, starts[index], buffer.text)
    data: list[int] = []
    above = 0
    for index, region in regions:
        for row, rest in tokens[region] or ():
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
