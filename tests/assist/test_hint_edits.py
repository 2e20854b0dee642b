"""Hints that are kept through edits are those of a fresh open."""

from random import Random

import pytest

from syllabify_lsp.assist.hints import Hinter
from tests.poems import GOOD, WRONG, analyse
from tests.random_text import apply_edit, random_document, random_edit

LAST = 10**6


@pytest.mark.parametrize("path", ["a.md", "haiku.md", "a.haiku", "a.org"])
@pytest.mark.parametrize("long_stanza", [False, True])
def test_random_edits(path, long_stanza):
    random = Random(path)
    analysis = analyse(random_document(random, 30) + f"{GOOD}\n" * 80 * long_stanza, path)
    hinter = Hinter(analysis)
    for _ in range(60):
        start, end, text = random_edit(random, analysis.source)
        analysis.replace(start[0], end[0] + 1, apply_edit(analysis.source, start, end, text))
        fresh = Hinter(analyse("\n".join(analysis.source), path))
        assert hinter.hints(0, LAST) == fresh.hints(0, LAST)


def test_an_ignore_comment_reaches_hints_far_below_it():
    analysis = analyse("\n\n" + f"{WRONG}\n\n" * 200, "haiku.md")
    hinter = Hinter(analysis)
    assert "6/7" in {label for _, _, label in hinter.hints(700, LAST)}
    analysis.replace(0, 1, ["<!-- syllabify: ignore-file -->"])
    assert {label for _, _, label in hinter.hints(700, LAST)} == {"5", "6"}
