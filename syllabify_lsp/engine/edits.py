"""Telling from an edit where the writer is, since editors do not say where the cursor stands."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple


class Cursor(NamedTuple):
    row: int
    column: int
    row_deleted: bool = False  # so the text that is now in this row has not been touched


class RowChange(NamedTuple):
    """Rows that an edit replaced, from `first` on."""

    first: int
    old: Sequence[str]
    new: Sequence[str]

    def is_tidying(self, *, saving: bool) -> bool:
        """Whether it is the editor's work: trimming spaces, or formatting that keeps the words."""
        old, new = self.old, self.new
        if len(old) == len(new) == 1 and not saving:
            return new[0] in (old[0], old[0].rstrip())
        is_wide = min(len(old), len(new)) > 1
        return (saving or is_wide) and letters("".join(old)) == letters("".join(new))

    def is_paste(self, inserted: str) -> bool:
        """Whether it brings several lines. `inserted` is what was put over a selection of rows."""
        lines = [row for row in self.new if letters(row) and row not in self.old[:1]]
        gained = sum(map(bool, map(letters, self.new))) - sum(map(bool, map(letters, self.old)))
        is_rewritten = len(lines) > 1 and (gained > 1 or len(self.old) > 1)
        return is_rewritten or sum(bool(letters(row)) for row in inserted.split("\n")) > 1

    def cursor(self) -> Cursor:
        first, old, new = self
        last = first + len(new) - 1
        if len(old) != len(new) and old[-1] == new[-1] and new[-1].strip():
            if len(new) < len(old):
                return Cursor(last, 0, row_deleted=True)
            return Cursor(last - 1, len(new[-2]))
        ends = zip(reversed(old[-1]), reversed(new[-1]), strict=False)
        unchanged = list(takewhile(lambda pair: pair[0] == pair[1], ends))
        return Cursor(last, len(new[-1]) - len(unchanged))

    def moved(self, row: int) -> int:
        """Where a row is after tidying, which keeps the lines with words in their order."""
        first, old, new = self
        if row < first or len(old) == len(new):
            return row
        if row >= first + len(old):
            return row + len(new) - len(old)
        above = [at for at in range(row - first + 1) if letters(old[at])]
        worded = [at for at, text in enumerate(new) if letters(text)][: len(above)]
        shift = worded[-1] - above[-1] if worded else 0
        return min(row + shift, first + len(new) - 1)


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)
