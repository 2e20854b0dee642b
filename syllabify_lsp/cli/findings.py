"""Checking files, down to plain values that can pass from one process to another."""

from argparse import Namespace
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.api import Problem, problem
from syllabify_lsp.cli.commands.listing import without_poems
from syllabify_lsp.cli.output.excerpt import excerpt
from syllabify_lsp.cli.output.terminal import Complaint, Paint
from syllabify_lsp.cli.parallel import parallel_map
from syllabify_lsp.cli.reading import File, read_files
from syllabify_lsp.cli.targets import Skipped, Target
from syllabify_lsp.core import Finding
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.regions import Region
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.rules.check import read_ahead

_SECONDS_A_LINE = 3e-4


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
    options: Namespace, paint: Paint | None, is_only_file: bool, targets: Sequence[Target]
) -> list[Checked | Skipped]:
    """With `paint`, each finding gets its excerpt."""
    files = read_files(targets, options.form, to_check=not is_only_file)
    for file in files:
        if is_only_file and isinstance(file, File):
            _check_on_all_cores(file.analysis)
    return [
        _checked(target, file, options, paint) if isinstance(file, File) else file
        for target, file in zip(targets, files, strict=True)
    ]


def _check_on_all_cores(analysis: Analysis) -> None:
    """Where there are no other files to share among them."""

    def check(regions: Sequence[Region]) -> list[list[Finding]]:
        read_ahead([poem for it in regions for poem in it.poems], analysis.engine.prosody)
        return list(map(analysis.check, regions))

    regions = [region for _, region in analysis.regions if region.poems]
    checked = parallel_map(check, regions, _seconds, lambda _: None)
    for region, findings in zip(regions, checked, strict=True):
        region.findings = findings


def _seconds(region: Region) -> float:
    """Counting is done by now, so only a metre takes long."""
    metrical = [poem for poem in region.poems if poem.form and poem.form.metre]
    return _SECONDS_A_LINE * sum(len(poem.lines) for poem in metrical)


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
