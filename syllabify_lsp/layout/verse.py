"""How much a block looks like verse, by its shape alone, where no form is declared."""

import re
from collections.abc import Sequence
from itertools import pairwise

from syllabify_lsp.caches import Cache
from syllabify_lsp.layout.labels import header_size, is_label, is_remark, is_title
from syllabify_lsp.layout.memos import MEMO, is_greeting, memo_score
from syllabify_lsp.markup.lines import Block, Line

_SAMPLE = 24  # lines, which show what a longer block is
_MOST_KNOWN = 1 << 10  # lines
_MARGIN = 52  # characters; prose is not wrapped narrower
_LONG_LINE = 100  # characters
_ROWS_OF_PROSE = 60  # characters of a long row that count as one line

# What a row of documentation has, and a row of verse hardly ever.
_TECHNICAL = r"""(?x)
    [`={}|$@^] | \\\S | :: | ":\s | ^\s*(?::|\.\.\ )                   # code
  | \w_\w | \w\( | [a-z]{3}[A-Z][a-z] | [a-z]-?\d | \d\.\d             # its names, and versions
  | \]\( | \]\[ | :// | \w[./]\w+[./]\w | [a-z]{2}\.[a-z]{2} | \#\w    # links and paths
  | \s--?[a-z][\w-]*(?:\s|$) | <(?!/?(?:br|p|i|b|em|span|3)\b)         # options and tags
  | \S\t+\S | \w\ {3,}\S+\ {3,}\w                                      # columns
"""
# Verse speaks of people, and documentation hardly does.
_PERSONAL = r"\b(?:O|I|[Mm]y|me|[Tt]h(?:ou|ee|y)|[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b|\w'd\b|\w[?!]$"
# Comments and chords, which are no sign of documentation.
_VERSE_MARKUP = r"<!--.*?-->|# ?syllabify.*|\{/\*.*?\*/\}|\[[A-G][^\]\s]{0,8}\]"


class LineSigns:
    """What is known of lines by their text, since an edit leaves most of its block as it was."""

    def __init__(self) -> None:
        self.is_label = Cache(is_label, _MOST_KNOWN)
        self.is_technical = Cache(_is_technical, _MOST_KNOWN)


def _is_technical(row: str) -> bool:
    return bool(re.search(_TECHNICAL, re.sub(_VERSE_MARKUP, "", row)))


def verse_weight(block: Block, source: Sequence[str], top: int, signs: LineSigns) -> float:
    """About as many lines as the block has: above zero for verse, and below for anything else.

    Near zero, only its neighbours can tell. The block starts at row `top` of `source`.
    """
    if not block.lines or block.kind == "heading":
        return 0
    if block.kind in ("literal", "aside"):
        return -1
    lines = [line for line in block.lines[:_SAMPLE] if not signs.is_label[line.text]]
    if not lines:
        return 0
    size = max(len(lines), sum(len(line.text) for line in lines) // _ROWS_OF_PROSE)
    rows = [source[top + line.row][:500] for line in lines]
    technical = sum([signs.is_technical[row] for row in rows])
    if 2 * technical >= len(lines):
        return -size
    if len(lines) == 1:
        return _lone_weight(lines[0], block, size)
    # Prose that is indented by tabs has less room before the margin.
    tabs = min(len(row) - len(row.lstrip("\t")) for row in rows)
    weight = _stanza_weight(lines, _MARGIN - 8 * min(tabs, 2)) * size
    return weight - size * technical / len(lines) - (1 if block.kind == "item" else 0)


def labels_in(block: Block, signs: LineSigns) -> set[int]:
    """The rows of a block of verse that hold its title, its number or its author."""
    rows = {line.row for line in block.lines if signs.is_label[line.text]}
    if len(block.lines) > 2:
        rows.update(line.row for line in block.lines[: header_size(block.lines)])
        first, second = block.lines[:2]
        is_emphasised = first.emphasised and not second.emphasised
        is_capitals = first.text.isupper() and not second.text.isupper()
        if is_emphasised or is_capitals or (is_title(first.text) and second.row in rows):
            rows.add(first.row)
    return rows


def _is_heading(text: str) -> bool:
    return is_title(text) and (text.isupper() or " " in text or text[-1] not in ".!?…—")


def _lone_weight(line: Line, block: Block, size: int) -> float:
    if line.text.count(" / ") > 1 and len(line.text) < 2 * _LONG_LINE:
        return 2
    if block.kind == "item":
        return -1
    if len(line.text) > _LONG_LINE:
        return -size
    if is_greeting(line.text):  # what follows is a letter, unless it is plainly verse
        return -2
    if _is_heading(line.text):
        return 0
    if is_remark([line]) or line.text.endswith(":"):
        return -0.5 if len(line.text) > _MARGIN else -0.2
    return 0.3


def _stanza_weight(lines: Sequence[Line], margin: int) -> float:
    """For each line, from -1 to 1."""
    widest = max(len(line.text) for line in lines)
    if len(lines) < 3 and all(_is_heading(line.text) for line in lines):
        return 0
    if widest < margin:
        if len(lines) <= 6 and memo_score(lines) >= max(MEMO + 1, 2 * len(lines) - 1):
            return -0.2
        words = sum(len(line.text.split()) for line in lines)
        if words == len(lines) == _SAMPLE:  # a list of words
            return -1
        return min(words / len(lines) / 3, 1 if len(lines) > 2 else 0.5)
    breaks = [_break_weight(above, below, widest, margin) for above, below in pairwise(lines)]
    weight = sum(breaks) / len(breaks)
    if weight > -0.3 and any(re.search(_PERSONAL, line.text) for line in lines):
        weight += 0.4
    return min(weight, 1)


def _break_weight(above: Line, below: Line, widest: int, margin: int) -> float:
    """1 for a line break that a poet chose, and -1 for one that a margin made."""
    next_word = below.text.split()[0]
    capital = next_word.lstrip("\"'“‘(_*")[:1].isupper() and not below.text.isupper()
    full_stop = above.text.rstrip("\"'”’)")[-1:] in ".!?:"
    width = above.end - above.start
    if capital and full_stop:  # some write prose with a sentence to a row
        return 0.3 if width < margin else -0.15
    if capital and above.text[-1] in ",;":
        return 1
    if width > _LONG_LINE:
        return -1
    if width + len(next_word) + 3 < widest:  # the next word had room
        return 1 if width < margin else 0.7 if capital else -0.2
    if capital:
        return 0.5
    if below.start > above.start + 1:  # a line too long for the page runs over, further in
        return 0.1
    return -1 if width > margin + 6 else -0.4
