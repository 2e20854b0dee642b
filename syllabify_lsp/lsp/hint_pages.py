"""Hints as JSON, kept a page of rows at a time: an editor may ask for a whole file at each key."""

from bisect import bisect_left
from collections.abc import Iterable
from json.encoder import encode_basestring_ascii

from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.lsp.text import Text

PAGE = 128  # rows


class HintPages:
    def __init__(self, hinter: Hinter, text: Text) -> None:
        self.hinter = hinter
        self._text = text
        self._kept: dict[range, tuple[object, str]] = {}  # what each was made from, and its JSON

    def written(self, rows: range) -> str:
        """The hints in these rows, with commas between."""
        rows = range(rows.start, min(rows.stop, len(self._text.lines)))
        if len(rows) < 2 * PAGE:
            return written(self._text, self.hinter.hints(rows.start, rows.stop - 1))
        pages = [rows[start : start + PAGE] for start in range(0, len(rows), PAGE)]
        kept = self._kept = {page: self._kept.get(page, (None, "")) for page in pages}
        if stale := [page for page in pages if kept[page][0] != self._basis(page)]:
            hints = self.hinter.hints(stale[0].start, stale[-1].stop - 1)
            for page in stale:
                part = hints[bisect_left(hints, (page.start,)) : bisect_left(hints, (page.stop,))]
                kept[page] = self._basis(page), written(self._text, part)
        return ",".join([json for _, json in kept.values() if json])

    def _basis(self, page: range) -> object:
        return self._text.lines[page.start : page.stop], self.hinter.basis(page)


def written(text: Text, hints: Iterable[tuple[int, int, str]]) -> str:
    return ",".join(
        [
            f'{{"position":{{"line":{row},"character":{text.column(row, column)}}},'
            f'"label":{encode_basestring_ascii(label)},"paddingLeft":true}}'
            for row, column, label in hints
        ]
    )
