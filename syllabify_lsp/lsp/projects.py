"""The settings that apply in each folder, and the engines made from them."""

import gc
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.settings.loading import (
    folders_above,
    nearest_settings_file,
    personal_words_path,
    settings_from,
    settings_stamp,
)
from syllabify_lsp.settings.values import Settings
from syllabify_lsp.stamps import file_stamp

Section = Mapping[str, object]

SECTION = "syllabify"
_CLIENT_KEYS = ("server", "trace")  # in the same section, but the client's own business


class _Project(NamedTuple):
    engine: Engine
    sources: object  # the state of all that its settings were read from
    weights: object  # the stamp of the user's weights
    error: str | None


class Projects:
    def __init__(self, show_error: Callable[[str], None]) -> None:
        self.roots: dict[str, str] = {}  # the URI of each of the workspace's folders
        self._show_error = show_error
        self._general: Section = {}
        self._by_root: dict[str | None, Section] = {}  # under None, for files outside every root
        self._known: dict[str | None, _Project] = {}

    def configure(self, section: object) -> None:
        """Take the editor's settings for every folder."""
        if isinstance(section, Mapping):
            self._general, self._by_root = _ours(section), {}

    def configure_roots(self, sections: Mapping[str | None, object]) -> None:
        self._by_root = {
            root: _ours(section)
            for root, section in sections.items()
            if isinstance(section, Mapping)
        }

    def engine_for(self, folder: str | None) -> Engine:
        """The same engine for as long as the settings are the same."""
        folder = self._or_first_root(folder)
        project = self._known.get(folder)
        # What fixes an error may be any file, such as the weights that were missing.
        if project is None or project.error or not self._is_current(folder, project):
            project = self._known[folder] = self._load(folder, project)
        return project.engine

    def keep_only(self, folders: Iterable[str | None]) -> None:
        kept = {*folders, *self.roots, None}
        self._known = {folder: it for folder, it in self._known.items() if folder in kept}

    def word_list_for(self, folder: str | None) -> str:
        """The project's settings file, which may be yet to be made; or else the user's own list.

        Raises SyllabifyError while the settings are in error, when no new word would take effect.
        """
        from syllabify_lsp.settings.saving import new_settings_path

        folder = self._or_first_root(folder)
        if path := self._settings(folder).path:
            return path
        if folder is None:
            return personal_words_path()
        return new_settings_path(self._root_of(folder) or folder)

    def _or_first_root(self, folder: str | None) -> str | None:
        return folder or next(iter(self.roots), None)

    def _root_of(self, folder: str | None) -> str | None:
        return next((above for above in folders_above(folder) if above in self.roots), None)

    def _section(self, root: str | None) -> Section:
        return self._by_root.get(root, self._by_root.get(None, self._general))

    def _settings(self, folder: str | None) -> Settings:
        root = self._root_of(folder)
        path, editor = nearest_settings_file(folder), self._section(root)
        return settings_from(path, editor=editor, editor_root=root or folder, personal=True)

    def _sources(self, folder: str | None) -> object:
        root = self._root_of(folder)
        return settings_stamp(folder), root, self._section(root)

    def _is_current(self, folder: str | None, project: _Project) -> bool:
        weights = _weights_stamp(project.engine.settings)
        return project.sources == self._sources(folder) and project.weights == weights

    def _load(self, folder: str | None, before: _Project | None) -> _Project:
        """While a file is in error, as it is when half written, the last good settings hold."""
        sources, error = self._sources(folder), None
        try:
            settings = self._settings(folder)
        except SyllabifyError as fault:
            error = str(fault)
            settings = before.engine.settings if before else _without_the_editor(folder)
            if not (before and before.error == error) and not self._is_shown(error):
                self._show_error(error)
        weights = _weights_stamp(settings)
        same = (
            other.engine
            for other in self._known.values()
            if other.engine.settings == settings and other.weights == weights
        )
        return _Project(next(same, None) or _new_engine(settings), sources, weights, error)

    def _is_shown(self, error: str) -> bool:
        """For another folder under the same settings."""
        return any(
            project.error == error and self._is_current(folder, project)
            for folder, project in self._known.items()
        )


def _new_engine(settings: Settings) -> Engine:
    gc.collect()  # a dropped engine holds its networks in cycles, and full collections are rare
    return Engine(settings)


def _ours(section: Section) -> Section:
    return {key: value for key, value in section.items() if key not in _CLIENT_KEYS}


def _weights_stamp(settings: Settings) -> object:
    return file_stamp(settings.weights) if settings.weights else None


def _without_the_editor(folder: str | None) -> Settings:
    try:
        return settings_from(nearest_settings_file(folder))
    except SyllabifyError:
        return Settings()
