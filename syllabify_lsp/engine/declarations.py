"""A document's directives, and the form that they put in force at each block."""

from collections.abc import Iterator, Sequence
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

_DEEPEST = 12  # level of a section; Org's deeper ones count as this


class Declaration(NamedTuple):
    """A form, and what gave it."""

    form: str
    origin: Origin
    glob: Globs | None = None


class _Said(NamedTuple):
    """What the directives in one block say."""

    directives: Sequence[tuple[RawDirective, Directive]] = ()
    form: str = ""  # from here on, as is the next
    strictness: str = ""  # from a comment that gives no form


_NOTHING = _Said()


class Declarations:
    def __init__(self, document: Document, forms: Forms, default: str, signs: SongSigns) -> None:
        self._document = document
        self._forms = forms
        self._default = default
        self._signs = signs
        self._said: dict[Block, _Said] = {}  # for those that have directives
        self._sections: dict[Block, str] = {}  # the forms that headings declare
        # A byte for each block, as a bytearray is searched and spliced far faster than a list.
        self._levels, self._new_form, self._new_strictness = bytearray(), bytearray(), bytearray()
        self._follow(Splice(0, [], document.blocks))
        self._keys = self._parsed(document.front_matter.directives)
        self._file_form = self._find_file_form()

    def form_at(self, index: int) -> str:
        name = self._declared_at(index)
        return SONG if name == AUTO and self._signs.is_song(index) else name

    def is_guessed(self, index: int) -> bool:
        return self._declared_at(index) == AUTO

    def _declared_at(self, index: int) -> str:
        declaration = self.declaration_at(index)
        name = declaration.form if declaration else self._default
        comment = self._new_strictness.rfind(True, 0, index + 1)
        if comment < 0 or name not in self._forms:
            return name
        declared = max(self._new_form.rfind(True, 0, index + 1), self._section_at(index))
        if "strictness" in name and declared >= comment:
            return name
        return f"{name} strictness={self._said[self._document.blocks[comment]].strictness}"

    def declaration_at(self, index: int) -> Declaration | None:
        """None where the document leaves the form to its default."""
        blocks = self._document.blocks
        if fence := blocks[index].fence:
            return Declaration(fence, "fence")
        comment = self._new_form.rfind(True, 0, index + 1)
        if self._sections and (heading := self._section_at(index)) > comment:
            return Declaration(self._sections[blocks[heading]], "section")
        if comment >= 0:
            return Declaration(self._said[blocks[comment]].form, "comment")
        return self.of_file()

    def of_file(self) -> Declaration | None:
        return Declaration(self._file_form, "front matter") if self._file_form else None

    def changes_form(self, index: int) -> bool:
        if self._new_form[index] or self._new_strictness[index]:
            return True
        is_heading = self._sections and self._levels[index]
        return bool(is_heading and index) and self.form_at(index) != self.form_at(index - 1)

    def directives(self) -> Iterator[tuple[Span, Directive]]:
        yield from ((key.span, directive) for key, directive in self._keys)
        for index, block in enumerate(self._document.blocks):
            if block.directives:
                yield from self.directives_in(index)

    def directives_in(self, index: int) -> Iterator[tuple[Span, Directive]]:
        block, top = self._document.blocks[index], self._document.starts[index]
        for raw, directive in self._said.get(block, _NOTHING).directives:
            yield raw.span._replace(line=top + raw.span.line), directive

    def distinct(self) -> set[Directive]:
        """What the comments say, wherever they stand."""
        return {directive for said in self._said.values() for _, directive in said.directives}

    def update(self, splice: Splice) -> bool:
        """Follow an edit, and say whether it changed the form of blocks beyond those it touched."""
        before = self._outline(splice.removed)
        self._follow(splice)
        after = self._outline(splice.added)
        keys, file_form = self._keys, self._file_form
        self._keys = self._parsed(self._document.front_matter.directives)
        touched = (it for block in (*splice.removed, *splice.added) for it in block.directives)
        if keys != self._keys or any(it.origin in ("form", "layout") for it in touched):
            self._file_form = self._find_file_form()
        return self._signs.update(splice) or before != after or file_form != self._file_form

    def _follow(self, splice: Splice) -> None:
        for block in splice.removed:
            self._said.pop(block, None)
            self._sections.pop(block, None)
        added = [self._read(block) if block.directives else _NOTHING for block in splice.added]
        self._levels[splice.old] = [min(block.level, _DEEPEST) for block in splice.added]
        self._new_form[splice.old] = [bool(it.form) for it in added]
        self._new_strictness[splice.old] = [bool(it.strictness) for it in added]

    def _read(self, block: Block) -> _Said:
        directives, form, strictness = self._parsed(block.directives), "", ""
        for raw, directive in directives:
            strictness = directive.strictness or strictness
            if directive.verb == "form" and raw.origin == "comment":
                form = directive.form
            elif directive.verb == "form" and raw.origin == "section":
                self._sections[block] = directive.form
        self._said[block] = _Said(directives, form, strictness)
        return self._said[block]

    def _parsed(self, directives: Sequence[RawDirective]) -> list[tuple[RawDirective, Directive]]:
        return [(raw, parse_directive(raw, self._forms)) for raw in directives]

    def _section_at(self, index: int) -> int:
        """The heading of the innermost section around a block that declares a form, or -1."""
        level = _DEEPEST + 1
        while level > 1 and index >= 0:
            index = max([self._levels.rfind(outer, 0, index + 1) for outer in range(1, level)])
            if index < 0 or self._document.blocks[index] in self._sections:
                return index
            level = self._levels[index]
        return -1

    def _outline(self, blocks: Sequence[Block]) -> list[tuple[int, str | None, str, str]]:
        """All in these blocks that decides what form holds below them, and how far."""
        outline = []
        for block in blocks:
            _, form, strictness = self._said.get(block, _NOTHING)
            level = block.level if self._sections else 0  # a heading ends only a section's form
            outline.append((level, self._sections.get(block), form, strictness))
        return list(filter(any, outline))

    def _find_file_form(self) -> str | None:
        said = (self._said[block] for block in self._document.blocks if block.directives)
        keys = [*self._keys, *(pair for it in said for pair in it.directives)]
        for origin in ("form", "layout"):
            for key, directive in keys:
                if key.origin == origin and directive.verb:
                    return directive.form
        return None
