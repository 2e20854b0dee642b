"""The actions on offer over a stretch of a document."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from syllabify_lsp.assist.fixes.comments import ignore_fix
from syllabify_lsp.assist.fixes.declaring import plan_declarations
from syllabify_lsp.assist.fixes.other_words import listed_rhymes, listed_synonyms, rhyme_fixes
from syllabify_lsp.assist.fixes.trials import Excerpt
from syllabify_lsp.assist.fixes.word_entries import (
    WordEntry,
    entry_title,
    fixing_recounts,
    nearby_entries,
    restressings,
)
from syllabify_lsp.assist.fixes.word_fixes import (
    FIXED_BY_WORDS,
    narrowed,
    refrain_fixes,
    word_fixes,
)
from syllabify_lsp.assist.places import Edit, Place, place_at
from syllabify_lsp.core import Finding
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine

Point = tuple[int, int]  # a row and a column

_MOST_FINDINGS = 4  # in one selection
_MOST_FORMS = 4
_NO_WORD = -1  # as an offset


class Action(NamedTuple):
    title: str
    edits: tuple[Edit, ...] = ()
    word: WordEntry | None = None  # to be saved
    finding: Finding | None = None


class _Fault(NamedTuple):
    finding: Finding
    place: Place
    excerpt: Excerpt


def plan_actions(
    analysis: Analysis, start: Point, end: Point, *, asked: bool
) -> Callable[[], list[Action]]:
    """Read the document now, and give the slow rest of the work, which may run on any thread.

    Editors also look for actions as the cursor moves. Unless `asked`, only findings have any.
    """
    engine = analysis.engine
    cursor = _cursor(analysis, start, end)
    faults = list(_faults(analysis, start, end, cursor))
    is_on_word = asked and not any(_rests_at(fault, start) for fault in faults)
    on_word = _plan_word_actions(analysis, cursor) if cursor and is_on_word else list
    if not faults:
        if not (cursor and asked):
            return list
        declarations = plan_declarations(analysis, cursor.poem, _MOST_FORMS)
        return lambda: [
            *map(_saving, nearby_entries(cursor, engine.phonemizer)),
            *(Action(*fix) for fix in declarations()),
            *on_word(),
        ]
    declarations = plan_declarations(analysis, faults[0].place.poem, 1)
    ignorable = faults if analysis.takes_comments else []
    return lambda: [
        *(action for fault in faults for action in _fixes_for(fault, engine)),
        *(
            Action(*fix, finding=finding)
            for finding, place, excerpt in ignorable
            if (fix := ignore_fix(finding.rule, place, excerpt))
        ),
        *(Action(*fix) for fix in declarations()),
        *on_word(),
    ]


def _rests_at(fault: _Fault, cursor: Point) -> bool:
    """At the start of a finding, or either end of its line, the cursor points at no word."""
    place = fault.place
    return cursor == fault.finding.span[:2] or not 0 < place.offset < len(place.line.text)


def _plan_word_actions(analysis: Analysis, cursor: Place) -> Callable[[], list[Action]]:
    """Other words for the one at the cursor."""
    if cursor.offset == _NO_WORD:
        return list
    engine, excerpt = analysis.engine, Excerpt(analysis, cursor.poem, [cursor.line])
    return lambda: [
        *(Action(*fix) for fix in listed_synonyms(cursor, excerpt, engine)),
        *(Action(*fix) for fix in listed_rhymes(narrowed(cursor), excerpt, engine)),
    ]


def _cursor(analysis: Analysis, start: Point, end: Point) -> Place | None:
    """Where a selection starts. One of several words points at none of them."""
    place = place_at(analysis, *start)
    selected = analysis.source[start[0]][start[1] : end[1]].strip()
    several = start[0] != end[0] or " " in selected
    if place and selected and not several:
        return place._replace(offset=place.offset + 1)
    return place._replace(offset=_NO_WORD) if place and several else place


def _faults(analysis: Analysis, start: Point, end: Point, cursor: Place | None) -> Iterator[_Fault]:
    last = end[0] - 1 if end[0] > start[0] and end[1] == 0 else end[0]
    for finding in analysis.findings_over(start[0], last)[:_MOST_FINDINGS]:
        row, column, _ = finding.span
        if cursor and cursor.line.holds(row, column):
            place = cursor
        elif cursor and cursor.offset != _NO_WORD:
            continue
        elif found := place_at(analysis, row, column):
            place = found._replace(offset=_NO_WORD)
        else:
            continue
        excerpt = Excerpt(analysis, place.poem, [place.line, place.poem.lines[0]])
        yield _Fault(finding, place, excerpt)


def _fixes_for(fault: _Fault, engine: Engine) -> Iterator[Action]:
    finding, place, excerpt = fault
    if finding.rule == "refrain":
        yield from (Action(*fix, finding=finding) for fix in refrain_fixes(place, excerpt))
    place = narrowed(place)
    if finding.rule in FIXED_BY_WORDS:
        yield from (Action(*fix, finding=finding) for fix in word_fixes(place, excerpt, engine))
    if finding.rule == "rhyme":
        yield from (Action(*fix, finding=finding) for fix in rhyme_fixes(place, excerpt, engine))
    if finding.rule == "syllable-count":
        for recount in fixing_recounts(place, engine.phonemizer):
            yield _saving(recount, finding)
    if finding.rule == "metre":
        yield from (_saving(entry, finding) for entry in restressings(place, engine.phonemizer))


def _saving(entry: WordEntry, finding: Finding | None = None) -> Action:
    return Action(entry_title(entry), word=entry, finding=finding)
