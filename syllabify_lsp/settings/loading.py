"""Finding the settings that apply in a folder."""

import os
from collections.abc import Callable, Hashable, Iterator, Mapping

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.settings.values import Settings
from syllabify_lsp.stamps import file_stamp

PYPROJECT = "pyproject.toml"
FILE_NAMES = (".syllabify.toml", "syllabify.toml", PYPROJECT)  # in one folder, the first wins


def settings_from(
    path: str | None,
    *,
    editor: Mapping[str, object] = {},
    editor_root: str | None = None,
    personal: bool = False,
) -> Settings:
    """A settings file, over the editor's settings, over the personal word list."""
    personal = personal and os.path.exists(personal_words_path())
    if not (path or editor or personal):
        return Settings()

    from syllabify_lsp.settings.layers import KEYS, Layer, combine

    layers = []
    if personal:
        words_path = personal_words_path()
        layers.append(Layer(words_path, "", _read_table(words_path) or {}, keys=("words",)))
    layers.append(Layer("the editor's settings", os.path.abspath(editor_root or "/"), editor, KEYS))
    if path:
        table = _read_table(path)
        if table is None:
            raise SyllabifyError(f"{path}: has no [tool.syllabify] table")
        path = os.path.abspath(path)
        layers.append(Layer(path, os.path.dirname(path), table, KEYS))
    return combine(layers)._replace(path=path)


def settings_stamp(folder: str | None) -> Hashable:
    """A value that changes when any file that holds a folder's settings does."""
    paths = [os.path.join(above, name) for above in folders_above(folder) for name in FILE_NAMES]
    return tuple(map(file_stamp, [personal_words_path(), *paths]))


def personal_words_path() -> str:
    home = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA")
    return os.path.join(home or os.path.expanduser("~/.config"), "syllabify", "words.toml")


def folders_above(folder: str | None) -> Iterator[str]:
    """The folder, then each of its parents."""
    if folder is None:
        return
    folder = os.path.abspath(folder)
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        folder = parent
        yield folder


def settings_file_in(folder: str) -> str | None:
    for name in FILE_NAMES:
        path = os.path.join(folder, name)
        if file_stamp(path) and (name != PYPROJECT or _read_table(path) is not None):
            return path
    return None


def nearest_settings_file(
    folder: str | None, file_in: Callable[[str], str | None] = settings_file_in
) -> str | None:
    return next(filter(None, map(file_in, folders_above(folder))), None)


def _read_table(path: str) -> Mapping[str, object] | None:
    """The settings in a file; None for a pyproject.toml that has none."""
    from syllabify_lsp.markup.files import read_text

    shared = os.path.basename(path) == PYPROJECT
    try:
        text = read_text(path)
    except SyllabifyError as error:
        raise SyllabifyError(f"{path}: {error}") from None
    # Another tool's pyproject.toml is not ours to parse, or to find fault with.
    if shared and "syllabify" not in text:
        return None

    import tomllib

    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise SyllabifyError(f"{path}: not valid TOML: {error}") from None
    tools = table.get("tool")
    if not (isinstance(tools, dict) and "syllabify" in tools):
        return None if shared else table
    if not shared:
        raise SyllabifyError(f"{path}: [tool.syllabify] is for {PYPROJECT}; drop that prefix here")
    if not isinstance(ours := tools["syllabify"], dict):
        raise SyllabifyError(f"{path}: tool.syllabify: expected a table")
    return ours
