"""Reading the files that a command line asks for."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from syllabify_lsp.cli.cores import Item, Result, alongside, spread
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
_LONG_BYTES = 200_000  # a text this long all but surely needs the word model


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
    work: Callable[[Engine, Iterable[Item]], list[Result]],
    prepare: Callable[[Engine], None] | None = None,
) -> Iterator[Result]:
    """Cut files into pieces, so that many short files or one long one make parts of a good size.

    While another core reads a long text, `prepare` may load what `work` will need.
    """
    targets = find_targets(options, STDIN, terminal.error)
    for batch in _batches(targets):
        engine, read = batch[0].engine, partial(_read_and_cut, batch, options.form, cut)
        if prepare and _is_long(batch):
            complaints, pieces = alongside(read, partial(prepare, engine))
        else:
            complaints, pieces = read()
        for complaint in complaints:
            terminal.complain(complaint)
        advance = partial(terminal.advance, of=len(batch) / len(targets))
        yield from spread(partial(work, engine), pieces, seconds, advance)


def _read_and_cut(
    targets: list[Target], form: str | None, cut: Callable[[list[File]], list[Item]]
) -> tuple[list[Complaint], list[Item]]:
    read = [read_file(target, form) for target in targets]
    complaints = [it for it in read if isinstance(it, Complaint)]
    return complaints, cut([it for it in read if isinstance(it, File)])


def _is_long(batch: list[Target]) -> bool:
    """A pipe has no size, and could not be read again if the other core failed."""
    sizes = [0 if target.piped else target.size for target in batch]
    return all(sizes) and _LONG_BYTES <= sum(sizes) <= MAX_FILE_BYTES


def _batches(targets: list[Target]) -> Iterator[list[Target]]:
    """Runs of files that share their settings."""
    start = size = 0
    for end, target in enumerate(targets, 1):
        size += target.size
        if end == len(targets) or size >= _BATCH_BYTES or targets[end].engine is not target.engine:
            yield targets[start:end]
            start, size = end, 0
