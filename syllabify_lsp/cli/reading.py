"""Reading the files that a command line asks for."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from syllabify_lsp.cli.cores import Item, Result, spread
from syllabify_lsp.cli.escaping import path_text
from syllabify_lsp.cli.terminal import Complaint, Terminal
from syllabify_lsp.cli.walk import STDIN, Target, declares_form, find_targets
from syllabify_lsp.core import LimitError, SyllabifyError
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.markup.files import BinaryFileError, decode, read_text, syntax_of
from syllabify_lsp.markup.limits import MAX_FILE_BYTES

# Large enough that the word model is called seldom, and small enough to bound memory.
_BATCH_BYTES = 4_000_000


class File(NamedTuple):
    path: str
    analysis: Analysis


def read_file(target: Target, form: str | None) -> File | Complaint | None:
    """None for a binary file that was only met in a folder, and is not named like a poem."""
    try:
        text = read_stdin() if target.piped else read_text(target.path)
        return File(target.path, Analysis(target.engine, text, target.path, form=form))
    except SyllabifyError as error:
        message = f"{path_text(target.path)}: {error}"
        skipped = Complaint("warning", f"skipped {message}")
        if isinstance(error, LimitError) and not (target.named or declares_form(target, form)):
            return skipped
        if isinstance(error, BinaryFileError) and not target.named:
            return skipped if syntax_of(target.path) and declares_form(target, form) else None
        return Complaint("error", message)


def read_stdin() -> str:
    if sys.stdin is None:
        raise SyllabifyError("standard input is closed")
    if sys.stdin.isatty():
        print("Type or paste the text, then press Ctrl-D.", file=sys.stderr)
    return decode(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))


def work_on_pieces(
    options: Namespace,
    terminal: Terminal,
    cut: Callable[[list[File]], list[Item]],
    seconds: Callable[[Item], float],
    work: Callable[[Engine, Sequence[Item]], list[Result]],
) -> Iterator[Result]:
    """Cut files into pieces, so that many short files or one long one make parts of a good size."""
    targets = find_targets(options, STDIN, terminal.error)
    for batch in _batches(targets):
        files = []
        for target in batch:
            if isinstance(file := read_file(target, options.form), Complaint):
                terminal.complain(file)
            elif file:
                files.append(file)
        advance = partial(terminal.advance, of=len(batch) / len(targets))
        yield from spread(partial(work, batch[0].engine), cut(files), seconds, advance)


def _batches(targets: list[Target]) -> Iterator[list[Target]]:
    """Runs of files that share their settings."""
    start = size = 0
    for end, target in enumerate(targets, 1):
        size += target.size
        if end == len(targets) or size >= _BATCH_BYTES or targets[end].engine is not target.engine:
            yield targets[start:end]
            start, size = end, 0
