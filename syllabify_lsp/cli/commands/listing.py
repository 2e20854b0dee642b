"""`syllabify check --list-poems`, and what is said of a file in which no poem was found."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from syllabify_lsp.api import line_number
from syllabify_lsp.cli.output.escaping import escape_controls, escape_path, path_text
from syllabify_lsp.cli.output.terminal import Complaint, Terminal
from syllabify_lsp.cli.reading import File, read_files, work_on_files
from syllabify_lsp.cli.targets import Skipped, Target
from syllabify_lsp.cli.walk import find_targets
from syllabify_lsp.core import Severity, SyllabifyError, plural
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.declarations import Declaration
from syllabify_lsp.engine.poems import checked_poems
from syllabify_lsp.forms.form import AUTO, FREE
from syllabify_lsp.layout.paths import is_supporting_file
from syllabify_lsp.markup.formats import format_of
from syllabify_lsp.settings.globs import spells

_ORIGINS = {
    "fence": "its fence",
    "comment": "a comment",
    "section": "its section",
    "front matter": "the front matter",
    "path": "its path",
    "guess": "a guess",
}


class Listed(NamedTuple):
    path: str
    line: int
    text: str  # of its first line
    declaration: Declaration


def list_poems(options: Namespace, terminal: Terminal) -> int:
    if options.output_format in ("github", "sarif"):
        raise SyllabifyError(f"--list-poems has no {options.output_format} format; use json")
    if options.statistics or options.baseline or options.write_baseline:
        raise SyllabifyError("--list-poems checks nothing, so it takes no --statistics or baseline")
    targets, skipped = find_targets(options, os.curdir, terminal)
    poems: list[Listed] = []
    for file in work_on_files(partial(_listed, options), targets, terminal):
        if isinstance(file, Skipped):
            skipped.append(file)
            if file.complaint:
                terminal.complain(file.complaint)
        else:
            poems += file
    skipped.sort(key=lambda file: file.path)
    if options.output_format == "json":
        terminal.write_json(_json_rows(poems, skipped))
    else:
        for path, line, _, declaration in poems:
            terminal.write(
                f"{escape_path(path)}:{line}: {escape_controls(_described(declaration))}\n"
            )
        for file in skipped:
            terminal.write(f"{escape_path(file.path)}: skipped, {escape_controls(file.reason)}\n")
    terminal.note(f"Found {plural(len(poems), 'poem')}; skipped {plural(len(skipped), 'path')}.")
    return 0


def without_poems(target: Target, analysis: Analysis, options: Namespace) -> Skipped:
    """It has a complaint if the user said that the file holds poems."""
    declarations = analysis.regions.declarations
    own = [declarations.of_file(), *map(declarations.declaration_at, analysis.all_blocks())]
    declared = list(filter(None, own)) or [target.declaration]
    declaration = next((it for it in declared if it.form not in (AUTO, FREE)), declared[0])
    if declaration.form == AUTO:
        return Skipped(target.path, "no form is declared, and nothing in it looks like a haiku")
    if declaration.form == FREE:
        return Skipped(target.path, f"its form is {_described(declaration)}")
    reason = f"no poem was found, though its form is {_described(declaration)}"
    if searched := analysis.document.format.searched:
        reason += f"; looked {searched}"
    message = f"{path_text(target.path)}: {reason}"
    if any(it.verb == "ignore-file" for _, it in declarations.directives()):
        return Skipped(target.path, reason)
    if _is_singled_out(target, declaration):
        severity: Severity = "warning" if options.allow_empty else "error"
        return Skipped(target.path, reason, Complaint(severity, message))
    by_word = declaration.origin == "path" and not target.path.lower().endswith(".haiku")
    if by_word or is_supporting_file(target.path):
        return Skipped(target.path, reason)
    return Skipped(target.path, reason, Complaint("warning", message))


def _is_singled_out(target: Target, declaration: Declaration) -> bool:
    """Among many files of one form some may be prose. This one is not just one of many."""
    if declaration.glob and target.named_by_glob:
        return spells(declaration.glob, os.path.basename(target.path)) or not format_of(target.path)
    return declaration.origin == "--form" and target.named and not is_supporting_file(target.path)


def _listed(options: Namespace, targets: Sequence[Target]) -> list[list[Listed] | Skipped]:
    return [
        list(_poems_in(target, file.analysis)) or without_poems(target, file.analysis, options)
        if isinstance(file, File)
        else file
        for target, file in zip(targets, read_files(targets, options.form), strict=True)
    ]


def _poems_in(target: Target, analysis: Analysis) -> Iterator[Listed]:
    for index, poem in checked_poems(analysis.regions, analysis.all_blocks()):
        declaration = analysis.regions.declarations.declaration_at(index) or target.declaration
        if declaration.form == AUTO and poem.form:
            declaration = Declaration(poem.form.name, "guess")
        first = poem.lines[0].moved(analysis.document.starts[index])
        yield Listed(target.path, line_number(first.row), first.text, declaration)


def _described(declaration: Declaration) -> str:
    form, origin, glob = declaration
    source = f'the glob "{glob.patterns[0]}"' if glob else _ORIGINS.get(origin, origin)
    return f"{form}, from {source}"


def _json_rows(poems: list[Listed], skipped: list[Skipped]) -> Iterator[dict[str, object]]:
    for path, line, text, (form, origin, glob) in poems:
        yield {
            "kind": "poem",
            "path": path_text(path),
            "line": line,
            "text": text,
            "form": form,
            "source": origin,
            "glob": glob.patterns[0] if glob else None,
        }
    for file in skipped:
        yield {"kind": "skipped", "path": path_text(file.path), "reason": file.reason}
