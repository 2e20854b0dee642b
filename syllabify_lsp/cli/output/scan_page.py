"""Scanned poems as one page of HTML, which needs no other file and runs no script."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from typing import NamedTuple

from syllabify_lsp.assist.marks import (
    MARKS,
    WITHIN_WORD,
    MarkedLine,
    Syllable,
    caption,
    marked_stanzas,
)
from syllabify_lsp.cli.output.escaping import escape_controls
from syllabify_lsp.engine.scan import ScannedPoem

_HEAD = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header>
<p class="key"><span><b>{stressed}</b> stressed</span> <span><b>{slack}</b> unstressed</span>
<span><b>|</b> between feet</span>
<span><b class="rhyme">a</b> lines that rhyme share a letter</span></p>
<label><input type="checkbox" id="exercise"> Hide the answers, to print as an exercise</label>
</header>
<main>
"""
_BAR = '<i class="foot"></i>'
# Within a foot, and between feet. Dots and bars are drawn, so the poem can be copied as it was.
_JOINTS = {
    " ": (" ", f" {_BAR} "),
    WITHIN_WORD: ('<i class="dot"></i>', f'<i class="split">{_BAR}</i>'),
    "": ("", _BAR),
}
_END = "</main>\n</body>\n</html>\n"


class Article(NamedTuple):
    title: str
    html: str


def page(articles: Iterator[Article]) -> Iterator[str]:
    first = next(articles, Article("no poem", ""))
    yield _HEAD.format(
        title=f"Scansion: {first.title}",
        style=files("syllabify_lsp.cli.output")
        .joinpath("scan_page.css")
        .read_text(encoding="utf-8"),
        stressed=MARKS[True],
        slack=MARKS[False],
    )
    yield first.html
    yield from (each.html for each in articles)
    yield _END


def article(poem: ScannedPoem) -> Article:
    """A poem with no title is known by its first line."""
    title = _text(poem.poem.title or poem.poem.lines[0].text.rstrip(" ,;:.—-"))
    rows = [
        "<article>",
        f"<h1>{title}</h1>",
        f'<p class="caption answer">{_text(" · ".join(caption(poem)))}</p>',
    ]
    number = 0
    for stanza in marked_stanzas(poem):
        rows.append('<div class="stanza">')
        rows += [_line(number := number + 1, line) for line in stanza]
        rows.append("</div>")
    return Article(title, "\n".join([*rows, "</article>\n"]))


def _line(number: int, line: MarkedLine) -> str:
    words = "".join(map(_syllable, line.syllables)) or _text(line.unsaid)
    metre = f' <small class="answer">{line.metre}</small>' if line.metre else ""
    return (
        f'<p class="line"><span class="number">{number}</span><span>{words}{metre}</span>'
        f'<span class="rhyme answer">{_text(line.rhyme)}</span></p>'
    )


def _syllable(syllable: Syllable) -> str:
    joint = _JOINTS[syllable.joint][syllable.opens_foot]
    kind = "stressed" if syllable.stressed else "slack"
    return (
        f'{joint}{_text(syllable.lead)}<ruby class="{kind}">{_text(syllable.text)}'
        f'<rt class="answer">{MARKS[syllable.stressed]}</rt></ruby>{_text(syllable.tail)}'
    )


def _text(text: str) -> str:
    return escape(escape_controls(text))
