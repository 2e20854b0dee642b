"""The line that a writer is working on, and the findings that wait until they leave it.

A half-written line can look like a title, a stanza break or a rhyme. So the other lines of its poem
are judged as they stood when it was taken in hand, and only what is sure is added to that.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from syllabify_lsp.core import Finding
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.edits import Change, Cursor, letters
from syllabify_lsp.engine.regions import Region
from syllabify_lsp.forms.form import AUTO, Form
from syllabify_lsp.forms.poem import Poem, poem_of
from syllabify_lsp.forms.targets import has_places, is_whole, room_for_line, with_elisions
from syllabify_lsp.layout.labels import may_be_label
from syllabify_lsp.markup.lines import BLOCK_LINES, Line
from syllabify_lsp.prosody.metre import Length
from syllabify_lsp.rules.check import check_poem

_OF_ONE_LINE = (
    "syllable-count",
    "metre",
    "tune",
    "not-english",
)  # rules that look at no other line
_FARTHEST = 4  # rows between two lines of a poem, where a line between them has been cleared
_OPEN_LINE_BREAK = r" / |</?\w*$"  # a poem being typed on one row, or half of "<br>"
_SHORTEST_LINE = 5  # syllables, under a form that does not say


class InHand(NamedTuple):
    cursor: Cursor
    poems: tuple[Poem, ...] = ()  # those around it, as they were when it was taken in hand
    placed_until: int = 0  # their row past which a missing line could make a line's place wrong

    def moved(self, change: Change) -> "InHand":
        rows = change.moved(self.cursor.row) - self.cursor.row
        return InHand(
            self.cursor._replace(row=self.cursor.row + rows),
            tuple(poem.moved(rows) for poem in self.poems),
            self.placed_until + rows,
        )


def take_in_hand(analysis: Analysis, change: Change, last: InHand | None) -> InHand:
    """`analysis` is of the text before the change."""
    cursor, moves_rows = change.cursor(), len(change.old) != len(change.new)
    if last and last.cursor.row == cursor.row and not (moves_rows or last.cursor.row_deleted):
        return last._replace(cursor=cursor)
    row = min(cursor.row, len(analysis.source) - 1)
    poems = tuple(it for it in _poems(_regions_around(analysis, row)) if not _is_long(it))
    placed_until = row
    if last and poems and not moves_rows:
        written = (last.cursor.row, last.placed_until)
        end = poems[-1].lines[-1].row + _FARTHEST
        placed_until = max([row, *(it for it in written if it <= end)])
    return InHand(cursor, poems, placed_until)


def findings_while_writing(analysis: Analysis, hand: InHand) -> list[Finding]:
    found, cursor = analysis.findings(), hand.cursor
    regions = _regions_around(analysis, cursor.row)
    poems = list(_poems(regions))
    directives = [span.line for span, _ in analysis.regions.declarations.directives()]
    is_directive = cursor.row in directives and not any(cursor.row in _rows(it) for it in poems)
    if is_directive or not regions:
        return [it for it in found if it.span.line != cursor.row]

    rows = _rows_of_regions(regions) | {cursor.row}
    written: list[Poem] = []
    for poem in poems:
        parts = _as_meant(analysis, poem, cursor)
        if any(_is_being_written(it, cursor, analysis.source) for it in (poem, *parts)):
            written += parts
        else:
            rows.difference_update(_rows(poem))
    standing = [it for it in _standing(analysis, hand, regions) if it.span.line in rows]
    kept: list[Finding] = []
    for poem in written:
        if _is_long(poem):
            current = [
                it for it in found if poem.lines[0].row <= it.span.line <= poem.lines[-1].row
            ]
            standing += [it for it in current if _is_far(it, cursor)]
        else:
            current = check_poem(poem, analysis.engine.prosody, unfinished=True)
        if _is_settled(poem, cursor):
            standing = _still_true(standing, current, poem)
        kept += _sure(analysis, cursor, poem, current, standing)
    marked = {(it.span.line, it.rule) for it in kept}
    kept += [
        it
        for it in standing
        if it.rule != "line-count"
        and (it.span.line != cursor.row or cursor.row_deleted)
        and (it.span.line, it.rule) not in marked
    ]
    kept = [it for it in kept if analysis.reports(it.span.line, it.rule)]
    kept += [it for it in found if _is_elsewhere(it, rows, cursor.row)]
    return analysis.rated(list(dict.fromkeys(kept)))


def _is_long(poem: Poem) -> bool:
    """Too long to be checked again at each key, as it stood."""
    return len(poem.lines) >= BLOCK_LINES


def _is_far(finding: Finding, cursor: Cursor) -> bool:
    """Whether a finding in a long poem has nothing to do with the line in hand."""
    reach = 0 if finding.rule in _OF_ONE_LINE else _FARTHEST
    return finding.rule != "line-count" and abs(finding.span.line - cursor.row) > reach


def _is_elsewhere(finding: Finding, rows: set[int], row: int) -> bool:
    line = finding.span.line
    if finding.rule == "bad-directive":
        return line != row
    if finding.rule == "unused-ignore":  # which stands in its poem or just above it
        return rows.isdisjoint(range(line, line + 3))
    return line not in rows


def _regions_around(analysis: Analysis, row: int) -> list[tuple[int, Region]]:
    """Each with its first row."""
    blocks = analysis.regions.blocks_over(row - 1, row + _FARTHEST)
    starts = analysis.document.starts
    return [(starts[index], region) for index, region in analysis.regions.among(blocks)]


def _rows_of_regions(regions: Sequence[tuple[int, Region]]) -> set[int]:
    top, last = regions[-1]
    lines = last.blocks[-1].lines
    end = top + last.offsets[-1] + (lines[-1].row if lines else 0)
    return set(range(regions[0][0], end + 1))


def _poems(regions: Sequence[tuple[int, Region]]) -> Iterator[Poem]:
    return (poem.moved(top) for top, region in regions for poem in region.poems)


def _rows(poem: Poem) -> range:
    return range(poem.lines[0].row, poem.lines[-1].row + 1)


def _is_being_written(poem: Poem, cursor: Cursor, source: Sequence[str]) -> bool:
    """Whether the line in hand is one of its lines, or could be one that it lacks."""
    rows, form = _rows(poem), poem.form
    if cursor.row in rows or poem.lacks:
        return True
    if form is None or (is_whole(poem) and not form.repeat):
        return False
    if rows.stop <= cursor.row and not any(map(letters, source[rows.stop : cursor.row + 1])):
        return True
    gap = max(rows.start - cursor.row, cursor.row - rows[-1])
    if form.divided:
        return gap <= 3  # a new stanza's first line may have been taken for a label
    is_spaced = len(poem.lines) == 1 or len(rows) > len(poem.lines)
    return gap <= (2 if is_spaced else 1)


def _as_meant(analysis: Analysis, poem: Poem, cursor: Cursor) -> list[Poem]:
    """An unfinished poem is read with its title as a line, or as part of the poem above."""
    form = poem.form
    if not form or form.repeat:
        return [poem]
    stanzas, ends = poem.counted_stanzas(), list(accumulate(poem.sizes))[:-1]
    if form.lines in ends and cursor.row > poem.lines[form.lines - 1].row:
        count = ends.index(form.lines) + 1
        return [poem_of(stanzas[:count], form), poem_of(stanzas[count:], form)]
    if _opens_with_title(analysis, poem, form, cursor):
        stanzas = [it for it in (stanzas[0][1:], *stanzas[1:]) if it]
        return [poem_of(stanzas, form)] if stanzas else []
    return [poem]


def _opens_with_title(analysis: Analysis, poem: Poem, form: Form, cursor: Cursor) -> bool:
    """Whether its first line is a short label, and the rest fit no worse without it."""
    first, last = poem.lines[0], poem.lines[-1]
    if cursor.row <= first.row or (is_whole(poem) and cursor.row < last.row):
        return False
    least = form.lengths[0].least if form.lengths else _SHORTEST_LINE
    if poem.tallies[0].usual >= least or not may_be_label(first.text):
        return False

    def missed(lengths: Sequence[Length]) -> int:
        total = 0
        for line, tally, want in zip(poem.lines[1:], poem.tallies[1:], lengths, strict=False):
            if line.row == cursor.row:
                unsure = _unsure_syllables(analysis, line, cursor)
                total += Length(0, want.most + unsure).miss(tally)
            else:
                total += want.miss(tally)
        return total

    return missed(form.lengths) <= missed((*form.lengths[1:], *form.lengths[-1:]))


def _standing(
    analysis: Analysis, hand: InHand, regions: Sequence[tuple[int, Region]]
) -> Iterator[Finding]:
    """What was wrong when the line was taken in hand, in the rows where those lines now are."""
    prosody, document = analysis.engine.prosody, analysis.document
    forms = [region.form for _, region in regions]
    declared = analysis.regions.declarations.form_at(max(document.block_at(hand.cursor.row), 0))
    lines = [
        line.moved(top + offset)
        for top, region in regions
        for block, offset in zip(region.blocks, region.offsets, strict=True)
        for line in (block.lines if hand.poems else ())
    ]
    for poem in hand.poems:
        if poem.form not in forms and declared != AUTO:
            continue
        # The settings may have changed since.
        tallies = prosody.phonemizer.tally([line.text for line in poem.lines])
        poem = with_elisions(poem._replace(tallies=tuple(tallies)), prosody.phonemizer)
        for part in _as_meant(analysis, poem, hand.cursor):
            found = check_poem(part, prosody, unfinished=True)
            if not is_whole(part) and hand.placed_until < part.lines[-1].row:
                found = [it for it in found if it.span.line <= hand.placed_until]
                found += [
                    it for it in check_poem(part, prosody) if it.span.line > hand.placed_until
                ]
            yield from _relocated(found, part, lines, hand.cursor)


def _relocated(
    findings: list[Finding], poem: Poem, lines: Sequence[Line], cursor: Cursor
) -> Iterator[Finding]:
    """Follow each finding's line to its row among `lines`, unless it has gone or changed."""
    for finding in findings:
        row, start, _ = finding.span
        was = [it for it in poem.lines if it.row == row and it.start <= start][-1]
        rows = [it.row for it in lines if it._replace(row=row) == was and abs(it.row - row) <= 2]
        if rows:
            nearest = min(rows, key=lambda it: abs(it - row))
            yield finding._replace(span=finding.span._replace(line=nearest))
        elif row == cursor.row and not cursor.row_deleted:
            yield finding


