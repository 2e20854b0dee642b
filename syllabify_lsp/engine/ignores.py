"""Which findings the `ignore` comments cover."""

from collections.abc import Iterable
from typing import NamedTuple

from syllabify_lsp.core import Finding, Span
from syllabify_lsp.engine.passages import Passages
from syllabify_lsp.forms.directives import Order
from syllabify_lsp.markup.document import Document

_REACH = 6  # blocks between a comment and its poem, such as a heading, a title and a fence


class _Comment(NamedTuple):
    span: Span
    order: Order


class Ignores:
    def __init__(self, document: Document, passages: Passages) -> None:
        self._document = document
        self._passages = passages
        self._file_wide: list[Order] = []
        self._comments: list[_Comment] = []
        self._by_row: dict[int, list[_Comment]] = {}
        for index, span, order in passages.declarations.orders():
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
        blocks, starts = self._document.blocks, self._document.starts
        rows = [starts[index] + line.row for line in blocks[index].lines]
        if row in rows:
            return [row]
        if rows and row > rows[-1]:
            return rows
        for first, passage in self._passages.among(range(index, min(index + _REACH, len(blocks)))):
            for poem in passage.poems:
                below = [starts[first] + line.row for line in poem.lines]
                if row < below[0]:
                    return below
                if row < below[-1]:
                    stanza = next(s for s in poem.stanzas if starts[first] + s[-1].row > row)
                    below = [starts[first] + line.row for line in stanza]
                    return below if row < below[0] else [next(n for n in below if n > row)]
        return ()


def _unused(comment: _Comment) -> Finding:
    kind = " or ".join(sorted(comment.order.rules)) + " " * bool(comment.order.rules)
    return Finding("unused-ignore", comment.span, f"there is no {kind}finding here to ignore")
