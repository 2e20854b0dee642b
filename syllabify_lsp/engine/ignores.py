"""Which findings the `ignore` comments cover."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from syllabify_lsp.core import Finding, Span
from syllabify_lsp.engine.directives import Directive
from syllabify_lsp.engine.poems import list_poems
from syllabify_lsp.engine.regions import Regions
from syllabify_lsp.engine.tallies import Tallies
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.markup.document import Document

_REACH = 6  # blocks between a comment and its poem, such as a heading, a title and a fence


class _Comment(NamedTuple):
    span: Span
    order: Directive


class Ignores:
    def __init__(self, document: Document, regions: Regions, tallies: Tallies) -> None:
        self._tallies = tallies
        self._document = document
        self._regions = regions
        self._file_wide: list[Directive] = []
        self._comments: list[_Comment] = []
        self._by_row: dict[int, list[_Comment]] = {}
        for index, span, order in regions.declarations.orders():
            if order.verb == "ignore-file":
                self._file_wide.append(order)
            elif order.verb == "ignore":
                self._comments.append(_Comment(span, order))
                for row in self._scope(index, span.line):
                    self._by_row.setdefault(row, []).append(self._comments[-1])

    def covers(self, row: int, rule: str) -> bool:
        orders = [*self._file_wide, *(comment.order for comment in self._by_row.get(row, ()))]
        return any(order.covers(rule) for order in orders)

    def sift(self, findings: list[Finding]) -> list[Finding]:
        """The findings that are not ignored, and one for each comment that ignores none."""
        if not (self._comments or self._file_wide):
            return findings
        used = {
            comment
            for finding in findings
            for comment in self._by_row.get(finding.span.line, ())
            if comment.order.covers(finding.rule)
        }
        kept = [finding for finding in findings if not self.covers(finding.span.line, finding.rule)]
        if not any(order.covers("unused-ignore") for order in self._file_wide):
            kept += [_unused(comment) for comment in self._comments if comment not in used]
        return kept

    def _scope(self, index: int, row: int) -> Iterable[int]:
        """After a line, that line. Inside a stanza, the next. Otherwise the poem beside it."""
        for poem in self._poems_near(index):
            rows = [line.row for line in poem.lines]
            stanzas = [rows] if max(poem.sizes) == 1 else [rows[it] for it in poem.stanza_slices]
            if row in rows:
                return [row]
            if row < rows[0]:
                return rows
            for stanza in stanzas:
                if row < stanza[0] or row == stanza[-1] + 1:
                    return stanza
                if row < stanza[-1]:
                    return [next(below for below in stanza if below > row)]
        return ()

    def _poems_near(self, index: int) -> Iterator[Poem]:
        document, regions = self._document, self._regions
        end = min(index + _REACH, len(document.blocks))
        form = regions.at(end - 1)[1].form
        while form and form.repeat and not regions.ends_poem(end):
            end += 1
        blocks, rows = range(max(index - 1, 0), end), range(0)
        return (it for it in list_poems(document, regions, self._tallies, blocks, rows) if it.form)


def _unused(comment: _Comment) -> Finding:
    kind = " or ".join(sorted(comment.order.rules)) + " " * bool(comment.order.rules)
    return Finding("unused-ignore", comment.span, f"there is no {kind}finding here to ignore")
