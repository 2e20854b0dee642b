"""Gathering stanzas into poems, under a declared form."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from syllabify_lsp.core import NOT_ENGLISH, SILENT
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, Stanza, poem_of
from syllabify_lsp.forms.targets import with_elisions
from syllabify_lsp.layout.haibun import lacking_part, split_haibun
from syllabify_lsp.layout.labels import (
    is_code,
    is_dedication,
    is_epigraph,
    is_label,
    is_remark,
    may_be_label,
)
from syllabify_lsp.layout.linked import linked_poems
from syllabify_lsp.layout.stanzas import (
    NEAR,
    Found,
    are_notes,
    is_label_among,
    is_stray_label,
    miss,
    stanzas_in,
)
from syllabify_lsp.speech.phonemizer import Phonemizer

# What it costs to read a layout in each way, in syllables missed. The cheapest reading wins.
_STRAY_LABEL = 0.5
_STRAY_LINE = 1.6
_MISSING_LINE = 4.0
_FARTHEST = 9  # that a poem written a line to a paragraph may be, with no other lines beside it


def find_poems(
    blocks: Sequence[Stanza], form: Form, phonemizer: Phonemizer, *, sure: bool
) -> list[Poem]:
    """The poems in neighbouring blocks. `sure` says that there must be one."""
    prose: list[Stanza] = []
    if form.prose:
        prose, blocks = split_haibun(blocks, form)
    pairs = zip_longest(blocks, blocks[1:], fillvalue=())
    blocks = [block for block, below in pairs if not _is_preamble(block, below, form)]
    stanzas = (found for block in blocks for found in stanzas_in(block, form, phonemizer))
    if form.chain:
        poems = list(linked_poems(blocks, form, phonemizer))
    elif form.fewest_lines or form.may_be_one_phrase:
        poems = list(_brief_poems(stanzas, form))
    else:
        poems = _whole_poems(stanzas, form)
    if sure and not poems:
        poems = _only_poem(blocks, form)
    if sure and form.prose:
        poems = lacking_part(prose, poems, form)
    return [with_elisions(_in_one_language(poem, phonemizer), phonemizer) for poem in poems]


def _is_preamble(block: Stanza, below: Stanza, form: Form) -> bool:
    """Above a poem that is a line short, a dedication would be taken for its first line."""
    if not block or len(below) < 2:
        return False
    if len(block) == 1:
        ((line, tally),) = block
        return is_dedication(line.text) and all(want.miss(tally) for want in form.lengths[:1])
    return form.divided and is_epigraph([line for line, _ in block], [line for line, _ in below])


def _whole_poems(stanzas: Iterable[Found], form: Form) -> list[Poem]:
    poems: list[Poem] = []
    fewest = 2 if form.repeat else form.lines
    for whole, group in groupby(stanzas, lambda it: it.run_together or len(it.lines) >= fewest):
        if whole:
            poems += [_poem([stanza], form) for stanza in group]
        elif form.repeat:
            poems += _joined(list(group), form)
        else:
            poems += [poem for poem in _gathered(list(group), form) if not _is_remarks(poem, form)]
    return poems


def _brief_poems(stanzas: Iterable[Found], form: Form) -> Iterator[Poem]:
    """Where one line may be a poem, each stanza is one, unless it is spaced out line by line."""
    for alone, group in groupby(stanzas, lambda stanza: len(stanza.lines) == 1):
        kept = [it for it in group if not (alone and is_stray_label(it.lines, form))]
        size = form.lines if alone and _are_spaced([it.lines[0] for it in kept], form) else 1
        for at in range(0, len(kept), size):
            poem = _poem(kept[at : at + size], form)
            if not (len(poem.lines) < max(form.lines, 2) and is_remark(poem.lines)):
                yield poem


def _are_spaced(lines: Stanza, form: Form) -> bool:
    poems = [lines[at : at + form.lines] for at in range(0, len(lines), form.lines)]
    return all(len(poem) == form.lines and miss(poem, form) <= NEAR for poem in poems)


def _in_one_language(poem: Poem, phonemizer: Phonemizer) -> Poem:
    """Its lines were counted apart if they share a row, or each has a paragraph."""
    if NOT_ENGLISH not in poem.tallies:
        return poem
    rows, texts = [line.row for line in poem.lines], [line.text for line in poem.lines]
    return poem._replace(
        tallies=tuple(phonemizer.among_neighbours(rows, texts, poem.tallies, gap=2))
    )


def _poem(stanzas: Sequence[Found], form: Form, doubt: str = "") -> Poem:
    first = stanzas[0]
    poem = poem_of([stanza.lines for stanza in stanzas], form, first.doubt or doubt)
    return poem._replace(run_together=first.run_together)


def _joined(lone: Sequence[Found], form: Form) -> list[Poem]:
    """Lines that each have a paragraph, as one stanza of a pattern that repeats."""
    lines = [stanza.lines[0] for stanza in lone if not is_stray_label(stanza.lines, form)]
    if len(lines) < form.lines or (form.lines > 1 and are_notes(lines, form)):
        return []
    return [poem_of([lines], form)]


def _is_remarks(poem: Poem, form: Form) -> bool:
    lines = list(zip(poem.lines, poem.tallies, strict=True))
    near = len(lines) == form.lines and miss(lines, form) <= NEAR
    return not near and not form.divided and is_remark(poem.lines)


def _only_poem(blocks: Sequence[Stanza], form: Form) -> list[Poem]:
    """Whatever text there is, unless it is far too long to be meant for the form."""
    stanzas = [[p for p in block if p[1] != SILENT and not is_label(p[0].text)] for block in blocks]
    stanzas = [stanza for stanza in stanzas if stanza]
    while len(stanzas) > 1 and len(stanzas[0]) == 1 and may_be_label(stanzas[0][0][0].text):
        del stanzas[0]
    if not stanzas:
        return []
    poem = poem_of(stanzas, form)
    room = form.total.most if form.total else sum(length.most for length in form.lengths)
    short = sum(tally.usual for tally in poem.tallies) <= 1.5 * (room or 10 * form.lines)
    verse_like = len(poem.lines) == form.lines and all(len(line.text) < 65 for line in poem.lines)
    return [poem] if short or verse_like else []


def _gathered(stanzas: Sequence[Found], form: Form) -> Iterator[Poem]:
    """Join stanzas that are each too short to be a poem, in the way that strains least."""
    if form.divided:
        stanzas = [s for s in stanzas if not is_label_among(s, stanzas, form)]
    lines = [pair for stanza in stanzas for pair in stanza.lines]
    labelled = not form.divided and any(is_stray_label(stanza.lines, form) for stanza in stanzas)
    if not labelled and _are_one_poem(lines, form):
        yield _poem(stanzas, form)
        return
    # For each stanza: the least cost from there on, where its group ends, whether that is a poem.
    best = [(0.0, 0, False)] * (len(stanzas) + 1)
    for first in reversed(range(len(stanzas))):
        best[first] = min(
            (cost + best[end][0], end, is_poem)
            for cost, end, is_poem in _groupings(stanzas, first, form)
        )
    first, stray = 0, ""
    while first < len(stanzas):
        _, end, is_poem = best[first]
        if not is_poem:
            stray = (
                ""
                if is_stray_label(stanzas[first].lines, form)
                else stanzas[first].lines[0][0].text
            )
        elif stray and end - first > 1:
            yield _poem(stanzas[first:end], form, f'"{stray[:40]}" was not read as part of it')
        else:
            yield _poem(stanzas[first:end], form)
        first, stray = end, "" if is_poem else stray


def _are_one_poem(lines: Stanza, form: Form) -> bool:
    """Just enough lines; or one too many or too few, where each is plainly of the form."""
    if len(lines) == form.lines:
        return form.divided or miss(lines, form) <= _FARTHEST
    return (
        abs(len(lines) - form.lines) == 1 < len(lines)
        and all(any(not want.miss(tally) for want in form.lengths) for _, tally in lines)
        and not any(is_remark([line]) for line, _ in lines)
    )


def _groupings(
    stanzas: Sequence[Found], first: int, form: Form
) -> Iterator[tuple[float, int, bool]]:
    lines = list(stanzas[first].lines)
    if is_stray_label(stanzas[first].lines, form):
        yield _STRAY_LABEL, first + 1, False
    elif len(lines) == 1:
        yield _STRAY_LINE, first + 1, False
    else:
        yield _MISSING_LINE * (form.lines - len(lines)), first + 1, True
    for end in range(first + 2, len(stanzas) + 1):
        lines += stanzas[end - 1].lines
        if len(lines) > form.lines * (1.4 if form.divided else 1):
            return
        if form.divided:
            yield _MISSING_LINE / 2 * abs(form.lines - len(lines)), end, True
        elif len(lines) == form.lines:
            yield miss(lines, form), end, True


def resembles_form(poem: Poem) -> bool:
    """Whether a string that was met in a data file is likely to be meant as a poem."""
    form, lines = poem.form, list(zip(poem.lines, poem.tallies, strict=True))
    if form is None or NOT_ENGLISH in poem.tallies or is_code(poem.lines):
        return False
    has_lines = len(lines) >= max(form.lines, 2) if form.repeat else len(lines) == form.lines
    return has_lines and miss(lines, form) <= NEAR * form.lines
