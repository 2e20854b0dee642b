"""The output formats of `syllabify check`."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable

from syllabify_lsp.api import Problem
from syllabify_lsp.caches import Cache
from syllabify_lsp.cli.findings import Reported
from syllabify_lsp.cli.output.escaping import escape_controls, escape_path, path_text
from syllabify_lsp.cli.output.terminal import Terminal
from syllabify_lsp.cli.repository import path_in_checkout
from syllabify_lsp.core import Severity
from syllabify_lsp.rules.check import RULES

Report = Callable[[Iterable[Reported], Terminal], None]

_GITHUB_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_MOST_ANNOTATIONS = 10  # of one severity, that GitHub shows for a step
_SARIF_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def full(reported: Iterable[Reported], terminal: Terminal) -> None:
    for each in reported:
        terminal.write(f"{each.excerpt}\n\n")


def concise(reported: Iterable[Reported], terminal: Terminal) -> None:
    for at, _, _ in reported:
        place = f"{terminal.paint('bold', escape_path(at.path))}:{at.line}:{at.column}"
        rule = terminal.paint(at.severity, at.rule)
        terminal.write(f"{place}: {rule} {escape_controls(at.message)}\n")


def json(reported: Iterable[Reported], terminal: Terminal) -> None:
    terminal.write_json(at._replace(path=path_text(at.path)) for at, _, _ in reported)


def github(reported: Iterable[Reported], terminal: Terminal) -> None:
    totals: Counter[str] = Counter()
    in_checkout = Cache(path_in_checkout)
    for at, _, _ in reported:
        path, command = path_text(in_checkout[at.path]), _GITHUB_COMMANDS[at.severity]
        totals[command] += 1
        place = f"line={at.line},col={at.column},endLine={at.line},endColumn={at.end_column}"
        # GitHub's log shows the message alone, so it repeats the place.
        message = f"{path}:{at.line}:{at.column}: {at.rule} {at.message}"
        terminal.write(
            f"::{command} title=syllabify ({at.rule}),"
            f"file={_github_property(path)},{place}::{_github_data(message)}\n"
        )
    for command, total in totals.items():
        if total > _MOST_ANNOTATIONS:
            terminal.note(
                f"GitHub shows only {_MOST_ANNOTATIONS} of these {total} {command}s as annotations."
                " This log has them all."
            )


def sarif(reported: Iterable[Reported], terminal: Terminal) -> None:
    from syllabify_lsp import __version__
    from syllabify_lsp.cli.output.json_output import to_json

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
    in_checkout = Cache(path_in_checkout)
    results = (_sarif_result(in_checkout[at.path], at) for at, _, _ in reported)
    # The frame is written by hand so that the results need not all be held.
    terminal.write(
        f'{{"$schema": "{_SARIF_SCHEMA}", "version": "2.1.0", "runs": [{{\n'
        f'"tool": {to_json(tool)},\n"columnKind": "unicodeCodePoints",\n"results": '
    )
    try:
        terminal.write_json(results)
    finally:
        terminal.write("}]}\n")


def statistics(reported: Iterable[Reported], terminal: Terminal) -> None:
    for (rule, severity), count in _commonest(reported):
        terminal.write(f"{count:6}  {terminal.paint(severity, rule.ljust(16))}{severity}\n")


def statistics_json(reported: Iterable[Reported], terminal: Terminal) -> None:
    terminal.write_json(
        {"rule": rule, "severity": severity, "count": count}
        for (rule, severity), count in _commonest(reported)
    )


def _commonest(reported: Iterable[Reported]) -> list[tuple[tuple[str, Severity], int]]:
    return Counter((at.rule, at.severity) for at, _, _ in reported).most_common()


def _github_data(text: str) -> str:
    return escape_controls(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _github_property(text: str) -> str:
    return _github_data(text).replace(":", "%3A").replace(",", "%2C")


def _sarif_result(path: str, at: Problem) -> dict[str, object]:
    from pathlib import PurePath
    from urllib.parse import quote

    uri = PurePath(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))
    region = {
        "startLine": at.line,
        "startColumn": at.column,
        "endLine": at.end_line,
        "endColumn": at.end_column,
    }
    # In SARIF's plain text, brackets make a link and braces a placeholder.
    text = re.sub(r"[\[\]\\]", r"\\\g<0>", at.message).replace("{", "{{").replace("}", "}}")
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
