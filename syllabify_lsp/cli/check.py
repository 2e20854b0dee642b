"""`syllabify check`."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from syllabify_lsp.cli import reports
from syllabify_lsp.cli.escaping import inert_path
from syllabify_lsp.cli.reading import File, Files
from syllabify_lsp.cli.terminal import Terminal
from syllabify_lsp.core import Finding, SyllabifyError, plural


def run(options: Namespace, terminal: Terminal) -> int:
    report = _report_for(options)
    files = Files(options, terminal, os.curdir)
    baseline = None
    if options.baseline or options.write_baseline:
        from syllabify_lsp.cli.baseline import Baseline

        baseline = Baseline(
            options.baseline or options.write_baseline, renewing=not options.baseline
        )
    totals: Counter[str] = Counter()

    def found() -> Iterator[tuple[File, list[Finding]]]:
        for file in files:
            findings = file.analysis.findings()
            if baseline:
                findings = baseline.sift(file, findings)
            totals["file"] += 1
            totals["poem"] += file.analysis.poems_checked()
            if findings:
                totals.update(finding.severity for finding in findings)
                yield file, findings
            files.advance()

    report(found(), terminal)
    failed = totals["error"] + totals["warning"] > 0
    if not (totals["poem"] or failed or options.allow_empty or terminal.errors):
        terminal.error(
            "no poem to check; name a form with --form, under [forms] in syllabify.toml or in the"
            " file, or pass --allow-empty"
        )
    if baseline and baseline.mended:
        gone = plural(baseline.mended, "finding")
        terminal.note(f"Gone since the baseline: {gone}. Renew it with --write-baseline.")
    if baseline and options.write_baseline and not terminal.errors:
        baseline.write()
        terminal.note(f"Wrote {inert_path(baseline.path)}.")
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
    if not verdicts and totals["poem"] and not terminal.errors:
        verdicts.append(terminal.paint_note("good", "nothing new" if known else "all is well"))
    if known:
        verdicts.append(f"{known} in the baseline")
    return f"{checked}: {', '.join(verdicts)}." if verdicts else f"{checked}."
