"""The count at the end of each line."""

from collections.abc import Iterator
from itertools import pairwise
from weakref import WeakKeyDictionary

from syllabify_lsp.assist.hint_labels import Hint, poem_hints
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.regions import Region
from syllabify_lsp.forms.poem import Stanza
from syllabify_lsp.layout.verse import labels_in


class Hinter:
    """Hints for one analysis. Those of a region are kept for as long as it stands."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._known: WeakKeyDictionary[Region, list[Hint]] = WeakKeyDictionary()

    def hints(self, first: int, last: int) -> list[tuple[int, int, str]]:
        """The row, column and label of each hint in these rows."""
        analysis, starts = self._analysis, self._analysis.document.starts
        blocks = analysis.regions.blocks_over(first, last)
        analysis.tallies.fetch(analysis.regions.to_count(blocks))
        hints = []
        for index, region in analysis.regions.among(blocks):
            top = starts[index]
            for row, column, label, rule in self._hints_in(region, index):
                if first <= top + row <= last:
                    if rule and not analysis.reports(top + row, rule):
                        label = label.partition("/")[0]
                    hints.append((top + row, column, label))
        return hints

    def _hints_in(self, region: Region, index: int) -> list[Hint]:
        analysis, top = self._analysis, self._analysis.document.starts[index]
        everywhere = analysis.engine.settings.hints.prose
        if region not in self._known:
            poems = [poem for poem in region.poems if everywhere or analysis.verse.shows(poem)]
            self._known[region] = self._placed(
                [it for p in poems for it in poem_hints(p, analysis.engine.phonemizer)], top
            )
        hints = self._known[region]
        in_poems = {hint.row for hint in hints}
        others: list[Hint] = []
        for at, (block, offset) in enumerate(
            zip(region.blocks, region.offsets, strict=True), index
        ):
            if everywhere and analysis.regions.is_spoken(at):
                left_out = in_poems
            elif not any(
                offset + it.row in in_poems for it in block.lines
            ) and analysis.verse.is_verse(at):
                left_out = {offset + row for row in labels_in(block)}
            else:
                continue
            usual = _usual(analysis.tallies.counted(block, offset))
            others += [hint for hint in usual if hint.row not in left_out]
        return sorted(hints + self._placed(others, top)) if others else hints

    def _placed(self, hints: list[Hint], top: int) -> list[Hint]:
        """A row's last hint goes after any markup, where the eye looks for it."""
        if self._analysis.document.format.is_data:
            return hints
        source = self._analysis.source
        return [
            Hint(row, column if row == following.row else len(source[top + row]), label, broken)
            for (row, column, label, broken), following in pairwise([*hints, Hint(-1, 0, "")])
        ]


def _usual(counted: Stanza) -> Iterator[Hint]:
    return (Hint(line.row, line.end, str(tally.usual)) for line, tally in counted if tally.usual)
