"""Finds the front matter at the top of a file, and the form that it declares."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from syllabify_lsp.core import Span
from syllabify_lsp.markup.lines import Directive

_MAX_ROWS = 500
_ENTRY = r"""["']?([\w.-]+)["']?\s*[:=](?:\s+|$|(?=["'\w]))["']?([^"'#]*)"""


class FrontMatter(NamedTuple):
    rows: int = 0
    directives: tuple[Directive, ...] = ()


def read_front_matter(source: Sequence[str]) -> FrontMatter:
    """As people type it: blank lines may come first, and the opening `---` may be missing."""
    opened = False
    entries = 0
    directives: list[Directive] = []
    for row, text in enumerate(source[:_MAX_ROWS]):
        bare = text.strip()
        if not bare:
            continue
        if bare in ("+++", "...") or (len(bare) > 2 and not bare.strip("-")):
            # Between two rules may stand a poem, and above one a line that has a colon.
            if entries and (opened or directives):
                return FrontMatter(row + 1, tuple(directives))
            if opened or entries:
                break
            opened = True
        elif opened and entries and not bare.lstrip("\"'").lower().startswith(("form", "layout")):
            continue
        elif entry := re.match(_ENTRY, text):
            entries += 1
            key, value = entry[1].lower(), entry[2].strip()
            if key in ("form", "layout") and value:
                span = Span(row, entry.start(2), entry.start(2) + len(value))
                directives.append(Directive("form" if key == "form" else "layout", value, span))
        elif not opened or not (entries or bare.startswith("#")):
            break
    return FrontMatter()
