"""The `syllabify-lsp` command."""

import argparse
import gc
import logging
import os
import signal
import sys
from typing import NoReturn

from syllabify_lsp import __version__


def main() -> NoReturn:
    parser = argparse.ArgumentParser(
        prog="syllabify-lsp",
        description="The Syllabify language server. An editor starts it, and talks to it on"
        " standard input and output. For the command line, see `syllabify --help`.",
    )
    parser.add_argument("--stdio", action="store_true", help="accepted, as editors pass it")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.parse_known_args()

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # what matters is reported to the server
    # The networks are small: more threads only add start-up time, and spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Hints wait this long at most for a thread that is doing slow work.
    sys.setswitchinterval(0.0005)

    # lsprotocol makes many objects, and none is garbage.
    gc.disable()
    import asyncio

    from syllabify_lsp.lsp.handlers import build_server
    from syllabify_lsp.lsp.stdio import serve

    server = build_server()
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)  # a full collection with a book open is a pause that shows
    gc.enable()
    status = 1
    try:
        asyncio.new_event_loop().run_until_complete(serve(server))
    except SystemExit as leaving:
        status = int(leaving.code or 0)
    sys.stderr.flush()
    os._exit(status)  # without waiting for work that nobody wants any more
