"""All that is known of one text: worked out when asked for, and kept up to date through edits."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby
from typing import TYPE_CHECKING

from syllabify_lsp.core import Finding, Span
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.engine.ignores import Ignores
from syllabify_lsp.engine.poems import checked_poems, list_poems
from syllabify_lsp.engine.regions import Region, Regions
from syllabify_lsp.engine.tallies import Tallies, fetch_together
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.layout.labels import is_prose
from syllabify_lsp.layout.paths import is_about_project
from syllabify_lsp.markup.document import Document
from syllabify_lsp.markup.formats import PLAIN, Format, format_of
from syllabify_lsp.rules.check import RULES, check_poem, read_ahead

if TYPE_CHECKING:
    from syllabify_lsp.engine.verse_finder import VerseFinder

_STRIDE = 128  # rows: about a millisecond's work
_FARTHEST = 40  # blocks on either side of a row in which its poem is looked for


class Analysis:
    def __init__(
        self,
        engine: Engine,
        text: str,
        path: str = "",
        *,
        form: str | None = None,
        format: Format | None = None,
    ) -> None:
        """`format` is that of a text whose path does not tell."""
        self.engine = engine
        self.document = Document(text, format_of(path) or format or PLAIN, engine.forms)
        self.source = self.document.source
        # In JSON, YAML and the like, a comment after a line would become part of the poem.
        known = format_of(path) or not os.path.splitext(path)[1]
        self.takes_comments = bool(known) and self.document.format.comment is not None
        self.tallies = Tallies(engine.phonemizer)
        default_form = engine.form_for(path, form, self.document.format)
        self.regions = Regions(self.document, self.tallies, engine.forms, default_form)
        self.borders = self.regions.borders
        self.path = path
        self._ignores: Ignores | None = None

    def replace(self, first: int, last: int, rows: list[str]) -> None:
        """Put `rows` in place of `source[first:last]`. After an error only `source` is right."""
        splice = self.document.replace(first, last, rows)
        self.tallies.forget(splice.removed)
        self.regions.update(splice)
        self._ignores = None

    def spoken_lines(self) -> tuple[list[int], list[str]]:
        """The row and the text of every line, as two columns, since a book has very many."""
        blocks, starts = self.document.blocks, self.document.starts
        columns = [
            self._sung_lines(at) if self.borders.is_song(at) else blocks[at].columns(starts[at])
            for at in filter(self.borders.is_spoken, self.all_blocks())
        ]
        return (
            list(chain.from_iterable(rows for rows, _ in columns)),
            list(chain.from_iterable(texts for _, texts in columns)),
        )

    def _sung_lines(self, index: int) -> tuple[list[int], list[str]]:
        """Of a block in a song, what the lead sings, or all of it if it is prose."""
        block, starts = self.document.blocks[index], self.document.starts
        first, region = self.regions.at(index)
        rows = {line.row + starts[index] - starts[first] for line in block.lines}
        sung = [line for poem in region.poems for line in poem.lines if line.row in rows]
        if not sung and block.kind == "stanza" and block.lines and is_prose(block.lines):
            return block.columns(starts[index])
        return [starts[first] + line.row for line in sung], [line.text for line in sung]

    def findings(self) -> list[Finding]:
        prefetch([self])
        found = [
            Finding("bad-directive", span, directive.problem)
            for span, directive in self.regions.declarations.directives()
            if directive.problem
        ]
        found += self._found_in(self.all_blocks())
        if not all(rule.needs_form for rule in RULES.values()):
            formless = (it for it in self.verse_over(0, len(self.source)) if it.form is None)
            found += (it for poem in formless for it in check_poem(poem, self.engine.prosody))
        return self.with_severities(self.ignores.sift(found))

    def findings_over(self, first: int, last: int) -> list[Finding]:
        """What is wrong with the verse in these rows, at a cost that the rest does not add to."""
        found = self._found_in(self.document.blocks_over(first, last))
        found = (finding for finding in found if first <= finding.span.line <= last)
        return self.with_severities([it for it in found if self.reports(it.span.line, it.rule)])

    def ending_of(self, span: Span) -> Span:
        """A finding's part in its last row, which is further down if it marks a wrapped line."""
        # Only a row's last line can be wrapped, and a row of JSON may hold a whole collection.
        for index in reversed(self.document.blocks_over(span.line, span.line)):
            block, top = self.document.blocks[index], self.document.starts[index]
            if after := block.first_from(span.line - top + 1):
                line = block.lines[after - 1].moved(top)
                return line.ending if line.whole == span else span
        return span

    def reports(self, row: int, rule: str) -> bool:
        return self.engine.settings.rules.get(rule) != "off" and not self.ignores.covers(row, rule)

    def unchecked(self) -> Iterator[list[Region]]:
        """The regions that `check` has yet to see, found a few at a time."""
        for row in range(0, len(self.source), _STRIDE):
            stride = self.document.blocks_over(row, row + _STRIDE - 1)
            if not self.regions.is_checked(stride):
                self.tallies.fetch(self.regions.to_count(stride))
                yield [region for _, region in self.regions.among(stride) if region.poems]

    def check(self, region: Region) -> list[Finding]:
        """It reads nothing that an edit changes, so it may run on another thread."""
        if region.findings is None:
            prosody = self.engine.prosody
            region.findings = [it for poem in region.poems for it in check_poem(poem, prosody)]
        return region.findings

    @cached_property
    def verse(self) -> "VerseFinder":
        from syllabify_lsp.engine.verse_finder import VerseFinder

        excluded = bool(self.path) and self.engine.settings.excludes(self.path)
        readme = is_about_project(self.path)
        return VerseFinder(self.document, self.regions, excluded=excluded, readme=readme)

    @property
    def ignores(self) -> Ignores:
        self._ignores = self._ignores or Ignores(self.document, self.regions)
        return self._ignores

    def poems_checked(self) -> int:
        return len(list(checked_poems(self.regions, self.all_blocks())))

    def poems(self) -> list[Poem]:
        self.tallies.fetch(self.document.blocks)
        return list(self.poems_over(0, len(self.source)))

    def poems_over(self, first: int, last: int) -> Iterator[Poem]:
        """The poems with lines in these rows or beside them; of a long one, only nearby stanzas."""

        def is_edge(index: int) -> bool:
            return self.borders.ends_poem(index) or self.document.is_continued(index)

        blocks = self.document.blocks_over(first, last)
        start, end = blocks.start, blocks.stop
        while blocks.start - start < _FARTHEST and not is_edge(start):
            start -= 1
        while end - blocks.stop < _FARTHEST and not is_edge(end):
            end += 1
        return list_poems(self.document, self.regions, self.tallies, range(start, end))

    def verse_over(self, first: int, last: int) -> Iterator[Poem]:
        """The same, less what an editor leaves alone as prose."""
        return filter(None, map(self.verse.verse_in, self.poems_over(first, last)))

    def all_blocks(self) -> range:
        return range(len(self.document.blocks))

    def _found_in(self, blocks: range) -> Iterator[Finding]:
        starts = self.document.starts
        for index, region in self.regions.among(blocks):
            if region.poems and (found := self.check(region)):
                top = starts[index]
                for rule, (row, start, end), message, severity in found:
                    yield Finding(rule, Span(top + row, start, end), message, severity)

    def with_severities(self, findings: list[Finding]) -> list[Finding]:
        levels = self.engine.settings.rules
        return [
            Finding(rule, span, message, level)
            for rule, span, message, _ in sorted(findings, key=lambda finding: finding.span)
            if (level := levels.get(rule, RULES[rule].severity)) != "off"
        ]


def prefetch(analyses: Sequence[Analysis], *, to_check: bool = True) -> None:
    """Count and read the poems of many texts at once, since each run of a word model has a cost."""
    for engine, group in groupby(analyses, lambda analysis: analysis.engine):
        cold = [analysis for analysis in group if not analysis.regions.all_read()]
        fetch_together(
            [(it.tallies, b) for it in cold for b in it.regions.to_count(it.all_blocks())]
        )
        if to_check:
            poems = [poem for it in cold for _, region in it.regions for poem in region.poems]
            read_ahead(poems, engine.prosody)
