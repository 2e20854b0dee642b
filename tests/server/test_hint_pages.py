"""Hints that are kept through edits are those of a fresh open."""

from random import Random

import pytest

from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.lsp import hint_pages
from syllabify_lsp.lsp.hint_pages import HintPages, written
from syllabify_lsp.lsp.text import Text
from tests.poems import GOOD, WRONG, analyse
from tests.random_text import apply_edit, random_document, random_edit

WHOLE = range(10**6)


class Open:
    def __init__(self, text, path):
        self.path = path
        self.text = Text(text, "utf-16")
        self.analysis = analyse(text, path)
        self.pages = HintPages(Hinter(self.analysis), self.text)

    def replace(self, first, last, rows):
        self.analysis.replace(first, last, rows)
        self.text.lines = Text("\n".join(self.analysis.source), "utf-16").lines

    def assert_fresh(self):
        fresh = Hinter(analyse("\n".join(self.analysis.source), self.path))
        assert self.pages.written(WHOLE) == written(self.text, fresh.hints(0, WHOLE.stop))


@pytest.mark.parametrize("path", ["a.md", "haiku.md", "a.haiku", "a.org"])
@pytest.mark.parametrize("long_stanza", [False, True])
def test_random_edits(path, long_stanza, monkeypatch):
    monkeypatch.setattr(hint_pages, "PAGE", 8)
    random = Random(path)
    file = Open(random_document(random, 30) + f"{GOOD}\n" * 80 * long_stanza, path)
    for _ in range(60):
        start, end, text = random_edit(random, file.analysis.source)
        file.replace(start[0], end[0] + 1, apply_edit(file.analysis.source, start, end, text))
        file.assert_fresh()


def test_an_ignore_comment_reaches_pages_that_it_is_not_in():
    file = Open("\n\n" + f"{WRONG}\n\n" * 200, "haiku.md")
    assert "/" in file.pages.written(WHOLE)
    file.replace(0, 1, ["<!-- syllabify: ignore-file -->"])
    assert "/" not in file.pages.written(WHOLE)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_typing_writes_only_its_own_page_again(gap, monkeypatch):
    file, asked = Open(f"{GOOD}{gap}" * 400, "a.md"), []
    file.assert_fresh()
    hints = file.pages.hinter.hints
    monkeypatch.setattr(file.pages.hinter, "hints", lambda *it: asked.append(it) or hints(*it))
    file.replace(576, 577, ["a new line of words"])
    file.assert_fresh()
    assert asked == [(512, 639)]
