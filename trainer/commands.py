"""What the trainer's three command lines share."""

import argparse
from collections.abc import Callable

from syllabify_lsp.core import SyllabifyError

Run = Callable[[argparse.Namespace], None]


class Commands:
    def __init__(self, module: str, description: str | None) -> None:
        self._parser = argparse.ArgumentParser(f"python -m {module}", description=description)
        self._commands = self._parser.add_subparsers(required=True, metavar="COMMAND")

    def add(self, name: str, run: Run, summary: str) -> argparse.ArgumentParser:
        with_defaults = argparse.ArgumentDefaultsHelpFormatter
        command = self._commands.add_parser(name, help=summary, formatter_class=with_defaults)
        command.set_defaults(run=run)
        return command

    def run(self) -> None:
        arguments = self._parser.parse_args()
        try:
            arguments.run(arguments)
        except FileNotFoundError as error:
            self._parser.exit(2, f"{error.filename}: missing; docs/models.md says how to get it\n")
        except (SyllabifyError, OSError) as error:
            self._parser.exit(2, f"{error}\n")
