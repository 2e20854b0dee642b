"""Writing the few files that a user asks for, so that a crash loses nothing."""

import contextlib
import os
import shutil
from typing import Any

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.settings.layers import word_counts, word_key
from syllabify_lsp.settings.loading import PYPROJECT


def save_word(settings_path: str, word: str, count: int) -> None:
    """Set a word's count under [words], keeping the file's comments and layout."""
    import tomlkit

    from syllabify_lsp.markup.files import read_text

    parents = ["tool", "syllabify"] if os.path.basename(settings_path) == PYPROJECT else []
    try:
        word_counts(word, count)
        text = read_text(settings_path) if os.path.exists(settings_path) else ""
        document = tomlkit.parse(text.replace("\r\n", "\n"))
    except (SyllabifyError, tomlkit.exceptions.TOMLKitError) as error:
        raise SyllabifyError(f"{settings_path}: {error}") from None

    table: Any = document
    for name in [*parents, "words"]:
        if name not in table:
            inline = isinstance(table, tomlkit.items.InlineTable)
            table[name] = tomlkit.inline_table() if inline else tomlkit.table(name != "words")
        table = table[name]
        if not isinstance(table, dict):
            raise SyllabifyError(f"{settings_path}: {name}: expected a table")
    key = word_key(word)
    table[next((written for written in table if word_key(written) == key), key)] = count
    newline = "\r\n" if "\r\n" in text else "\n"
    write_atomically(settings_path, tomlkit.dumps(document).replace("\n", newline))


def write_atomically(path: str, text: str) -> None:
    target = os.path.realpath(path)  # a link to the file stays a link
    folder, name = os.path.split(target)
    draft = os.path.join(folder, f".{name}.{os.urandom(4).hex()}.tmp")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(draft, "xb") as file:
            file.write(text.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise SyllabifyError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
