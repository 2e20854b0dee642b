"""Writing directives into a document: to ignore a finding, or to declare a poem's form.

Likely places are tried in turn on an excerpt, and the first that does the job harmlessly is taken.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from syllabify_lsp.assist.fixes.trials import Excerpt, Trial
from syllabify_lsp.assist.places import Edit, Fix, Place
from syllabify_lsp.core import Span
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.forms.form import AUTO, FREE
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.markup.formats import ORG, PLAIN, Format

_IGNORES_SOME = r"(?i)syllabify\s*:\s*ignore\s*=\s*"
_LINE_END = r"(?i)(?:\s|\\|</?br ?/?>|\^[a-z0-9-]+)*+$"
_PREFIX = r"([ \t>]*)((?:(?:[-+*]|\d{1,9}[.)])[ \t]+[ \t>]*)*)"  # quotes and indent; bullets
_FARTHEST = 8  # rows from a poem to its comment, past the fence or the tags around it


class _Slot(NamedTuple):
    """A place for a comment, and the text that goes on either side of it."""

    row: int
    column: int
    before: str = ""
    after: str = ""

    def filled(self, directive: str, format: Format) -> Edit:
        assert format.comment
        comment = format.comment.around(f"syllabify: {directive}")
        return Edit(Span(self.row, self.column, self.column), self.before + comment + self.after)


def ignore_fix(rule: str, place: Place, excerpt: Excerpt) -> Fix | None:
    if (index := excerpt.index_of(place.line)) is None:
        return None
    for edit in _ignoring_edits(rule, place, excerpt):
        trial = excerpt.commented([edit])
        if not trial or trial.analysis.reports(trial.lines[index].row, rule):
            continue
        if trial.findings <= excerpt.original.findings:  # no older comment has lost its line
            return Fix(f"Ignore this {rule} finding", (edit,))
    return None


def plan_declaring(analysis: Analysis, poem: Poem) -> Callable[[str], tuple[Edit, ...]]:
    """Read the document now, and give the function from a form to the edits that declare it.

    A declaration holds until the next, so the text below is given its present form again.
    """
    document = analysis.document
    first, last = (document.block_at(poem.lines[at].row) for at in (0, -1))
    # A fence's form, or a comment that the poem has already, would outrank the new one.
    # A comment that gave a section its form again would hold beyond the section.
    declarations = analysis.regions.declarations
    declared = declarations.declaration_at(first)
    is_settled = declared and declared.origin in ("fence", "section")
    if is_settled or declarations.changes_form(first) or not analysis.takes_comments:
        return lambda form: ()
    excerpt = Excerpt(analysis, poem, [poem.lines[0], poem.lines[-1]])
    block = document.blocks[last]
    height = max([block.lines[-1].ending.line, *(it.span.line for it in block.directives)])
    rows = range(document.starts[first], document.starts[last] + height + 1)
    has_more = any(block.lines for block in document.blocks[last + 1 :])
    slots = cache(lambda: _declaring_slots(poem, rows, excerpt, has_more=has_more))
    return lambda form: _declaring_edits(slots(), form, excerpt.declared, excerpt.format)


def _ignoring_edits(rule: str, place: Place, excerpt: Excerpt) -> Iterator[Edit]:
    """Those that cover the line alone come first, then its stanza, then its poem."""
    poem, row = place.poem, place.line.row
    if listed := re.search(_IGNORES_SOME, excerpt.source[row]):
        yield Edit(Span(row, listed.end(), listed.end()), f"{rule},")
    stanza = poem.lines[poem.stanza_of(place.number)]
    for slot in (
        *_slots_after(place, excerpt),
        *_slots_above([row, stanza[0].row, *_rows_up_from(poem.lines[0].row, excerpt)], excerpt),
        *_slots_below([stanza[-1].ending.line], excerpt),
    ):
        yield slot.filled(f"ignore={rule}", excerpt.format)


def _declaring_slots(
    poem: Poem, rows: range, excerpt: Excerpt, *, has_more: bool
) -> tuple[_Slot, ...]:
    """For the comment above the poem, and the one below it. `rows` are those of its blocks."""
    first, last = excerpt.index_of(poem.lines[0]), excerpt.index_of(poem.lines[-1])
    if first is None or last is None:
        return ()
    # Any name will do to find the places, if it is not the one in force.
    in_force = excerpt.original.form
    name = AUTO if in_force == FREE else FREE

    def harmless(slots: Iterable[_Slot]) -> list[_Slot]:
        return [it for it in slots if excerpt.keeps_page([it.filled("form", excerpt.format)])]

    top, bottom = poem.lines[0].row, poem.lines[-1].ending.line
    own = range(first, last + 1)
    others = _lines_of_others(excerpt, own, rows)
    # The first places tried nearly always serve, so the rest are looked at only if they do not.
    for tops, bottoms in (
        ([rows[0]], [rows[-1]]),
        (
            [top, *_rows_up_from(rows[0], excerpt)],
            [bottom, *range(rows[-1], rows[-1] + _FARTHEST)],
        ),
    ):
        choices = [harmless(_slots_above(tops, excerpt))[:3]]
        if has_more or any(index > last for index in others):
            choices.append(harmless(_slots_below(bottoms, excerpt))[:3])
        for slots in product(*choices):
            trial = excerpt.commented(_declaring_edits(slots, name, in_force, excerpt.format))
            if trial and _declares(trial, excerpt.original, name, own, others):
                return slots
    return ()


def _declaring_edits(
    slots: Iterable[_Slot], form: str, restored: str, format: Format
) -> tuple[Edit, ...]:
    pairs = zip(slots, (form, restored), strict=False)
    return tuple(slot.filled(f"form={name}", format) for slot, name in pairs)


def _lines_of_others(excerpt: Excerpt, own: range, rows: range) -> list[int]:
    """The excerpt's lines that must keep their form: all but the poem's, with its title."""
    original, numbers = excerpt.original, list(excerpt.source)
    others = []
    for index, line in enumerate(original.lines):
        if index in own or original.kinds[index] == "heading":
            continue
        if numbers[line.row] not in rows or ((poem := original.poem_at(index)) and poem.form):
            others.append(index)
    return others


def _declares(trial: Trial, original: Trial, form: str, own: range, others: list[int]) -> bool:
    old, new = original.forms(), trial.forms()
    return all(new[at] == form for at in own) and all(new[at] == old[at] for at in others)


def _slots_after(place: Place, excerpt: Excerpt) -> Iterator[_Slot]:
    row = place.line.row
    source = excerpt.source[row]
    if excerpt.format is ORG:  # whose comments take a whole row
        return
    if excerpt.format is PLAIN:
        yield _Slot(row, len(source), " ")
        return
    # A hard line break, or a block's id, stays last in its row.
    columns = [len(source) - len(re.findall(_LINE_END, source[-200:])[0]), place.line.end]
    if re.search("[|<]", source[place.line.end : columns[0]]):  # it stays inside a cell or a tag
        columns.reverse()
    # In <pre>, even a space would show.
    yield from (_Slot(row, column, space) for space in (" ", "") for column in columns)


def _slots_above(rows: Iterable[int], excerpt: Excerpt) -> Iterator[_Slot]:
    for row, margin, bullets in _prefixes(rows, excerpt):
        yield _Slot(row, 0, margin, "\n")
        if bullets:  # between two items it would part the list, so it takes the bullet
            yield _Slot(row, len(margin + bullets), "", "\n" + margin + _blanked(bullets))
        yield from (_Slot(row, 0, less, "\n") for less in _outdented(margin))


def _slots_below(rows: Iterable[int], excerpt: Excerpt) -> Iterator[_Slot]:
    for row, margin, bullets in _prefixes(rows, excerpt):
        inside = margin + _blanked(bullets)
        for prefix in (inside, *_outdented(inside)):
            yield _Slot(row, len(excerpt.source[row]), f"\n{prefix}")


def _prefixes(rows: Iterable[int], excerpt: Excerpt) -> Iterator[tuple[int, str, str]]:
    """Each row that is not blank, with its margin and its bullets."""
    for row in dict.fromkeys(rows):
        if (text := excerpt.source.get(row, "")).strip():
            margin, bullets = re.findall(f"^{_PREFIX}", text)[0]
            yield row, margin, bullets


def _rows_up_from(row: int, excerpt: Excerpt) -> list[int]:
    return [above for above in reversed(excerpt.source) if above <= row][:_FARTHEST]


def _blanked(bullets: str) -> str:
    return re.sub(r"[^\s>]", " ", bullets)


def _outdented(margin: str) -> list[str]:
    """A margin without the indent that makes code of a row, and none at all."""
    shorter = dict.fromkeys([re.sub(r"(?: {4}|\t)$", "", margin), ""])
    return [less for less in shorter if less != margin]
