"""An open file's text as the editor holds it, and the editor's way of counting columns.

pygls's own store splits lines at form feeds, and splits the whole text again at each use.
"""

import io

from lsprotocol import types

from syllabify_lsp.core import Span

Json = dict[str, object]

BOM = "\ufeff"
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Text:
    def __init__(self, text: str, encoding: str) -> None:
        self.lines = _split(text)  # each with its line ending
        self._codec, self._unit = _CODECS[encoding]

    def change(self, where: types.Range | None, text: str) -> tuple[int, list[str], list[str]]:
        """Apply an edit. Gives the first line that it changed, the old lines and the new."""
        lines = self.lines
        if where is None:
            first, last = 0, len(lines)
        else:
            (first, start), (row, end) = sorted([self._index(where.start), self._index(where.end)])
            text, last = lines[first][:start] + text + lines[row][end:], row + 1
            if first and lines[first - 1].endswith("\r"):  # which a new "\n" would join
                first -= 1
                text = lines[first] + text
        old, new = lines[first:last], _split(text)
        if last < len(lines):
            new.pop()
        lines[first:last] = new
        head = _common_prefix(old, new)
        tail = _common_prefix(old[head:][::-1], new[head:][::-1])
        return first + head, old[head : len(old) - tail], new[head : len(new) - tail]

    def place(self, position: types.Position) -> tuple[int, int]:
        """The row and column as the engine counts them: in code points, after any BOM."""
        row, column = self._index(position)
        return row, max(column - self._bom_length(row), 0)

    def rows(self, where: types.Range | None) -> range:
        """A range that ends where a row starts has nothing of that row."""
        if where is None:
            return range(len(self.lines))
        start, end = where.start, where.end
        has_last_row = end.line == start.line or end.character > 0
        return range(start.line, end.line + 1 if has_last_row else end.line)

    def position(self, row: int, column: int) -> Json:
        return {"line": row, "character": self.column(row, column)}

    def column(self, row: int, column: int) -> int:
        line = self.lines[row]
        if line.isascii():
            return column
        before = line[: column + self._bom_length(row)]
        return len(before.encode(self._codec, "surrogatepass")) // self._unit

    def range(self, first: Span, last: Span | None = None) -> Json:
        """Of one span, or from its start to the end of another."""
        row, _, end = last or first
        return {"start": self.position(first.line, first.start), "end": self.position(row, end)}

    @property
    def newline(self) -> str:
        return self.lines[0][len(bare(self.lines[0])) :] or "\n"

    def _bom_length(self, row: int) -> int:
        return 1 if row == 0 and self.lines[0].startswith(BOM) else 0

    def _index(self, position: types.Position) -> tuple[int, int]:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self.lines):
            return len(self.lines) - 1, len(self.lines[-1])
        line = bare(self.lines[position.line])
        if line.isascii():
            return position.line, min(position.character, len(line))
        # A lone surrogate takes the room of a replacement character, and survives decoding as one.
        whole = line.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        before = whole.encode(self._codec)[: position.character * self._unit]
        return position.line, len(before.decode(self._codec, "ignore"))


def bare(line: str) -> str:
    return line.rstrip("\r\n")


def _split(text: str) -> list[str]:
    """The last line has no ending, and may be empty."""
    lines = io.StringIO(text, newline="").readlines()
    return [*lines, ""] if not text or text[-1] in "\r\n" else lines


def _common_prefix(old: list[str], new: list[str]) -> int:
    """How many lines both start with, always leaving one of each."""
    most = min(len(old), len(new)) - 1
    return next((at for at in range(most) if old[at] != new[at]), most)
