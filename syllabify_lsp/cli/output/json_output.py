"""One JSON array, an element to a line, written as the elements come."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from syllabify_lsp.cli.output.escaping import escape_json

if TYPE_CHECKING:
    from syllabify_lsp.cli.output.terminal import Terminal

_ENCODER = json.JSONEncoder(ensure_ascii=False)


def to_json(value: object) -> str:
    """Named tuples become objects."""
    return escape_json(_ENCODER.encode(_with_names(value)))


def write_array(terminal: "Terminal", elements: Iterable[str]) -> None:
    """The array is closed even if making an element fails."""
    opening = "[\n"
    try:
        for element in elements:
            terminal.write(opening + element)
            opening = ",\n"
    finally:
        terminal.write("[]\n" if opening == "[\n" else "\n]\n")


def _with_names(value: object) -> object:
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, map(_with_names, value), strict=True))
    if isinstance(value, list) and value and isinstance(value[0], tuple):
        return list(map(_with_names, value))
    return value
