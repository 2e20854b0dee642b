"""Moving a word or two across a line break."""

from collections.abc import Iterator, Mapping

from syllabify_lsp.assist.places import Fix, text_edit
from syllabify_lsp.assist.rewording.grammar import tag_line
from syllabify_lsp.forms.poem import Poem

Change = tuple[int, int, str]  # put the text in place of line[start:end]

_MOST_MOVED = 2  # words
_LONGEST_LINE = 400  # characters


def moves(
    poem: Poem, number: int, source: Mapping[int, str]
) -> Iterator[tuple[Fix, Mapping[int, str]]]:
    """Each move across the break above a line or below it, with the two lines that it makes."""
    stanza = poem.stanza_of(number)
    capitals = not any(line.text[0].islower() for line in poem.lines)
    for upper in range(max(number - 1, stanza.start), min(number + 1, stanza.stop - 1)):
        lines = poem.lines[upper : upper + 2]
        if any(len(line.text) > _LONGEST_LINE for line in lines):
            continue
        for title, changes in _shifts(lines[0].text, lines[1].text, capitals):
            pairs = list(zip(lines, changes, strict=True))
            edits = [text_edit(line, source[line.row], *change) for line, change in pairs]
            texts = [line.text[:start] + new + line.text[end:] for line, (start, end, new) in pairs]
            if edits[0] and edits[1] and texts[0][-1] != "\\" and texts[1][0].isalpha():
                yield Fix(title, (edits[0], edits[1])), dict(enumerate(texts, upper))


def _shifts(upper: str, lower: str, capitals: bool) -> Iterator[tuple[str, tuple[Change, Change]]]:
    """Where every line opens with a capital, that stays so."""
    first = lower.split()[0]
    inside = first.lower() if capitals and not _keeps_capital(lower, upper) else first
    for count in range(1, _MOST_MOVED + 1):
        if len(parts := upper.rsplit(None, count)) > count:
            moved = upper[len(parts[0]) :].strip()
            opening = (0, len(first), f"{_opened(moved, capitals)} {inside}")
            yield f"Move “{moved}” down a line", ((len(parts[0]), len(upper), ""), opening)
        if len(parts := lower.split(None, count)) > count:
            rest = len(lower) - len(parts[-1])
            moved = lower[:rest].strip()
            closing = (len(upper), len(upper), f" {inside}{moved[len(first) :]}")
            opening = (0, rest + 1, _opened(lower[rest], capitals))
            yield f"Move “{moved}” up a line", (closing, opening)


def _opened(text: str, capitals: bool) -> str:
    return text[0].upper() + text[1:] if capitals else text


def _keeps_capital(line: str, before: str) -> bool:
    tokens = tag_line(line)
    if not tokens or before.endswith((".", "!", "?")) or (line.istitle() and " " in line):
        return True
    return tokens[0].name or any(map(str.isupper, line[1 : tokens[0].end]))
