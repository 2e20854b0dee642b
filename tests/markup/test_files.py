"""Bytes give the text that was saved, or a message that names the line."""

import gzip
import io
import tarfile
from random import Random

import pytest

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.markup.files import BinaryFileError, decode

POEM = "the café’s window—\n“naïve,” she said…\nrain\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", POEM, "¿é—“é’", "café", "it’s", "“at the café…”", "“CAFÉ’S”", "«\xa0été\xa0»"]
)
def test_text_is_decoded_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_big_endian():
    assert decode(f"\ufeff{POEM}".encode("utf-16-be")) == POEM


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("stray", ["’", "é", "“a”", "\xa0"])
def test_a_stray_byte_spoils_nothing_else(mark, stray):
    around = "café’s 間 時間 a池 😀"
    saved = f"{mark}{around}".encode() + stray.encode("cp1252") + around.encode()
    assert decode(saved) == around + stray + around


@pytest.mark.parametrize(
    ("saved", "line"),
    [
        (b"old\npo\0nd\n", 2),
        (b"old\r\npond\rfrog\x81", 3),
        (POEM.encode() + b"\0" * 500, 4),
        (b"old\nit\xe2\x80s", 2),
        (POEM.encode("utf-16-le"), 1),
        (POEM.encode("utf-16-be"), 1),
        (POEM.encode("utf-32"), 1),
        (POEM.encode("utf-16")[:-1], 3),
    ],
    ids=["NUL", "unassigned", "padded", "cut sign", "LE", "BE", "UTF-32", "cut UTF-16"],
)
def test_damaged_text_names_the_line(saved, line):
    with pytest.raises(SyllabifyError, match=f"^line {line} ") as caught:
        decode(saved)
    assert not isinstance(caught.value, BinaryFileError)


def archive():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        tar.addfile(tarfile.TarInfo("poem.txt"))
    return packed.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        gzip.compress(POEM.encode(), mtime=0),
        Random(0).randbytes(100_000),
        bytes(100),
        archive(),
    ],
    ids=["image", "gzip", "noise", "zeros", "tar"],
)
def test_binary_is_told_apart(saved):
    with pytest.raises(BinaryFileError):
        decode(saved)
