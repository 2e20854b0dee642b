"""The engine that serves each folder, as the options and the settings files decide."""

import os
from argparse import Namespace
from collections.abc import Callable
from functools import lru_cache

from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.layout.paths import is_project_top
from syllabify_lsp.settings.loading import folders_above, settings_file_in, settings_from

EngineFor = Callable[[str], Engine]


def engines(options: Namespace) -> EngineFor:
    """A function from a folder to its engine. Folders with one settings file share one."""
    file_in = lru_cache(maxsize=1024)(settings_file_in)
    is_top = lru_cache(maxsize=1024)(is_project_top)

    @lru_cache(maxsize=32)
    def engine_from(path: str | None) -> Engine:
        return Engine(settings_from(path, personal=options.personal_words), is_top)

    @lru_cache(maxsize=1024)
    def engine_for(folder: str) -> Engine:
        if options.config is not None or options.isolated:
            return engine_from(options.config)
        return engine_from(next(filter(None, map(file_in, folders_above(folder))), None))

    if options.config is not None:
        engine_for(os.curdir)  # a bad --config is an error even if no file is found
    return engine_for
