"""What a poem's form asks of each of its lines."""

import re
from collections.abc import Sequence
from itertools import accumulate, cycle, islice
from typing import TYPE_CHECKING

from syllabify_lsp.core import SILENT
from syllabify_lsp.forms.chains import is_complete, written_out
from syllabify_lsp.forms.end_words import endings, missing_from_envoi
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Counterpart, Poem
from syllabify_lsp.forms.triplets import with_triplets
from syllabify_lsp.prosody.metre import Length, MetricalLine, metrical_length
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.speech.phonemizer import Phonemizer

if TYPE_CHECKING:
    from syllabify_lsp.prosody.fit import LineFit

_LINES_TO_AN_ALEXANDRINE = 3  # with more of them, it is another metre
_HEMISTICH = 6  # syllables, after which an alexandrine parts
_SMOOTH = 2.9  # the most that a lone one may cost, or it is more likely a word too many


def has_places(poem: Poem) -> bool:
    """Whether each line has a place in the form, as in a whole poem or the start of one."""
    return poem.form is not None and (poem.form.repeat or len(poem.lines) <= poem.form.lines)


def is_whole(poem: Poem) -> bool:
    if poem.form is None:
        return False
    if poem.form.chain:
        return is_complete(poem.sizes, poem.form, poem.form.chain)
    size = poem.form.lines
    if poem.form.fewest_lines:
        return poem.form.fewest_lines <= len(poem.lines) <= size
    return len(poem.lines) % size == 0 if poem.form.repeat else len(poem.lines) == size


def with_places(poem: Poem, prosody: Prosody, *, unfinished: bool = False) -> Poem:
    """The poem with its form written out line by line, where that depends on the poem."""
    form = poem.form
    if form and form.chain and (unfinished or is_whole(poem)):
        return poem._replace(form=written_out(form, len(poem.lines), unfinished=unfinished))
    if form and form.triplets and len(poem.lines) > 2 and not poem.run_together:
        words = prosody.reader.roughly(poem.english)
        return poem._replace(form=with_triplets(form, words, prosody.rhymer, unfinished=unfinished))
    return poem


