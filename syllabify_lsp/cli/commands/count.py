"""`syllabify count`. A run may have a million rows, so each is one f-string."""

import os
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from functools import partial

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
from syllabify_lsp.core import NOT_ENGLISH, SILENT, Tally
from syllabify_lsp.engine.counts import Batch, batches_of, tally_batches
from syllabify_lsp.engine.engine import Engine

_SECONDS_A_LINE = 1e-5


def run(options: Namespace, terminal: Terminal) -> int:
    as_json = options.output_format == "json"
    titled = len(options.operands) > 1 or any(map(os.path.isdir, options.operands))
    frames = Cache(partial(_frame, paint=terminal.paint))
    show = (
        partial(_json, tails=Cache(_json_tail))
        if as_json
        else partial(_text, frames=frames, paint=terminal.paint, titled=titled)
    )
    shown = work_on_pieces(
        options, terminal, _cut, _seconds, partial(_counted, show), Engine.warm_up
    )
    if as_json:
        from syllabify_lsp.cli.output.json_output import write_array

        write_array(terminal, filter(None, shown))
    else:
        terminal.write_entries(shown)
    return 0


def _cut(files: list[File]) -> list[Batch]:
    return [batch for path, analysis in files for batch in batches_of(path, analysis)]


def _seconds(batch: Batch) -> float:
    return len(batch.rows) * _SECONDS_A_LINE


def _counted(
    show: Callable[[Batch, list[Tally]], str], engine: Engine, batches: Sequence[Batch]
) -> list[str]:
    return list(map(show, batches, tally_batches(engine.phonemizer, batches)))


def _text(
    batch: Batch,
    tallies: list[Tally],
    frames: Mapping[Tally, tuple[str, str]],
    paint: Paint,
    titled: bool,
) -> str:
    texts = (
        batch.texts
        if needs_no_escapes(" ".join(batch.texts))
        else map(escape_controls, batch.texts)
    )
    shown, above = [], batch.row_above
    if above is None:
        if titled:
            shown.append(f"\n{paint('bold', escape_path(batch.path))}\n")
        above = batch.rows[0]
    for row, text, tally in zip(batch.rows, texts, tallies, strict=True):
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


def _json(batch: Batch, tallies: list[Tally], tails: Mapping[Tally, str]) -> str:
    """The fields of `api.LineCount`. `to_json` would take ten times as long."""
    from json.encoder import encode_basestring

    head = f'{{"path": {escape_json(encode_basestring(path_text(batch.path)))}, "line": '
    encoded = map(encode_basestring, batch.texts)
    texts = encoded if needs_no_escapes(" ".join(batch.texts)) else map(escape_json, encoded)
    return ",\n".join(
        [
            f'{head}{row + 1}, "text": {text}{tails[tally]}'
            for row, text, tally in zip(batch.rows, texts, tallies, strict=True)
            if tally.usual
        ]
    )


def _json_tail(tally: Tally) -> str:
    return f', "count": {tally.usual}, "possible": {tally.possible}}}'
