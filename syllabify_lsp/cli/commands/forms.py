"""`syllabify forms`."""

import os
from argparse import Namespace

from syllabify_lsp.cli.output.escaping import escape_controls, escape_path
from syllabify_lsp.cli.output.terminal import Terminal
from syllabify_lsp.cli.project import engines
from syllabify_lsp.forms.summary import summary


def run(options: Namespace, terminal: Terminal) -> int:
    engine = engines(options)(os.curdir)
    own = engine.settings.define
    if options.output_format == "json":
        rows = (
            {
                "name": name,
                "summary": summary(form),
                "description": form.description,
                "builtin": name not in own,
            }
            for name, form in engine.forms.items()
        )
        terminal.write_json(rows)
        return 0
    widest = max(map(len, engine.forms))
    for name, form in engine.forms.items():
        title = terminal.paint("bold", escape_path(name).ljust(widest))
        origin = terminal.paint("dim", "  (from your settings)") if name in own else ""
        terminal.write(f"{title}  {escape_controls(summary(form))}{origin}\n")
    return 0
