"""The form that a file's path declares."""

import os
import re

from syllabify_lsp.forms.form import AUTO

_HAIKU = r"(?:(?<![A-Za-z])[Hh]|(?<=[a-z])H)(?:aikus?(?![a-z])|AIKU[Ss]?(?![A-Za-z]))"
_ABOUT_THE_PROJECT = (
    r"(?i:read.?me|change.?log|code.of.conduct|(?:pull.request|issue).template)"
    r"|(?i:(?:un)?licen[cs]e|copying|contribut(?:ing|ors)|codeowners|maintainers|cmakelists)"
    r"(?![a-z]|[-_ ][a-z]{3}|[-_ ][a-z]+[-_ ])|requirements.*\.txt|robots\.txt|index\.html"
    # In lower case, each of these could be a poem's title.
    r"|(?:AUTHORS|CHANGES|COPYRIGHT|CREDITS|FAQ|GOVERNANCE|HISTORY|INSTALL|NEWS|NOTICE|ROADMAP"
    r"|SECURITY|SUPPORT|THANKS|TODO)(?:\.|$)"
)


def form_of_path(path: str) -> str:
    if path.lower().endswith(".haiku"):
        return "haiku"
    *_, folder, name = os.path.abspath(path).split(os.sep)
    if any("aiku" in part.lower() and re.search(_HAIKU, part) for part in (folder, name)):
        return AUTO if is_about_project(name) else "haiku"
    return AUTO


def is_about_project(path: str) -> bool:
    """A README, a licence, a changelog or the like."""
    return bool(re.match(_ABOUT_THE_PROJECT, os.path.basename(path)))
