"""Every syntax gives the words that a reader sees, and where they stand in the source."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllabify_lsp.core import LimitError, SyllabifyError
from syllabify_lsp.markup.document import Document
from syllabify_lsp.markup.formats import FORMATS
from tests.poems import analyse


def lines(text, syntax):
    document = Document(text, FORMATS[syntax], ["haiku"])
    blocks = zip(document.blocks, document.starts, strict=True)
    return [line.moved(top) for block, top in blocks for line in block.lines]


@pytest.mark.parametrize(
    ("path", "text", "spoken"),
    [
        ("a.md", "**old** _pond_ ~~frog~~ `leaps`", ["old pond frog leaps"]),
        ("a.md", "[old pond](https://example.org/long) ![a frog](x.png)[^1]", ["old pond"]),
        ("a.md", "it&rsquo;s <em>cold</em> \\* <!-- very\nvery -->", ["it’s cold *"]),
        ("a.md", "---\ntitle: A\n---\n# Pond {#top}\n```py\nx\n```\n\n    code\n", ["Pond"]),
        ("a.md", "<https://example.org> :frog:\n\n[ref]: /somewhere", []),
        ("a.md", "old<br>pond", ["old", "pond"]),
        (
            "a.md",
            "old: pond  \n  (a frog)\n\nleaps :frog:\n\nin",
            ["old: pond", "(a frog)", "leaps", "in"],
        ),
        ("a.org", "* TODO [#A] Pond :tag:\n:LOGBOOK:\nx\n:END:\n#+title: A\n# note", ["Pond"]),
        ("a.org", "*old* /pond/ [[file:x][a frog]] [[file:y]][fn:1]", ["old pond a frog"]),
        ("a.org", "#+begin_src sh\nls\n#+end_src\n: output\n| a | b |\nand/or", ["and/or"]),
        ("a.txt", "> old <sigh> pond # syllabify: ignore\n# a note", ["old <sigh> pond"]),
        ("a.txt", "old\fpond\u2028frog", ["old\fpond\u2028frog"]),
        *((path, "\x1b[1;31mold\x1b[0m pond", ["old pond"]) for path in ("a.txt", "a.md", "a.org")),
        ("a.html", "<style>p {}</style><p>old &amp; <b\nclass=x>cold</b></p>", ["old & cold"]),
        ("a.json", '[{"text": "it\\u2019s\\n\\"cold\\"", "image": "a b"}]', ["it’s", '"cold"']),
    ],
)
def test_what_is_read_aloud(path, text, spoken):
    assert analyse(text, path).spoken_lines()[1] == spoken


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("plain", "😀 é the old pond"),
        ("markdown", "> 😀 é **the** [old](x) pond"),
        ("org", "- 😀 é *the* [[x][old]] pond"),
        ("json", '{"text": "\\ud83d\\ude00 \\u00e9 the old pond"}'),
    ],
)
def test_spans_point_into_the_source(syntax, text):
    (line,) = lines(text, syntax)
    start = line.text.index("old")
    span = line.span(start, start + 3)
    assert text[span.start : span.end] == "old"
    assert line.offset(span.start) == start


_MARKS = [
    "\n",
    "\n\n",
    "\r",
    "# ",
    "* ",
    "> ",
    "```",
    "<!--",
    "-->",
    "&#x1F600;",
    "[",
    "](",
    ")",
    "\t",
]
_TEXTS = st.lists(st.sampled_from([*_MARKS, "<br>", "\\", "pond", " / "]) | st.text(max_size=4))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(_TEXTS.map("".join), st.sampled_from(["haiku.md", "haiku.txt", "haiku.org", "haiku.html"]))
def test_any_text_gives_spans_inside_its_lines(text, path):
    analysis = analyse(text, path)
    spans = [finding.span for finding in analysis.findings()]
    spans += [line.span(0, len(line.text)) for poem in analysis.poems() for line in poem.lines]
    for row, start, end in spans:
        assert 0 <= start <= end <= len(analysis.source[row])


@pytest.mark.parametrize(
    ("syntax", "text", "message"),
    [
        ("plain", "pond\n" + "a" * 10**6, "line 2 is longer than the limit of 100,000 characters"),
        ("org", "7" * 20_000, "line 1 has a word longer than the limit of 1,000 characters"),
        ("markdown", ">" * 20_000 + " pond", "line 1 is nested deeper than the limit of 100"),
        ("json", "[" * 20_000, "line 1 is nested deeper than the limit of 100"),
        ("markdown", "a *b*\n" * 1_400_000, "larger than the limit of 8 MB"),
        ("org", "\r" * 400_001, "limit of 400,000 lines and stanzas"),
        ("json", "{}" * 400_001, "limit of 400,000 lines and stanzas"),
        ("plain", "\n" * 1_250_001, "limit of 1,250,000 lines and stanzas"),
        ("markdown", "|a" * 2000 + "\n" + "|-" * 2000 + "\na" * 2000, "2,000,000 table cells"),
    ],
    ids=["line", "word", "quotes", "brackets", "size", "rows", "blocks", "plain rows", "cells"],
)
def test_limits(syntax, text, message):
    with pytest.raises(LimitError, match=message):
        lines(text, syntax)


def test_plain_text_may_be_larger_than_markup():
    document = Document("an old silent pond\n" * 500_000, FORMATS["plain"], [])
    assert sum(len(block.columns(0)[1]) for block in document.blocks) == 500_000


def test_broken_json_names_the_place():
    with pytest.raises(SyllabifyError, match="not valid JSON at line 2, column 1"):
        lines('["pond",\n]', "json")
