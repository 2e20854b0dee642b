"""Moving a word or two across a line break."""

from collections.abc import Iterator
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import is_prose, tag_line
from syllabify_lsp.assist.places import Change
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus

_MOST_MOVED = 2  # words


class Move(NamedTuple):
    title: str
    upper: Change
    lower: Change


def moves(poem: Poem, number: int, thesaurus: Thesaurus) -> Iterator[tuple[int, Move]]:
    """Each move across the break above a line or below it, with the number of the upper line."""
    stanza = poem.stanza_of(number)
    capitals = not any(line.text[0].islower() for line in poem.lines)
    for upper in range(max(number - 1, stanza.start), min(number + 1, stanza.stop - 1)):
        lines = poem.lines[upper : upper + 2]
        if any(is_prose(line.text) for line in lines):
            continue
        for move in _shifts(lines[0], lines[1], capitals, thesaurus):
            if move.upper.result[-1] != "\\" and move.lower.result[0].isalpha():
                yield upper, move


def _shifts(above: Line, below: Line, capitals: bool, thesaurus: Thesaurus) -> Iterator[Move]:
    """Where every line opens with a capital, that stays so."""
    upper, lower = above.text, below.text
    first = lower.split()[0]
    inside = first.lower() if capitals and not _keeps_capital(lower, upper, thesaurus) else first
    for count in range(1, _MOST_MOVED + 1):
        if len(parts := upper.rsplit(None, count)) > count:
            moved = upper[len(parts[0]) :].strip()
            closing = Change(above, len(parts[0]), len(upper), "")
            opening = Change(below, 0, len(first), f"{_opened(moved, capitals)} {inside}")
            yield Move(f"Move “{moved}” down a line", closing, opening)
        if len(parts := lower.split(None, count)) > count:
            rest = len(lower) - len(parts[-1])
            moved = lower[:rest].strip()
            closing = Change(above, len(upper), len(upper), f" {inside}{moved[len(first) :]}")
            opening = Change(below, 0, rest, "")
            if (initial := _opened(lower[rest], capitals)) != lower[rest]:
                opening = Change(below, 0, rest + 1, initial)
            yield Move(f"Move “{moved}” up a line", closing, opening)


def _opened(text: str, capitals: bool) -> str:
    return text[0].upper() + text[1:] if capitals else text


def _keeps_capital(line: str, before: str, thesaurus: Thesaurus) -> bool:
    tokens = tag_line(line, thesaurus)
    if not tokens or before.endswith((".", "!", "?")) or (line.istitle() and " " in line):
        return True
    return tokens[0].name or any(map(str.isupper, line[1 : tokens[0].end]))
