"""Scanned poems as one page of HTML, which needs no other file and runs no script."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import chain

from syllabify_lsp.assist.marks import (
    MARKS,
    WITHIN_WORD,
    MarkedLine,
    Syllable,
    caption,
    marked_stanzas,
)
from syllabify_lsp.cli.escaping import inert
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
_FOOT = "</main>\n</body>\n</html>\n"


def page(poems: Iterator[ScannedPoem]) -> Iterator[str]:
    first = next(poems, None)
    yield _HEAD.format(
        title=f"Scansion: {_title(first)}" if first else "Scansion",
        style=files(__package__).joinpath("scan_page.css").read_text(encoding="utf-8"),
        stressed=MARKS[True],
        slack=MARKS[False],
    )
    if first:
        yield from map(_article, chain([first], poems))
    yield _FOOT


def _title(poem: ScannedPoem) -> str:
    """A poem with no title is known by its first line."""
    return _text(poem.poem.title or poem.poem.lines[0].text.rstrip(" ,;:.—-"))


def _article(poem: ScannedPoem) -> str:
    rows = [
        "<article>",
        f"<h1>{_title(poem)}</h1>",
        f'<p class="caption answer">{_text(" · ".join(caption(poem)))}</p>',
    ]
    number = 0
    for stanza in marked_stanzas(poem):
        rows.append('<div class="stanza">')
        rows += [_line(number := number + 1, line) for line in stanza]
        rows.append("</div>")
    return "\n".join([*rows, "</article>\n"])


def _line(number: int, line: MarkedLine) -> str:
    words = "".join(map(_syllable, line.syllables)) or _text(line.unsaid)
    metre = f' <small class="answer">{line.metre}</small>' if line.metre else ""
    return (
        f'<p class="line"><span class="number">{number}</span><span>{words}{metre}</span>'
        f'<span class="rhyme answer">{_text(line.rhyme)}</span></p>'
    )


def _syllable(syllable: Syllable) -> str:
    if syllable.opens_foot:
        space = syllable.joint.strip(WITHIN_WORD)
        joint = f'{space}<i class="foot answer"></i>{space}'
    else:
        joint = '<i class="dot"></i>' if syllable.joint == WITHIN_WORD else syllable.joint
    kind = "stressed" if syllable.stressed else "slack"
    return (
        f'{joint}{_text(syllable.lead)}<ruby class="{kind}">{_text(syllable.text)}'
        f'<rt class="answer">{MARKS[syllable.stressed]}</rt></ruby>{_text(syllable.tail)}'
    )


def _text(text: str) -> str:
    return escape(inert(text))
