"""The length that is shown for each line of a poem, in its hint and in hover."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from syllabify_lsp.core import Tally
from syllabify_lsp.forms.differences import differences
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import line_fits, wanted_syllables
from syllabify_lsp.prosody.metre import Length
from syllabify_lsp.prosody.prosody import Prosody

if TYPE_CHECKING:
    from syllabify_lsp.prosody.fit import LineFit


class Hint(NamedTuple):
    row: int
    column: int
    label: str  # "5", or "6/7" on a line that cannot fit
    broken: str = ""  # the rule that it breaks


class LineLength(NamedTuple):
    syllables: int
    expected: Length | None = None  # if they are too many or too few
    broken: str = ""  # the rule that says so


def line_length(tally: Tally, wanted: Length | None, fit: "LineFit | None") -> LineLength:
    if wanted and wanted.miss(tally):
        return LineLength(tally.usual, wanted, "syllable-count")
    if fit and fit.fault and fit.fault.expected:
        return LineLength(fit.length, fit.fault.expected, "metre")
    if fit and not (wanted and wanted.distance(fit.length)):
        return LineLength(fit.length)
    return LineLength(wanted.nearest(tally) if wanted else tally.usual)


def poem_hints(poem: Poem, prosody: Prosody) -> Iterator[Hint]:
    if poem.form and not poem.form.exact:
        yield from _song_hints(poem, prosody)
        return
    lengths = map(line_length, poem.tallies, wanted_syllables(poem), line_fits(poem, prosody))
    for line, length in zip(poem.lines, lengths, strict=True):
        if length.syllables or length.expected:
            row, _, column = line.ending
            yield Hint(row, column, _label(length), length.broken)


def _song_hints(poem: Poem, prosody: Prosody) -> Iterator[Hint]:
    """A difference is no fault, so it reads "9 (+1)" and not "9/8"."""
    lines = zip(
        poem.lines, poem.tallies, wanted_syllables(poem), differences(poem, prosody), strict=True
    )
    for line, tally, wanted, difference in lines:
        if syllables := line_length(tally, wanted, None).syllables:
            brief = difference.brief
            yield Hint(line.row, line.end, f"{syllables} ({brief})" if brief else str(syllables))


def _label(length: LineLength) -> str:
    syllables, expected, broken = length
    if expected is None:
        return str(syllables)
    if broken == "metre" or expected.least == expected.most:
        return f"{syllables}/{expected.most if syllables > expected.most else expected.least}"
    return f"{syllables}/{expected.least}-{expected.most}"
