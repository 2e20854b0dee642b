"""The engine that serves each folder, as the options and the settings files decide."""

from argparse import Namespace
from collections.abc import Callable

from syllabify_lsp.caches import Cache
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.layout.paths import is_project_top
from syllabify_lsp.settings.loading import nearest_settings_file, settings_file_in, settings_from

EngineFor = Callable[[str], Engine]


def engines(options: Namespace) -> EngineFor:
    """A function from a folder to its engine. Folders with one settings file share one."""
    file_in = Cache(settings_file_in, 1024).__getitem__
    is_top = Cache(is_project_top, 1024).__getitem__

    def engine_from(path: str | None) -> Engine:
        settings = settings_from(path, personal=options.personal_words)
        return Engine(settings._replace(accent=options.accent or settings.accent), is_top)

    if options.config is not None or options.isolated:
        engine = engine_from(options.config)  # a bad --config is an error even if no file is found
        return lambda folder: engine
    by_file = Cache(engine_from, 32)

    def engine_for(folder: str) -> Engine:
        return by_file[nearest_settings_file(folder, file_in)]

    return Cache(engine_for, 1024).__getitem__
