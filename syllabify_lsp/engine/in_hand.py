"""The line that a writer is working on, and the findings that wait until they leave it.

A half-written line can look like a title, a stanza break or a rhyme. So the other lines of its poem
are judged as they stood when it was taken in hand, and only what is sure is added to that.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp.core import Finding
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.edits import Cursor, RowChange
from syllabify_lsp.engine.unfinished import OF_ONE_LINE, Unfinished, rows_of
from syllabify_lsp.forms.form import AUTO
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import is_whole, with_elisions
from syllabify_lsp.markup.lines import BLOCK_LINES, Line
from syllabify_lsp.rules.check import check_poem

_FARTHEST = 4  # rows between two lines of a poem, where a line between them has been cleared


class InHand(NamedTuple):
    cursor: Cursor
    poems: tuple[Poem, ...] = ()  # those around it, as they were when it was taken in hand
    placed_until: int = 0  # their row past which a missing line could make a line's place wrong

    def moved(self, change: RowChange) -> "InHand":
        rows = change.moved(self.cursor.row) - self.cursor.row
        return InHand(
            self.cursor._replace(row=self.cursor.row + rows),
            tuple(poem.moved(rows) for poem in self.poems),
            self.placed_until + rows,
        )


def take_in_hand(analysis: Analysis, change: RowChange, last: InHand | None) -> InHand:
    """`analysis` is of the text before the change."""
    cursor, moves_rows = change.cursor(), len(change.old) != len(change.new)
    if last and last.cursor.row == cursor.row and not (moves_rows or last.cursor.row_deleted):
        return last._replace(cursor=cursor)
    row = min(cursor.row, len(analysis.source) - 1)
    around = analysis.regions.poems_in(_blocks_around(analysis, row))
    poems = tuple(it for it in around if not _is_long(it))
    placed_until = row
    if last and poems and not moves_rows:
        written = (last.cursor.row, last.placed_until)
        end = poems[-1].lines[-1].row + _FARTHEST
        placed_until = max([row, *(it for it in written if it <= end)])
    return InHand(cursor, poems, placed_until)


def findings_while_writing(analysis: Analysis, hand: InHand) -> list[Finding]:
    found, cursor = analysis.findings(), hand.cursor
    blocks = _blocks_around(analysis, cursor.row)
    poems = analysis.regions.poems_in(blocks)
    directives = [span.line for span, _ in analysis.regions.declarations.directives()]
    is_directive = cursor.row in directives and not any(cursor.row in rows_of(it) for it in poems)
    if is_directive or not blocks:
        return [it for it in found if it.span.line != cursor.row]

    around = _rows_of_regions(analysis, blocks)
    rows = {*around, cursor.row}  # where findings may have to wait
    written: list[Unfinished] = []
    for poem in poems:
        as_read = Unfinished(poem, cursor, analysis.engine.phonemizer)
        parts = as_read.as_meant()
        if any(it.is_being_written(analysis.source) for it in (as_read, *parts)):
            written += parts
        else:
            rows.difference_update(as_read.rows)
    standing = [it for it in _standing(analysis, hand, around) if it.span.line in rows]
    kept: list[Finding] = []
    for part in written:
        if _is_long(part.poem):
            current = [it for it in found if it.span.line in part.rows]
            standing += [it for it in current if _is_far(it, cursor)]
        else:
            current = check_poem(part.poem, analysis.engine.prosody, unfinished=True)
        if part.is_settled():
            standing = _still_true(standing, current, part.rows)
        kept += part.sure(current, standing)
    kept += _still_shown(standing, kept, cursor)
    kept = [it for it in kept if analysis.reports(it.span.line, it.rule)]
    kept += [it for it in found if _is_elsewhere(it, rows, cursor.row)]
    return analysis.with_severities(list(dict.fromkeys(kept)))


def _is_long(poem: Poem) -> bool:
    """Too long to be checked again at each key, as it stood."""
    return len(poem.lines) >= BLOCK_LINES


def _is_far(finding: Finding, cursor: Cursor) -> bool:
    """Whether a finding in a long poem has nothing to do with the line in hand."""
    reach = 0 if finding.rule in OF_ONE_LINE else _FARTHEST
    return finding.rule != "line-count" and abs(finding.span.line - cursor.row) > reach


def _is_elsewhere(finding: Finding, rows: set[int], row: int) -> bool:
    line = finding.span.line
    if finding.rule == "bad-directive":
        return line != row
    if finding.rule == "unused-ignore":  # which stands in its poem or just above it
        return rows.isdisjoint(range(line, line + 3))
    return line not in rows


def _blocks_around(analysis: Analysis, row: int) -> range:
    return analysis.document.blocks_over(row - 1, row + _FARTHEST)


def _rows_of_regions(analysis: Analysis, blocks: range) -> range:
    """Of the regions that hold these blocks."""
    regions, starts = list(analysis.regions.among(blocks)), analysis.document.starts
    (first, _), (last, region) = regions[0], regions[-1]
    lines = region.blocks[-1].lines
    end = starts[last] + region.offsets[-1] + (lines[-1].row if lines else 0)
    return range(starts[first], end + 1)


def _standing(analysis: Analysis, hand: InHand, rows: range) -> Iterator[Finding]:
    """What was wrong when the line was taken in hand, in the `rows` where those lines now are."""
    prosody, document, cursor = analysis.engine.prosody, analysis.document, hand.cursor
    forms = [it.form for _, it in analysis.regions.among(_blocks_around(analysis, cursor.row))]
    declared = analysis.regions.declarations.form_at(max(document.block_at(cursor.row), 0))
    lines = list(document.lines_over(rows[0], rows[-1])) if hand.poems else []
    for poem in hand.poems:
        if poem.form not in forms and declared != AUTO:
            continue
        # The settings may have changed since.
        tallies = prosody.phonemizer.tally([line.text for line in poem.lines])
        poem = with_elisions(poem._replace(tallies=tuple(tallies)), prosody.phonemizer)
        for part in Unfinished(poem, cursor, prosody.phonemizer).as_meant():
            found = check_poem(part.poem, prosody, unfinished=True)
            if not is_whole(part.poem) and hand.placed_until < part.rows[-1]:
                as_finished = check_poem(part.poem, prosody)
                found = [it for it in found if it.span.line <= hand.placed_until]
                found += [it for it in as_finished if it.span.line > hand.placed_until]
            yield from _relocated(found, part.poem, lines, cursor)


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


def _still_true(standing: list[Finding], current: list[Finding], rows: range) -> list[Finding]:
    true = {(it.span.line, it.rule) for it in current}
    return [it for it in standing if it.span.line not in rows or (it.span.line, it.rule) in true]


def _still_shown(standing: list[Finding], sure: list[Finding], cursor: Cursor) -> list[Finding]:
    """What stood on the other lines, unless a sure finding has taken its place."""
    marked = {(it.span.line, it.rule) for it in sure}
    return [
        it
        for it in standing
        if it.rule != "line-count"
        and (it.span.line != cursor.row or cursor.row_deleted)
        and (it.span.line, it.rule) not in marked
    ]
