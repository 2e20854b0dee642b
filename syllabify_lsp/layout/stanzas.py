"""From a block of lines to the stanzas in it that could be verse of a given form."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from syllabify_lsp.core import NOT_ENGLISH, Tally
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Stanza
from syllabify_lsp.layout.labels import (
    header_size,
    is_header,
    is_label,
    is_note,
    is_prose,
    is_remark,
    is_title,
    may_be_label,
)
from syllabify_lsp.layout.margins import without_notes
from syllabify_lsp.layout.run_together import is_run_together
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.metre import Length
from syllabify_lsp.speech.phonemizer import Phonemizer

NEAR = 2  # syllables in all by which lines may miss a form and still be taken for it
_LINE_BREAKS = r"(?<!\d)[/|\\¶]++|[/|\\¶]++(?!\d)"
_PAUSES = (r"[~•·;\t]|(?<=\S) {3,}+", r"(?<=\s)[-–—]++(?=\s)|—|--", r"(?<=[,.!?])\s|(?<=\D,)")
_ABOUT_THE_POEM = (
    r"(?i)\b(?:haiku|tanka|poem|sonnet|limerick|couplet|stanza)s?\b|\d{4}|^\W*(?:\w+ )?by "
)
_WIDEST_LINE = 160  # characters
_MOST_LABELS = 3  # above a poem, or below it
_WORDS_OF_A_LABEL = 5  # at most, as a rule
_UNKNOWN_LENGTH = 14  # syllables in a long line, under a form that does not say


class Found(NamedTuple):
    lines: Stanza
    is_titled: bool = False
    doubt: str = ""
    run_together: bool = False


def stanzas_in(counted: Stanza, form: Form, phonemizer: Phonemizer) -> Iterator[Found]:
    """Prose is passed over, labels are trimmed, and a poem written on one line is unfolded."""
    spoken = list(without_notes(counted, phonemizer))
    if len(spoken) == form.lines > 1 and form.lengths and miss(spoken, form) <= NEAR:
        yield Found(spoken)
        return
    spoken = _without_editors_notes(spoken, form)
    if _is_paragraph(spoken, form) and not any(unfold(*pair, form, phonemizer) for pair in spoken):
        if is_run_together(" ".join(line.text for line, _ in spoken), form, phonemizer):
            yield Found(spoken, run_together=True)
        return
    rest: list[tuple[Line, Tally]] = []
    unfolded = False
    for pair in spoken:
        if parts := unfold(*pair, form, phonemizer):
            if rest and not all(may_be_label(line.text) for line, _ in rest):
                yield from _trimmed(rest, form)
            yield Found(parts)
            rest, unfolded = [], True
        else:
            rest.append(pair)
    if rest and not (unfolded and all(may_be_label(line.text) for line, _ in rest)):
        yield from _trimmed(rest, form)


def miss(lines: Stanza, form: Form) -> int:
    """By how many syllables in all these lines differ from the form's first ones."""
    if not form.lengths and form.total:
        share = Length(1, form.total.most // form.lines + 2)
        return sum([share.miss(tally) for _, tally in lines])
    return sum([want.miss(tally) for want, (_, tally) in zip(form.lengths, lines, strict=False)])


def unfold(line: Line, tally: Tally, form: Form, phonemizer: Phonemizer) -> Stanza:
    """The lines of a poem that is written on one, or nothing."""
    whole = sum([length.least for length in form.lengths])
    if tally.usual < max(0.65 * whole, form.lines) or len(line.text) > 2_000:
        return ()
    if form.repeat and " / " in line.text:
        stanza = _counted(_parted(line, _LINE_BREAKS), phonemizer)
        if len(stanza) > 1 and all(2 < tally.usual <= _longest(form) + 4 for _, tally in stanza):
            return stanza
    if form.lines == 1:
        return ()
    parts = _parted(line, _LINE_BREAKS)
    spaced = " / " in line.text or " | " in line.text
    if len(parts) == form.lines or (spaced and len(parts) > 1 and whole):
        stanza = _counted(parts, phonemizer)
        # A sentence with a slash in it is no poem, and nor is a row of links.
        allowed = NEAR if line.pieces and "|" in line.text else whole if spaced else 2 * NEAR
        room = 2 * (whole or _longest(form) * form.lines)
        if tally.usual < room and miss(stanza, form) <= allowed:
            return stanza
    for pause in _PAUSES if whole else ():
        if len(parts := _parted(line, pause)) == form.lines:
            stanza = _counted(parts, phonemizer)
            if miss(stanza, form) <= NEAR:
                return stanza
    return ()


def is_stray_label(lines: Stanza, form: Form) -> bool:
    """A line of metre may end in a colon, or be all names."""
    scans = form.metre and any(not want.miss(lines[0][1]) for want in form.lengths)
    return not scans and all(may_be_label(line.text) for line, _ in lines)


def are_notes(lone: Stanza, form: Form) -> bool:
    """Whether lines that each stand alone are all sentences, or all far from the form's lengths."""
    is_near = any(want.miss(tally) <= NEAR for want in form.lengths for _, tally in lone)
    return is_remark([line for line, _ in lone]) or bool(form.lengths and not is_near)


def is_label_among(stanza: Found, stanzas: Sequence[Found], form: Form) -> bool:
    """Where every line has a paragraph, standing alone does not make a label of one."""
    if len(stanza.lines) > 1 or not is_stray_label(stanza.lines, form):
        return False
    ((line, tally),) = stanza.lines
    is_spaced = all(len(it.lines) == 1 for it in stanzas)
    return not (is_spaced and _is_punctuated_verse(line.text, tally, form))


def _without_editors_notes(lines: list[tuple[Line, Tally]], form: Form) -> list[tuple[Line, Tally]]:
    """A stanza goes on past one, unless it stands between two poems."""
    kept = [pair for pair in lines if not is_note(pair[0].text)]
    return kept if form.repeat or len(kept) < 2 * form.lines else lines


def _counted(lines: list[Line], phonemizer: Phonemizer) -> Stanza:
    return list(zip(lines, phonemizer.tally([line.text for line in lines]), strict=True))


def _parted(line: Line, separator: str) -> list[Line]:
    cuts = [(0, 0), *(m.span() for m in re.finditer(separator, line.text)), (len(line.text), 0)]
    if len(cuts) == 2:
        return [line]
    parts = (line.part(start, end) for (_, start), (end, _) in pairwise(cuts))
    return [part for part in parts if part and any(map(str.isalnum, part.text))]


def _longest(form: Form) -> int:
    if not form.lengths and form.total:
        return form.total.most // form.lines + 2
    return max([length.most for length in form.lengths], default=_UNKNOWN_LENGTH)


def _is_paragraph(lines: Stanza, form: Form) -> bool:
    if _has_long_lines(lines, form):
        return False
    # Four characters to a syllable, and a few syllables more than a slip of the poet's.
    return bool(lines) and is_prose([line for line, _ in lines], width=4 * (_longest(form) + 4))


def _has_long_lines(lines: Stanza, form: Form) -> bool:
    """Whether lines as wide as prose are verse, under a form that lets them be of any length."""
    widths = [len(line.text) for line, _ in lines]
    if not widths or max(widths) > _WIDEST_LINE or form.lengths:
        return False
    if len(lines) == 1:
        text = lines[0][0].text
        is_sentence = text[0].isupper() and not text[-1].isalpha()
        return form.may_be_one_phrase and not is_sentence
    is_stanza = len(lines) % form.lines == 0 if form.chain else len(lines) in form.stanzas
    return is_stanza and 3 * widths[-1] > 2 * min(widths[:-1])


def _trimmed(lines: Stanza, form: Form) -> Iterator[Found]:
    bare = [line for line, _ in lines]
    if _is_paragraph(lines, form) or (len(bare) > 1 and is_header(bare)):
        return
    top = header_size(bare)
    if len(lines) - top < form.lines and not (top == len(lines) > 2):
        top = 0
    if top := top or _title_lines(lines, form):
        rest = _trimmed(lines[top:], form) if lines[top:] else ()
        yield from (it._replace(is_titled=True) for it in rest)
        return
    fitted = _fitted(lines, form)
    labels = _labels_in(lines, form)
    if fitted and (fitted.is_titled or labels.isdisjoint(line for line, _ in fitted.lines)):
        yield fitted
        return
    is_titled = False
    for labelled, group in groupby(lines, lambda pair: pair[0] in labels):
        stanza = list(group)
        if labelled:
            is_titled = True
        else:
            found = _fitted(stanza, form) or Found(stanza)
            yield found._replace(is_titled=found.is_titled or is_titled)


def _labels_in(lines: Stanza, form: Form) -> set[Line]:
    """Inside a stanza of metre, "Note: the milk is off, and so am I" is one more line of it."""
    labels = {line for line, _ in lines if is_label(line.text)}
    if not (labels and form.metre):
        return labels
    return labels - {
        line
        for (above, _), (line, tally), (below, _) in zip(lines, lines[1:], lines[2:], strict=False)
        if labels.isdisjoint([above, below])
        and len(line.text.split()) > _WORDS_OF_A_LABEL
        and any(length.miss(tally) <= NEAR for length in form.lengths)
    }


def _can_spare(size: int, top: int, form: Form) -> bool:
    """Whether a stanza can spare its first lines, where the form's size does not show a title."""
    if form.chain:
        return size % form.lines != 0
    return form.repeat or size - top in form.stanzas


def _title_lines(lines: Stanza, form: Form) -> int:
    """How many short lines in title case stand above lines that are not."""
    for top, (line, tally) in enumerate(lines[: _MOST_LABELS + 1]):
        if is_label(line.text):
            break
        if not is_title(line.text):
            return top if _can_spare(len(lines), top, form) else 0
        if 2 * tally.usual > _longest(form):
            break
    return 0


def _fitted(lines: Stanza, form: Form) -> Found | None:
    """The lines that make a whole poem, if all the others could be its title or its byline."""
    if all(line.emphasised for line, _ in lines):  # which then sets no line apart
        lines = [(line._replace(emphasised=False), tally) for line, tally in lines]
    size = len(lines) - len(lines) % form.lines if form.repeat else form.lines
    spare = len(lines) - size
    choices = [
        (miss(lines[top : top + size], form), -top)
        for top in range(max(0, spare - _MOST_LABELS), min(spare, _MOST_LABELS) + 1)
        if size
        and all(
            _may_head(*pair, form) or _is_numbered_title(lines, at, form)
            for at, pair in enumerate(lines[:top])
        )
        and all(_may_follow(*pair, form) for pair in lines[top + size :])
    ]
    if not choices:
        return None
    top = -min(choices)[1]
    if not top:
        return Found(lines[:size])
    title = lines[top - 1][0]
    is_sure = may_be_label(title.text) or title.emphasised
    doubt = "" if is_sure else f'"{title.text[:40]}" was read as the title'
    return Found(lines[top : top + size], is_titled=True, doubt=doubt)


def _may_head(line: Line, tally: Tally, form: Form) -> bool:
    shortest = min([length.least for length in form.lengths], default=0)
    return tally.usual < min(shortest - 1, 5) or _may_follow(line, tally, form)


def _is_numbered_title(lines: Stanza, at: int, form: Form) -> bool:
    """Under a number stands a title, if it has no stop and is too short to open the poem."""
    line, tally = lines[at]
    if not (at and form.lengths and is_label(lines[at - 1][0].text)):
        return False
    return (
        line.text[0].isupper()
        and line.text[-1].isalnum()
        and tally.usual < form.lengths[0].least - 1
    )


def _may_follow(line: Line, tally: Tally, form: Form) -> bool:
    remark = tally.usual > 2 * _longest(form)
    if remark or line.emphasised or tally == NOT_ENGLISH:
        return True
    return may_be_label(line.text) and not _is_punctuated_verse(line.text, tally, form)


def _is_punctuated_verse(text: str, tally: Tally, form: Form) -> bool:
    """A colon, a dash or brackets make no label of a line that is as long as the poem's."""
    if is_label(text) or is_title(text) or re.search(_ABOUT_THE_POEM, text):
        return False
    if not form.lengths:
        return not form.total and tally.usual >= _UNKNOWN_LENGTH // 2
    # "For my grandmother:" has five syllables by chance.
    is_chance = not form.metre and not text[0].islower()
    return not is_chance and any(not form.lengths[at].miss(tally) for at in (0, -1))
