"""The count at the end of each line."""

from itertools import pairwise
from weakref import WeakKeyDictionary

from syllabify_lsp.assist.hint_labels import Hint, poem_hints
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.regions import Region
from syllabify_lsp.layout.verse import labels_in
from syllabify_lsp.markup.lines import Block, Line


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
            hints = [it for poem in poems for it in poem_hints(poem, analysis.engine.prosody)]
            lines = [line for poem in poems for line in poem.lines]
            hints = self._placed(hints, lines, analysis.document.starts[first])
            self._of_poems[region] = hints
        return hints

    def _in_block(self, index: int) -> list[Hint]:
        """The usual counts of lines that are in no poem with a form."""
        analysis = self.analysis
        if not self._is_counted(index):
            return []
        block = analysis.document.blocks[index]
        if (hints := self._of_block.get(block)) is None:
            labels = set() if self._counts_prose else labels_in(block)
            hints = [
                Hint(line.ending.line, line.ending.end, str(tally.usual))
                for line, tally in analysis.tallies.counted(block)
                if tally.usual and line.row not in labels
            ]
            hints = self._placed(hints, block.lines, analysis.document.starts[index])
            self._of_block[block] = hints
        return hints

    def _placed(self, hints: list[Hint], lines: list[Line], top: int) -> list[Hint]:
        """A row's last hint goes after any markup, where the eye looks for it."""
        if self.analysis.document.format.is_data:
            return hints
        source = self.analysis.source
        wrapped = {line.row for line in lines if line.wraps}  # rows that end inside a line
        return [
            hint
            if hint.row == following.row or hint.row in wrapped
            else hint._replace(column=len(source[top + hint.row]))
            for hint, following in pairwise([*hints, Hint(-1, 0, "")])
        ]
