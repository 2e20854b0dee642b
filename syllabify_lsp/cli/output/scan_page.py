"""Scanned poems as one page of HTML, which needs no other file and runs no script."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import chain, pairwise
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
<span><b class="rhyme">a</b> lines that rhyme share a letter</span>
<span><b class="family0">words</b> that rhyme share a colour and an underline</span></p>
<label><input type="checkbox" id="exercise"> Hide the answers, to print as an exercise</label>
</header>
<main>
"""
_FAMILY_STYLES = 8  # as in the style sheet
_BAR = '<i class="foot"></i>'
_BAR_AFTER_WORD = '<i class="foot after"></i>'
# Within a foot, and between feet. Dots and bars are drawn, so the poem can be copied as it was.
_JOINTS = {
    WITHIN_WORD: ('<i class="dot"></i>', f'<i class="split">{_BAR}</i>'),
    "": ("", _BAR),
}
_MEANINGS = {
    "inversion": "a foot turned round, so that its stress comes first",
    "headless": "the first weak syllable is left out",
    "anacrusis": "an extra weak syllable opens the line",
    "extra offbeat": "one weak syllable more between two beats",
    "missing offbeat": "one weak syllable fewer between two beats",
    "feminine ending": "an extra weak syllable after the last beat",
    "catalexis": "the last foot is cut short",
    "elision": "two syllables are said as one",
    "expansion": "a word is given one more syllable",
    "spondee": "a foot of two stressed syllables",
    "pyrrhic": "a foot of two unstressed syllables",
    "caesura": "a pause inside the line",
}


class Article(NamedTuple):
    title: str
    html: str
    variations: frozenset[str] = frozenset()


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
    named: set[str] = set()
    for each in chain([first], articles):
        named |= each.variations
        yield each.html
    yield f"</main>\n{_glossary(named)}</body>\n</html>\n"


def _glossary(named: set[str]) -> str:
    terms = [f"<p><b>{name}</b>: {it}</p>\n" for name, it in _MEANINGS.items() if name in named]
    return f'<footer class="answer">\n{"".join(terms)}</footer>\n' if terms else ""


def article(poem: ScannedPoem) -> Article:
    """A poem with no title is known by its first line."""
    title = _text(poem.poem.title or poem.poem.lines[0].text.rstrip(" ,;:.—–-"))
    rows = [
        "<article>",
        f"<h1>{title}</h1>",
        f'<p class="caption answer">{_text(" · ".join(caption(poem)))}</p>',
    ]
    number = 0
    stanzas = list(marked_stanzas(poem))
    styles = _family_styles(list(chain(*stanzas)))
    for stanza in stanzas:
        rows.append('<div class="stanza">')
        if section := stanza[0].section:
            rows.append(f"<h2>{_text(section)}</h2>")
        rows += [_line(number := number + 1, line, styles) for line in stanza]
        rows.append("</div>")
    variations = frozenset(name for line in poem.scansion.lines for name in line.variations)
    return Article(title, "\n".join([*rows, "</article>\n"]), variations)


def _family_styles(lines: Sequence[MarkedLine]) -> dict[str, str]:
    """Each new family takes the style that has gone unused for longest."""
    styles: dict[str, str] = {}
    waiting = [f"family{number}" for number in range(_FAMILY_STYLES)]
    for rhyme in (it.rhyme for line in lines for it in line.syllables if it.rhyme):
        style = styles.setdefault(rhyme, waiting[0])
        waiting.remove(style)
        waiting.append(style)
    return styles


def _line(number: int, line: MarkedLine, styles: dict[str, str]) -> str:
    words = _words(line.syllables, styles) if line.syllables else _text(line.unsaid)
    notes = f'<small class="answer">{_text(line.notes)}</small>' if line.notes else ""
    return (
        f'<p class="line"><span class="number">{number}</span><span class="words">{words}</span>'
        f'<span class="rhyme answer">{_text(line.rhyme)}</span>{notes}</p>'
    )


def _words(syllables: Sequence[Syllable], styles: dict[str, str]) -> str:
    """Each word is a box, so that a row breaks only between two. A bar ends the word before it."""
    parts = ['<span class="word">', _syllable(syllables[0], styles)]
    for before, syllable in pairwise(syllables):
        if syllable.joint == " " or before.tail.endswith(("—", "–", "--")):
            bar = _BAR_AFTER_WORD if syllable.opens_foot else ""
            parts.append(f'{bar}</span>{syllable.joint}<span class="word">')
        else:
            parts.append(_JOINTS[syllable.joint][syllable.opens_foot])
        parts.append(_syllable(syllable, styles))
    return "".join(parts) + "</span>"


def _syllable(syllable: Syllable, styles: dict[str, str]) -> str:
    kind = "stressed" if syllable.marks == MARKS[True] else "slack"
    if syllable.rhyme:
        kind += f" {styles[syllable.rhyme]}"
    marks = syllable.marks
    if len(marks) > 1:
        marks = " ".join(marks).replace(MARKS[True], f"<b>{MARKS[True]}</b>")
    return (
        f'{_text(syllable.lead)}<ruby class="{kind}">{_text(syllable.text)}'
        f'<rt class="answer">{marks}</rt></ruby>{_text(syllable.tail)}'
    )


def _text(text: str) -> str:
    return escape(escape_controls(text))
