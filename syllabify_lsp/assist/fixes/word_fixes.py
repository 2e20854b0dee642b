"""Quick fixes to a line's words."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from syllabify_lsp.assist.fixes.grammar import needs_noun, tag_line
from syllabify_lsp.assist.fixes.line_breaks import moves
from syllabify_lsp.assist.fixes.rewording import rewordings
from syllabify_lsp.assist.fixes.trials import Excerpt
from syllabify_lsp.assist.fixes.writing import Rewording
from syllabify_lsp.assist.places import Change, Edit, Fix, Place
from syllabify_lsp.core import SILENT, Finding
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import due_line, line_fits, wanted_syllables
from syllabify_lsp.prosody.metre import Length
from syllabify_lsp.rules.check import check_poem
from syllabify_lsp.speech.phonemizer import Phonemizer

FIXED_BY_WORDS = ("syllable-count", "metre", "tune")
_LINES_ABOVE = 3  # that the language model reads


def word_fixes(place: Place, excerpt: Excerpt, engine: Engine) -> list[Fix]:
    """The ways to fix a line that is too long, too short or out of step."""
    poem, number, line = place.poem, place.number, place.line
    before = faults_with(poem, {}, engine)
    faulty = {at for rule, at in before if rule in FIXED_BY_WORDS}

    def is_fixed_by(texts: Mapping[int, str]) -> bool:
        fixed = {(rule, at) for at in texts for rule in FIXED_BY_WORDS}
        is_spoken = SILENT not in engine.phonemizer.tally([*texts.values()])
        return is_spoken and faults_with(poem, texts, engine) <= before - fixed

    def roughness(text: str) -> float:
        changed = _rewritten(poem, {number: text}, engine.phonemizer)
        fit = line_fits(changed, engine.prosody)[number]
        return fit.cost if fit else 0.0

    @cache
    def edits_for(rewording: Rewording) -> tuple[Edit, ...]:
        return excerpt.rewritten([Change(line, rewording.start, rewording.end, rewording.text)])

    fixes = [
        Fix(title, edits)
        for at, (title, upper, lower) in moves(poem, number, engine.thesaurus)
        if {at, at + 1} <= faulty
        and is_fixed_by({at: upper.result, at + 1: lower.result})
        and not any(map(needs_noun, tag_line(upper.result, engine.thesaurus)[-1:]))
        and (edits := excerpt.rewritten([upper, lower]))
    ]
    for rewording in rewordings(
        line.text,
        lambda text: is_fixed_by({number: text}),
        engine,
        changes_needed(poem, number),
        *neighbours(place),
        is_safe=lambda rewording: bool(edits_for(rewording)),
        roughness=roughness,
    ):
        fixes.append(Fix(rewording.title, edits_for(rewording)))
    return fixes


def neighbours(place: Place) -> tuple[list[str], str]:
    """The lines above, and the one below."""
    lines, number = place.poem.lines, place.number
    below = lines[number + 1].text if number + 1 < len(lines) else ""
    return [line.text for line in lines[max(number - _LINES_ABOVE, 0) : number]], below


def refrain_fixes(place: Place, excerpt: Excerpt) -> Iterator[Fix]:
    line, poem = place.line, place.poem
    refrain = due_line(poem, place.number)
    if refrain and (edits := excerpt.rewritten([Change(line, 0, len(line.text), refrain)])):
        yield Fix("Repeat the refrain", edits)


def changes_needed(poem: Poem, number: int) -> list[int]:
    """The numbers of syllables that, added to a line, might fix it; the least change first."""
    tally, wanted = poem.tallies[number], wanted_syllables(poem)[number]
    if poem.is_song and wanted and not wanted.miss(tally):  # its stress is at fault
        return [0]
    if not (wanted and wanted.miss(tally)) and poem.form and poem.form.total:
        others = sum(each.usual for each in poem.tallies) - tally.usual
        wanted = Length(*(bound - others for bound in poem.form.total))
    elif not wanted and poem.form and poem.form.lengths:
        wanted = poem.form.lengths[number % poem.form.lines]
    lengths = range(max(wanted.least, 1), wanted.most + 1) if wanted else range(0)
    changes = {length - count for length in lengths for count in tally.possible[:8]}
    if not (poem.form and poem.form.metre):  # under which a line of the right length may stumble
        changes.discard(0)
    return sorted(changes, key=lambda change: (abs(change), change))


def narrowed(place: Place) -> Place:
    """Of a poem that repeats a pattern, only the round that holds this line need be checked."""
    poem, number, form = place.poem, place.number, place.poem.form
    if form and form.follows_first_stanza:
        stanza = poem.stanza_of(number)
        near = slice(max(number - 2, stanza.start), min(number + 3, stanza.stop))
        return Place(poem.part(near), number - near.start, place.offset)
    if not form or not form.repeat or form.chain:
        return place
    stanza = poem.stanza_of(number)
    start = max(stanza.start, number - (number - stanza.start) % form.lines - form.lines)
    part = slice(start, min(start + 3 * form.lines, stanza.stop))
    lines = poem.lines[part]
    return Place(Poem(lines, poem.tallies[part], (len(lines),), form), number - start, place.offset)


def faults_with(poem: Poem, texts: Mapping[int, str], engine: Engine) -> set[tuple[str, int]]:
    """The rule and line of each finding, once these lines have these texts."""
    changed = _rewritten(poem, texts, engine.phonemizer)
    return _faults(check_poem(changed, engine.prosody, unfinished=True), changed)


def _rewritten(poem: Poem, texts: Mapping[int, str], phonemizer: Phonemizer) -> Poem:
    lines, tallies = list(poem.lines), list(poem.tallies)
    for (number, text), tally in zip(
        texts.items(), phonemizer.tally([*texts.values()]), strict=True
    ):
        start = lines[number].start
        lines[number] = lines[number]._replace(end=start + len(text), text=text, pieces=())
        tallies[number] = tally
    return poem._replace(lines=tuple(lines), tallies=tuple(tallies))


def _faults(findings: Sequence[Finding], poem: Poem) -> set[tuple[str, int]]:
    """Each finding's rule and line. Lines that share a row are told apart by where they start."""
    starts = [(line.row, line.start) for line in poem.lines]
    return {(rule, bisect_right(starts, span[:2]) - 1) for rule, span, _, _ in findings}
