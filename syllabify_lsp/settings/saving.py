"""Writing the few files that a user asks for, so that a crash loses nothing."""

import codecs
import contextlib
import os
import re
import shutil
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.markup.files import read_text
from syllabify_lsp.settings.layers import word_entry, word_key
from syllabify_lsp.settings.loading import PYPROJECT, folders_above, settings_from
from syllabify_lsp.speech.lexicon.user_words import as_looked_up, own_reading
from syllabify_lsp.speech.phonemizer import Phonemizer

_SURROGATE = "[\ud800-\udfff]"  # which JSON can hold, and no file
_LOCK_TIMEOUT = 20  # seconds
_ALIKE = 0.8  # "sylabify" and "syllabify-lsp" are as near as this to our name; "syllapy" is not


def save_word(path: str, word: str, value: int | str) -> None:
    """Set a word's count, split or sounds under [words], and change nothing else in the file."""
    from syllabify_lsp.settings.toml_edit import with_entries

    with _locked(path):
        exists = os.path.exists(path)
        if exists:
            settings_from(path)  # no word takes effect in settings that are in error
        try:
            word_entry(word, value)
            phonemizer = Phonemizer({word_key(word): (value,)})
            if re.search(_SURROGATE, word) or not is_said_as(phonemizer, word, value):
                raise SyllabifyError(f'"{word}" is not read as one word')
            if exists and not os.access(path, os.W_OK):
                raise SyllabifyError("the file is read-only")
            text = read_text(path) if exists else ""
            names = ["tool", "syllabify"] if os.path.basename(path) == PYPROJECT else []
            names.append("words")
            entries = dict.fromkeys(_keys_for(word, _table_in(text, names)), value)
            edited = with_entries(text, names, entries)
        except SyllabifyError as error:
            raise SyllabifyError(f"{path}: {error}") from None
        write_atomically(path, "\ufeff" + edited if exists and _has_bom(path) else edited)


def is_said_as(phonemizer: Phonemizer, word: str, value: int | str) -> bool:
    own = own_reading(word, value)
    if phonemizer.tally([word])[0].usual != own.count:
        return False
    if isinstance(value, int):
        return True
    said = phonemizer.read([word])[0][0].readings[0]
    if own.phonemes:
        return said.phonemes == own.phonemes
    return said.stress[own.stressed : own.stressed + 1] == "1"


def new_settings_path(folder: str) -> str:
    """Where a project's first settings go. They must not outrank some under a misspelt name."""
    from difflib import get_close_matches

    for above in folders_above(folder):
        path = os.path.join(above, PYPROJECT)
        for name in _table_names(path):
            if get_close_matches(name.rpartition(".")[2].lower(), ["syllabify"], cutoff=_ALIKE):
                raise SyllabifyError(f"{path}: has [{name}]; did you mean [tool.syllabify]?")
    return os.path.join(folder, "syllabify.toml")


def _table_names(path: str) -> Iterator[str]:
    """Those of the first two levels, if the file can be read."""
    with contextlib.suppress(SyllabifyError, ValueError, RecursionError):
        for name, table in _table_in(read_text(path), []).items():
            if isinstance(table, dict):
                yield name
                yield from (f"{name}.{key}" for key in table if isinstance(table[key], dict))


def _table_in(text: str, names: list[str]) -> Mapping[str, Any]:
    import tomllib

    table = tomllib.loads(text)
    for name in names:
        table = table.get(name, {})
    return table


def _keys_for(word: str, written: Collection[str]) -> list[str]:
    """Of several spellings of one word the last holds. So a new one is added, or all are set."""
    if word_key(word) not in map(word_key, written):
        return [word_key(word)]
    return [key for key in written if as_looked_up(word_key(key)) == as_looked_up(word_key(word))]


def _has_bom(path: str) -> bool:
    with open(path, "rb") as file:
        return file.read(3) == codecs.BOM_UTF8


@contextlib.contextmanager
def _locked(path: str) -> Iterator[None]:
    """Each editor's window has a server of its own. Their lock stays out of the project."""
    import tempfile

    import filelock

    user = os.getuid() if hasattr(os, "getuid") else ""  # Windows gives each user a folder
    try:
        lock_path = os.path.join(tempfile.gettempdir(), f"syllabify{user}.lock")
        with filelock.FileLock(lock_path, timeout=_LOCK_TIMEOUT):
            yield
    except OSError as error:  # which a timeout is too
        raise SyllabifyError(f"{path}: cannot be written: {error}") from None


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
        exists = os.path.exists(target)
        if exists and os.stat(target).st_nlink > 1:  # renaming would part it from its hard links
            shutil.copyfile(draft, target)
            return
        if exists:
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise SyllabifyError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
