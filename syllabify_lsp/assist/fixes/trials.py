"""Trying an edit on a copy of the rows around it, to see that it harms nothing."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product

from syllabify_lsp.assist.places import Change, Edit
from syllabify_lsp.core import Span, SyllabifyError
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.forms.form import AUTO
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.markup.document import Document
from syllabify_lsp.markup.formats import HTML, JSON, TEI, Format
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.markup.structure import Structure, spellings, structure_of

_REACH = 20  # rows copied on either side, and as many again to reach the edge of a block
_INLINE_MARKS = "[]*_`~=/"
_FENCE = re.compile(r"(?i)[\s>]*(?:```|~~~|#\+begin_|#\+end_)")


class Trial:
    """An excerpt as it reads, with or without an edit. Its rows count from its own first."""

    def __init__(self, analysis: Analysis, form: str) -> None:
        self.analysis = analysis
        self.form = form  # of its poems that declare none
        document = analysis.document
        self.lines = [
            line.moved(top)
            for block, top in zip(document.blocks, document.starts, strict=True)
            for line in block.lines
        ]
        self.kinds = [block.kind for block in document.blocks for _ in block.lines]
        self.texts = [line.text for line in self.lines]

    def poem_at(self, index: int) -> Poem | None:
        """The poem that has this line, or a part of it."""
        row = self.lines[index].row
        poems = self.analysis.poems_over(row, row)
        return next((it for it in poems if any(line.row == row for line in it.lines)), None)

    def forms(self) -> list[str]:
        """The form that is in force at each line."""
        declarations, blocks = self.analysis.regions.declarations, self.analysis.document.blocks
        return [declarations.form_at(at) for at, block in enumerate(blocks) for _ in block.lines]

    @cached_property
    def findings(self) -> Counter[tuple[str, str]]:
        found = self.analysis.findings_over(0, len(self.analysis.source))
        return Counter((finding.rule, finding.message) for finding in found)


class Excerpt:
    """It holds no part of the document, so it may be used on any thread."""

    def __init__(self, analysis: Analysis, poem: Poem, lines: Sequence[Line]) -> None:
        """`lines` are those of the poem near which it will be edited."""
        document = analysis.document
        rows = sorted({row for line in lines for row in _rows_around(document, line.row)})
        self.source = {row: document.source[row] for row in rows}
        self.format = document.format
        self.declared = analysis.regions.declarations.form_at(document.block_at(lines[0].row))
        self._indexes = {row: index for index, row in enumerate(rows)}
        self._engine = analysis.engine
        self._line = lines[0]
        self._guess = poem.form.name if poem.form and self.declared == AUTO else None

    def index_of(self, line: Line) -> int | None:
        """Which line of any trial holds this one; None if the copy does not read as the file."""
        row = self._indexes.get(line.row)
        return _index_in(self.original, line._replace(row=row)) if row is not None else None

    def rewritten(self, changes: Sequence[Change]) -> tuple[Edit, ...]:
        """Edits that make these changes, given in reading order; none if that is not safe."""
        rows = {row for it in changes for row in range(it.line.row, it.line.ending.line + 1)}
        if not rows <= self.source.keys():
            return ()
        choices = [_text_edits(it, self.source, self.format) for it in changes]
        return next((it for it in product(*choices) if self._keeps_markup(changes, it)), ())

    def _keeps_markup(self, changes: Sequence[Change], edits: Sequence[Edit]) -> bool:
        """Whether the edits make just these changes to the words, and none to anything else."""
        rows = self._edited(edits)
        if self.format is JSON:  # part of it is not JSON, and escaped text is safe
            changed = [self._indexes[edit.span.line] for edit in edits]
            old = structure_of([self.source[edit.span.line] for edit in edits], self.format)
            return old == structure_of([rows[at] for at in changed], self.format)
        if structure_of(rows, self.format).markup != self._structure.markup:
            return False
        texts, index = list(self.original.texts), None
        for line, start, end, text in reversed(changes):
            if (index := self.index_of(line)) is None:
                return False
            offset = self.original.lines[index].offset(line.start, self._indexes[line.row])
            texts[index] = texts[index][: offset + start] + text + texts[index][offset + end :]
        trial = self._read(rows, self.original.form)
        if index is None or trial.texts != texts:
            return False
        before, after = self.original.poem_at(index), trial.poem_at(index)
        return not (before and before.form) or bool(after and after.sizes == before.sizes)

    def keeps_page(self, edits: Sequence[Edit]) -> bool:
        """Whether the text is published as it was."""
        return structure_of(self._edited(edits), self.format) == self._structure

    def commented(self, edits: Sequence[Edit]) -> Trial | None:
        """How the text reads with comments added; None if they change the page or a line."""
        if not self.keeps_page(edits):
            return None
        trial = self._read(self._edited(edits), self.original.form)
        return trial if trial.texts == self.original.texts else None

    @cached_property
    def original(self) -> Trial:
        """Read under the declared form, or the poem's if that was a guess."""
        rows = list(self.source.values())
        trial = self._read(rows, self.declared)
        index = _index_in(trial, self._line._replace(row=self._indexes[self._line.row]))
        poem = trial.poem_at(index) if index is not None else None
        if self._guess and not (poem and poem.form):  # the rest of the file led to the guess
            return self._read(rows, self._guess)
        return trial

    @cached_property
    def _structure(self) -> Structure:
        return structure_of(list(self.source.values()), self.format)

    def _edited(self, edits: Iterable[Edit]) -> list[str]:
        rows = dict(self.source)
        for (row, start, end), text in sorted(edits, reverse=True):
            rows[row] = rows[row][:start] + text + rows[row][end:]
        return "\n".join(rows.values()).split("\n")

    def _read(self, rows: list[str], form: str) -> Trial:
        path = f"excerpt{self.format.extensions[0]}"
        try:
            return Trial(Analysis(self._engine, "\n".join(rows), path, form=form), form)
        except SyllabifyError:  # the copy starts inside a script, or an edit passes a limit
            return Trial(Analysis(self._engine, ""), form)


