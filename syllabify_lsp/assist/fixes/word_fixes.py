"""Quick fixes to a line's words."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from syllabify_lsp.assist.due import leaves_rhyme_open
from syllabify_lsp.assist.fixes.grammar import needs_noun, tag_line
from syllabify_lsp.assist.fixes.line_breaks import moves
from syllabify_lsp.assist.fixes.options import Passage
from syllabify_lsp.assist.fixes.rewording import rewordings
from syllabify_lsp.assist.fixes.trials import Excerpt
from syllabify_lsp.assist.fixes.writing import Rewording
from syllabify_lsp.assist.places import Change, Edit, Fix, Place
from syllabify_lsp.core import SILENT, Finding
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import due_line, wanted_feet, wanted_syllables
from syllabify_lsp.prosody.metre import Length, MetricalLine
from syllabify_lsp.rules.check import check_poem
from syllabify_lsp.speech.phonemizer import Phonemizer

FIXED_BY_WORDS = ("syllable-count", "metre", "tune")
_REACH = 2  # lines on either side, which the editor reads too


def word_fixes(place: Place, excerpt: Excerpt, engine: Engine) -> list[Fix]:
    """The ways to fix a line that is too long, too short or out of step."""
    poem, number, line = place.poem, place.number, place.line
    before = faults_with(poem, {}, engine)
    faulty = {at for rule, at in before if rule in FIXED_BY_WORDS}

    def are_fixed(texts: Mapping[int, str]) -> bool:
        fixed = {(rule, at) for at in texts for rule in FIXED_BY_WORDS}
        is_silent = SILENT in engine.phonemizer.tally([*texts.values()])
        return not is_silent and faults_with(poem, texts, engine) <= before - fixed

    @cache
    def edits_for(rewording: Rewording) -> tuple[Edit, ...]:
        return excerpt.rewritten([Change(line, rewording.start, rewording.end, rewording.text)])

    def passes(rewording: Rewording) -> bool:
        return are_fixed({number: rewording.applied_to(line.text)}) and bool(edits_for(rewording))

    fixes = [
        Fix(title, edits)
        for at, (title, upper, lower) in moves(poem, number, engine.thesaurus)
        if {at, at + 1} <= faulty
        and are_fixed({at: upper.result, at + 1: lower.result})
        and not any(map(needs_noun, tag_line(upper.result, engine.thesaurus)[-1:]))
        and (edits := excerpt.rewritten([upper, lower]))
    ]
    found = rewordings(passage_at(place, engine), changes_needed(poem, number), passes, engine)
    return [*fixes, *(Fix(rewording.title, edits_for(rewording)) for rewording in found)]


def passage_at(place: Place, engine: Engine) -> Passage:
    poem, number = place.poem, place.number
    has_metre = poem.is_song or bool(poem.form and poem.form.metre)
    texts = poem.english
    above, below = texts[max(number - _REACH, 0) : number], texts[number + 1 :][:_REACH]
    metre, feet = poem.form and poem.form.metre, wanted_feet(poem)[number]
    wanted = MetricalLine(place.line.text, metre, feet) if metre and feet else None
    return Passage(place.line.text, above, below, has_metre, wanted, _is_rhymed(place, engine))


def _is_rhymed(place: Place, engine: Engine) -> bool:
    """Whether the line rhymes with one nearby, even where no rule would notice the loss."""
    poem, number = place.poem, place.number
    if not (poem.form and (poem.form.metre or leaves_rhyme_open(poem.form))):
        return False
    reach, lines = 4 if poem.form.schemes else 2, poem.english
    strictness = poem.form.strictness if poem.form.schemes else "strict"
    nearby = [*lines[max(number - reach, 0) : number], *lines[number + 1 : number + 1 + reach]]
    own, *others = engine.phonemizer.read([place.line.text, *nearby])
    return any(engine.prosody.rhymer.passes(own, other, strictness) for other in others)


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
