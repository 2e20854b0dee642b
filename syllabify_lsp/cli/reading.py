"""Reading the files that a command line asks for."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from syllabify_lsp.cli.output.escaping import path_text
from syllabify_lsp.cli.output.terminal import Complaint, Terminal
from syllabify_lsp.cli.parallel import Item, Result, parallel_map
from syllabify_lsp.cli.targets import STDIN, Skipped, Target
from syllabify_lsp.cli.walk import find_targets
from syllabify_lsp.core import LimitError, SyllabifyError
from syllabify_lsp.engine.analysis import Analysis, prefetch
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.layout.paths import extension_of
from syllabify_lsp.layout.poems import resembles_form
from syllabify_lsp.markup.files import BinaryFileError, decode, head_matches, read_text
from syllabify_lsp.markup.formats import format_of
from syllabify_lsp.markup.limits import MAX_FILE_BYTES

# Large enough that the word model is called seldom, and small enough to bound memory.
_BATCH_BYTES = 4_000_000
_LONG_SECONDS = 0.05  # a text that takes this long all but surely needs the word model
_SECONDS_A_FILE = 2e-4
_SECONDS_A_BYTE = 3e-7
_ENTRIES_TO_A_POEM = 3
_DECLARES = rb"(?im)^(?:#\+)?form ?[:=]|syllabify ?:|(?:^layout ?[:=]\W{0,3}|```|#\+begin_)haiku"


class File(NamedTuple):
    path: str
    analysis: Analysis


def read_file(target: Target, form: str | None) -> File | Skipped:
    try:
        text = read_stdin() if target.piped else read_text(target.path)
        analysis = Analysis(target.engine, text, target.path, form=form)
    except SyllabifyError as error:
        message = f"{path_text(target.path)}: {error}"
        if _may_be_other_data(target) and target.declaration.origin == "--form":
            return Skipped(target.path, str(error), Complaint("warning", f"skipped {message}"))
        if not isinstance(error, LimitError | BinaryFileError) or _is_meant_as_verse(target):
            return Skipped(target.path, str(error), Complaint("error", message))
        if isinstance(error, LimitError) or format_of(target.path):
            return Skipped(target.path, str(error), Complaint("warning", f"skipped {message}"))
        return Skipped(target.path, str(error))
    if not _may_be_other_data(target) or _is_collection(analysis):
        return File(target.path, analysis)
    searched = analysis.document.format.searched
    reason = f"it holds nothing like a {target.declaration.form}; looked {searched}"
    warning = Complaint("warning", f"skipped {path_text(target.path)}: {reason}")
    return Skipped(target.path, reason, warning if target.declaration.glob else None)


def read_files(
    targets: Sequence[Target], form: str | None, *, to_check: bool = True
) -> list[File | Skipped]:
    """With their poems found."""
    read = [read_file(target, form) for target in targets]
    prefetch([file.analysis for file in read if isinstance(file, File)], to_check=to_check)
    return read


def _is_meant_as_verse(target: Target) -> bool:
    """Whether a file that cannot be read is a poem left unchecked, and not a picture or a log."""
    if target.named or target.named_by_glob:
        return True
    if format_of(target.path):
        return target.has_form or head_matches(target.path, _DECLARES)
    is_program = os.name == "posix" and os.access(target.path, os.X_OK)
    return target.has_form and not extension_of(target.path) and not is_program


def _may_be_other_data(target: Target) -> bool:
    """A data file that has its form only as one of many files, or by a word in its name."""
    format = format_of(target.path)
    if not (format and format.is_data and target.has_form) or target.named or target.named_by_glob:
        return False
    return not re.match(r"(?i)_?(?:haiku|poem)s?\.", os.path.basename(target.path))


def _is_collection(analysis: Analysis) -> bool:
    """Whether a fair share of its entries come near their form, as scripts and labels do not."""
    poems = [poem for poem in analysis.poems() if poem.form]
    return _ENTRIES_TO_A_POEM * sum(map(resembles_form, poems)) >= len(poems) > 0


def read_stdin() -> str:
    if sys.stdin is None:
        raise SyllabifyError("standard input is closed")
    if sys.stdin.isatty():
        print("Type or paste the text, then press Ctrl-D.", file=sys.stderr)
    return decode(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))


def work_on_files(
    work: Callable[[Sequence[Target]], list[Result]], targets: list[Target], terminal: Terminal
) -> Iterator[Result]:
    def seconds(target: Target) -> float:
        return _SECONDS_A_FILE + _SECONDS_A_BYTE * target.size

    may_fork = not any(target.piped for target in targets)  # a worker has no standard input
    return parallel_map(work, targets, seconds, terminal.advance, may_fork=may_fork)


def work_on_pieces(
    options: Namespace,
    terminal: Terminal,
    cut: Callable[[list[File]], list[Item]],
    seconds: Callable[[Item], float],
    work: Callable[[Engine, Sequence[Item]], list[Result]],
    prepare: Callable[[Engine], None] | None = None,
) -> Iterator[Result]:
    """Cut files into pieces, so that many short files or one long one make parts of a good size.

    For a long text, `prepare` loads what `work` will need, so that each core need not.
    """
    targets = find_targets(options, STDIN, terminal).targets
    for batch in _batches(targets):
        engine = batch[0].engine
        read = [read_file(target, options.form) for target in batch]
        for file in read:
            if isinstance(file, Skipped) and file.complaint:
                terminal.complain(file.complaint)
        pieces = cut([file for file in read if isinstance(file, File)])
        if prepare and sum(map(seconds, pieces)) >= _LONG_SECONDS:
            prepare(engine)
        advance = partial(terminal.advance, of=len(batch) / len(targets))
        yield from parallel_map(partial(work, engine), pieces, seconds, advance)


def _batches(targets: list[Target]) -> Iterator[list[Target]]:
    """Runs of files that share their settings."""
    start = size = 0
    for end, target in enumerate(targets, 1):
        size += target.size
        if end == len(targets) or size >= _BATCH_BYTES or targets[end].engine is not target.engine:
            yield targets[start:end]
            start, size = end, 0
