"""Standard output and standard error: colour, errors and the progress bar."""

import io
import os
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from syllabify_lsp.cli.escaping import inert

if TYPE_CHECKING:
    from rich.progress import Progress

Paint = Callable[[str, str], str]

LONG_RUN_SECONDS = 1.0
STYLES = {
    "bold": "1",
    "dim": "2",
    "error": "1;31",
    "good": "1;32",
    "warning": "1;33",
    "gutter": "1;34",
    "rhyme": "1;35",
    "info": "1;36",
}


class Terminal:
    def __init__(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        self.paint = _painter(sys.stdout.isatty())
        self.paint_note = _painter(sys.stderr.isatty())
        self.errors: set[str] = set()
        self._started = time.monotonic()
        self._files_done = 0.0
        self._bar: Progress | None = None

    def write(self, text: str) -> None:
        if text:
            self.hide_progress()
            sys.stdout.write(text)

    def flush(self) -> None:
        self.hide_progress()
        sys.stdout.flush()

    def note(self, text: str) -> None:
        self.flush()
        print(text, file=sys.stderr)

    def warn(self, message: str) -> None:
        self.note(f"{self.paint_note('warning', 'warning')}: {inert(message)}")

    def error(self, message: str) -> None:
        """Say it once, however many files it touches. The run goes on, and ends in status 2."""
        if message not in self.errors:
            self.errors.add(message)
            self.note(f"{self.paint_note('error', 'error')}: {inert(message)}")

    def advance(self, files: float, total: Callable[[], int]) -> None:
        """Count work as done. `total` is called once, and only if a bar is drawn."""
        self._files_done += files
        if time.monotonic() - self._started < LONG_RUN_SECONDS or not sys.stderr.isatty():
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task("Reading", total=total())
        self._bar.update(self._bar.task_ids[0], completed=self._files_done)
        self._bar.start()

    def hide_progress(self) -> None:
        if self._bar and self._bar.live.is_started:
            self._bar.stop()


def _painter(on_terminal: bool) -> Paint:
    if on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        return lambda style, text: f"\x1b[{STYLES[style]}m{text}\x1b[0m" if text else ""
    return lambda style, text: text
