"""The number of syllables in a line, or in a whole poem."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.core import NOT_ENGLISH, SILENT, Finding, Tally, Word, plural
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import is_whole, wanted_syllables
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.metre import Length
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule

_LONGEST = 160  # characters of a line that a message shows


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    poem, form = draft.poem, draft.poem.form
    for line, tally, wanted in _miscounted(draft):
        (words,) = prosody.phonemizer.read([line.text])
        said = _breakdown(line.text, words)
        message = f"{plural(tally.usual, 'syllable')}, expected {wanted}: {said}"
        yield Finding(RULE.name, line.whole, message)
    if form and form.total and is_whole(poem):
        yield from _wrong_totals(poem, form.lines, form.total)


def _miscounted(draft: Draft) -> Iterator[tuple[Line, Tally, Length]]:
    poem, form = draft.poem, draft.poem.form
    if form and (draft.is_placed or len(set(form.syllables)) == 1):
        targets = wanted_syllables(poem)
        for line, tally, wanted in zip(poem.lines, poem.tallies, targets, strict=True):
            if wanted and wanted.miss(tally):
                yield line, tally, wanted


def _wrong_totals(poem: Poem, size: int, wanted: Length) -> Iterator[Finding]:
    for start in range(0, len(poem.lines), size):
        tallies = poem.tallies[start : start + size]
        total = SILENT
        for tally in tallies:
            total = total.plus((tally.usual, *tally.possible))
        if NOT_ENGLISH not in tallies and wanted.miss(total):
            message = f"{plural(total.usual, 'syllable')} in all, expected {wanted}"
            if len(tallies) > 1:
                message += ": " + " + ".join(str(tally.usual) for tally in tallies)
            yield Finding(RULE.name, poem.lines[start + len(tallies) - 1].whole, message)


def _breakdown(text: str, words: Sequence[Word]) -> str:
    """The line with its syllables marked: a ket·tle starts to sing."""
    parts, at = [], 0
    for word in words:
        if word.start > _LONGEST:
            break
        parts += [text[at : word.start], "·".join(word.readings[0].syllables) or word.text]
        at = word.end
    whole = " ".join(("".join(parts) + text[at : at + 2 * _LONGEST]).split())
    return whole if len(whole) <= _LONGEST else whole[:_LONGEST] + "…"


RULE = Rule(
    name="syllable-count",
    severity="error",
    description=(
        "A line has too many or too few syllables for its form. It breaks the rule only when no"
        ' reading fits: "fire" may be one syllable or two, whichever the line needs.'
    ),
    example=(
        "<!-- syllabify: form=haiku -->\n"
        "Frost on the window\n"
        "a kettle starts to sing\n"
        "the cat does not move"
    ),
    check=_check,
    reads=lambda draft: [line for line, _, _ in _miscounted(draft)],
)
