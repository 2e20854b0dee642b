"""What all the texts under one set of settings share."""

from collections.abc import Mapping
from functools import cached_property

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.forms.definitions import builtin_forms, form_name, unknown_form
from syllabify_lsp.forms.form import AUTO, Form
from syllabify_lsp.forms.paths import form_of_path
from syllabify_lsp.settings.values import Settings
from syllabify_lsp.speech.speaker import Speaker


class Engine:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @cached_property
    def speaker(self) -> Speaker:
        return Speaker(self.settings.words, self.settings.weights)

    @cached_property
    def forms(self) -> Mapping[str, Form]:
        return {**builtin_forms(), **self.settings.define}

    def form_for(self, path: str, form: str | None = None) -> str:
        """The form of a file's poems where the file itself declares none."""
        if form is None:
            nameless = path in ("", "-")
            return AUTO if nameless else self.settings.form_for(path) or form_of_path(path)
        if name := form_name(form, self.forms):
            return name
        raise SyllabifyError(unknown_form(form, self.forms))
