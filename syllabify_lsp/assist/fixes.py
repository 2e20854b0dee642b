"""Quick fixes that change a poem's words, each checked to mend its line."""

from collections.abc import Iterator, Mapping, Sequence

from syllabify_lsp.assist.line_breaks import moves
from syllabify_lsp.assist.places import Fix, Place, text_edit
from syllabify_lsp.assist.rewording import rewordings
from syllabify_lsp.core import SILENT, Finding
from syllabify_lsp.forms.check import check_poem
from syllabify_lsp.forms.form import Length
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.wants import wanted_syllables
from syllabify_lsp.speech.speaker import Speaker

MENDED_BY_WORDS = ("syllable-count", "metre")


def word_fixes(place: Place, source: Mapping[int, str], speaker: Speaker) -> list[Fix]:
    """The ways to mend a line that is too long or too short. `source` has the poem's rows."""
    poem, number = _checked_with(place.poem, place.number)
    before = _faults(check_poem(poem, speaker, unfinished=True), poem)
    line = poem.lines[number]

    def mends(texts: Mapping[int, str]) -> bool:
        changed = _rewritten(poem, texts, speaker)
        after = _faults(check_poem(changed, speaker, unfinished=True), changed)
        mended = {(rule, at) for at in texts for rule in MENDED_BY_WORDS}
        return after <= before - mended and SILENT not in changed.tallies

    fixes = [fix for fix, texts in moves(poem, number, source) if mends(texts)]
    for rewording in rewordings(
        line.text,
        lambda text: mends({number: text}),
        speaker,
        changes_needed(poem, number),
        poem.lines[number - 1].text if number else "",
    ):
        start, end, text = rewording.start, rewording.end, rewording.text
        if edit := text_edit(line, source[line.row], start, end, text):
            fixes.append(Fix(rewording.title, (edit,)))
    return fixes


def refrain_fixes(place: Place, source: Mapping[int, str]) -> Iterator[Fix]:
    line, form = place.line, place.poem.form
    for first, *repeats in form.refrains if form else ():
        if form and (back := place.number % form.lines) in repeats:
            refrain = place.poem.lines[place.number - back + first].text
            if edit := text_edit(line, source[line.row], 0, len(line.text), refrain):
                yield Fix("Repeat the refrain", (edit,))


def changes_needed(poem: Poem, number: int) -> list[int]:
    """The numbers of syllables that, added to a line, might mend it; the least change first."""
    tally, wanted = poem.tallies[number], wanted_syllables(poem)[number]
    if not (wanted and wanted.miss(tally)) and poem.form and poem.form.total:
        others = sum(each.usual for each in poem.tallies) - tally.usual
        wanted = Length(*(bound - others for bound in poem.form.total))
    elif not wanted and poem.form and poem.form.lengths:
        wanted = poem.form.lengths[number % poem.form.lines]
    lengths = range(max(wanted.least, 1), wanted.most + 1) if wanted else range(0)
    changes = {length - count for length in lengths for count in tally.possible[:8]} - {0}
    return sorted(changes, key=lambda change: (abs(change), change))


def _checked_with(poem: Poem, number: int) -> tuple[Poem, int]:
    """Of a poem that repeats a pattern, only the round that holds this line need be checked."""
    form = poem.form
    if not form or not form.repeat or form.follows_first_stanza:
        return poem, number
    stanza = poem.stanza_of(number)
    start = max(stanza.start, number - (number - stanza.start) % form.lines - form.lines)
    part = slice(start, min(start + 3 * form.lines, stanza.stop))
    lines = poem.lines[part]
    return Poem(lines, poem.tallies[part], (len(lines),), form), number - start


def _rewritten(poem: Poem, texts: Mapping[int, str], speaker: Speaker) -> Poem:
    lines, tallies = list(poem.lines), list(poem.tallies)
    for (number, text), tally in zip(texts.items(), speaker.tally([*texts.values()]), strict=True):
        start = lines[number].start
        lines[number] = lines[number]._replace(end=start + len(text), text=text, pieces=())
        tallies[number] = tally
    return poem._replace(lines=tuple(lines), tallies=tuple(tallies))


def _faults(findings: Sequence[Finding], poem: Poem) -> set[tuple[str, int]]:
    """Each finding's rule and line. Lines that share a row are told apart by where they start."""
    starts = [(line.row, line.start) for line in poem.lines]
    return {
        (rule, max(at for at, start in enumerate(starts) if start <= span[:2]))
        for rule, span, _, _ in findings
    }
