"""An open file: its text, and its analysis under the settings that apply to it."""

import os
import re
from contextlib import suppress

from lsprotocol import types
from pygls.uris import to_fs_path

from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.edits import RowChange
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.engine.in_hand import InHand, take_in_hand
from syllabify_lsp.lsp.text import Text, bare
from syllabify_lsp.markup.formats import format_of, format_of_language

# RFC 8089 lets a URI name this machine so, where pygls would see a network share.
_LOCALHOST = re.compile("^file://localhost/", re.IGNORECASE)


class Buffer:
    def __init__(self, item: types.TextDocumentItem, encoding: str, engine: Engine) -> None:
        self.uri = item.uri
        self.path = path_of(item.uri)
        self.folder = os.path.dirname(self.path) or None
        self.engine = engine
        self.version = item.version
        self.text = Text(item.text, encoding)
        self.in_hand: InHand | None = None
        self.is_auto_saving = False
        self.changes = 0  # of the text or the settings, so that slow work can tell it is stale
        self.is_scanned = False  # for the marks in its hints
        self._language = str(getattr(item.language_id, "value", item.language_id))
        self._read: Hinter | SyllabifyError | None = None

    def use(self, engine: Engine) -> None:
        """Read it again, under other settings."""
        self.engine, self._read, self.is_scanned = engine, None, False
        self.changes += 1

    @property
    def analysis(self) -> Analysis:
        return self.hinter.analysis

    @property
    def hinter(self) -> Hinter:
        """Raises SyllabifyError if the text cannot be read, as when it is past a limit."""
        if isinstance(read := self._analysed(), SyllabifyError):
            raise read.with_traceback(None)
        return read

    @property
    def is_readable(self) -> bool:
        return not isinstance(self._read, SyllabifyError)

    def change(self, where: types.Range | None, text: str) -> None:
        read = self._analysed()  # the line in hand needs the text as it was
        first, old, new = self.text.change(where, text)
        change = RowChange(first, list(map(bare, old)), list(map(bare, new)))
        replaces_rows = where is not None and where.start.line != where.end.line
        self.changes += 1
        hand, self.in_hand, self._read = self.in_hand, None, None
        if isinstance(read, Hinter):
            with suppress(SyllabifyError):  # reading it afresh will tell
                if change.is_tidying(saving=self.is_auto_saving):
                    self.in_hand = hand and hand.moved(change)
                elif not change.is_paste(text if replaces_rows else ""):
                    self.in_hand = take_in_hand(read.analysis, change, hand)
                read.analysis.replace(first, first + len(old), list(change.new))
                self._read = read

    def _analysed(self) -> Hinter | SyllabifyError:
        if self._read is None:
            # An editor's name for the language is a guess, so the file's own name comes first.
            form = "haiku" if self._language == "haiku" and not format_of(self.path) else None
            text, format = "".join(self.text.lines), format_of_language(self._language)
            try:
                analysis = Analysis(self.engine, text, self.path, form=form, format=format)
                self._read = Hinter(analysis)
            except SyllabifyError as error:
                self._read = error
        return self._read


def path_of(uri: str) -> str:
    """Empty for a buffer that is no file."""
    try:
        return to_fs_path(_LOCALHOST.sub("file:///", uri)) or ""
    except ValueError:
        return ""
