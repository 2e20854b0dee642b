"""The actions on offer over a stretch of a document."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from syllabify_lsp.assist.comments import ignore_fix
from syllabify_lsp.assist.declaring import declarations
from syllabify_lsp.assist.fixes import MENDED_BY_WORDS, refrain_fixes, word_fixes
from syllabify_lsp.assist.places import Edit, Place, place_at
from syllabify_lsp.assist.recounts import Recount, mending_recounts, nearby_recounts
from syllabify_lsp.core import Finding, plural
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.speech.speaker import Speaker

Point = tuple[int, int]  # a row and a column

_MOST_FINDINGS = 4  # in one selection
_MOST_FORMS = 4
_NO_WORD = -1  # as an offset


class Action(NamedTuple):
    title: str
    edits: tuple[Edit, ...] = ()
    word: Recount | None = None  # to be saved
    finding: Finding | None = None


class _Fault(NamedTuple):
    finding: Finding
    place: Place
    source: Mapping[int, str]  # the poem's rows


def plan_actions(
    analysis: Analysis, start: Point, end: Point, *, asked: bool
) -> Callable[[], list[Action]]:
    """Read the document now, and give the slow rest of the work, which may run on any thread.

    Editors also look for actions as the cursor moves. Unless `asked`, only findings have any.
    """
    speaker = analysis.engine.speaker
    cursor = _cursor(analysis, start, end)
    faults = list(_faults(analysis, start, end, cursor))
    comments = [
        Action(*fix, finding=finding)
        for finding, place, _ in faults
        if (fix := ignore_fix(analysis, finding, place.poem))
    ]
    if faults:
        comments += [Action(*fix) for fix in declarations(analysis, faults[0].place.poem, 1)]
        return lambda: [action for fault in faults for action in _mends(fault, speaker)] + comments
    if not (cursor and asked):
        return list
    comments += [Action(*fix) for fix in declarations(analysis, cursor.poem, _MOST_FORMS)]
    return lambda: [*map(_saving, nearby_recounts(cursor, speaker)), *comments]


def _cursor(analysis: Analysis, start: Point, end: Point) -> Place | None:
    """Where a selection starts. One of several words points at none of them."""
    place = place_at(analysis, *start)
    selected = analysis.source[start[0]][start[1] : end[1]].strip()
    several = start[0] != end[0] or " " in selected
    if place and selected and not several:
        return place._replace(offset=place.offset + 1)
    return place._replace(offset=_NO_WORD) if place and several else place


def _faults(analysis: Analysis, start: Point, end: Point, cursor: Place | None) -> Iterator[_Fault]:
    last = end[0] - (end[0] > start[0] and end[1] == 0)
    for finding in analysis.findings_over(start[0], last)[:_MOST_FINDINGS]:
        place = place_at(analysis, *finding.span[:2])
        if place is None:
            continue
        source = {line.row: analysis.source[line.row] for line in place.poem.lines}
        if cursor and cursor.line == place.line:
            yield _Fault(finding, cursor, source)
        elif cursor is None or cursor.offset == _NO_WORD:
            yield _Fault(finding, place._replace(offset=_NO_WORD), source)


def _mends(fault: _Fault, speaker: Speaker) -> Iterator[Action]:
    finding, place, source = fault
    if finding.rule == "refrain":
        yield from (Action(*fix, finding=finding) for fix in refrain_fixes(place, source))
    if finding.rule in MENDED_BY_WORDS:
        yield from (Action(*fix, finding=finding) for fix in word_fixes(place, source, speaker))
    if finding.rule == "syllable-count":
        yield from (_saving(recount, finding) for recount in mending_recounts(place, speaker))


def _saving(recount: Recount, finding: Finding | None = None) -> Action:
    title = f"Count “{recount[0]}” as {plural(recount[1], 'syllable')}"
    return Action(title, word=recount, finding=finding)
