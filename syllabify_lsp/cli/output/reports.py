"""The output formats of `syllabify check`."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from syllabify_lsp.api import problem
from syllabify_lsp.cli.findings import Found
from syllabify_lsp.cli.output.escaping import escape_controls, escape_path, path_text
from syllabify_lsp.cli.output.terminal import Terminal
from syllabify_lsp.cli.repository import path_in_checkout
from syllabify_lsp.core import Finding, Severity
from syllabify_lsp.rules.check import RULES

Report = Callable[[Iterable[Found], Terminal], None]

_GITHUB_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_MOST_ANNOTATIONS = 10  # of one severity, that GitHub shows for a step
_SARIF_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def full(found: Iterable[Found], terminal: Terminal) -> None:
    for each in found:
        terminal.write(each.excerpt)


def concise(found: Iterable[Found], terminal: Terminal) -> None:
    for each in found:
        rule, (row, start, _), message, severity = each.finding
        place = f"{terminal.paint('bold', escape_path(each.path))}:{row + 1}:{start + 1}"
        terminal.write(f"{place}: {terminal.paint(severity, rule)} {escape_controls(message)}\n")


def json(found: Iterable[Found], terminal: Terminal) -> None:
    from syllabify_lsp.cli.output.json_output import to_json, write_array

    write_array(terminal, (to_json(problem(path_text(each.path), each.finding)) for each in found))


def github(found: Iterable[Found], terminal: Terminal) -> None:
    totals: Counter[str] = Counter()
    in_checkout = cache(path_in_checkout)
    for each in found:
        at = problem(path_text(in_checkout(each.path)), each.finding)
        totals[_GITHUB_COMMANDS[at.severity]] += 1
        place = f"line={at.line},col={at.column},endLine={at.line},endColumn={at.end_column}"
        # GitHub's log shows the message alone, so it repeats the place.
        message = f"{at.path}:{at.line}:{at.column}: {at.rule} {at.message}"
        terminal.write(
            f"::{_GITHUB_COMMANDS[at.severity]} title=syllabify ({at.rule}),"
            f"file={_github_property(at.path)},{place}::{_github_data(message)}\n"
        )
    for command, total in totals.items():
        if total > _MOST_ANNOTATIONS:
            terminal.note(
                f"GitHub shows only {_MOST_ANNOTATIONS} of these {total} {command}s as annotations."
                " This log has them all."
            )


def sarif(found: Iterable[Found], terminal: Terminal) -> None:
    from syllabify_lsp import __version__
    from syllabify_lsp.cli.output.json_output import to_json, write_array

    rules = [
        {
            "id": rule.name,
            "shortDescription": {"text": rule.description.partition(". ")[0].rstrip(".") + "."},
            "fullDescription": {"text": rule.description},
            "help": {"text": f"{rule.description}\n\nThis breaks the rule:\n\n{rule.example}"},
            "defaultConfiguration": {"level": _SARIF_LEVELS[rule.severity]},
        }
        for rule in RULES.values()
    ]
    tool = {"driver": {"name": "syllabify", "version": __version__, "rules": rules}}
    in_checkout = cache(path_in_checkout)
    results = (_sarif_result(in_checkout(each.path), each.finding) for each in found)
    # The frame is written by hand so that the results need not all be held.
    terminal.write(
        f'{{"$schema": "{_SARIF_SCHEMA}", "version": "2.1.0", "runs": [{{\n'
        f'"tool": {to_json(tool)},\n"columnKind": "unicodeCodePoints",\n"results": '
    )
    try:
        write_array(terminal, map(to_json, results))
    finally:
        terminal.write("}]}\n")


def statistics(found: Iterable[Found], terminal: Terminal) -> None:
    for (rule, severity), count in _commonest(found):
        terminal.write(f"{count:6}  {terminal.paint(severity, rule.ljust(16))}{severity}\n")


def statistics_json(found: Iterable[Found], terminal: Terminal) -> None:
    from syllabify_lsp.cli.output.json_output import to_json, write_array

    rows = (
        {"rule": rule, "severity": severity, "count": count}
        for (rule, severity), count in _commonest(found)
    )
    write_array(terminal, map(to_json, rows))


def _commonest(found: Iterable[Found]) -> list[tuple[tuple[str, Severity], int]]:
    return Counter((each.finding.rule, each.finding.severity) for each in found).most_common()


def _github_data(text: str) -> str:
    return escape_controls(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _github_property(text: str) -> str:
    return _github_data(text).replace(":", "%3A").replace(",", "%2C")


def _sarif_result(path: str, finding: Finding) -> dict[str, object]:
    from pathlib import PurePath
    from urllib.parse import quote

    uri = PurePath(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))
    at = problem(path, finding)
    region = {
        "startLine": at.line,
        "startColumn": at.column,
        "endLine": at.end_line,
        "endColumn": at.end_column,
    }
    # In SARIF's plain text, brackets make a link and braces a placeholder.
    text = at.message.translate(
        {ord("["): "\\[", ord("]"): "\\]", ord("{"): "{{", ord("}"): "}}", ord("\\"): "\\\\"}
    )
    return {
        "ruleId": at.rule,
        "level": _SARIF_LEVELS[at.severity],
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }


FORMATS: dict[str, Report] = {
    "full": full,
    "concise": concise,
    "json": json,
    "github": github,
    "sarif": sarif,
}
