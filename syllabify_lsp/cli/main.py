"""The `syllabify` command: set up the process, run one command, and give its status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from syllabify_lsp.cli.options import parse
from syllabify_lsp.cli.output.escaping import escape_controls
from syllabify_lsp.cli.output.terminal import Terminal
from syllabify_lsp.core import SyllabifyError

# What a shell reports for a process ended by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main() -> NoReturn:
    # The networks are small: more threads only add start-up time, and spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(1_000_000)  # a run makes many objects, and few cycles
    bytes(1 << 24)  # once glibc has freed so large a block, it reuses the memory of smaller arrays
    sys.stdout, sys.stderr = (it or io.StringIO() for it in (sys.stdout, sys.stderr))  # if closed
    # All is flushed by now, and Python's own tidying up would add a fifth to a short run.
    os._exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    terminal = Terminal()
    try:
        try:
            command, options = parse(arguments)
            module = import_module(f"syllabify_lsp.cli.commands.{command}")
            status: int = module.run(options, terminal)
        except SyllabifyError as error:
            terminal.error(str(error))
        finally:
            terminal.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        # Not through the terminal, which would meet a full disk again.
        print(f"error: {escape_controls(_cause(error))}", file=sys.stderr)
        return 2
    return 2 if terminal.failed else status


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"a fault in Syllabify: {error!r}; set PYTHONDEVMODE=1 to see where"
