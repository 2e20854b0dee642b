"""`syllabify count`. A run may have a million rows, so each is one f-string."""

import os
from argparse import Namespace
from collections.abc import Iterator

from syllabify_lsp.cli.escaping import inert, inert_json, inert_path, path_text
from syllabify_lsp.cli.reading import File, Files
from syllabify_lsp.cli.terminal import Paint, Terminal
from syllabify_lsp.cli.walk import STDIN
from syllabify_lsp.core import NOT_ENGLISH, SILENT, Tally


def run(options: Namespace, terminal: Terminal) -> int:
    files = Files(options, terminal, STDIN)
    if options.output_format == "json":
        from syllabify_lsp.cli.json_output import write_array

        write_array(terminal, filter(None, (_json(file) for file in _advancing(files))))
        return 0
    titled = len(options.operands) > 1 or any(map(os.path.isdir, options.operands))
    gap = ""
    for file in _advancing(files):
        if rows := _text(file, terminal.paint):
            title = f"{gap}{terminal.paint('bold', inert_path(file.path))}\n"
            terminal.write(title + rows if titled else rows)
            gap = "\n"
    return 0


def _advancing(files: Files) -> Iterator[File]:
    for file in files:
        yield file
        files.advance()


def _text(file: File, paint: Paint) -> str:
    rows, texts, tallies = file.analysis.counts()
    frames = {tally: _frame(tally, paint) for tally in set(tallies)}
    pieces = []
    previous = rows[0] if rows else 0
    for row, text, tally in zip(rows, texts, tallies, strict=True):
        before, after = frames[tally]
        if row > previous + 1:
            pieces.append("\n")
        pieces.append(f"{before}{inert(text)}{after}")
        previous = row
    return "".join(pieces)


def _frame(tally: Tally, paint: Paint) -> tuple[str, str]:
    """What stands before a line's text, and after it."""
    label = {NOT_ENGLISH: "?", SILENT: "-"}.get(tally, str(tally.usual))
    others = ", ".join(str(count) for count in tally.possible if count != tally.usual)
    aside = paint("dim", f"  (or {others})") if others else ""
    return f"{paint('gutter', label.rjust(3))}  ", f"{aside}\n"


def _json(file: File) -> str:
    """The rows of `api.count`, as `to_json` would write them at a tenth of the speed."""
    from json.encoder import encode_basestring

    rows, texts, tallies = file.analysis.counts()
    head = f'{{"path": {inert_json(encode_basestring(path_text(file.path)))}, "line": '
    tails = {t: f', "count": {t.usual}, "possible": {t.possible}}}' for t in set(tallies)}
    return ",\n".join(
        [
            f'{head}{row + 1}, "text": {inert_json(encode_basestring(text))}{tails[tally]}'
            for row, text, tally in zip(rows, texts, tallies, strict=True)
            if tally.usual
        ]
    )
