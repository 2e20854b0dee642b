"""Checking files, down to plain values that can pass from one process to another."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from syllabify_lsp.cli.excerpt import excerpt
from syllabify_lsp.cli.reading import File, read_file
from syllabify_lsp.cli.terminal import Complaint, Paint
from syllabify_lsp.cli.walk import Target
from syllabify_lsp.core import Finding
from syllabify_lsp.engine.analysis import Analysis, warm
from syllabify_lsp.markup.lines import Line

_SECONDS_A_FILE = 2e-4
_SECONDS_A_BYTE = 3e-7


class Found(NamedTuple):
    path: str
    finding: Finding
    text: str  # of the line of verse that it is in, or else of what it marks
    excerpt: str  # empty unless it was asked for


class Checked(NamedTuple):
    path: str
    poems: int
    found: list[Found]


def seconds_to_check(target: Target) -> float:
    return _SECONDS_A_FILE + _SECONDS_A_BYTE * target.size


def check_files(
    form: str | None, paint: Paint | None, targets: Iterable[Target]
) -> list[Checked | Complaint | None]:
    """With `paint`, each finding gets its excerpt. A file that is passed over gives None."""
    read = [read_file(target, form) for target in targets]
    warm([file.analysis for file in read if isinstance(file, File)])
    return [_checked(file, paint) if isinstance(file, File) else file for file in read]


def _checked(file: File, paint: Paint | None) -> Checked:
    findings = file.analysis.findings()
    lines = _checked_lines(file.analysis) if findings else []
    found = []
    for finding in findings:
        row, start, end = finding.span
        line = _line_at(lines, row, start)
        text = line.text if line else file.analysis.source[row][start:end]
        shown = excerpt(file, finding, line, paint) if paint else ""
        found.append(Found(file.path, finding, text, shown))
    return Checked(file.path, file.analysis.poems_checked(), found)


def _checked_lines(analysis: Analysis) -> list[Line]:
    return [
        line.moved(analysis.document.starts[index])
        for index, passage in analysis.passages
        for poem in passage.poems
        for line in poem.lines
    ]


def _line_at(lines: list[Line], row: int, column: int) -> Line | None:
    after = bisect_right(lines, (row, column), key=lambda line: (line.row, line.start))
    line = lines[after - 1] if after else None
    return line if line and line.row == row and column <= line.end else None
