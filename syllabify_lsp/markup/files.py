"""From a path to text, and to the syntax that it is written in."""

import os
from typing import Literal, cast

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.markup.formats import FORMATS, MDX, Format, format_of
from syllabify_lsp.markup.limits import MAX_FILE_BYTES, check_size

Syntax = Literal["plain", "markdown", "org", "html", "json"]


class BinaryFileError(SyllabifyError):
    """The bytes are not text."""


class _MdxSyntax(str):
    """Equal to "markdown", but a document that is given it knows that it is MDX."""


def syntax_of(path: str) -> Syntax | None:
    format = format_of(path)
    return syntax_named(format) if format else None


def syntax_named(format: Format) -> Syntax:
    return cast(Syntax, _MdxSyntax("markdown") if format is MDX else format.name)


def format_named(syntax: Syntax) -> Format:
    return MDX if isinstance(syntax, _MdxSyntax) else FORMATS[syntax]


def read_text(path: str) -> str:
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            check_size(size)
            # A pipe or a device has no size, and may have no end.
            data = file.read(size or MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SyllabifyError(error.strerror or str(error)) from None
    return decode(data)


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    check_size(len(data))
    encodings = ["utf_8", "utf_16", "cp1252"]
    # With no sample to weigh, the first of these that fits the bytes is taken.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        cp_isolation=encodings,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise BinaryFileError("a binary file, not text in UTF-8, UTF-16 or Windows-1252")
    return text
