"""The actions on offer over a stretch of a document."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from syllabify_lsp.assist.comments import declaring_edits, ignore_fix
from syllabify_lsp.assist.fixes import MENDED_BY_WORDS, changes_needed, word_fixes
from syllabify_lsp.assist.places import Edit, Fix, Place, place_at, word_at
from syllabify_lsp.core import Finding, Word, plural
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.form import AUTO, FREE, Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.summary import summary
from syllabify_lsp.prosody.small_words import is_function_word
from syllabify_lsp.speech.speaker import Speaker

_MOST_FINDINGS = 4  # in one selection
_MOST_FORMS = 4


class Action(NamedTuple):
    title: str
    edits: tuple[Edit, ...] = ()
    word: tuple[str, int] | None = None  # to be saved, with its count
    finding: Finding | None = None


def plan_actions(
    analysis: Analysis, start: tuple[int, int], end: tuple[int, int], *, asked: bool
) -> Callable[[], list[Action]]:
    """Read the document now, and give the slow rest of the work, which may run on any thread.

    Editors also look for actions as the cursor moves. Unless `asked`, only findings have any.
    """
    speaker = analysis.engine.speaker
    cursor = place_at(analysis, *start)
    if cursor and end > (cursor.line.row, cursor.line.end):
        cursor = cursor._replace(offset=-1)  # whole lines are selected, not a word
    found = [
        (finding, place, {line.row: analysis.source[line.row] for line in place.poem.lines})
        for finding in analysis.findings_over(start[0], end[0] - (end[0] > start[0] and not end[1]))
        if (place := place_at(analysis, *finding.span[:2]))
        and (cursor is None or start[0] != end[0] or place.line == cursor.line)
    ][:_MOST_FINDINGS]
    last = [
        Action(*fix, finding=finding)
        for finding, place, _ in found
        if (fix := ignore_fix(analysis, finding, place.poem))
    ]
    if place := found[0][1] if found else cursor if asked else None:
        last += [Action(*fix) for fix in _declarations(analysis, place.poem, faulty=bool(found))]
    selected = end[1] - start[1] if start[0] == end[0] else 0

    def finish() -> list[Action]:
        actions: list[Action] = []
        for finding, place, source in found:
            here = cursor if cursor and cursor.line == place.line else place._replace(offset=-1)
            actions += _mends(finding, here, selected, source, speaker)
        if cursor and asked and not found:
            actions += _recounts(cursor, selected, speaker, (1, -1), None)
        return actions + last

    return finish


def _mends(
    finding: Finding, place: Place, selected: int, source: Mapping[int, str], speaker: Speaker
) -> Iterator[Action]:
    if finding.rule == "refrain" and place.poem.form:
        yield from _restored_refrain(finding, place, place.poem.form, source)
    if finding.rule in MENDED_BY_WORDS:
        yield from (Action(*fix, finding=finding) for fix in word_fixes(place, source, speaker))
    if finding.rule == "syllable-count":
        changes = changes_needed(place.poem, place.number)[:1]
        yield from _recounts(place, selected, speaker, changes, finding)


def _restored_refrain(
    finding: Finding, place: Place, form: Form, source: Mapping[int, str]
) -> Iterator[Action]:
    _, start, end = finding.span
    if source[place.line.row][start:end] == place.line.text:
        model = next(group[0] for group in form.refrains if place.number % form.lines in group)
        text = place.poem.lines[place.number - place.number % form.lines + model].text
        yield Action("Repeat the refrain", (Edit(finding.span, text),), finding=finding)


def _recounts(
    place: Place, selected: int, speaker: Speaker, changes: Sequence[int], finding: Finding | None
) -> Iterator[Action]:
    """For the word at the cursor, and for any in a faulty line that no dictionary has."""
    (words,) = speaker.read([place.line.text])
    pointed = word_at(words, place.offset)
    # The cursor rests at the start of a faulty line, or at its end, with no word in doubt.
    resting = finding and not selected and place.offset in (0, len(place.line.text))
    if pointed and (selected > len(pointed.text) or resting):
        pointed = None
    doubtful = [word for word in words if finding and word.readings[0].source != "dictionary"]
    for word in filter(_can_be_recounted, dict.fromkeys([*filter(None, [pointed]), *doubtful[:3]])):
        for count in (len(word.readings[0].stress) + change for change in changes):
            if 0 < count <= max(len(word.text), 2 * len(word.readings[0].stress)):
                title = f"Count “{word.text}” as {plural(count, 'syllable')}"
                yield Action(title, word=(word.text, count), finding=finding)


def _can_be_recounted(word: Word) -> bool:
    """Nobody says "the" in two syllables, and one slip would spoil every count."""
    return len(word.text.split()) == 1 and len(word.text) < 80 and not is_function_word(word.text)


def _declarations(analysis: Analysis, poem: Poem, *, faulty: bool) -> Iterator[Fix]:
    if len(poem.lines) < 2:
        return
    top = analysis.passages.blocks_over(poem.lines[0].row, poem.lines[0].row)[-1]
    declared = analysis.passages.declarations.form_at(top)
    # Of forms that differ only in name, such as haiku and senryu, one is enough.
    by_shape: dict[str, str] = {}
    for form in _likely_forms(poem, analysis.engine):
        by_shape.setdefault(summary(form), form.name)
    if poem.form and declared != AUTO:
        by_shape.pop(summary(poem.form), None)
    names = list(by_shape.values())
    for name in names[: 1 if faulty else _MOST_FORMS] + [FREE] * bool(poem.form):
        if edits := declaring_edits(analysis, poem, name):
            yield Fix(f"Declare the form: {name}", edits)


def _likely_forms(poem: Poem, engine: Engine) -> list[Form]:
    """Those with about the poem's lines and syllables, the closest first."""
    size = len(poem.lines)
    strains: dict[Form, float] = {}
    for form in engine.forms.values():
        repeats = len(poem.sizes) > 1 if form.follows_first_stanza else form.repeat
        if size % form.lines == 0 if repeats else size == form.lines:
            lengths = zip(cycle(form.lengths), poem.tallies)
            missed = sum(length.miss(tally) for length, tally in lengths) / size
            if missed < 1 and not (
                form.total and form.total.distance(sum(t.usual for t in poem.tallies))
            ):
                strains[form] = missed + (not form.lengths) + form.repeat / 2
    return sorted(strains, key=strains.__getitem__)
