"""A file that a run reads or skips, and whether its name and its form make it verse."""

import os
from typing import NamedTuple

from syllabify_lsp.cli.output.escaping import path_text
from syllabify_lsp.cli.output.terminal import Complaint
from syllabify_lsp.engine.declarations import Declaration
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.form import AUTO, FREE
from syllabify_lsp.layout.paths import is_configuration, is_never_verse
from syllabify_lsp.markup.files import head_matches
from syllabify_lsp.markup.formats import format_of
from syllabify_lsp.settings.globs import Globs, names_file, spells

STDIN = "-"

_DIRECTIVE = rb"(?i)(?:#|%|<!--) *syllabify ?: ?form"
_NOT_VERSE = "its name is that of code, data, a picture or a backup"


class Target(NamedTuple):
    path: str
    engine: Engine
    declaration: Declaration  # from outside the file
    named: bool = False  # by the user, who then wants to hear if it cannot be read
    piped: bool = False

    @property
    def size(self) -> int:
        """In bytes, where that can be told before it is read."""
        try:
            return os.stat(self.path).st_size
        except OSError:
            return 0

    @property
    def has_form(self) -> bool:
        return self.declaration.form not in (AUTO, FREE)

    @property
    def named_by_glob(self) -> bool:
        """By its name or its extension, even if a later and broader glob gives the form."""
        globs = globs_of(self.engine)
        return self.declaration.form != FREE and any(names_file(it, self.path) for it in globs)


class Skipped(NamedTuple):
    path: str  # that of a folder ends in a separator
    reason: str
    complaint: Complaint | None = None


def if_verse(target: Target) -> Target | Skipped:
    path = target.path
    format = format_of(path)
    if is_configuration(path):
        name = os.path.basename(path)
        is_spelt = any(spells(glob, name) for glob in globs_of(target.engine))
        return target if is_spelt else Skipped(path, "its name is that of a tool's settings")
    if (format and format.always_walked) or target.named_by_glob:
        return target
    if format and format.comment and not target.has_form and head_matches(path, _DIRECTIVE):
        return target
    if not is_never_verse(path):
        return target if target.has_form else Skipped(path, "no form is declared for it")
    by_glob = target.has_form and target.declaration.glob
    if by_glob and path.lower().endswith(".rtf"):
        advice = "name it or its extension under [forms] to check it, or put it under exclude"
        warning = Complaint("warning", f"skipped {path_text(path)}: {advice}")
        return Skipped(path, _NOT_VERSE, warning)
    return Skipped(path, _NOT_VERSE)


def globs_of(engine: Engine) -> list[Globs]:
    """Those under [forms] that ask for files to be checked."""
    return [glob for glob, form in engine.settings.forms if form != FREE]
