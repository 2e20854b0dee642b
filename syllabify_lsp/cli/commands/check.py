"""`syllabify check`."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from functools import partial

from syllabify_lsp.cli.commands.listing import list_poems
from syllabify_lsp.cli.findings import Reported, check_files
from syllabify_lsp.cli.output import reports
from syllabify_lsp.cli.output.escaping import escape_path
from syllabify_lsp.cli.output.terminal import Terminal
from syllabify_lsp.cli.reading import work_on_files
from syllabify_lsp.cli.targets import Skipped
from syllabify_lsp.cli.walk import find_targets
from syllabify_lsp.core import SyllabifyError, plural


def run(options: Namespace, terminal: Terminal) -> int:
    if options.list_poems:
        return list_poems(options, terminal)
    report = _report_for(options)
    baseline = None
    if options.baseline or options.write_baseline:
        from syllabify_lsp.cli.baseline import Baseline

        path = options.baseline or options.write_baseline
        baseline = Baseline(path, renewing=not options.baseline)
    totals: Counter[str] = Counter()

    targets = find_targets(options, os.curdir, terminal).targets
    paint = terminal.paint if report is reports.full else None
    work = partial(check_files, options, paint, len(targets) == 1)

    def reported() -> Iterator[Reported]:
        for checked in work_on_files(work, targets, terminal):
            if checked.complaint:
                terminal.complain(checked.complaint)
            if isinstance(checked, Skipped):
                continue
            totals["file"] += 1
            totals["poem"] += checked.poems
            for each in baseline.new_findings(checked) if baseline else checked.reported:
                totals[each.problem.severity] += 1
                yield each

    report(reported(), terminal)
    failed = totals["error"] + totals["warning"] > 0
    if not (totals["poem"] or failed or options.allow_empty or terminal.failed):
        terminal.error(
            "no poem to check; name a form with --form, under [forms] in syllabify.toml or in the"
            " file, or pass --allow-empty"
        )
    if baseline and baseline.unmatched:
        gone = plural(baseline.unmatched, "finding")
        terminal.note(f"Gone since the baseline: {gone}. Renew it with --write-baseline.")
    if baseline and options.write_baseline and not terminal.failed:
        baseline.write()
        terminal.note(f"Wrote {escape_path(baseline.path)}.")
    terminal.note(_summary(totals, baseline.known if baseline else 0, terminal))
    return int(failed and not options.exit_zero)


def _report_for(options: Namespace) -> reports.Report:
    name = options.output_format
    if not options.statistics:
        return reports.FORMATS[name]
    if name in ("github", "sarif"):
        raise SyllabifyError(f"--statistics has no {name} format; use full, concise or json")
    return reports.statistics_json if name == "json" else reports.statistics


def _summary(totals: Counter[str], known: int, terminal: Terminal) -> str:
    checked = f"Checked {plural(totals['poem'], 'poem')} in {plural(totals['file'], 'file')}"
    verdicts = [
        terminal.paint_note(severity, plural(totals[severity], noun))
        for severity, noun in (("error", "error"), ("warning", "warning"), ("info", "note"))
        if totals[severity]
    ]
    if not verdicts and totals["poem"] and not terminal.complained:
        verdicts.append(terminal.paint_note("good", "nothing new" if known else "all is well"))
    if known:
        verdicts.append(f"{known} in the baseline")
    return f"{checked}: {', '.join(verdicts)}." if verdicts else f"{checked}."
