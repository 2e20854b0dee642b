"""What a poem's form asks of each of its lines."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import TYPE_CHECKING

from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.prosody.metre import FOOT, Length, MetricalLine, metrical_length
from syllabify_lsp.prosody.prosody import Prosody

if TYPE_CHECKING:
    from syllabify_lsp.prosody.fit import LineFit


def has_places(poem: Poem) -> bool:
    """Whether each line has a place in the form, as in a whole poem or the start of one."""
    return poem.form is not None and (poem.form.repeat or len(poem.lines) <= poem.form.lines)


def is_whole(poem: Poem) -> bool:
    if poem.form is None:
        return False
    size = poem.form.lines
    return len(poem.lines) % size == 0 if poem.form.repeat else len(poem.lines) == size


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
        return list(_as_sung_before(poem))
    if form and form.syllables and has_places(poem):
        return list(islice(cycle(form.syllables), len(poem.lines)))
    return [None] * len(poem.lines)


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


def line_fits(poem: Poem, prosody: Prosody) -> Sequence["LineFit | None"]:
    """How each line is read in the form's metre, where it has a place in one."""
    metre = poem.form.metre if poem.form else None
    lines = zip(poem.english, wanted_feet(poem), strict=True)
    wanted = [MetricalLine(text, metre, feet) for text, feet in lines if metre in FOOT and feet]
    return prosody.fitter.fit(wanted) if wanted else [None] * len(poem.lines)


def models(poem: Poem) -> Iterator[tuple[slice, slice]]:
    """Each stanza of a song, with the first one that is sung to the same tune."""
    first: dict[str | int, slice] = {}
    for stanza, size, section in zip(poem.stanza_slices, poem.sizes, poem.sections, strict=True):
        yield stanza, first.setdefault(section or size, stanza)


def _as_sung_before(poem: Poem) -> Iterator[Length | None]:
    for stanza, model in models(poem):
        size = stanza.stop - stanza.start
        if stanza == model or size != model.stop - model.start:
            yield from [None] * size
            continue
        for tally in poem.tallies[model]:
            yield Length(tally.possible[0], tally.possible[-1]) if tally.mask else None
