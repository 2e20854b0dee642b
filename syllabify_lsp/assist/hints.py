"""The count at the end of each line."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from syllabify_lsp.core import Tally
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.passages import Passage
from syllabify_lsp.forms.check import metre_fault
from syllabify_lsp.forms.form import Length, metrical_length
from syllabify_lsp.forms.poem import Poem, Stanza
from syllabify_lsp.forms.verse import labels_in
from syllabify_lsp.forms.wants import wanted_feet, wanted_syllables
from syllabify_lsp.prosody.metre import FOOT, Metre
from syllabify_lsp.speech.memo import forgetful
from syllabify_lsp.speech.speaker import Speaker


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

    def hints(self, first: int, last: int) -> list[tuple[int, int, str]]:
        """The row, column and label of each hint in these rows."""
        analysis, starts = self._analysis, self._analysis.document.starts
        blocks = analysis.passages.blocks_over(first, last)
        analysis.tallies.fetch(analysis.passages.to_count(blocks))
        rows, hints = range(first, last + 1), []
        for index, passage in analysis.passages.among(blocks):
            top = starts[index]
            for row, column, label, rule in self._hints_in(passage, index, rows):
                if first <= top + row <= last:
                    if rule and not analysis.reports(top + row, rule):
                        label = label.partition("/")[0]
                    hints.append((top + row, column, label))
        return hints

    def _hints_in(self, passage: Passage, index: int, rows: range) -> list[Hint]:
        analysis, top = self._analysis, self._analysis.document.starts[index]
        everywhere = analysis.engine.settings.hints.prose
        if passage not in self._known:
            poems = [poem for poem in passage.poems if everywhere or analysis.verse.shows(poem)]
            self._known[passage] = self._placed([it for p in poems for it in self._fitted(p)], top)
        hints = self._known[passage]
        in_poems = {hint.row for hint in hints}
        rows = range(rows.start - top, rows.stop - top)
        others: list[Hint] = []
        for at, (block, offset) in enumerate(
            zip(passage.blocks, passage.offsets, strict=True), index
        ):
            if everywhere and analysis.passages.is_spoken(at):
                left_out = in_poems
            elif not any(
                offset + it.row in in_poems for it in block.lines
            ) and analysis.verse.is_verse(at):
                left_out = {offset + row for row in labels_in(block)}
            else:
                continue
            usual = _usual(analysis.tallies.counted_over(block, offset, rows))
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

    def _fitted(self, poem: Poem) -> Iterator[Hint]:
        speaker, metre = self._analysis.engine.speaker, poem.form.metre if poem.form else None
        wants = zip(wanted_syllables(poem), wanted_feet(poem), strict=True)
        for line, tally, (wanted, feet) in zip(poem.lines, poem.tallies, wants, strict=True):
            if wanted and wanted.miss(tally):
                yield Hint(line.row, line.end, f"{tally.usual}/{_brief(wanted)}", "syllable-count")
            elif metre and feet and tally.usual and not wanted:
                yield Hint(line.row, line.end, *_in_metre(speaker, line.text, tally, metre, feet))
            elif tally.usual:
                yield Hint(
                    line.row, line.end, str(wanted.nearest(tally) if wanted else tally.usual)
                )


@forgetful(1 << 12)
def _in_metre(
    speaker: Speaker, text: str, tally: Tally, metre: Metre, feet: int
) -> tuple[str, str]:
    """A line's label, and the rule that it breaks. Kept, as an edit leaves most lines alone."""
    full = feet * len(FOOT[metre])
    usual = Length(full, full) if metre == "iambic" else metrical_length(metre, feet)
    if usual.miss(tally):
        # To pronounce a word at each key as it is typed would hold the hints up.
        (words,) = speaker.read([text], roughly=True)
        if (fault := metre_fault(words, metre, feet)) and fault.excess:
            return f"{tally.usual}/{tally.usual - fault.excess}", "metre"
    return str(usual.nearest(tally)), ""


def _usual(counted: Stanza) -> Iterator[Hint]:
    return (Hint(line.row, line.end, str(tally.usual)) for line, tally in counted if tally.usual)


def _brief(length: Length) -> str:
    return str(length.least) if length.least == length.most else f"{length.least}-{length.most}"
