"""Reading a run's files, a bounded batch at a time."""

import gc
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import NamedTuple

from syllabify_lsp.cli.escaping import path_text
from syllabify_lsp.cli.project import engines
from syllabify_lsp.cli.terminal import Terminal
from syllabify_lsp.cli.walk import STDIN, Target, declares_form, targets
from syllabify_lsp.core import LimitError, SyllabifyError
from syllabify_lsp.engine.analysis import Analysis, warm
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.markup.files import BinaryFileError, decode, read_text
from syllabify_lsp.markup.limits import MAX_FILE_BYTES

# Large enough that the word model is called seldom, and small enough to stay in a few megabytes.
BATCH_FILES = 2_000
BATCH_CHARACTERS = 1_000_000


class File(NamedTuple):
    path: str
    engine: Engine
    analysis: Analysis


class Files:
    """The files that the command line asks for. One that cannot be read is reported and passed."""

    def __init__(self, options: Namespace, terminal: Terminal, default: str) -> None:
        self._paths = options.operands or [STDIN if options.stdin_filename else default]
        self._options = options
        self._terminal = terminal
        self._engine_for = engines(options)

    def __iter__(self) -> Iterator[File]:
        batch: list[File] = []
        characters = 0
        for target in self._targets():
            characters += self._add(target, batch)
            if len(batch) >= BATCH_FILES or characters >= BATCH_CHARACTERS:
                yield from _warmed(batch)
                batch, characters = [], 0
                gc.collect(0)  # the collector is otherwise off
        yield from _warmed(batch)

    def advance(self, files: float = 1.0) -> None:
        self._terminal.advance(files, self._total)

    def _total(self) -> int:
        return sum(1 for _ in self._targets())

    def _targets(self) -> Iterator[Target]:
        return targets(self._paths, self._options, self._engine_for, self._terminal.error)

    def _add(self, target: Target, batch: list[File]) -> int:
        """Parse a file into the batch, and give its length."""
        path, engine, named, piped = target
        form = self._options.form
        if form is not None:
            engine.form_for(path, form)  # an unknown name is the fault of no one file
        try:
            text = read_stdin(self._terminal) if piped else read_text(path)
            batch.append(File(path, engine, Analysis(engine, text, path, form=form)))
        except SyllabifyError as error:
            message = f"{path_text(path)}: {error}"
            if isinstance(error, LimitError) and not named and not declares_form(target, form):
                self._terminal.warn(f"skipped {message}")
            elif named or not isinstance(error, BinaryFileError):
                self._terminal.error(message)
            return 0
        return len(text)


def read_stdin(terminal: Terminal) -> str:
    if sys.stdin is None:
        raise SyllabifyError("standard input is closed")
    if sys.stdin.isatty():
        terminal.note(terminal.paint_note("dim", "Type or paste the text, then press Ctrl-D."))
    return decode(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))


def _warmed(batch: list[File]) -> list[File]:
    warm([file.analysis for file in batch])
    return batch
