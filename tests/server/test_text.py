"""The server's copy of a text stays the editor's, whatever the line endings."""

import re
from random import Random

import pytest
from lsprotocol import types

from syllabify_lsp.lsp.text import Text


@pytest.mark.parametrize("seed", range(5))
def test_edits_that_make_and_break_line_endings(seed):
    random = Random(seed)
    pieces = ["\r", "\n", "\r\n", "a", "😀", "\f", "\u2028", "\x85", "\ud800 "]
    whole = "a\r\nb"
    text = Text(whole, "utf-16")
    for _ in range(400):
        places = [
            at for at in range(len(whole) + 1) if whole[max(at - 1, 0) : at + 1] != "\r\n" or not at
        ]
        start, end = sorted(random.choices(places, k=2))
        new = "".join(random.choices(pieces, k=random.randrange(4)))
        before = list(text.lines)
        first, old, added = text.change(
            types.Range(position(whole, start), position(whole, end)), new
        )
        whole = whole[:start] + new + whole[end:]
        assert text.lines == Text(whole, "utf-16").lines
        assert text.lines == before[:first] + added + before[first + len(old) :]


def position(text, offset):
    rows = re.split(r"\r\n|\r|\n", text[:offset])
    return types.Position(len(rows) - 1, len(rows[-1].encode("utf-16-le", "surrogatepass")) // 2)


def test_a_place_past_the_end_is_the_end():
    text = Text("é😀\r\nb", "utf-8")
    assert text.place(types.Position(0, 99)) == (0, 2)
    assert text.place(types.Position(99, 0)) == (1, 1)
    assert text.place(types.Position(0, 4)) == (0, 1)
