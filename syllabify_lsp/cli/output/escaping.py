"""Keeping a poem's text and a file's name as mere text, wherever they are printed."""

import os
import re

# Controls, line separators, bidirectional overrides and lone surrogates; and the "[" of the
# commands that CI runners obey anywhere in a line of their log.
_ACTIVE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|(?<=##)\[|(?<=##vso)\["


def needs_no_escapes(text: str) -> bool:
    """A quick test that most text passes."""
    return text.isprintable() and "##" not in text


def escape_controls(text: str) -> str:
    """One line that neither a terminal nor a CI runner will act on."""
    return text if needs_no_escapes(text) else re.sub(_ACTIVE, _visible, text)


def escape_json(encoded: str) -> str:
    """The same for one line of JSON, whose value is kept, bar lone surrogates."""
    return encoded if needs_no_escapes(encoded) else re.sub(_ACTIVE, _json_escape, encoded)


def path_text(path: str) -> str:
    """A file's name as valid Unicode, whatever its bytes and the locale."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def escape_path(path: str) -> str:
    """A file's name that can start a line, where "::" would be a workflow command."""
    shown = escape_controls(path_text(path))
    return f"./{shown}" if shown.lstrip().startswith("::") else shown


def width(text: str) -> int:
    """The cells that escaped text takes on a terminal."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    spacing = (letter for letter in text if category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in spacing)


def _visible(found: re.Match[str]) -> str:
    return {"\t": "    ", "[": "\\["}.get(found[0]) or ascii(found[0])[1:-1]


def _json_escape(found: re.Match[str]) -> str:
    # Strict parsers refuse a lone surrogate, even when it is escaped.
    return "\\ufffd" if "\ud800" <= found[0] <= "\udfff" else f"\\u{ord(found[0]):04x}"
