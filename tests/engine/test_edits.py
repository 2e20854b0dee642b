"""An analysis that has followed edits is the same as a fresh one."""

from random import Random

import pytest

from syllabify_lsp.assist.hints import Hinter
from tests.poems import GOOD, WRONG, analyse
from tests.random_text import apply_edit, random_document, random_edit


def results(analysis, hinter):
    return list(hinter.hints(0, len(analysis.source))), analysis.findings(), analysis.poems()


def follow_edits(path, random, text, edits):
    rows = text.split("\n")
    analysis = analyse("\n".join(rows), path)
    hinter = Hinter(analysis)
    for _ in range(edits):
        start, end, text = random_edit(random, rows)
        rows[start[0] : end[0] + 1] = new = apply_edit(rows, start, end, text)
        analysis.replace(start[0], end[0] + 1, new)
        if random.random() < 0.3:  # an editor asks about only what it shows
            list(hinter.hints(start[0], start[0] + 5))
            continue
        fresh = analyse("\n".join(rows), path)
        assert results(analysis, hinter) == results(fresh, Hinter(fresh)), "\n".join(rows)


@pytest.mark.parametrize("path", ["a.md", "haiku.md", "a.txt", "a.haiku", "a.org", "haiku.org"])
@pytest.mark.parametrize("seed", range(6))
def test_random_edits(path, seed):
    random = Random(seed)
    follow_edits(path, random, random_document(random, random.choice([3, 25, 40])), edits=40)


@pytest.mark.parametrize("path", ["a.md", "a.txt", "a.org"])
@pytest.mark.parametrize("seed", range(3))
def test_random_edits_in_one_long_stanza(path, seed):
    follow_edits(path, Random(seed), f"{GOOD}\n" * 300, edits=12)


@pytest.mark.parametrize("path", ["a.md", "a.txt", "a.org"])
def test_rewording_a_line_of_a_long_stanza_reads_no_other(path):
    analysis = analyse(f"{GOOD}\n" * 300, path)
    before = analysis.document.blocks[0].lines
    analysis.replace(400, 401, [" a kettle’s song: “wake!” "])
    assert analysis.document.blocks[0].lines[401] is before[401]
    assert analysis.poems() == analyse("\n".join(analysis.source), path).poems()


@pytest.mark.parametrize("path", ["haiku.md", "haiku.txt", "haiku.org"])
def test_an_edit_reads_only_what_is_near_it(path):
    analysis = analyse(f"{GOOD}\n\n" * 500, path)
    analysis.findings()
    before = {passage for _, passage in analysis.passages}
    analysis.replace(1000, 1003, WRONG.split("\n"))
    assert [finding.span.line for finding in analysis.findings()] == [1001]
    assert len({passage for _, passage in analysis.passages} - before) < 10
