"""What all the texts under one set of settings share."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from syllabify_lsp.container import Table, rhyme_index_file
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.declarations import Declaration
from syllabify_lsp.forms.catalogue import Forms
from syllabify_lsp.forms.form import AUTO
from syllabify_lsp.layout.paths import form_of_path, is_project_top
from syllabify_lsp.markup.formats import Format, format_of
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.settings.values import Settings
from syllabify_lsp.speech.lexicon.dictionary import Lexicon
from syllabify_lsp.speech.phonemizer import Phonemizer

if TYPE_CHECKING:
    from syllabify_lsp.models.language.editor import Editor
    from syllabify_lsp.models.language.model import LanguageModel
    from syllabify_lsp.speech.lexicon.thesaurus import Thesaurus


class Engine:
    def __init__(self, settings: Settings, is_top: Callable[[str], bool] = is_project_top) -> None:
        """`is_top` asks the disk about a folder, so a run over many files gives it a cache."""
        self.settings = settings
        self._is_top = is_top

    @cached_property
    def phonemizer(self) -> Phonemizer:
        lexicon = Lexicon(accent=self.settings.accent)
        return Phonemizer(self.settings.words, self.settings.weights, lexicon)

    @property
    def thesaurus(self) -> "Thesaurus":
        return self.prosody.thesaurus

    @cached_property
    def language_model(self) -> "LanguageModel":
        from syllabify_lsp.models.language.model import LanguageModel

        return LanguageModel()

    @cached_property
    def editor(self) -> "Editor":
        from syllabify_lsp.models.language.editor import Editor

        return Editor(self.language_model)

    @cached_property
    def rhyme_index(self) -> Table:
        return Table(rhyme_index_file(self.settings.accent))

    @cached_property
    def prosody(self) -> Prosody:
        return Prosody(self.phonemizer)

    @cached_property
    def forms(self) -> Forms:
        return Forms(self.settings.define, self.settings.strictness)

    def warm_up(self, *, scansion: bool = False) -> None:
        """Load what counting may need, and scanning too if asked, so that no line waits for it."""
        with suppress(SyllabifyError):  # what is damaged is reported when a text needs it
            self.phonemizer.warm_up()
            if scansion:
                _ = self.prosody.fitter, self.prosody.rhymer, self.prosody.scanner

    def form_for(self, path: str, form: str | None = None, format: Format | None = None) -> str:
        return self.declaration_for(path, form, format).form

    def declaration_for(
        self, path: str, form: str | None = None, format: Format | None = None
    ) -> Declaration:
        """The form of a file's poems where the file itself declares none."""
        if form is not None:
            if name := self.forms.name_of(form):
                return Declaration(name, "--form")
            raise SyllabifyError(self.forms.unknown(form))
        has_path = path not in ("", "-")
        if has_path and (entry := self.settings.glob_for(path)):
            glob, name = entry
            return Declaration(name, "glob", glob)
        name = form_of_path(path, self._is_top) if has_path else AUTO
        format = format or format_of(path)
        if name == AUTO and format and format.form in self.forms:
            name = format.form
        return Declaration(name, "guess" if name == AUTO else "path")
