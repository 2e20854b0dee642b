"""Checking files, down to plain values that can pass from one process to another."""

from argparse import Namespace
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.api import Problem, problem
from syllabify_lsp.cli.commands.listing import without_poems
from syllabify_lsp.cli.output.excerpt import excerpt
from syllabify_lsp.cli.output.terminal import Complaint, Paint
from syllabify_lsp.cli.reading import File, read_files
from syllabify_lsp.cli.targets import Skipped, Target
from syllabify_lsp.markup.lines import Line


class Reported(NamedTuple):
    problem: Problem
    text: str  # of the line of verse that it is in, or else of what it marks
    excerpt: str  # empty unless it was asked for


class Checked(NamedTuple):
    path: str
    poems: int
    reported: list[Reported]
    complaint: Complaint | None


def check_files(
    options: Namespace, paint: Paint | None, targets: Sequence[Target]
) -> list[Checked | Skipped]:
    """With `paint`, each finding gets its excerpt."""
    return [
        _checked(target, file, options, paint) if isinstance(file, File) else file
        for target, file in zip(targets, read_files(targets, options.form), strict=True)
    ]


def _checked(target: Target, file: File, options: Namespace, paint: Paint | None) -> Checked:
    findings = file.analysis.findings()
    checked = file.analysis.regions.poems_in(file.analysis.all_blocks()) if findings else []
    lines = [line for poem in checked for line in poem.lines]
    reported = []
    for finding in findings:
        row, start, end = finding.span
        line = _line_at(lines, row, start)
        text = line.text if line else file.analysis.source[row][start:end]
        shown = "\n".join(excerpt(file, finding, line, paint)) if paint else ""
        reported.append(Reported(problem(file.path, finding, file.analysis), text, shown))
    poems = file.analysis.poems_checked()
    complaint = None if poems else without_poems(target, file.analysis, options).complaint
    return Checked(file.path, poems, reported, complaint)


def _line_at(lines: list[Line], row: int, column: int) -> Line | None:
    after = bisect_right(lines, (row, column), key=lambda line: (line.row, line.start))
    line = lines[after - 1] if after else None
    return line if line and line.holds(row, column) else None
