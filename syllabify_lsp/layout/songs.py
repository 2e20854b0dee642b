"""Gathering the sung lines of a sheet into its sections."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from syllabify_lsp.core import NOT_ENGLISH, SILENT, Tally
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.poem import Poem, Stanza, poem_of
from syllabify_lsp.layout.counterparts import SungLine, SungStanza, matched, shares_words
from syllabify_lsp.layout.labels import is_prose
from syllabify_lsp.layout.margins import without_notes
from syllabify_lsp.layout.song_labels import (
    PLAYED,
    REPEATED,
    Label,
    is_direction,
    label_of,
    lead_of,
    may_sing_brackets,
    opening_label_of,
)
from syllabify_lsp.layout.stanzas import is_stray_label, stanzas_in
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.speech.phonemizer import Phonemizer

_GIVEN_COUNT = r"[(\[](\d\d?)(?: syllables?)?[)\]]$"
_WIDE = 72  # characters; lines of rap may be as long as this, but hold no sentences
_FEWEST_SPACED = 4  # lines that show a sheet to be double-spaced


def find_song(
    blocks: Sequence[Stanza], form: Form, phonemizer: Phonemizer, above: Sequence[SungStanza] = ()
) -> tuple[list[Poem], list[SungStanza]]:
    """The song, if there is one, and the stanzas that set its tunes. `above` are earlier ones."""
    stanzas = list(_sung_stanzas(_single_spaced(blocks), form, phonemizer))
    sung, sections, counterparts, models = matched(stanzas, above, exact=form.exact)
    if not sung:
        return [], models
    return [poem_of(sung, form)._replace(sections=sections, counterparts=counterparts)], models


def _single_spaced(blocks: Sequence[Stanza]) -> Sequence[Stanza]:
    """Where every line has a paragraph, only labels and prose part the stanzas."""
    lines = [pair for block in blocks for pair in block]
    if len(lines) < _FEWEST_SPACED or any(len(block) > 1 for block in blocks):
        return blocks
    return [list(run) for _, run in groupby(lines, lambda pair: len(pair[0].text) > _WIDE)]


def _sung_stanzas(
    blocks: Sequence[Stanza], form: Form, phonemizer: Phonemizer
) -> Iterator[SungStanza]:
    first_of_kind: dict[str, SungStanza] = {}
    announced: Label | None = None  # by a label that stands apart from its stanza
    for block in blocks:
        for label, rows in _labelled_parts(block, phonemizer):
            if label and not rows:
                # Chords alone may have stood under "[Intro]".
                is_played = label.kind in PLAYED and block[0][0].text != label.name
                announced = None if is_played else label
                continue
            for lines in filter(None, _stanzas(rows, label or announced, form, phonemizer)):
                stanza = SungStanza(lines, label or announced or Label("", ""))
                first = first_of_kind.setdefault(stanza.label.kind, stanza)
                if not label and _follows_a_cue(stanza, first):
                    stanza = stanza._replace(label=Label("", ""))
                yield stanza
                announced = None


def _follows_a_cue(stanza: SungStanza, first: SungStanza) -> bool:
    """A label alone may say to sing the chorus again, and what follows is then something else."""
    is_like = len(stanza.lines) == len(first.lines) and stanza.counts == first.counts
    return stanza.label.kind in REPEATED and not (is_like or shares_words(stanza, first))


def _labelled_parts(
    block: Stanza, phonemizer: Phonemizer
) -> Iterator[tuple[Label | None, list[tuple[Line, Tally]]]]:
    label: Label | None = None
    rows: list[tuple[Line, Tally]] = []
    for line, tally in block:
        if found := label_of(line) if label or rows else opening_label_of(line):
            if label or rows:
                yield label, rows
            label, rows = found, []
            if found.words is None:
                continue
            line, (tally,) = found.words, phonemizer.tally([found.words.text])
        if not is_direction(line.text):
            rows.append((line, tally))
    if label or rows:
        yield label, rows


def _stanzas(
    rows: Stanza, label: Label | None, form: Form, phonemizer: Phonemizer
) -> Iterator[list[SungLine]]:
    """Under a label, nearly anything is sung; elsewhere it may be prose."""
    texts = [line for line, _ in rows]
    if label and is_prose(texts, _WIDE) and any(". " in line.text for line in texts):
        return
    if label:
        lines = list(_sung_lines(list(without_notes(rows, phonemizer)), phonemizer))
        yield _with_given_counts(lines, rows) if label.is_original else lines
        return
    for found in stanzas_in(rows, form, phonemizer):
        if len(found.lines) > 1 or not is_stray_label(found.lines, form):
            yield list(_sung_lines(found.lines, phonemizer))


def _sung_lines(rows: Stanza, phonemizer: Phonemizer) -> Iterator[SungLine]:
    for number, (line, tally) in enumerate(rows):
        is_open = _unclosed(line.text) > 0 and all(
            _unclosed(it.text) >= 0 for it, _ in rows[number:]
        )
        lead = lead_of(line, is_open=is_open)
        if lead is line:
            yield SungLine((line, tally))
            continue
        counted = (lead, phonemizer.tally([lead.text])[0]) if lead else None
        in_full = (line, tally) if may_sing_brackets(line, lead) else None
        if in_full or (counted and counted[1] != SILENT):
            yield SungLine(counted, in_full)


def _unclosed(text: str) -> int:
    """Below 0 if it closes a bracket of a line above."""
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def _with_given_counts(lines: list[SungLine], rows: Stanza) -> list[SungLine]:
    """An original may give its counts: "Stille Nacht (3)". If it must, its stress is unknown."""
    given = {
        line.row: int(match[1]) for line, _ in rows if (match := re.search(_GIVEN_COUNT, line.text))
    }
    leads = [line.lead for line in lines if line.lead]
    is_english = all(
        tally.allows(given[line.row]) if line.row in given else tally != NOT_ENGLISH
        for line, tally in leads
    )
    counted = []
    for line, tally in leads:
        if count := given.get(line.row):
            tally = Tally(count, 1 << count)
        counted.append(SungLine((line, tally), is_english=is_english))
    return counted if given else lines