def _number_in_hand(poem: Poem, cursor: Cursor) -> int | None:
    numbers = [number for number, line in enumerate(poem.lines) if line.row == cursor.row]
    if cursor.row_deleted or not numbers:
        return None
    return max([it for it in numbers if poem.lines[it].start <= cursor.column], default=numbers[0])


def _is_settled(poem: Poem, cursor: Cursor) -> bool:
    """Whether the line in hand has its place in the poem, and is long enough for it."""
    number = _number_in_hand(poem, cursor)
    if number is None or not has_places(poem):
        return False
    room, tally = room_for_line(poem, number), poem.tallies[number]
    return room is None or room.nearest(tally) >= room.least


def _still_true(standing: list[Finding], current: list[Finding], poem: Poem) -> list[Finding]:
    true = {(it.span.line, it.rule) for it in current}
    rows = _rows(poem)
    return [it for it in standing if it.span.line not in rows or (it.span.line, it.rule) in true]


def _sure(
    analysis: Analysis, cursor: Cursor, poem: Poem, current: list[Finding], standing: list[Finding]
) -> Iterator[Finding]:
    """The findings that finishing the line in hand would not take away."""
    number, settled = _number_in_hand(poem, cursor), _is_settled(poem, cursor)
    is_song = poem.is_song
    is_at_end = poem.lines[-1].row < cursor.row or number == len(poem.lines) - 1
    may_add = is_at_end or (settled and is_whole(poem) and not is_song)
    is_too_long = number is not None and _is_too_long(analysis, poem, number, cursor)
    if poem.form and poem.form.total and number is not None:
        may_add = is_too_long  # the total is reported on the last line, whichever is in hand
    before = {(it.span.line, it.rule, it.message) for it in standing}
    for finding in current:
        rule, (row, start, _), message, _ = finding
        stood = (row, rule, message) in before
        if rule == "line-count":
            sure = _is_surplus(poem, row, cursor) and (stood or _is_plainly_verse(poem, number))
        elif number is None or row != cursor.row or start < poem.lines[number].start:
            sure = stood or (rule in _OF_ONE_LINE and may_add)
        elif rule in _OF_ONE_LINE and is_too_long:
            sure = True
        else:
            sure = stood and (rule == "rhyme" or (rule in ("metre", "tune") and settled))
        if sure:
            yield finding


