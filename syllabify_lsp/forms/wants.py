"""What a poem's form asks of each of its lines."""

from collections.abc import Iterator
from itertools import cycle, islice

from syllabify_lsp.forms.form import Length
from syllabify_lsp.forms.poem import Poem


def has_places(poem: Poem) -> bool:
    """Whether each line has a place in the form, as in a whole poem or the start of one."""
    return poem.form is not None and (poem.form.repeat or len(poem.lines) <= poem.form.lines)


def is_whole(poem: Poem) -> bool:
    if poem.form is None:
        return False
    size = poem.form.lines
    return len(poem.lines) % size == 0 if poem.form.repeat else len(poem.lines) == size


def may_grow(poem: Poem) -> bool:
    """Whether there is room for its last line, and for more in that line."""
    if poem.form is None or not has_places(poem):
        return False
    lengths = poem.form.lengths
    return (
        not lengths or poem.tallies[-1].usual <= lengths[(len(poem.lines) - 1) % len(lengths)].most
    )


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
