"""The length that is shown for each line: at its end, and in hover."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from syllabify_lsp.core import Tally
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.regions import Region
from syllabify_lsp.forms.differences import differences
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import line_fits, wanted_syllables
from syllabify_lsp.layout.verse import labels_in
from syllabify_lsp.markup.lines import Block, Line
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


def _poem_hints(poem: Poem, prosody: Prosody) -> Iterator[Hint]:
    if poem.form and not poem.form.exact:
        yield from _song_hints(poem, prosody)
        return
    lengths = map(line_length, poem.tallies, wanted_syllables(poem), line_fits(poem, prosody))
    for line, length in zip(poem.lines, lengths, strict=True):
        if length.syllables or length.expected:
            yield _hint(line, _label(length), length.broken)


def _song_hints(poem: Poem, prosody: Prosody) -> Iterator[Hint]:
    """A difference is no fault, so it reads "9 (+1)" and not "9/8"."""
    lines = zip(
        poem.lines, poem.tallies, wanted_syllables(poem), differences(poem, prosody), strict=True
    )
    for line, tally, wanted, difference in lines:
        if syllables := line_length(tally, wanted, None).syllables:
            brief = difference.brief
            yield Hint(line.row, line.end, f"{syllables} ({brief})" if brief else str(syllables))


def _hint(line: Line, label: str, broken: str = "") -> Hint:
    row, _, column = line.ending
    return Hint(row, column, label, broken)


def _label(length: LineLength) -> str:
    syllables, expected, broken = length
    if expected is None:
        return str(syllables)
    if broken == "metre" or expected.least == expected.most:
        return f"{syllables}/{expected.most if syllables > expected.most else expected.least}"
    return f"{syllables}/{expected.least}-{expected.most}"


class Hinter:
    """Hints for one analysis. Those of a region or a block are kept for as long as it stands."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._counts_prose = analysis.engine.settings.hints.prose
        self._of_poems: WeakKeyDictionary[Region, list[Hint]] = WeakKeyDictionary()
        self._of_block: WeakKeyDictionary[Block, list[Hint]] = WeakKeyDictionary()

    def hints(self, first: int, last: int) -> list[tuple[int, int, str]]:
        """The row, column and label of each hint in these rows."""
        analysis = self.analysis
        blocks = analysis.document.blocks_over(first, last)
        analysis.tallies.fetch(analysis.regions.to_count(blocks))
        self._count_together(blocks)
        hints = []
        for index, region in analysis.regions.among(blocks):
            top = analysis.document.starts[index]
            for row, column, label, rule in self._in_region(region, index):
                if first <= top + row <= last:
                    if rule and not analysis.reports(top + row, rule):
                        label = label.partition("/")[0]
                    hints.append((top + row, column, label))
        return hints

    def _count_together(self, blocks: range) -> None:
        """Each run of the word model has a cost."""
        analysis = self.analysis
        new = [at for at in blocks if analysis.document.blocks[at] not in analysis.tallies]
        analysis.tallies.fetch(analysis.document.blocks[at] for at in filter(self._is_counted, new))

    def _is_counted(self, index: int) -> bool:
        if self._counts_prose:
            return self.analysis.borders.is_spoken(index)
        return self.analysis.verse.is_verse(index)

    def _in_region(self, region: Region, first: int) -> list[Hint]:
        if not region.poems and len(region.blocks) == 1:
            return self._in_block(first)
        hints = self._in_poems(region, first)
        if len(region.blocks) == 1 and not self._counts_prose:
            return hints
        taken = {hint.row for hint in hints}
        others = []
        for index, offset in enumerate(region.offsets, first):
            lines = self.analysis.document.blocks[index].lines
            if self._counts_prose or not any(offset + line.ending.line in taken for line in lines):
                others += [it._replace(row=offset + it.row) for it in self._in_block(index)]
        return sorted(hints + [hint for hint in others if hint.row not in taken])

    def _in_poems(self, region: Region, first: int) -> list[Hint]:
        if (hints := self._of_poems.get(region)) is None:
            analysis = self.analysis
            poems = [it for it in region.poems if self._counts_prose or analysis.verse.shows(it)]
            hints = [it for poem in poems for it in _poem_hints(poem, analysis.engine.prosody)]
            lines = [line for poem in poems for line in poem.lines]
            hints = self._after_markup(hints, lines, analysis.document.starts[first])
            self._of_poems[region] = hints
        return hints

    def _in_block(self, index: int) -> list[Hint]:
        """The usual counts of lines that are in no poem with a form."""
        analysis = self.analysis
        if not self._is_counted(index):
            return []
        block = analysis.document.blocks[index]
        if (hints := self._of_block.get(block)) is None:
            labels = set() if self._counts_prose else labels_in(block, analysis.verse.signs)
            hints = [
                _hint(line, str(tally.usual))
                for line, tally in analysis.tallies.counted(block)
                if tally.usual and line.row not in labels
            ]
            hints = self._after_markup(hints, block.lines, analysis.document.starts[index])
            self._of_block[block] = hints
        return hints

    def _after_markup(self, hints: list[Hint], lines: list[Line], top: int) -> list[Hint]:
        """A row's last hint goes after any markup, where the eye looks for it."""
        if self.analysis.document.format.is_data:
            return hints
        source = self.analysis.source
        wrapped = {line.row for line in lines if line.wraps}  # rows that end inside a line
        last_in_row = {hint.row: at for at, hint in enumerate(hints)}
        for row, at in last_in_row.items():
            if hints[at].column != len(source[top + row]) and row not in wrapped:
                hints[at] = hints[at]._replace(column=len(source[top + row]))
        return hints
