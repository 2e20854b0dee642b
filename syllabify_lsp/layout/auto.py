"""Noticing haiku in a file that declares no form."""

from collections.abc import Sequence
from enum import IntEnum

from syllabify_lsp.core import NOT_ENGLISH
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, Stanza, poem_of
from syllabify_lsp.layout.labels import (
    header_size,
    is_code,
    is_label,
    is_note,
    is_prose,
    is_remark,
    is_title,
)
from syllabify_lsp.layout.margins import without_notes
from syllabify_lsp.layout.memos import MEMO, memo_score
from syllabify_lsp.layout.stanzas import NEAR, miss, unfold
from syllabify_lsp.markup.lines import Block, Line
from syllabify_lsp.speech.phonemizer import Phonemizer

_MOST_LINES = 8  # of a haiku with all its labels
_FEWEST_WORDS = 6  # fewer are a list of names, whatever their syllables


def is_verse(block: Block) -> bool:
    """Whether a block is a stanza of some poem, by its shape alone."""
    if block.kind != "stanza" or not block.lines:
        return False
    return _is_folded(block.lines[0]) or (len(block.lines) > 1 and not is_prose(block.lines))


def may_hold_tercet(block: Block) -> bool:
    """A test that needs no counts, and spares most text from being counted."""
    size = len(block.lines)
    if 5 < size <= _MOST_LINES:
        size -= header_size(block.lines)
    sized = 3 <= size <= 5 or (size == 1 and _is_folded(block.lines[0]))
    return sized and not block.continued and is_verse(block) and not is_code(block.lines)


def tercet_in(counted: Stanza, haiku: Form, phonemizer: Phonemizer) -> Poem | None:
    """The three lines of a block, less any title, number or byline, as a haiku."""
    lines: Stanza = list(without_notes(counted, phonemizer))
    if len(lines) == 1:
        lines = unfold(*lines[0], haiku, phonemizer)
    elif len(lines) > 3 or miss(lines, haiku):
        lines = _without_labels(lines)
    if len(lines) != 3 or any(tally == NOT_ENGLISH for _, tally in lines):
        return None
    words = sum([line.text.count(" ") + 1 for line, _ in lines])
    return poem_of([lines], haiku)._replace(guessed=True) if words >= _FEWEST_WORDS else None


class Likeness(IntEnum):
    """How like a haiku three lines are."""

    MEMO = 0  # never one, whatever stands beside it
    UNLIKE = 1
    ONE_WRONG_LINE = 2
    EXACT = 3


def likeness(tercet: Poem, haiku: Form) -> Likeness:
    misses = [want.miss(tally) for want, tally in zip(haiku.lengths, tercet.tallies, strict=False)]
    wrong = [syllables for syllables in misses if syllables]
    if not wrong:
        return Likeness.EXACT
    score = memo_score(tercet.lines)
    if score >= MEMO or is_remark(tercet.lines):
        return Likeness.MEMO
    # The further off the line is, the less else may speak against the guess.
    farthest = 1 if score > 0 else NEAR if score == 0 else 2 * NEAR
    if len(wrong) == 1 and wrong[0] <= farthest:
        return Likeness.ONE_WRONG_LINE
    return Likeness.UNLIKE


def _without_labels(lines: Stanza) -> Stanza:
    if len(lines) - (top := header_size([line for line, _ in lines])) >= 3:
        lines = lines[top:]
    lines = [pair for pair in lines if not is_note(pair[0].text)]
    kept: Sequence[int] = [at for at, (line, _) in enumerate(lines) if not is_label(line.text)]
    lines = lines[kept[0] : kept[-1] + 1] if kept else ()
    titled = [is_title(line.text) for line, _ in lines] == [True, False, False, False]
    return lines[1:] if titled else lines


def _is_folded(line: Line) -> bool:
    return line.text.count(" / ") == 2 and len(line.text) < 120
