"""Completion: the words of a directive, a refrain that is due, or a rhyme. Nothing in prose.

Some editors open the list unasked and accept it with Enter, so nothing is offered in place of what
may be finished.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from syllabify_lsp.assist.due import chain_above, endings_to_offer
from syllabify_lsp.assist.rhymes import find_rhymes
from syllabify_lsp.caches import Cache
from syllabify_lsp.core import Span, Tally, plural
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.directives import VERBS
from syllabify_lsp.engine.edits import letters
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.form import AUTO, FREE, Form
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.repetition import best_scheme, rhyme_groups
from syllabify_lsp.forms.summary import summary
from syllabify_lsp.forms.targets import due_line
from syllabify_lsp.prosody.metre import FOOT
from syllabify_lsp.rules.check import RULES
from syllabify_lsp.speech.folding import WORD, plain_spelling
from syllabify_lsp.speech.word_classes import CLOSED_TAGS

_DIRECTIVE = (
    r"(?i)(?:#|<!--)\s*syllabify\s*:\s*(?:(form|ignore|ignore-file)\s*=\s*(?:[\w-]+,\s*)*)?"
)
_KEY = r"(?i)(#\+)?form\s*[:=]\s*[\"']?"
_LONGEST_ROW = 400  # characters
_MOST_OF_A_REFRAIN = 0.6  # of its letters, which may be a refrain that the poet has shortened
_MOST_RHYMES = 60
_LONG_WORD = 5  # letters; the dictionary's shorter entries include many a word's first syllable


class Completion(NamedTuple):
    span: Span  # what is typed of it so far
    text: str
    detail: str
    kind: Literal["keyword", "refrain", "rhyme"]


def plan_completions(analysis: Analysis, row: int, column: int) -> Callable[[], list[Completion]]:
    """Read the document now, and give the slow rest of the work, which may run on any thread."""
    source, engine = analysis.source[row], analysis.engine
    if len(source) > _LONGEST_ROW:
        return list
    if keywords := list(_keywords(analysis, row, source[:column])):
        is_finished = any(it.text == source[it.span.start : column].lower() for it in keywords)
        return list if is_finished else lambda: keywords
    above = chain_above(analysis, row) or _poem_above(analysis, row)
    text = _text_before(analysis, row, column)
    if above is None or above.form is None or text is None:
        return list
    typed = re.findall(rf"(?:{WORD}['’]?)?$", text)[0]
    due = [line for line in _due_refrains(above) if line.lower().startswith(text.lower())]

    def complete() -> list[Completion]:
        if above.form and above.form.end_words:
            return [
                Completion(Span(row, column - begun, column), ending, "end word", "refrain")
                for ending, begun in endings_to_offer(above, text, engine.prosody)
                if source[:column].endswith(text[len(text) - begun :])
            ]
        is_word = _is_whole_word(typed, engine)
        if due and source[:column].endswith(text):
            span = Span(row, column - len(text), column)
            return [
                Completion(span, line, "refrain", "refrain")
                for line in due
                if letters(line[len(text) :])
                and not (is_word and len(text) >= _MOST_OF_A_REFRAIN * len(line))
            ]
        if is_word:
            return []
        span = Span(row, column - len(typed), column)
        return [
            Completion(span, word, f"{plural(count, 'syllable')}, rhymes with {partner}", "rhyme")
            for word, count, partner in _rhymes_that_fit(above, text, typed, engine)
        ]

    return complete


def _keywords(analysis: Analysis, row: int, before: str) -> Iterator[Completion]:
    typed = re.findall(r"[\w-]*$", before)[0]
    lead, span = before.removesuffix(typed), Span(row, len(before) - len(typed), len(before))
    directive, key = re.search(f"{_DIRECTIVE}$", lead), re.fullmatch(_KEY, lead)
    if key and (key[1] or row < analysis.document.front_matter.rows):
        verb = "form"
    elif directive:
        verb = (directive[1] or "").lower()
    else:
        return
    if verb == "form":
        names = {name: summary(form) for name, form in analysis.engine.forms.items()}
        names |= {FREE: "no checks", AUTO: "check only what looks like a haiku"}
    elif verb:
        names = {name: rule.description.partition(". ")[0] for name, rule in RULES.items()}
    else:
        names = {"form=" if name == "form" else name: "" for name in VERBS}
    for name, detail in names.items():
        yield Completion(span, name, detail, "keyword")


def _poem_above(analysis: Analysis, row: int) -> Poem | None:
    """The lines that come before this row in its poem, or in this round of a repeated pattern."""
    for poem in reversed(list(analysis.poems_over(max(row - 2, 0), row))):
        size = sum(line.row < row for line in poem.lines)
        if not (size and poem.form):
            continue
        gap = row - poem.lines[size - 1].row
        if gap > (2 if poem.form.divided else 1):
            return None
        start = 0
        if poem.form.repeat:
            stanza = poem.stanza_of(size - 1)
            start = size - (size - stanza.start) % poem.form.lines
        part = slice(start, size)
        if 0 < size - start < poem.form.lines:
            return Poem(poem.lines[part], poem.tallies[part], (size - start,), poem.form)
        return None
    return _first_line_above(analysis, row)


def _first_line_above(analysis: Analysis, row: int) -> Poem | None:
    """A line alone is no poem yet, but its second line is being begun."""
    for index, region in analysis.regions.among(analysis.regions.blocks_over(row - 1, row)):
        block, top = region.blocks[-1], analysis.document.starts[index] + region.offsets[-1]
        if (
            region.form
            and block.kind == "stanza"
            and [top + n.row for n in block.lines[:2]] == [row - 1]
        ):
            tallies = tuple(analysis.tallies.of(block))
            return Poem((block.lines[0].moved(top),), tallies, (1,), region.form)
    return None


def _text_before(analysis: Analysis, row: int, column: int) -> str | None:
    """The line's words up to the cursor; None if more follow it."""
    document, source = analysis.document, analysis.source[row]
    for index in analysis.regions.blocks_over(row, row):
        block, top = document.blocks[index], document.starts[index]
        for line in block.lines[block.first_from(row - top) :][:1]:
            if top + line.row == row:
                offset = line.offset(column)
                if letters(line.text[offset:]):
                    return None
                return line.text[:offset] + " " * (column > line.end)
    return None if source.strip(" \t>") else ""


