"""An open file: its text, and its analysis under the settings that apply to it."""

import os

from lsprotocol import types
from pygls.uris import to_fs_path

from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.analysis import Analysis, Typing
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.lsp.text import Text, bare
from syllabify_lsp.markup.files import Syntax, syntax_of

_SYNTAXES: dict[str, Syntax] = {"markdown": "markdown", "org": "org"}
_MOST_TYPED = 200  # characters in one change; more are pasted


class Buffer:
    def __init__(self, item: types.TextDocumentItem, encoding: str, engine: Engine) -> None:
        self.uri = item.uri
        self.path = path_of(item.uri)
        self.version = item.version
        self.text = Text(item.text, encoding)
        self.typing: Typing | None = None
        self.changes = 0  # of the text or the settings, so that slow work can tell it is stale
        self.is_scanned = False  # for the marks in its hints
        self._engine = engine
        self._language = str(getattr(item.language_id, "value", item.language_id))
        self._read: tuple[Analysis, Hinter] | SyllabifyError | None = None

    @property
    def folder(self) -> str | None:
        return os.path.dirname(self.path) or None

    @property
    def engine(self) -> Engine:
        return self._engine

    @engine.setter
    def engine(self, engine: Engine) -> None:
        self._engine, self._read, self.is_scanned = engine, None, False
        self.changes += 1

    @property
    def analysis(self) -> Analysis:
        """Raises SyllabifyError if the text cannot be read, as when it is past a limit."""
        return self._analysed()[0]

    @property
    def hinter(self) -> Hinter:
        return self._analysed()[1]

    @property
    def is_readable(self) -> bool:
        return not isinstance(self._read, SyllabifyError)

    def change(self, where: types.Range | None, text: str) -> None:
        first, old, new = self.text.change(where, text)
        self.typing = _typing(first, old, new, self.typing)
        self.changes += 1
        read, self._read = self._read, None
        if isinstance(read, tuple):
            try:
                read[0].replace(first, first + len(old), list(map(bare, new)))
            except SyllabifyError:
                return  # reading it afresh will tell
            self._read = read

    def _analysed(self) -> tuple[Analysis, Hinter]:
        if self._read is None:
            # An editor's name for the language is a guess, so the file's own name comes first.
            form = "haiku" if self._language == "haiku" and not syntax_of(self.path) else None
            syntax = _SYNTAXES.get(self._language)
            try:
                text = "".join(self.text.lines)
                analysis = Analysis(self._engine, text, self.path, form=form, syntax=syntax)
                self._read = analysis, Hinter(analysis)
            except SyllabifyError as error:
                self._read = error
        if isinstance(self._read, SyllabifyError):
            raise self._read.with_traceback(None)
        return self._read


def path_of(uri: str) -> str:
    """Empty for a buffer that is no file."""
    return (to_fs_path(uri) or "") if uri.startswith("file:") else ""


def _typing(first: int, old: list[str], new: list[str], before: Typing | None) -> Typing | None:
    """Where the user is writing on, if this change is at the end of a line."""
    was, now = ("\n".join(map(bare, lines)) for lines in (old, new))
    row = first + len(new) - 1
    if now.startswith(was) and 0 < len(now) - len(was) <= _MOST_TYPED:
        return Typing(row, mid_line=True)
    # Rubbing out a letter is part of typing, but does not start it.
    if before and abs(before.row - row) <= 1 and was.startswith(now) and len(was) - len(now) < 30:
        return Typing(row, mid_line=before.mid_line)
    return None
