"""The count at the end of each line."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from syllabify_lsp.core import Tally
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.passages import Passage
from syllabify_lsp.forms.form import Length, metrical_length
from syllabify_lsp.forms.poem import Poem, Stanza
from syllabify_lsp.forms.wants import wanted_feet, wanted_syllables
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.metre import FOOT, Metre

_LONG = 200  # lines; of a block this long, only those asked for are counted


class Hint(NamedTuple):
    row: int
    column: int
    label: str  # "5", or "6/7" on a line that cannot fit
    broken: str = ""  # the rule that it breaks


class Hinter:
    """Hints for one analysis. Those of a passage are kept for as long as it stands."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._known: WeakKeyDictionary[Passage, list[Hint]] = WeakKeyDictionary()

    def hints(self, first: int, last: int) -> Iterator[tuple[int, int, str]]:
        """The row, column and label of each hint in these rows."""
        analysis, starts = self._analysis, self._analysis.document.starts
        blocks = analysis.passages.blocks_over(first, last)
        near = analysis.document.blocks[blocks.start : blocks.stop]
        analysis.tallies.fetch([block for block in near if len(block.lines) < _LONG])
        for index, passage in analysis.passages.among(blocks):
            top = starts[index]
            hints = self._known.get(passage)
            if hints is None:
                hints = self._hints_in(passage, index, range(first - top, last - top + 1))
            for row, column, label, broken in hints:
                if first <= top + row <= last:
                    if broken and not analysis.reports(top + row, broken):
                        label = label.partition("/")[0]
                    yield top + row, column, label

    def _hints_in(self, passage: Passage, index: int, rows: range) -> list[Hint]:
        analysis, lines = self._analysis, passage.blocks[0].lines
        top = analysis.document.starts[index]
        if not analysis.passages.is_spoken(index):
            return []
        if len(lines) >= _LONG and not passage.poems:
            lines = lines[_from_row(lines, rows.start) : _from_row(lines, rows.stop)]
            tallies = analysis.engine.speaker.tally([line.text for line in lines])
            return self._placed(list(_usual(list(zip(lines, tallies, strict=True)))), top)
        hints = [hint for poem in passage.poems for hint in self._fitted(poem)]
        in_poems = {hint.row for hint in hints}
        for block, offset in zip(passage.blocks, passage.offsets, strict=True):
            usual = _usual(analysis.tallies.counted(block, offset))
            hints += [hint for hint in usual if hint.row not in in_poems]
        self._known[passage] = self._placed(sorted(hints), top)
        return self._known[passage]

    def _placed(self, hints: list[Hint], top: int) -> list[Hint]:
        """A row's last hint goes after any markup, where the eye looks for it."""
        if self._analysis.document.syntax == "json":
            return hints
        source = self._analysis.source
        return [
            Hint(row, column if row == following.row else len(source[top + row]), label, broken)
            for (row, column, label, broken), following in pairwise([*hints, Hint(-1, 0, "")])
        ]

    def _fitted(self, poem: Poem) -> Iterator[Hint]:
        metre = poem.form.metre if poem.form else None
        wants = zip(wanted_syllables(poem), wanted_feet(poem), strict=True)
        for line, tally, (wanted, feet) in zip(poem.lines, poem.tallies, wants, strict=True):
            if wanted and wanted.miss(tally):
                yield Hint(line.row, line.end, f"{tally.usual}/{_brief(wanted)}", "syllable-count")
            elif metre and feet and tally.usual and not wanted:
                yield self._in_metre(line, tally, metre, feet)
            elif tally.usual:
                yield Hint(
                    line.row, line.end, str(wanted.nearest(tally) if wanted else tally.usual)
                )

    def _in_metre(self, line: Line, tally: Tally, metre: Metre, feet: int) -> Hint:
        full = feet * len(FOOT[metre])
        usual = Length(full, full) if metre == "iambic" else metrical_length(metre, feet)
        if usual.miss(tally):
            from syllabify_lsp.prosody.fit import misfit

            (words,) = self._analysis.engine.speaker.read([line.text])
            if (fault := misfit(words, metre, feet)) and fault.excess:
                label = f"{tally.usual}/{tally.usual - fault.excess}"
                return Hint(line.row, line.end, label, "metre")
        return Hint(line.row, line.end, str(usual.nearest(tally)))


def _usual(counted: Stanza) -> Iterator[Hint]:
    return (Hint(line.row, line.end, str(tally.usual)) for line, tally in counted if tally.usual)


def _from_row(lines: Sequence[Line], row: int) -> int:
    return bisect_left(lines, row, key=lambda line: line.row)


def _brief(length: Length) -> str:
    return str(length.least) if length.least == length.most else f"{length.least}-{length.most}"
