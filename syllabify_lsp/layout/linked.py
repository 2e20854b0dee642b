"""Gathering stanzas into poems, under a form that links each stanza to the next."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, Stanza, poem_of
from syllabify_lsp.layout.labels import is_label, is_remark
from syllabify_lsp.layout.stanzas import Found, are_notes, is_label_among, stanzas_in
from syllabify_lsp.speech.phonemizer import Phonemizer

_LIKE_THE_REST = 4  # syllables by which a line that stands alone may differ from the usual one
_FEW_NOTES = 2  # lines that each stand alone, and are too few to show a chain


def linked_poems(blocks: Sequence[Stanza], form: Form, phonemizer: Phonemizer) -> Iterator[Poem]:
    """A title or a number starts a new poem, unless it only numbers the stanzas."""
    stanzas: list[Found] = []
    for block in blocks:
        is_number = len(block) == 1 and is_label(block[0][0].text)
        stanzas += [Found(block)] if is_number else stanzas_in(block, form, phonemizer)
    gathered: list[Found] = []
    for stanza in stanzas:
        is_apart = is_label_among(stanza, stanzas, form)
        if (is_apart or stanza.is_titled) and sum(len(it.lines) for it in gathered) > form.lines:
            yield from _poem(gathered, form)
            gathered = []
        if not is_apart:
            gathered.append(stanza)
    yield from _poem(gathered, form)


def _poem(stanzas: list[Found], form: Form) -> Iterator[Poem]:
    """Less any single lines above or below it that are no part of it."""
    full = [at for at, stanza in enumerate(stanzas) if len(stanza.lines) > 1]
    if full:
        lengths = sorted(tally.usual for at in full for _, tally in stanzas[at].lines)
        usual = lengths[len(lengths) // 2]
        below = stanzas[full[-1] + 1 : full[-1] + 2]
        stanzas = stanzas[full[0] : full[-1] + 1]
        stanzas += [it for it in below if _goes_on(it, usual, form)]
    elif len(stanzas) < 2 * form.lines and are_notes([it.lines[0] for it in stanzas], form):
        return
    if any(stanza.run_together for stanza in stanzas):
        yield poem_of([stanzas[0].lines], form)._replace(run_together=True)
    elif len(stanzas) > _FEW_NOTES or full:
        yield poem_of([stanza.lines for stanza in stanzas], form)


def _goes_on(lone: Found, usual: int, form: Form) -> bool:
    ((line, tally),) = lone.lines
    may_close = bool(form.chain and form.chain.closings)
    if is_remark([line]) and not may_close:
        return False
    return abs(tally.usual - usual) <= _LIKE_THE_REST or not is_remark([line])
