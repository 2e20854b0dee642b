"""A document's directives, and the form that they put in force at each block."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from syllabify_lsp.core import Span
from syllabify_lsp.engine.directives import Directive, parse_directive
from syllabify_lsp.forms.catalogue import Forms
from syllabify_lsp.markup.document import Document, Splice
from syllabify_lsp.markup.lines import Block, RawDirective
from syllabify_lsp.settings.globs import Globs

Origin = Literal["fence", "comment", "front matter", "--form", "glob", "path", "guess"]

# Blocks are marked in a bytearray, which is searched and spliced far faster than a list.
_PLAIN, _DIRECTED, _NEW_FORM = range(3)


class Declaration(NamedTuple):
    """A form, and what gave it."""

    form: str
    origin: Origin
    glob: Globs | None = None


class Declarations:
    def __init__(self, document: Document, forms: Forms, default: str) -> None:
        self._document = document
        self._forms = forms
        self._default = default
        self._parsed: dict[Block, list[Directive]] = {}
        self._marks = self._marks_of(document.blocks)
        self._keys = self._read_front_matter()
        self._file_form = self._find_file_form()

    def form_at(self, index: int) -> str:
        if fence := self._document.blocks[index].fence:
            return fence
        declaring = self._marks.rfind(_NEW_FORM, 0, index + 1)
        if declaring < 0:
            return self._file_form or self._default
        return self._comment_forms(self._document.blocks[declaring])[-1]

    def declaration_at(self, index: int) -> Declaration | None:
        """None where the document leaves the form to its default."""
        if self._document.blocks[index].fence:
            return Declaration(self.form_at(index), "fence")
        if self._marks.rfind(_NEW_FORM, 0, index + 1) >= 0:
            return Declaration(self.form_at(index), "comment")
        return self.of_file()

    def of_file(self) -> Declaration | None:
        return Declaration(self._file_form, "front matter") if self._file_form else None

    def changes_form(self, index: int) -> bool:
        return self._marks[index] == _NEW_FORM

    def directives(self) -> Iterator[tuple[Span, Directive]]:
        yield from ((key.span, directive) for key, directive in self._keys)
        for index in self._directed():
            yield from self.directives_in(index)

    def directives_in(self, index: int) -> Iterator[tuple[Span, Directive]]:
        block, top = self._document.blocks[index], self._document.starts[index]
        for raw, directive in zip(block.directives, self._parsed.get(block, ()), strict=True):
            yield raw.span._replace(line=top + raw.span.line), directive

    def distinct(self) -> set[Directive]:
        """What the comments say, wherever they stand."""
        return set(chain.from_iterable(self._parsed.values()))

    def update(self, splice: Splice) -> bool:
        """Follow an edit, and say whether it changed the form of blocks beyond those it touched."""
        before = [form for block in splice.removed for form in self._comment_forms(block)]
        for block in splice.removed:
            self._parsed.pop(block, None)
        self._marks[splice.at : splice.at + len(splice.removed)] = self._marks_of(splice.added)
        after = [form for block in splice.added for form in self._comment_forms(block)]
        file_form, keys, self._keys = self._file_form, self._keys, self._read_front_matter()
        touched = (it for block in (*splice.removed, *splice.added) for it in block.directives)
        if keys != self._keys or any(directive.origin != "comment" for directive in touched):
            self._file_form = self._find_file_form()
        return before[-1:] != after[-1:] or file_form != self._file_form

    def _marks_of(self, blocks: Sequence[Block]) -> bytearray:
        return bytearray([self._mark(block) if block.directives else _PLAIN for block in blocks])

    def _mark(self, block: Block) -> int:
        self._parsed[block] = [parse_directive(each, self._forms) for each in block.directives]
        return _NEW_FORM if self._comment_forms(block) else _DIRECTED

    def _comment_forms(self, block: Block) -> list[str]:
        pairs = zip(block.directives, self._parsed.get(block, ()), strict=True)
        return [
            directive.form
            for it, directive in pairs
            if it.origin == "comment" and directive.verb == "form"
        ]

    def _directed(self) -> list[int]:
        indexes = []
        for mark in (_DIRECTED, _NEW_FORM) if self._parsed else ():
            index = -1
            while (index := self._marks.find(mark, index + 1)) >= 0:
                indexes.append(index)
        return sorted(indexes)

    def _find_file_form(self) -> str | None:
        keys = [*self._keys]
        for block in (self._document.blocks[index] for index in self._directed()):
            keys += zip(block.directives, self._parsed[block], strict=True)
        for origin in ("form", "layout"):
            for key, directive in keys:
                if key.origin == origin and directive.verb:
                    return directive.form
        return None

    def _read_front_matter(self) -> list[tuple[RawDirective, Directive]]:
        return [
            (key, parse_directive(key, self._forms))
            for key in self._document.front_matter.directives
        ]
