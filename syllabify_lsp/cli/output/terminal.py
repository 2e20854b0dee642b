"""Standard output and standard error: colour, errors and the progress bar."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from syllabify_lsp.cli.output.escaping import escape_controls
from syllabify_lsp.core import Severity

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


class Complaint(NamedTuple):
    """About the run itself, and not about a poem."""

    severity: Severity
    message: str


class Terminal:
    def __init__(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        self.paint = _painter(sys.stdout.isatty())
        self.paint_note = _painter(sys.stderr.isatty())
        self.failed = False
        self._complaints: set[Complaint] = set()
        self._started = time.monotonic()
        self._done = 0.0
        self._bar: Progress | None = None

    def write(self, text: str) -> None:
        if text:
            self.hide_progress()
            sys.stdout.write(text)

    def write_json(self, values: Iterable[object]) -> None:
        from syllabify_lsp.cli.output.json_output import to_json, write_array

        write_array(self, map(to_json, values))

    def write_entries(self, entries: Iterable[str]) -> None:
        """An entry may start with a blank line, which the first one loses."""
        for index, entry in enumerate(entries):
            self.write(entry if index else entry.removeprefix("\n"))

    def flush(self) -> None:
        self.hide_progress()
        sys.stdout.flush()

    def note(self, text: str) -> None:
        self.flush()
        print(text, file=sys.stderr)

    def complain(self, complaint: Complaint) -> None:
        """Say it once, however many files it touches. After an error the status is 2."""
        if complaint not in self._complaints:
            self._complaints.add(complaint)
            severity, message = complaint
            self.failed |= severity == "error"
            self.note(f"{self.paint_note(severity, severity)}: {escape_controls(message)}")

    def error(self, message: str) -> None:
        self.complain(Complaint("error", message))

    def warn(self, message: str) -> None:
        self.complain(Complaint("warning", message))

    @property
    def complained(self) -> bool:
        return bool(self._complaints)

    def advance(self, share: float, of: float = 1.0) -> None:
        """Count a share of the run as done, or a share of a share."""
        self._done += share * of
        if time.monotonic() - self._started < LONG_RUN_SECONDS or not sys.stderr.isatty():
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True),
                auto_refresh=False,  # which takes a thread, and the process may yet fork
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task("Reading", total=1.0)
        self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=self._done, refresh=True)

    def hide_progress(self) -> None:
        if self._bar and self._bar.live.is_started:
            self._bar.stop()


def _painter(on_terminal: bool) -> Paint:
    if on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        return lambda style, text: f"\x1b[{STYLES[style]}m{text}\x1b[0m" if text else ""
    return lambda style, text: text