def _due_refrains(above: Poem) -> list[str]:
    return list(filter(None, [due_line(above, len(above.lines))]))


def _is_whole_word(typed: str, engine: Engine) -> bool:
    """Whether a line could end in these letters as they are: "go", but not "da" or "gol"."""
    word = plain_spelling(typed)
    if len(word) >= _LONG_WORD or "'" in word:
        (words,) = engine.phonemizer.read([word])
        return any(it.readings[0].source != "model" for it in words)
    if any(word in listed for listed in CLOSED_TAGS.values()):
        return word != "a"
    # The nouns of two letters are such as "mo" and "re".
    return any(len(word) > 2 or usage.tag == "verb" for usage in engine.thesaurus.usages(word))


def _rhymes_that_fit(
    above: Poem, text: str, typed: str, engine: Engine
) -> list[tuple[str, int, str]]:
    """Each word, its syllables and the word that it rhymes with, commonest first.

    `above` has the poem's earlier lines, and `text` this one so far, which ends in `typed`.
    """
    form, number = above.form, len(above.lines)
    if form is None:
        return []
    read = engine.phonemizer.read([line.text for line in above.lines])
    groups = rhyme_groups(best_scheme(read, form, engine.prosody.rhymer)[0][: number + 1])
    used = [read[n][-1] for group in groups if number in group for n in group[:-1] if read[n]]
    if not used:
        return []
    (before,) = engine.phonemizer.tally([text.removesuffix(typed)])
    # Where the form sets no length, the lines above show that this one has hardly begun.
    shortest = min(tally.usual for tally in above.tallies)
    if typed and not form.lengths and 3 * before.usual < shortest:
        return []
    taken = {word.text.lower() for word in used}

    fits = Cache(partial(_fits, before, form, number))
    # The rhyme is surest in a word that ends on its stress, and is not a guess.
    partner = min(
        used,
        key=lambda word: (word.readings[0].stress[-1:] == "0", word.readings[0].source == "model"),
    )
    rhymes = find_rhymes(engine.rhyme_index, partner)
    if not any(rhyme.kind == "perfect" for rhyme in rhymes):
        rhymes = find_rhymes(engine.rhyme_index, partner, near=True)
    if typed.lower() in taken | {rhyme.word.lower() for rhyme in rhymes}:
        return []
    # "Believe" is a poor rhyme for "leave", however common it is.
    rhymes.sort(key=lambda rhyme: rhyme.kind == "identical")
    return [
        (typed + word[len(typed) :] if typed[:1].isupper() else word, count, partner.text)
        for word, count, stress, _ in rhymes
        if word.lower().startswith(typed.lower()) and word.lower() not in taken and fits[stress]
    ][:_MOST_RHYMES]


def _fits(before: Tally, form: Form, number: int, stress: str) -> bool:
    if form.syllables:
        least, most = form.syllables[number]
        if not least <= before.usual + len(stress) <= most:
            return False
    if form.metre is None or form.metre not in FOOT:
        return True
    foot = FOOT[form.metre]
    last_beat = (form.feet[number] - 1) * len(foot) + foot.index("+") + 1
    # A line of anapests often drops its first syllable.
    places = (last_beat - 1, last_beat) if form.metre == "anapestic" else (last_beat,)
    stressed = len(stress.rstrip("0")) or len(stress)
    # The last beat is on the last stress, or on a weak ending well clear of it: "memory".
    beats = {stressed, len(stress)} if len(stress) - stressed > 1 else {stressed}
    return any(
        before.usual + beat in places
        and all((beat - 1 - at) % len(foot) == 0 for at, level in enumerate(stress) if level == "1")
        for beat in beats
    )
