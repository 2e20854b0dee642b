"""The kinds of file that can be read, and all that differs between them."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple, Protocol

from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.limits import MARKUP_CAPACITY, PLAIN_CAPACITY, Capacity

Reader = Callable[[Builder, int, int], None]  # reads `source[first:last]` into the builder


class Editing(Protocol):
    """What a reader's module may offer, so that an action can be tried before it is offered."""

    def structure(self, rows: Sequence[str]) -> tuple[list[str], list[str]]:
        """The markup and the words, less Syllabify's own comments."""

    def spellings(self, text: str) -> list[str]:
        """Ways to write text that may make it read as itself."""

    def rows_around(self, source: Sequence[str], row: int) -> list[int]:
        """Few rows that read on their own as they do in the file."""


class Comment(NamedTuple):
    opening: str
    closing: str = ""  # none where the row's end closes it

    def around(self, text: str) -> str:
        return f"{self.opening} {text} {self.closing}".rstrip()


class Format(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    language_ids: tuple[str, ...]  # as editors send them
    reader_name: str  # "module.function", in this package
    comment: Comment | None
    always_walked: bool  # if not, a folder's file is read only where a form is declared for it
    capacity: Capacity = MARKUP_CAPACITY
    is_data: bool = False  # each string is an entry, and there is no front matter
    form: str = ""  # of its poems, unless another is declared
    searched: str = ""  # where poems are looked for, if not in all the text

    @property
    def reader(self) -> Reader:
        """Imported when first needed, since a short run is mostly imports."""
        module, function = self.reader_name.split(".")
        reader: Reader = getattr(import_module(f"{__package__}.{module}"), function)
        return reader

    @property
    def editing(self) -> Editing | None:
        module = import_module(self.reader.__module__)
        return module if hasattr(module, "structure") else None


_IN_DATA = 'in {} with line breaks, and {} such as "text", "haiku", "lines" or "line1"'

PLAIN = Format(
    name="plain",
    extensions=(".txt", ".text", ".haiku", ".poem"),
    language_ids=("plaintext", "text", "haiku"),
    reader_name="plain.read_plain",
    comment=Comment("#"),
    always_walked=True,
    capacity=PLAIN_CAPACITY,
)
MARKDOWN = Format(
    name="markdown",
    extensions=(".md", ".markdown", ".mdown", ".mkd", ".qmd"),
    language_ids=("markdown", "quarto"),
    reader_name="markdown.read_markdown",
    comment=Comment("<!--", "-->"),
    always_walked=True,
)
MDX = Format(
    name="mdx",
    extensions=(".mdx",),
    language_ids=("mdx", "markdown.mdx"),
    reader_name="markdown.read_mdx",
    comment=Comment("{/*", "*/}"),
    always_walked=True,
)
ORG = Format(
    name="org",
    extensions=(".org",),
    language_ids=("org",),
    reader_name="org.read_org",
    comment=Comment("#"),
    always_walked=True,
)
HTML = Format(
    name="html",
    extensions=(".html", ".htm"),
    language_ids=("html",),
    reader_name="pages.read_html",
    comment=Comment("<!--", "-->"),
    always_walked=False,
)
TEI = Format(
    name="tei",
    extensions=(".xml", ".tei"),
    language_ids=("xml", "tei"),
    reader_name="pages.read_tei",
    comment=Comment("<!--", "-->"),
    always_walked=False,
)
JSON = Format(
    name="json",
    extensions=(".json", ".jsonl", ".ndjson"),
    language_ids=("json", "jsonl"),
    reader_name="json_poems.read_json",
    comment=None,
    is_data=True,
    always_walked=False,
    searched=_IN_DATA.format("strings", "under keys"),
)
YAML = Format(
    name="yaml",
    extensions=(".yaml", ".yml"),
    language_ids=("yaml",),
    reader_name="yaml_poems.read_yaml",
    comment=Comment("#"),
    is_data=True,
    always_walked=False,
    searched=_IN_DATA.format("strings", "under keys"),
)
CSV = Format(
    name="csv",
    extensions=(".csv", ".tsv"),
    language_ids=("csv", "tsv"),
    reader_name="tables.read_table",
    comment=None,
    is_data=True,
    always_walked=False,
    searched=_IN_DATA.format("cells", "in columns"),
)
LATEX = Format(
    name="latex",
    extensions=(".tex", ".ltx"),
    language_ids=("latex", "tex", "plaintex"),
    reader_name="latex.read_latex",
    comment=Comment("%"),
    always_walked=False,
    searched=r"between \begin{verse} and \end{verse}",
)
CHORDPRO = Format(
    name="chordpro",
    extensions=(".cho", ".chopro", ".chordpro", ".chord", ".crd"),
    language_ids=("chordpro",),
    reader_name="song_sheets.read_chordpro",
    comment=Comment("#"),
    always_walked=True,
    form="song",
)
LRC = Format(
    name="lrc",
    extensions=(".lrc",),
    language_ids=("lrc", "lyrics"),
    reader_name="song_sheets.read_lrc",
    comment=Comment("#"),
    always_walked=True,
    form="song",
)
FORMATS = {
    it.name: it
    for it in (PLAIN, MARKDOWN, MDX, ORG, HTML, TEI, JSON, YAML, CSV, LATEX, CHORDPRO, LRC)
}


def format_of(path: str) -> Format | None:
    extension = os.path.splitext(path)[1].lower()
    return next((it for it in FORMATS.values() if extension in it.extensions), None)


def format_of_language(language_id: str) -> Format | None:
    return next((it for it in FORMATS.values() if language_id in it.language_ids), None)
