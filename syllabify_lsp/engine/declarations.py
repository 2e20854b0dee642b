"""A document's directives, and the form that they put in force at each block."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from syllabify_lsp.core import Span
from syllabify_lsp.engine.directives import Directive, parse_directive
from syllabify_lsp.engine.song_signs import SongSigns
from syllabify_lsp.forms.catalogue import Forms
from syllabify_lsp.forms.form import AUTO, SONG
from syllabify_lsp.markup.document import Document, Splice
from syllabify_lsp.markup.lines import Block, RawDirective
from syllabify_lsp.settings.globs import Globs

Origin = Literal["fence", "comment", "section", "front matter", "--form", "glob", "path", "guess"]

# Blocks are marked in a bytearray, which is searched and spliced far faster than a list.
_PLAIN, _DIRECTED, _NEW_FORM = range(3)
_DEEPEST = 12  # level of a section; Org's deeper ones count as this


class Declaration(NamedTuple):
    """A form, and what gave it."""

    form: str
    origin: Origin
    glob: Globs | None = None


class Declarations:
    def __init__(self, document: Document, forms: Forms, default: str, signs: SongSigns) -> None:
        self._document = document
        self._forms = forms
        self._default = default
        self._parsed: dict[Block, list[Directive]] = {}
        self._sections: dict[Block, str] = {}  # the forms that headings declare
        self._levels = _levels_of(document.blocks)
        self._marks = self._marks_of(document.blocks)
        self._new_strictness = self._strictness_marks(document.blocks)
        self._keys = self._read_front_matter()
        self._file_form = self._find_file_form()
        self._signs = signs

    def form_at(self, index: int) -> str:
        name = self._declared_at(index)
        return SONG if name == AUTO and self._signs.is_song(index) else name

    def is_plain(self) -> bool:
        """Whether nothing but a fence could put a form in force, so that no block need be asked."""
        is_declared = self._parsed or self._file_form or self._default != AUTO
        return not (is_declared or self._signs.has_any())

    def is_guessed(self, index: int) -> bool:
        return self._declared_at(index) == AUTO

    def _declared_at(self, index: int) -> str:
        declaration = self.declaration_at(index)
        name = declaration.form if declaration else self._default
        comment = self._new_strictness.rfind(True, 0, index + 1)
        if comment < 0 or name not in self._forms:
            return name
        declared = max(self._marks.rfind(_NEW_FORM, 0, index + 1), self._section_at(index))
        if "strictness" in name and declared >= comment:
            return name
        return f"{name} strictness={self._strictnesses([self._document.blocks[comment]])[-1]}"

    def declaration_at(self, index: int) -> Declaration | None:
        """None where the document leaves the form to its default."""
        blocks = self._document.blocks
        if fence := blocks[index].fence:
            return Declaration(fence, "fence")
        comment = self._marks.rfind(_NEW_FORM, 0, index + 1)
        if self._sections and (heading := self._section_at(index)) > comment:
            return Declaration(self._sections[blocks[heading]], "section")
        if comment >= 0:
            return Declaration(self._comment_forms(blocks[comment])[-1], "comment")
        return self.of_file()

    def of_file(self) -> Declaration | None:
        return Declaration(self._file_form, "front matter") if self._file_form else None

    def changes_form(self, index: int) -> bool:
        if self._marks[index] == _NEW_FORM or self._new_strictness[index]:
            return True
        is_heading = self._sections and self._levels[index]
        return bool(is_heading and index) and self.form_at(index) != self.form_at(index - 1)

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
        outline = self._outline(splice.removed)
        strictnesses = self._strictnesses(splice.removed)
        had_sections = bool(self._sections)
        for block in splice.removed:
            self._parsed.pop(block, None)
            self._sections.pop(block, None)
        self._levels[splice.at : splice.at + len(splice.removed)] = _levels_of(splice.added)
        self._marks[splice.at : splice.at + len(splice.removed)] = self._marks_of(splice.added)
        marks = self._strictness_marks(splice.added)
        self._new_strictness[splice.at : splice.at + len(splice.removed)] = marks
        after = [form for block in splice.added for form in self._comment_forms(block)]
        file_form, keys, self._keys = self._file_form, self._keys, self._read_front_matter()
        touched = (it for block in (*splice.removed, *splice.added) for it in block.directives)
        if keys != self._keys or any(it.origin in ("form", "layout") for it in touched):
            self._file_form = self._find_file_form()
        if self._signs.update(splice):
            return True
        if (had_sections or self._sections) and outline != self._outline(splice.added):
            return True
        if strictnesses != self._strictnesses(splice.added):
            return True
        return before[-1:] != after[-1:] or file_form != self._file_form

    def _marks_of(self, blocks: Sequence[Block]) -> bytearray:
        return bytearray([self._mark(block) if block.directives else _PLAIN for block in blocks])

    def _strictness_marks(self, blocks: Sequence[Block]) -> bytearray:
        return bytearray([bool(it.directives and self._strictnesses([it])) for it in blocks])

    def _strictnesses(self, blocks: Sequence[Block]) -> list[str]:
        """What the comments in these blocks say that give a strictness and no form."""
        directives = (it for block in blocks for it in self._parsed.get(block, ()))
        return [it.strictness for it in directives if it.strictness]

    def _mark(self, block: Block) -> int:
        self._parsed[block] = list(map(self._parse, block.directives))
        for raw, directive in zip(block.directives, self._parsed[block], strict=True):
            if raw.origin == "section" and directive.verb == "form":
                self._sections[block] = directive.form
        return _NEW_FORM if self._comment_forms(block) else _DIRECTED

    def _parse(self, raw: RawDirective) -> Directive:
        """A section has the text of a comment, "form=tanka", or the value of a key, "tanka"."""
        if raw.origin == "section":
            raw = raw._replace(origin="comment" if re.match(r"\w+=", raw.text) else "form")
        return parse_directive(raw, self._forms)

    def _section_at(self, index: int) -> int:
        """The heading of the innermost section around a block that declares a form, or -1."""
        level = _DEEPEST + 1
        while level > 1 and index >= 0:
            index = max([self._levels.rfind(outer, 0, index + 1) for outer in range(1, level)])
            if index < 0 or self._document.blocks[index] in self._sections:
                return index
            level = self._levels[index]
        return -1

    def _outline(self, blocks: Sequence[Block]) -> list[tuple[int, str | None, list[str]]]:
        """All in these blocks that decides how far a section's form holds."""
        return [
            (block.level, self._sections.get(block), self._comment_forms(block))
            for block in blocks
            if block.level or block.directives
        ]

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


def _levels_of(blocks: Sequence[Block]) -> bytearray:
    return bytearray([min(block.level, _DEEPEST) for block in blocks])
