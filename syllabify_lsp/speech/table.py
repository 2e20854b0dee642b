"""The tables of exceptions, which are tab-separated files in `tables/`."""

import os

from syllabify_lsp.core import DamagedError

_FOLDER = os.path.join(os.path.dirname(__file__), "tables")
_LAST_LINE = "# end\n"  # shows that the file was not cut short


def load_table(name: str) -> dict[str, str]:
    """Each row's first column, and the rest of it. A `#` starts a comment, unless written `\\#`."""
    path = os.path.join(_FOLDER, name + ".tsv")
    try:
        with open(path, encoding="utf-8") as file:
            text = file.read()
    except (OSError, UnicodeError) as error:
        raise DamagedError(path) from error
    if not text.endswith(_LAST_LINE):
        raise DamagedError(path)
    rows = [row.partition("\t") for row in text.splitlines() if row and row[0] != "#"]
    return {key.removeprefix("\\"): value for key, _, value in rows}
