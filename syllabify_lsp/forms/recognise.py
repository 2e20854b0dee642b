"""Naming the form of a poem that declares none."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.repetition import Words, broken_rhymes, changed_refrains
from syllabify_lsp.prosody.rhyme.rhymer import Rhymer
from syllabify_lsp.prosody.scansion.poems import Scansion

_LINES_TO_A_SLIP = 7  # a sonnet with a bad rhyme or two is a sonnet still
_SAMPLE = 200  # lines, which show the form of a longer poem well enough


def recognise(
    poem: Poem,
    words: Sequence[Words],
    scansion: Scansion,
    rhymes: Sequence[str],
    forms: Iterable[Form],
    rhymer: Rhymer,
) -> Form | None:
    """The first of the forms that the poem keeps."""
    for form in forms:
        if not (_has_size(poem, form) and _has_syllables(poem, form)):
            continue
        if form.metre and not _has_metre(scansion, form):
            continue
        if form.schemes:
            sample = words[: max(form.lines, _SAMPLE - _SAMPLE % form.lines)]
            lines = poem.lines[: len(sample)]
            slips = [*changed_refrains(lines, form), *broken_rhymes(lines, sample, form, rhymer)]
            if len(slips) <= len(sample) // _LINES_TO_A_SLIP:
                return form
        elif form.syllables or (form.metre and _is_unrhymed(rhymes)):
            return form
    return None


def _has_size(poem: Poem, form: Form) -> bool:
    size = len(poem.lines)
    return size > 1 and (size % form.lines == 0 if form.repeat else size == form.lines)


def _has_syllables(poem: Poem, form: Form) -> bool:
    pairs = zip(cycle(form.syllables), poem.tallies)
    return not any(wanted.miss(tally) or not tally.mask for wanted, tally in pairs)


def _has_metre(scansion: Scansion, form: Form) -> bool:
    # Triple metres are loose, and a limerick's first foot may be of any kind.
    triple = ("anapestic", "dactylic")
    same = scansion.metre == form.metre or (form.metre in triple and scansion.metre in triple)
    kept = sum(line.feet == feet for line, feet in zip(scansion.lines, cycle(form.feet)))
    return same and kept >= 0.75 * len(scansion.lines)


def _is_unrhymed(rhymes: Sequence[str]) -> bool:
    return len(rhymes) > 2 and len(set(rhymes)) > 0.8 * len(rhymes)
