"""Checking a poem against its form."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from syllabify_lsp.caches import forgetful
from syllabify_lsp.core import NOT_ENGLISH, Finding, Tally, Word, plural
from syllabify_lsp.forms.breakdown import breakdown
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import has_places, is_whole, models, wanted_feet, wanted_syllables
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.metre import Metre
from syllabify_lsp.speech.phonemizer import Phonemizer

if TYPE_CHECKING:
    from syllabify_lsp.prosody.fit import Misfit

_VERY_SHORT = 14  # syllables in a haiku, which no slip in counting explains


def check_poem(poem: Poem, phonemizer: Phonemizer, *, unfinished: bool = False) -> list[Finding]:
    """With a wrong number of lines no line's place is sure, unless the poem is `unfinished`."""
    form = poem.form
    if form is None:
        return []
    if poem.run_together:
        message = f"the lines of this {form.name} run together; put each on a row of its own"
        return [Finding("line-count", poem.lines[0].whole, message)]
    placed = is_whole(poem) or (unfinished and has_places(poem))
    findings = list(_not_english(poem))
    if len(findings) == len(poem.lines):
        return findings
    findings += _line_counts(poem, form, unfinished)
    if placed or len(set(form.syllables)) == 1:
        findings += _syllable_counts(poem, phonemizer)
    if form.total and is_whole(poem):
        findings += _totals(poem, form)
    if form.metre and (placed or len(set(form.feet)) == 1):
        findings += _metre(poem, form, phonemizer)
    if placed and (form.schemes or form.refrains):
        from syllabify_lsp.forms.echoes import check_echoes

        findings += check_echoes(poem, form, phonemizer.read(poem.english))
    if findings and (asides := "; ".join(_asides(poem))):
        findings = [each._replace(message=f"{each.message} ({asides})") for each in findings]
    return findings


def _asides(poem: Poem) -> Iterator[str]:
    """What was taken for granted, and how to say otherwise."""
    if poem.doubt:
        yield poem.doubt
    if poem.guessed:
        yield 'haiku is a guess: if this is none, add the comment "syllabify: form=free"'
    if _is_very_short_haiku(poem):
        yield 'for a haiku that is not counted by line, declare the form "short-haiku"'


def _is_very_short_haiku(poem: Poem) -> bool:
    if not (poem.form and poem.form.name in ("haiku", "senryu") and is_whole(poem)):
        return False
    counts = [tally.usual for tally in poem.tallies]
    return all(counts) and sum(counts) <= _VERY_SHORT


def lines_to_read(poem: Poem) -> Sequence[Line]:
    """Those whose words `check_poem` will ask for."""
    if poem.form and (poem.form.metre or poem.form.schemes):
        return poem.lines
    wants = zip(poem.lines, poem.tallies, wanted_syllables(poem), strict=True)
    return [line for line, tally, wanted in wants if wanted and wanted.miss(tally)]


def _sum_of(tallies: Sequence[Tally]) -> Tally:
    mask = 1
    for tally in tallies:
        before, mask = mask, 0
        for count in tally.possible:
            mask |= before << count
    return Tally(sum(tally.usual for tally in tallies), mask)


def _not_english(poem: Poem) -> Iterator[Finding]:
    for line, tally in zip(poem.lines, poem.tallies, strict=True):
        if tally == NOT_ENGLISH:
            yield Finding("not-english", line.whole, "not English, so it cannot be counted")


def _line_counts(poem: Poem, form: Form, unfinished: bool) -> Iterator[Finding]:
    size = len(poem.lines)
    if form.follows_first_stanza:
        for stanza, model in models(poem):
            has, wanted = stanza.stop - stanza.start, model.stop - model.start
            if has > wanted or (has < wanted and not (unfinished and stanza.stop == size)):
                message = f"{plural(has, 'line')}, expected {wanted} as the first time"
                yield Finding("line-count", poem.lines[stanza.stop - 1].whole, message)
    elif unfinished and has_places(poem):
        return
    elif not is_whole(poem):
        wanted_lines = f"a multiple of {form.lines}" if form.repeat else form.lines
        message = f"{plural(size, 'line')}, expected {wanted_lines} in this {form.name}"
        if not form.repeat and size % form.lines == 0:
            message += "; a blank line parts one poem from the next"
        elif not form.repeat and size == form.lines + 1:
            message += "; every line was read as verse, none as a title or byline"
        line = poem.lines[-1 if form.repeat else min(size - 1, form.lines)]
        yield Finding("line-count", line.whole, message)
    elif form.stanzas and 1 < len(poem.sizes) < size:
        for lines, wanted in zip(poem.stanzas, form.stanzas, strict=False):
            if len(lines) != wanted:
                message = f"{plural(len(lines), 'line')} in this stanza, expected {wanted}"
                yield Finding("line-count", lines[-1].whole, message)
                return


def _syllable_counts(poem: Poem, phonemizer: Phonemizer) -> Iterator[Finding]:
    for line, tally, wanted in zip(poem.lines, poem.tallies, wanted_syllables(poem), strict=True):
        if wanted and wanted.miss(tally):
            (words,) = phonemizer.read([line.text])
            said = breakdown(line.text, words)
            message = f"{plural(tally.usual, 'syllable')}, expected {wanted}: {said}"
            yield Finding("syllable-count", line.whole, message)


def _totals(poem: Poem, form: Form) -> Iterator[Finding]:
    for start in range(0, len(poem.lines), form.lines):
        tallies = poem.tallies[start : start + form.lines]
        if form.total and form.total.miss(total := _sum_of(tallies)):
            terms = " + ".join(str(tally.usual) for tally in tallies)
            message = f"{plural(total.usual, 'syllable')} in all, expected {form.total}: {terms}"
            yield Finding("syllable-count", poem.lines[start + form.lines - 1].whole, message)


def _metre(poem: Poem, form: Form, phonemizer: Phonemizer) -> Iterator[Finding]:
    read = phonemizer.read(poem.english)
    for line, words, feet in zip(poem.lines, read, wanted_feet(poem), strict=True):
        if form.metre and feet and words and (fault := metre_fault(words, form.metre, feet)):
            yield Finding("metre", line.span(fault.start, fault.end), fault.reason)


@forgetful(1024)
def metre_fault(words: tuple[Word, ...], metre: Metre, feet: int) -> "Misfit | None":
    """Kept, since an edit or a trial fix leaves most lines of a poem as they were."""
    from syllabify_lsp.prosody.fit import misfit  # a haiku has no need of it

    return misfit(words, metre, feet)
