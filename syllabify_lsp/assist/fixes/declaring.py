"""The forms that a poem might be declared to have."""

from collections.abc import Callable
from itertools import cycle
from math import inf

from syllabify_lsp.assist.fixes.comments import plan_declaring
from syllabify_lsp.assist.places import Fix
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.forms.form import AUTO, FREE, Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.summary import summary
from syllabify_lsp.forms.targets import is_whole

_MOST_WEIGHED = 100  # lines of a poem


def plan_declarations(analysis: Analysis, poem: Poem, most: int) -> Callable[[], list[Fix]]:
    """The closest forms; and `free`, if the poem has a form now."""
    if len(poem.lines) < 2:
        return list
    misfits = {form: _misfit(poem, form) for form in analysis.engine.forms.values()}
    # Of forms that differ only in name, such as haiku and senryu, one is enough.
    by_shape: dict[str, str] = {}
    for form, misfit in sorted(misfits.items(), key=lambda pair: pair[1]):
        if misfit < inf:
            by_shape.setdefault(summary(form), form.name)
    block = analysis.document.block_at(poem.lines[0].row)
    if poem.form and analysis.regions.declarations.form_at(block) != AUTO:
        by_shape.pop(summary(poem.form), None)
    names = [*by_shape.values()][:most]
    if poem.form:
        names.append(FREE)
    declare = plan_declaring(analysis, poem)
    return lambda: [
        Fix(f"Declare the form: {name}", edits) for name in names if (edits := declare(name))
    ]


def _misfit(poem: Poem, form: Form) -> float:
    """Least for a form that asks much and gets it; infinite for one that is out of the question."""
    if poem.is_song and form.follows_first_stanza:
        return 0
    size = len(poem.lines)
    repeats = len(poem.sizes) > 1 if form.follows_first_stanza else form.repeat
    sized = size % form.lines == 0 if repeats else size == form.lines
    if form.chain or form.fewest_lines:
        sized = is_whole(poem._replace(form=form)) and not form.prose
    if form.chain and len(poem.sizes) == 1:  # only its stanzas would speak for it
        return inf
    if not sized or (form.total and form.total.distance(sum(it.usual for it in poem.tallies))):
        return inf
    tallies = poem.tallies[:_MOST_WEIGHED]
    missed = sum(want.miss(it) for want, it in zip(cycle(form.lengths), tallies)) / len(tallies)
    if missed >= 1:
        return inf
    return missed + (0 if form.lengths else 1) + (0.5 if form.repeat else 0)
