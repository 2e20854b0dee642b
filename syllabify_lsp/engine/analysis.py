"""All that is known of one text: worked out when asked for, and kept up to date through edits."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from syllabify_lsp.core import Finding, Span, Tally
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.engine.ignores import Ignores
from syllabify_lsp.engine.passages import Passage, Passages
from syllabify_lsp.engine.poems import count_checked, list_poems, runs
from syllabify_lsp.engine.tallies import Tallies, fetch_together
from syllabify_lsp.forms.check import check_poem
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.rules import RULES
from syllabify_lsp.markup.document import Document
from syllabify_lsp.markup.files import Syntax, syntax_of

_STRIDE = 16  # blocks checked between two pauses of `work`
_FARTHEST = 40  # blocks on either side of a row in which its poem is looked for


class Typing(NamedTuple):
    """Where text is being added. A poem that ends there is not yet finished."""

    row: int
    mid_line: bool  # and nor is its last line


class Analysis:
    def __init__(
        self,
        engine: Engine,
        text: str,
        path: str = "",
        *,
        form: str | None = None,
        syntax: Syntax | None = None,
    ) -> None:
        """`syntax` is that of a text whose path does not tell."""
        self.engine = engine
        self.document = Document(text, syntax_of(path) or syntax or "plain", engine.forms)
        self.source = self.document.source
        self.tallies = Tallies(engine.speaker)
        default_form = engine.form_for(path, form)
        self.passages = Passages(self.document, self.tallies, engine.forms, default_form)
        self._ignores: Ignores | None = None

    def replace(self, first: int, last: int, rows: list[str]) -> None:
        """Put `rows` in place of `source[first:last]`. After an error only `source` is right."""
        splice = self.document.replace(first, last, rows)
        self.tallies.forget(splice.removed)
        self.passages.update(splice)
        self._ignores = None

    def counts(self) -> tuple[list[int], list[str], list[Tally]]:
        """The row, text and tally of every line, as columns, since a book has very many."""
        blocks, starts = self.document.blocks, self.document.starts
        spoken = [
            at for at, block in enumerate(blocks) if block.lines and self.passages.is_spoken(at)
        ]
        self.tallies.fetch([blocks[at] for at in spoken])
        return (
            [starts[at] + line.row for at in spoken for line in blocks[at].lines],
            [line.text for at in spoken for line in blocks[at].lines],
            list(chain.from_iterable([self.tallies.of(blocks[at]) for at in spoken])),
        )

    def findings(self, typing: Typing | None = None) -> list[Finding]:
        self.tallies.fetch(self.passages.to_count(self._all_blocks()))
        starts = self.document.starts
        near = self.passages.blocks_over(typing.row - 2, typing.row) if typing else range(0)
        unfinished = {passage for _, passage in self.passages.among(near)}
        found = [
            Finding("bad-directive", span, order.problem)
            for _, span, order in self.passages.declarations.orders()
            if order.problem
        ]
        for index, passage in self.passages:
            if not passage.poems:
                continue
            top = starts[index]
            if typing and passage in unfinished:
                ours = self._check_while(Typing(typing.row - top, typing.mid_line), passage)
            else:
                ours = self._check(passage)
            for rule, (row, start, end), message, severity in ours:
                found.append(Finding(rule, Span(top + row, start, end), message, severity))
        levels = self.engine.settings.rules
        return [
            Finding(rule, span, message, level)
            for rule, span, message, _ in sorted(self.ignores.sift(found), key=lambda it: it.span)
            if (level := levels.get(rule, RULES[rule].severity)) != "off"
        ]

    def work(self) -> Iterator[None]:
        """Do what `findings` needs a little at a time, for a caller that has more urgent work."""
        for start in range(0, len(self.document.blocks), _STRIDE):
            stride = self._all_blocks()[start : start + _STRIDE]
            if self.passages.is_checked(stride):
                continue
            self.tallies.fetch(self.passages.to_count(stride))
            for _, passage in self.passages.among(stride):
                self._check(passage)
                yield

    @property
    def ignores(self) -> Ignores:
        self._ignores = self._ignores or Ignores(self.document, self.passages)
        return self._ignores

    def poems_checked(self) -> int:
        return sum(map(count_checked, runs(self.passages, self._all_blocks())))

    def poems(self) -> list[Poem]:
        self.tallies.fetch(self.document.blocks)
        return list(list_poems(self.document, self.passages, self.tallies, self._all_blocks()))

    def poems_around(self, row: int) -> Iterator[Poem]:
        """The poems that stand together with a row; of a long one, only the stanzas near it."""
        blocks = self.passages.blocks_over(row, row)
        first, end = blocks.start, blocks.stop
        while blocks.start - first < _FARTHEST and not self.passages.ends_poem(first):
            first -= 1
        while end - blocks.stop < _FARTHEST and not self.passages.ends_poem(end):
            end += 1
        return list_poems(self.document, self.passages, self.tallies, range(first, end))

    def _all_blocks(self) -> range:
        return range(len(self.document.blocks))

    def _check(self, passage: Passage) -> list[Finding]:
        if passage.findings is None:
            speaker = self.engine.speaker
            passage.findings = [it for poem in passage.poems for it in check_poem(poem, speaker)]
        return passage.findings

    def _check_while(self, typing: Typing, passage: Passage) -> list[Finding]:
        found = []
        for poem in passage.poems:
            last, reach = poem.lines[-1].row, 2 if poem.form and poem.form.divided else 1
            unfinished = 0 <= typing.row - last <= reach
            found += check_poem(poem, self.engine.speaker, unfinished=unfinished)
            if typing.mid_line and typing.row == last:
                found = [finding for finding in found if finding.span.line != last]
        return found


def warm(analyses: Sequence[Analysis]) -> None:
    """Count the poems of many texts at once, so that the word model runs once for them all."""
    for _, group in groupby(analyses, lambda analysis: analysis.engine):
        fetch_together(
            [
                (analysis.tallies, block)
                for analysis in group
                for block in analysis.passages.to_count(analysis._all_blocks())
            ]
        )