def _is_plainly_verse(poem: Poem, number: int | None) -> bool:
    """One word is too little to tell a byline from one line too many."""
    return number is not None and " " in poem.lines[number].text


def _is_surplus(poem: Poem, row: int, cursor: Cursor) -> bool:
    """Whether a wrong number of lines, reported in this row, is no matter of lines to come."""
    if not has_places(poem):
        return True
    stanza = next(it for it in poem.stanzas if row <= it[-1].row)
    return not stanza[0].row - 1 <= cursor.row <= stanza[-1].row + 1


def _is_too_long(analysis: Analysis, poem: Poem, number: int, cursor: Cursor) -> bool:
    room, line = room_for_line(poem, number), poem.lines[number]
    if room is None or re.search(_OPEN_LINE_BREAK, line.text):
        return False
    excess = min(poem.tallies[number].possible, default=0) - room.most
    unsure = _unsure_syllables(analysis, line, cursor)
    if unsure and poem.form and poem.form.metre:
        unsure += 1  # the whole word may let the line take an extra offbeat
    return excess > unsure


def _unsure_syllables(analysis: Analysis, line: Line, cursor: Cursor) -> int:
    """Half a word may sound longer than the whole: "wh" is spelled out."""
    (words,) = analysis.engine.phonemizer.read([line.text])
    for word in words:
        reading = word.readings[0]
        is_spelled = word.text.isalpha() and len(reading.stress) >= len(word.text)
        if word.end == line.offset(cursor.column) and (is_spelled or reading.source == "model"):
            return max(len(reading.stress) - 1, 0)
    return 0
