"""What a poem's form asks of each of its lines."""

from collections.abc import Iterator
from itertools import cycle, islice

from syllabify_lsp.forms.form import Length, metrical_length
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.prosody.metre import FOOT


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
        return Length(metrical_length(form.metre, feet).least, feet * len(FOOT[form.metre]))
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
    if form and form.feet and (has_places(poem) or len(set(form.feet)) == 1):
        return list(islice(cycle(form.feet), len(poem.lines)))
    return [None] * len(poem.lines)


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
