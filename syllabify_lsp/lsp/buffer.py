"""An open file: its text, and its analysis under the settings that apply to it."""

import os
from contextlib import suppress

from lsprotocol import types

from syllabify_lsp.assist.hints import Hinter
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.edits import Change
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.engine.in_hand import InHand, take_in_hand
from syllabify_lsp.lsp.text import Text, bare
from syllabify_lsp.lsp.uris import path_of
from syllabify_lsp.markup.formats import format_of, format_of_language


class Buffer:
    def __init__(self, item: types.TextDocumentItem, encoding: str, engine: Engine) -> None:
        self.uri = item.uri
        self.path = path_of(item.uri)
        self.version = item.version
        self.text = Text(item.text, encoding)
        self.in_hand: InHand | None = None
        self.is_auto_saving = False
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
        with suppress(SyllabifyError):
            self._analysed()  # the line in hand needs the text as it was
        first, old, new = self.text.change(where, text)
        change = Change(first, list(map(bare, old)), list(map(bare, new)))
        replaces_rows = where is not None and where.start.line != where.end.line
        self.changes += 1
        read, self._read = self._read, None
        hand, self.in_hand = self.in_hand, None
        if isinstance(read, tuple):
            with suppress(SyllabifyError):  # reading it afresh will tell
                if change.is_tidying(saving=self.is_auto_saving):
                    self.in_hand = hand and hand.moved(change)
                elif not change.is_paste(text if replaces_rows else ""):
                    self.in_hand = take_in_hand(read[0], change, hand)
                read[0].replace(first, first + len(old), list(change.new))
                self._read = read

    def _analysed(self) -> tuple[Analysis, Hinter]:
        if self._read is None:
            # An editor's name for the language is a guess, so the file's own name comes first.
            form = "haiku" if self._language == "haiku" and not format_of(self.path) else None
            format = format_of_language(self._language)
            try:
                text = "".join(self.text.lines)
                analysis = Analysis(self._engine, text, self.path, form=form, format=format)
                self._read = analysis, Hinter(analysis)
            except SyllabifyError as error:
                self._read = error
        if isinstance(self._read, SyllabifyError):
            raise self._read.with_traceback(None)
        return self._read