def _index_in(trial: Trial, line: Line) -> int | None:
    for index, whole in enumerate(trial.lines):
        if whole.holds(line.row, line.start):
            offset = whole.offset(line.start, line.row)
            return index if whole.text.startswith(line.text, offset) else None
    return None


def _rows_around(document: Document, row: int) -> list[int]:
    """Nearby rows. Deep inside one long block, those that open the block come first."""
    source, restarts = document.source, document.restarts
    if editing := document.format.editing:
        return editing.rows_around(source, row)
    floor = document.front_matter.rows
    top, bottom = max(row - _REACH, floor), min(row + _REACH + 1, len(source))
    above, below = bisect_right(restarts, top), bisect_right(restarts, bottom - 1)
    start = restarts[above - 1] if above else floor
    stop = restarts[below] if below < len(restarts) else len(source)
    bottom = min(stop, bottom + _REACH)
    if top - start <= _REACH:
        return [*range(start, bottom)]
    # A row that is not indented is inside no item of a list.
    top = next((at for at in range(top, top - _REACH, -1) if source[at][:1].strip()), top)
    if document.format in (HTML, TEI, JSON):
        return [*range(top, bottom)]
    fences = [at for at in range(start, top) if _FENCE.match(source[at])]
    if not fences:
        return [start, start + 1, *range(top, bottom)]
    is_inside_fence = len(fences) % 2 == 1
    return [fences[-1], *range(top, bottom)] if is_inside_fence else [*range(top, bottom)]


def _text_edits(change: Change, rows: Mapping[int, str], format: Format) -> list[Edit]:
    """Ways to make a change in its source row. There are none if markup runs through it."""
    line, start, end, text = change
    old = line.text[start:end]
    if old and text.endswith(f" {old}"):  # the old words need not be touched
        end, text, old = start, text.removesuffix(old), ""
    if old:
        span = line.span(start, end)
        spans = [span] if rows[span.line][span.start : span.end] == old else []
    else:
        spans = _gaps(line, start, rows)
    return [Edit(span, it) for it in dict.fromkeys(spellings(text, format)) for span in spans]


def _gaps(line: Line, offset: int, rows: Mapping[int, str]) -> list[Span]:
    """Places for new words: beside the old ones, or else outside the marks around those."""
    if offset:
        row, _, column = line.span(offset - 1, offset)
        outside = len(rows[row]) - len(rows[row][column:].lstrip(_INLINE_MARKS))
    else:
        row, column = line.row, line.start
        outside = len(rows[row][:column].rstrip(_INLINE_MARKS))
    return [Span(row, at, at) for at in dict.fromkeys([column, outside])]
