"""How large and how deep a text may be. Each limit is far above what verse needs."""

from typing import NamedTuple

from syllabify_lsp.core import LimitError

MAX_FILE_BYTES = 40_000_000
MAX_LINE = 100_000
MAX_WORD = 1_000
MAX_NESTING = 100
MAX_FRONT_MATTER_ROWS = 20_000
MAX_ALIASED = 1_000_000  # characters that the aliases of a YAML file repeat
MAX_TABLE_CELLS = 2_000_000


class Capacity(NamedTuple):
    """How much of a format fits in 2 GB of address space, whatever the text is like."""

    size: int
    lines: int  # short ones cost far more than their size, and a block costs as much as a line

    def check_text(self, text: str) -> None:
        check_size(len(text), self.size)
        self.check_lines(text.count("\n") + text.count(" / "))

    def check_lines(self, count: int) -> None:
        if count > self.lines:
            raise LimitError(f"has more than the limit of {self.lines:,} lines and stanzas")


PLAIN_CAPACITY = Capacity(size=MAX_FILE_BYTES, lines=1_250_000)
MARKUP_CAPACITY = Capacity(size=8_000_000, lines=400_000)


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise LimitError(f"larger than the limit of {limit // 10**6} MB")


def check_table_cells(markdown: str) -> None:
    """A parser fills each row out to its table's width, so a short text can have very many."""
    tables = (block.split("\n") for block in markdown.split("\n\n") if "|" in block)
    cells = sum(len(rows) * max(row.count("|") for row in rows) for rows in tables)
    if cells > MAX_TABLE_CELLS:
        raise LimitError(f"has more than the limit of {MAX_TABLE_CELLS:,} table cells")


def overlong(text: str) -> str | None:
    """Which limit a line of text is past, if any."""
    if len(text) > MAX_LINE:
        return f"is longer than the limit of {MAX_LINE:,} characters"
    if len(text) > MAX_WORD and max(map(len, text.split()), default=0) > MAX_WORD:
        return f"has a word longer than the limit of {MAX_WORD:,} characters"
    return None


def too_deep(row: int) -> LimitError:
    return LimitError(f"line {row + 1} is nested deeper than the limit of {MAX_NESTING}")
