"""The settings that apply in each folder, and the engines made from them."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.settings.loading import personal_words_path, settings_for, stamp
from syllabify_lsp.settings.values import Settings

SECTION = "syllabify"
_CLIENT_KEYS = ("server", "trace")  # in the same section, but the client's own business


class Projects:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self.roots: list[str] = []
        self._complain = complain
        self._editor: Mapping[str, object] = {}
        self._known: dict[str | None, tuple[Hashable, Engine]] = {}

    def configure(self, section: object) -> None:
        if isinstance(section, Mapping):
            self._editor = {k: v for k, v in section.items() if k not in _CLIENT_KEYS}

    def engine_for(self, folder: str | None) -> Engine:
        """The same engine for as long as the settings are the same."""
        folder = folder or next(iter(self.roots), None)
        now = stamp(folder), self._editor
        before, engine = self._known.get(folder, (None, None))
        if engine is None or now != before:
            settings = self._settings(folder, engine)
            same = (other for _, other in self._known.values() if other.settings == settings)
            engine = next(same, None) or Engine(settings)
            self._known[folder] = now, engine
        return engine

    def keep_only(self, folders: Iterable[str | None]) -> None:
        kept = {*folders, *self.roots, None}
        self._known = {folder: it for folder, it in self._known.items() if folder in kept}

    def word_list_for(self, folder: str | None) -> str:
        """The project's settings file, which may be yet to be made; or else the user's own list."""
        root = self._root_of(folder) or folder
        fallback = os.path.join(root, "syllabify.toml") if root else personal_words_path()
        return self.engine_for(folder).settings.path or fallback

    def _root_of(self, folder: str | None) -> str | None:
        if folder is None:
            return next(iter(self.roots), None)
        inside = (root for root in self.roots if (folder + os.sep).startswith(root + os.sep))
        return max(inside, key=len, default=None)

    def _settings(self, folder: str | None, before: Engine | None) -> Settings:
        """While a file is in error, as it is when half written, the last good settings hold."""
        root = self._root_of(folder) or folder
        try:
            return settings_for(folder, editor=self._editor, editor_root=root, personal=True)
        except SyllabifyError as error:
            self._complain(str(error))
        if before:
            return before.settings
        try:
            return settings_for(folder)
        except SyllabifyError:
            return Settings()
