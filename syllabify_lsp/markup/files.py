"""From a path to text."""

import codecs
import os
import re

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.markup.limits import MAX_FILE_BYTES, check_size

_HEAD_BYTES = 65_536
_AS_WINDOWS_1252 = "syllabify-windows-1252"
# A byte that Windows-1252 has, unless it begins a cut-off sign of UTF-8. The match runs on over
# the likes of `é…”` in that encoding, which would pass for one character of UTF-8.
_WINDOWS_1252 = (
    rb"(?!\xe2\x80|\xf0\x9f)[^\x81\x8d\x8f\x90\x9d]"
    rb"(?:[\x01-\x7f]|(?<=[A-Za-z\x80-\xff])[\xc8\xc9\xe0\xe1\xe7-\xee]"
    rb"[\x85\x91-\x94\x96\x97\xa0\xbb]++(?![\x80-\xbf]))*+"
)
# Runs of NULs, and control characters but for those in UTF-16's dashes and quotes.
_BINARY_SIGNS = rb"\0{4}|[\x01-\x08\x0e-\x12\x15-\x17\x1a\x1e\x1f]"


class BinaryFileError(SyllabifyError):
    """The bytes are not text."""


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


def head_matches(path: str, pattern: bytes) -> bool:
    """A quick look at the start of a file, in any encoding that it may have."""
    try:
        with open(path, "rb") as file:
            return bool(re.search(pattern, file.read(_HEAD_BYTES).replace(b"\0", b"")))
    except OSError:
        return False


def decode(data: bytes) -> str:
    """UTF-16 where a byte order mark says so; else UTF-8, and Windows-1252 where it is not that."""
    import webencodings

    check_size(len(data))
    codecs.register_error(_AS_WINDOWS_1252, _read_as_windows_1252)
    text: str = webencodings.decode(data, "utf-8", _AS_WINDOWS_1252)[0]
    if "\0" in text:
        raise _not_text(data, text[: text.index("\0")])
    return text


def _read_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """What cannot be read ends the text with a NUL, which no text has."""
    assert isinstance(error, UnicodeDecodeError)
    stray = re.compile(_WINDOWS_1252).match(error.object, error.start)
    if stray and error.encoding == "utf-8":
        return stray[0].decode("cp1252"), stray.end()
    return "\0", len(error.object)


def _not_text(data: bytes, readable: str) -> SyllabifyError:
    sample = data[:8192].rstrip(b"\0")
    if len(re.findall(_BINARY_SIGNS, sample)) >= len(sample.replace(b"\0", b"")) / 40:
        return BinaryFileError("a binary file, not text in UTF-8, UTF-16 or Windows-1252")
    line = len(re.findall(r"\r\n?|\n", readable)) + 1
    return SyllabifyError(
        f"line {line} has a NUL or another byte that is not text; "
        "remove it, or save the file as UTF-8"
    )