def due_line(poem: Poem, number: int) -> str | None:
    """The refrain that belongs in a line of the poem, or in the one that comes next."""
    if poem.form is None:
        return None
    form = written_out(poem.form, number, unfinished=True)
    place = number % form.lines
    round_ = poem.lines[number - place :]
    for first, *repeats in form.refrains:
        if place in repeats:
            return round_[first].text
    if place not in form.rentrements:
        return None
    if place > form.rentrements[0]:
        return round_[form.rentrements[0]].text
    words = re.split(r"[,;:.!?—]", round_[0].text)[0].split()
    return " ".join(words[: max(len(round_[0].text.split()) // 2, 1)])


def due_endings(poem: Poem, number: int, so_far: str, prosody: Prosody) -> list[str]:
    """What a line should end in; in an envoi, each end word that is yet to come."""
    if poem.form is None or not (poem.form.chain or poem.form.end_words):
        return []
    form = written_out(poem.form, number, unfinished=True)
    words = prosody.phonemizer.read([*poem.english[:number], so_far])
    if form.lines - form.envoi <= number < form.lines:
        return [word.text for word in missing_from_envoi(words, form, prosody)]
    # One line cannot show where a phrase starts.
    return [
        ending.text(poem.lines)
        for ending in endings(words[:number], form, prosody)
        if number in ending.lines[2 if form.schemes else 1 :]
    ]


def room_for_line(poem: Poem, number: int) -> Length | None:
    """The syllables that a line has room for, by its own length, its metre or the poem's total."""
    form = poem.form
    if wanted := wanted_syllables(poem)[number]:
        return wanted
    if form and form.metre and (feet := wanted_feet(poem)[number]):
        return metrical_length(form.metre, feet, slack=0)
    if form and form.total:
        start = number - number % form.lines
        tallies = poem.tallies[start : start + form.lines]
        others = sum(tally.usual for tally in tallies) - poem.tallies[number].usual
        return Length(form.total.least - others, form.total.most - others)
    return None


def wanted_syllables(poem: Poem) -> list[Length | None]:
    form = poem.form
    if form and form.follows_first_stanza:
        return [_as_sung_before(poem.counterpart_of(it)) for it in range(len(poem.lines))]
    if form and form.syllables and has_places(poem):
        return list(islice(cycle(form.syllables), len(poem.lines)))
    return [None] * len(poem.lines)


def with_elisions(poem: Poem, phonemizer: Phonemizer) -> Poem:
    """Under a form that allows it, a line that is too long may slur "glorious" or "heaven"."""
    if not (poem.form and poem.form.elision):
        return poem
    from syllabify_lsp.prosody.licence import ELISION, Variants

    tallies, variants = list(poem.tallies), Variants()
    for number, wanted in enumerate(wanted_syllables(poem)):
        if wanted and wanted.miss(tally := tallies[number]):
            slurred = SILENT
            for choices in variants.of(*phonemizer.read([poem.lines[number].text])):
                counts = [len(it.reading.stress) for it in choices if it.cost <= ELISION]
                slurred = slurred.plus(tuple(count for count in counts if count <= counts[0]))
            tallies[number] = tally._replace(mask=tally.mask | slurred.mask)
    return poem._replace(tallies=tuple(tallies))


def wanted_feet(poem: Poem) -> list[int | None]:
    form = poem.form
    if not (form and form.feet and (has_places(poem) or len(set(form.feet)) == 1)):
        return [None] * len(poem.lines)
    wanted: list[int | None] = []
    feet = cycle(form.feet)
    for size in poem.sizes:
        if form.repeat and size >= form.lines:  # it starts afresh, whatever went wrong above
            feet = cycle(form.feet)
        wanted += islice(feet, size)
    return wanted


def metrical_lines(poem: Poem) -> list[MetricalLine]:
    """All of its lines, or none if they have no places in a metre."""
    form, feet = poem.form, wanted_feet(poem)
    if not (form and form.metre and any(feet)):
        return []
    lines = zip(poem.english, filter(None, feet), strict=True)
    is_counted = bool(form.syllables)
    return [
        MetricalLine(text, form.metre, size, form.strictness, is_counted) for text, size in lines
    ]


def line_fits(
    poem: Poem, prosody: Prosody, alone: Sequence["LineFit | None"] = ()
) -> Sequence["LineFit | None"]:
    """How each line is read in the form's metre. `alone` is as in `Fitter.fit`."""
    form, wanted = poem.form, metrical_lines(poem)
    if not (form and wanted):
        return [None] * len(poem.lines)
    # A sonnet is judged alike with stanza breaks and without.
    stanzas = [wanted[stanza] for stanza in poem.stanza_slices] if form.repeat else [wanted]
    fits = prosody.fitter.fit(stanzas, alone)
    allowed = max(1, (len(fits) + 1) // _LINES_TO_AN_ALEXANDRINE) if form.alexandrines else 0
    for number, fit in enumerate(fits):
        may_be_longer = allowed and fit and fit.fault
        if may_be_longer and (longer := _alexandrine(form, wanted, number, prosody)):
            fits[number], allowed = longer, allowed - 1
    return fits


def _alexandrine(
    form: Form, lines: Sequence[MetricalLine], number: int, prosody: Prosody
) -> "LineFit | None":
    """A line's fit with a sixth foot, if it closes the poem, or else a rhyme."""
    is_last = number == form.lines - 1 and form.strictness != "strict"
    if number == 0 or (form.alexandrines == "last" and not is_last):
        return None
    (fit,) = prosody.fitter.fit([[lines[number]._replace(feet=6)]])
    if fit is None or fit.fault:
        return None
    if form.alexandrines == "last":
        word_ends = accumulate(len(reading.stress) for reading in fit.readings)
        return fit if fit.cost < _SMOOTH and _HEMISTICH in word_ends else None
    above, own = prosody.reader.roughly([lines[number - 1].text, lines[number].text])
    return fit if prosody.rhymer.passes(above, own) else None


def wanted_stress(counterpart: Counterpart, prosody: Prosody) -> str:
    """A "+", "-" or "?" for each syllable of its tune; empty if its stress is unknown."""
    tune = counterpart.tune(counterpart.tally.usual)
    return prosody.tunes.beats(tune) if counterpart.is_english else ""


def _as_sung_before(counterpart: Counterpart | None) -> Length | None:
    possible = counterpart.tally.possible if counterpart and counterpart.tally.mask else []
    return Length(possible[0], possible[-1]) if possible else None
