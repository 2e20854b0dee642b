"""Inlay hints: each line's count, and if asked for, its stress and its rhyme."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from syllabify_lsp.assist import sounds
from syllabify_lsp.assist.scans import scan_parts
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.server import Server, in_slices, require_unchanged
from syllabify_lsp.lsp.text import Json

Marks = dict[int, list[str]]

_FEW_ROWS = 200
_SLICE_ROWS = 1_000  # Neovim asks for a whole file at each key
_BATCH = 12  # poems scanned at a time, between which a hover gets its turn


async def inlay_hints(server: Server, buffer: Buffer, params: types.InlayHintParams) -> list[Json]:
    shown, rows = buffer.engine.settings.hints, buffer.text.rows(params.range)
    hinter, changes = buffer.hinter, buffer.changes
    marks: Marks = {}
    if shown.stress or shown.rhyme:
        try:
            marks = await _marks_in_time(server, buffer, rows)
        except SyllabifyError as error:  # counts need no stress model
            server.show_error_once(str(error))
        require_unchanged(buffer, changes)
    rows = rows[: len(buffer.text.lines)]
    hints = hinter.hints(rows.start, min(rows.start + _SLICE_ROWS, rows.stop) - 1)
    async for start in in_slices(buffer, rows[_SLICE_ROWS::_SLICE_ROWS]):
        hints += hinter.hints(start, min(start + _SLICE_ROWS, rows.stop) - 1)
    return [
        {"position": buffer.text.position(row, column), "label": label, "paddingLeft": True}
        for row, column, label in _with_marks(hints, marks, shown.counts)
    ]


async def _marks_in_time(server: Server, buffer: Buffer, rows: range) -> Marks:
    """The first scan of a long file is slow. Counts go without it, and are asked for again."""
    refreshes = server.client_can("workspace.inlay_hint.refresh_support")
    if buffer.is_scanned or len(rows[: len(buffer.text.lines)]) < _FEW_ROWS or not refreshes:
        return await _marks(server, buffer, rows)

    async def scan() -> None:
        with suppress(JsonRpcContentModified, SyllabifyError):  # the next request starts again
            await _marks(server, buffer, rows)
            buffer.is_scanned = True
            server.workspace_inlay_hint_refresh(None)

    server.start(f"marks {buffer.uri}", scan())
    return {}


async def _marks(server: Server, buffer: Buffer, rows: range) -> Marks:
    scansions, shown = server.scansions[buffer.engine], buffer.engine.settings.hints
    marks: Marks = {}
    async for poems in in_slices(buffer, _batches(buffer, rows)):
        marks |= await server.in_worker(partial(sounds.hint_marks, poems, scansions, shown))
    return marks


def _batches(buffer: Buffer, rows: range) -> Iterator[list[Poem]]:
    verse = (
        part
        for poem in buffer.analysis.verse_over(rows.start, rows.stop - 1)
        for part in scan_parts(poem)
        if part.lines[0].row < rows.stop and part.lines[-1].row >= rows.start
    )
    while batch := list(islice(verse, _BATCH)):
        yield batch


def _with_marks(
    hints: list[tuple[int, int, str]], marks: Marks, counts: bool
) -> Iterator[tuple[int, int, str]]:
    for row, column, count in hints:
        label = count if counts else ""
        if marks.get(row):
            label = f"{label} {marks[row].pop(0)}".strip()
        if label:
            yield row, column, label
