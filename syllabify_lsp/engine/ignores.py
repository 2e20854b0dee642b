"""Which findings the `ignore` comments cover."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import Finding, Span
from syllabify_lsp.engine.directives import Directive
from syllabify_lsp.engine.regions import Region, Regions
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.markup.document import Document

_REACH = 6  # blocks between a comment and its poem, such as a heading, a title and a fence


class _Comment(NamedTuple):
    span: Span
    directive: Directive
    rows: range  # that it covers


class Ignores:
    """True until the next edit. Only the comments near a row that is asked about are resolved."""

    def __init__(self, document: Document, regions: Regions) -> None:
        self._document = document
        self._regions = regions
        directives = regions.declarations.distinct()
        self._file_wide = [it for it in directives if it.verb == "ignore-file"]
        self._has_comments = any(it.verb == "ignore" for it in directives)
        self._comments_in = Cache(self._resolve)
        self._comments_near = Cache(self._find_near)
        self._poem_starts: dict[int, int] = {}

    def covers(self, row: int, rule: str) -> bool:
        return self._covers_file(rule) or bool(self._covering(row, rule))

    def sift(self, findings: list[Finding]) -> list[Finding]:
        """The findings that are not ignored, and one for each comment that ignores none."""
        kept, used = [], set()
        for finding in findings:
            covering = self._covering(finding.span.line, finding.rule)
            used.update(covering)
            if not (covering or self._covers_file(finding.rule)):
                kept.append(finding)
        if self._has_comments and not self._covers_file("unused-ignore"):
            for span, directive in self._regions.declarations.directives():
                if directive.verb == "ignore" and span not in used:
                    kept.append(_unused(span, directive))
        return kept

    def _covers_file(self, rule: str) -> bool:
        return any(directive.covers(rule) for directive in self._file_wide)

    def _covering(self, row: int, rule: str) -> list[Span]:
        if not self._has_comments or (index := self._document.block_at(row)) < 0:
            return []
        near = self._comments_near[index]
        return [it.span for it in near if row in it.rows and it.directive.covers(rule)]

    def _find_near(self, index: int) -> list[_Comment]:
        """The comments beside a block, at either end of its stanza, and above its poem."""
        blocks = self._document.blocks
        first, region = self._regions.at(index)
        stanza = self._document.stanza_of(index)
        start = self._poem_start(index) if region.form and region.form.repeat else first
        size = region.form.lines if region.form else 1
        near = {
            *range(index - size - _REACH, index + size + 1),
            *range(stanza.start - _REACH, stanza.start + 1),
            *range(start - _REACH, start + _REACH),
            stanza.stop - 1,
            first + len(region.blocks) - 1,
        }
        commented = (at for at in near if 0 <= at < len(blocks) and blocks[at].directives)
        return [comment for at in commented for comment in self._comments_in[at]]

    def _poem_start(self, index: int) -> int:
        start = index
        while start not in self._poem_starts and not self._regions.borders.ends_poem(start):
            start -= 1
        known = self._poem_starts.get(start, start)
        self._poem_starts.update(dict.fromkeys(range(start, index + 1), known))
        return known

    def _resolve(self, index: int) -> list[_Comment]:
        return [
            _Comment(span, directive, self._scope(index, span.line))
            for span, directive in self._regions.declarations.directives_in(index)
            if directive.verb == "ignore"
        ]

    def _scope(self, index: int, row: int) -> range:
        """After a line, that line. Inside a stanza, the next. Otherwise the poem beside it."""
        above = None  # the block of a poem that the comment has passed
        for first, region, poem in self._poems_near(index, row):
            top = self._document.starts[first]
            after = bisect_left(poem.lines, row - top, key=lambda line: line.ending.line)
            if after == len(poem.lines):
                last = top + poem.lines[-1].ending.line
                if row == last + 1 and not self._goes_on(last):
                    return self._stanza_rows(poem, after - 1, top)
                above = first + len(region.blocks) - 1
                continue
            line = poem.lines[after].moved(top)
            own_rows = range(line.row, line.ending.line + 1)
            if row in own_rows:
                return own_rows
            if after == 0 and not self._continues(poem, above, first):
                return self._poem_rows(poem, first)
            stanza = self._stanza_rows(poem, after, top)
            if row > stanza.start:
                return own_rows
            if after and top + poem.lines[after - 1].ending.line == row - 1:
                return self._stanza_rows(poem, after - 1, top)
            return stanza
        return range(0)

    def _poems_near(self, index: int, row: int) -> Iterator[tuple[int, Region, Poem]]:
        """From the last one above the row, each with its region and that region's first block."""
        blocks = range(max(index - 1, 0), min(index + _REACH, len(self._document.blocks)))
        for first, region in self._regions.among(blocks):
            own_row = row - self._document.starts[first]
            after = bisect_right(region.poems, own_row, key=lambda poem: poem.lines[0].row)
            for poem in region.poems[max(after - 1, 0) : after + 1]:
                yield first, region, poem

    def _goes_on(self, row: int) -> bool:
        """Whether a long stanza has more lines after the block of this row."""
        following = self._document.block_at(row) + 1
        return self._document.is_continued(following) and bool(
            self._document.blocks[following].lines
        )

    def _continues(self, poem: Poem, above: int | None, first: int) -> bool:
        """Whether this is a later stanza of a form that repeats."""
        if above is None or not (poem.form and poem.form.repeat):
            return False
        return not any(map(self._regions.borders.ends_poem, range(above + 1, first + 1)))

    def _stanza_rows(self, poem: Poem, number: int, top: int) -> range:
        ends = list(accumulate(poem.sizes)) if max(poem.sizes) > 1 else [len(poem.lines)]
        at = bisect_right(ends, number)
        lines = poem.lines[ends[at - 1] if at else 0], poem.lines[ends[at] - 1]
        first, last = top + lines[0].row, top + lines[1].ending.line
        document = self._document
        blocks = document.stanza_of(document.block_at(first))
        if len(blocks) > 1 and poem.form and poem.form.repeat:
            first = document.starts[blocks.start] + document.blocks[blocks.start].lines[0].row
            return range(first, self._row_of(blocks.stop))
        return range(first, last + 1)

    def _poem_rows(self, poem: Poem, first: int) -> range:
        top = self._document.starts[first]
        if not (poem.form and poem.form.repeat):
            return range(top + poem.lines[0].row, top + poem.lines[-1].ending.line + 1)
        end = first + 1
        while not self._regions.borders.ends_poem(end):
            end += 1
        return range(top + poem.lines[0].row, self._row_of(end))

    def _row_of(self, index: int) -> int:
        document = self._document
        return document.starts[index] if index < len(document.starts) else len(document.source)


def _unused(span: Span, directive: Directive) -> Finding:
    kind = f"{' or '.join(sorted(directive.rules))} finding".lstrip()
    return Finding("unused-ignore", span, f"there is no {kind} here to ignore")
