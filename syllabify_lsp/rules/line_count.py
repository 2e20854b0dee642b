"""The number of lines in a poem, and in each stanza."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.core import Finding, plural
from syllabify_lsp.forms.chains import stanza_sizes, wrong_stanza
from syllabify_lsp.forms.differences import extra_lines
from syllabify_lsp.forms.form import Chain, Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.metre import Length
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    poem, form = draft.poem, draft.poem.form
    if form is None:
        return
    if poem.lacks and not draft.unfinished:
        message = f"this {form.name} has no {poem.lacks}; it needs both prose and verse"
        yield Finding(RULE.name, poem.lines[0].whole, message)
    if poem.run_together:
        message = f"the lines of this {form.name} run together; put each on a row of its own"
        yield Finding(RULE.name, poem.lines[0].whole, message)
    elif form.follows_first_stanza:
        yield from _unlike_first_stanza(poem, draft.unfinished)
    elif form.chain:  # one that is whole, or may yet be, has been written out
        yield _broken_chain(poem, form, form.chain)
    elif not draft.is_placed:
        yield _wrong_total(poem, form)
    elif not draft.unfinished and 1 < len(poem.sizes) < len(poem.lines):
        yield from _wrong_stanza(poem, form)


def _unlike_first_stanza(poem: Poem, unfinished: bool) -> Iterator[Finding]:
    extra = list(extra_lines(poem))
    for stanza, (_, wanted) in zip(poem.stanza_slices, poem.sections, strict=False):
        has = stanza.stop - stanza.start
        may_grow = unfinished and stanza.stop == len(poem.lines)
        if has > wanted > 0 or (has < wanted and not may_grow):
            own = [it for it in extra if stanza.start <= it < stanza.stop]
            number = own[-1] if own else stanza.stop - 1
            message = f"{plural(has, 'line')}, expected {wanted} as the first time"
            yield Finding(RULE.name, poem.lines[number].whole, message)


def _broken_chain(poem: Poem, form: Form, chain: Chain) -> Finding:
    index = wrong_stanza(poem.sizes, form, chain)
    if index is None:
        stanzas = plural(len(poem.lines) // form.lines, "stanza")
        message = f"{stanzas}, expected at least {chain.least_stanzas} in this {form.name}"
        return Finding(RULE.name, poem.lines[-1].whole, message)
    if len(stanza_sizes(poem.sizes, form)) == 1:
        return _wrong_total(poem, form)
    return _stanza_finding(poem.stanzas[index], form.lines)


def _wrong_total(poem: Poem, form: Form) -> Finding:
    size = len(poem.lines)
    wanted = f"a multiple of {form.lines}" if form.repeat else form.lines
    if form.fewest_lines:
        wanted = f"{Length(form.fewest_lines, form.lines)}"
    message = f"{plural(size, 'line')}, expected {wanted} in this {form.name}"
    if not form.repeat and size % form.lines == 0:
        message += "; a blank line parts one poem from the next"
    elif not form.repeat and size == form.lines + 1:
        message += "; every line was read as verse, none as a title or byline"
    line = poem.lines[-1 if form.repeat else min(size - 1, form.lines)]
    if len(poem.sizes) == len(form.stanzas) > 1 and (odd := next(_wrong_stanza(poem, form), None)):
        return odd._replace(message=f"{message}; {odd.message}")
    return Finding(RULE.name, line.whole, message)


def _wrong_stanza(poem: Poem, form: Form) -> Iterator[Finding]:
    """Only the first, since it puts the rest out of step."""
    for lines, wanted in zip(poem.stanzas, form.stanzas, strict=False):
        if len(lines) != wanted:
            yield _stanza_finding(lines, wanted)
            return


def _stanza_finding(lines: Sequence[Line], wanted: int) -> Finding:
    message = f"{plural(len(lines), 'line')} in this stanza, expected {wanted}"
    return Finding(RULE.name, lines[-1].whole, message)


RULE = Rule(
    name="line-count",
    severity="error",
    description=(
        "A poem or a stanza has too many or too few lines. Titles, numbers and bylines are not"
        " counted. An editor waits with this while you are still adding lines."
    ),
    example="<!-- syllabify: form=haiku -->\nFrost on the window\nthe cat does not move",
    check=_check,
)
