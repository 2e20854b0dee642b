"""The `syllabify` command: set up the process, run one command, and give its status."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from syllabify_lsp.cli.options import parse
from syllabify_lsp.cli.terminal import Terminal
from syllabify_lsp.core import SyllabifyError

# What a shell reports for a process ended by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    # The networks are small: more threads only add start-up time, and spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    terminal = Terminal()
    try:
        try:
            command, options = parse(sys.argv[1:] if arguments is None else arguments)
            status: int = import_module(f"syllabify_lsp.cli.{command}").run(options, terminal)
        except SyllabifyError as error:
            terminal.error(str(error))
        finally:
            terminal.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes at exit, and would fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        terminal.error(str(error))
    finally:
        terminal.hide_progress()
        gc.enable()
    return 2 if terminal.errors else status
