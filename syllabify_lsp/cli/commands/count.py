"""`syllabify count`. A run may have a million rows, so each is one f-string."""

import os
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.cli.output.escaping import (
    escape_controls,
    escape_json,
    escape_path,
    needs_no_escapes,
    path_text,
)
from syllabify_lsp.cli.output.terminal import Paint, Terminal
from syllabify_lsp.cli.reading import File, work_on_pieces
from syllabify_lsp.core import NOT_ENGLISH, SILENT, SyllabifyError, Tally
from syllabify_lsp.engine.engine import Engine

_PIECE_LINES = 1_000
_SECONDS_A_LINE = 1e-5


class Piece(NamedTuple):
    path: str
    rows: list[int]
    texts: list[str]
    row_above: int | None  # None at the top of a file


def run(options: Namespace, terminal: Terminal) -> int:
    as_json = options.output_format == "json"
    titled = len(options.operands) > 1 or any(map(os.path.isdir, options.operands))
    frames = Cache(partial(_frame, paint=terminal.paint))
    show = (
        partial(_json, tails=Cache(_json_tail))
        if as_json
        else partial(_text, frames=frames, paint=terminal.paint, titled=titled)
    )
    shown = work_on_pieces(options, terminal, _cut, _seconds, partial(_counted, show), _prepare)
    if as_json:
        from syllabify_lsp.cli.output.json_output import write_array

        write_array(terminal, filter(None, shown))
    else:
        terminal.write_entries(shown)
    return 0


def _cut(files: list[File]) -> list[Piece]:
    pieces = []
    for path, analysis in files:
        rows, texts = analysis.spoken_lines()
        for start in range(0, len(rows), _PIECE_LINES):
            part = slice(start, start + _PIECE_LINES)
            pieces.append(Piece(path, rows[part], texts[part], rows[start - 1] if start else None))
    return pieces


def _prepare(engine: Engine) -> None:
    with suppress(SyllabifyError):  # it is told if the text needs what is damaged
        engine.phonemizer.warm_up()


def _seconds(piece: Piece) -> float:
    return len(piece.rows) * _SECONDS_A_LINE


def _counted(
    show: Callable[[Piece, list[Tally]], str], engine: Engine, pieces: Sequence[Piece]
) -> list[str]:
    tallies = iter(engine.phonemizer.tally([text for piece in pieces for text in piece.texts]))
    shown = []
    for piece in pieces:
        own = list(islice(tallies, len(piece.rows)))
        shown.append(show(piece, engine.phonemizer.among_neighbours(piece.rows, piece.texts, own)))
    return shown


def _text(
    piece: Piece,
    tallies: list[Tally],
    frames: Mapping[Tally, tuple[str, str]],
    paint: Paint,
    titled: bool,
) -> str:
    texts = (
        piece.texts
        if needs_no_escapes(" ".join(piece.texts))
        else map(escape_controls, piece.texts)
    )
    shown, above = [], piece.row_above
    if above is None:
        shown.append(f"\n{paint('bold', escape_path(piece.path))}\n" * titled)
        above = piece.rows[0]
    for row, text, tally in zip(piece.rows, texts, tallies, strict=True):
        before, after = frames[tally]
        if row > above + 1:
            shown.append("\n")
        shown.append(f"{before}{text}{after}")
        above = row
    return "".join(shown)


def _frame(tally: Tally, paint: Paint) -> tuple[str, str]:
    """What stands before a line's text, and after it."""
    label = {NOT_ENGLISH: "?", SILENT: "-"}.get(tally, str(tally.usual))
    others = ", ".join(str(count) for count in tally.possible if count != tally.usual)
    aside = paint("dim", f"  (or {others})") if others else ""
    return f"{paint('gutter', label.rjust(3))}  ", f"{aside}\n"


def _json(piece: Piece, tallies: list[Tally], tails: Mapping[Tally, str]) -> str:
    """The rows of `api.count`, as `to_json` would write them at a tenth of the speed."""
    from json.encoder import encode_basestring

    head = f'{{"path": {escape_json(encode_basestring(path_text(piece.path)))}, "line": '
    encoded = map(encode_basestring, piece.texts)
    texts = encoded if needs_no_escapes(" ".join(piece.texts)) else map(escape_json, encoded)
    return ",\n".join(
        [
            f'{head}{row + 1}, "text": {text}{tails[tally]}'
            for row, text, tally in zip(piece.rows, texts, tallies, strict=True)
            if tally.usual
        ]
    )


def _json_tail(tally: Tally) -> str:
    return f', "count": {tally.usual}, "possible": {tally.possible}}}'
