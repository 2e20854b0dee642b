"""Patterns in the syntax of .gitignore, anchored at a folder."""

import os
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple


class _Pattern(NamedTuple):
    regex: re.Pattern[str]
    folders_only: bool
    negated: bool


class Globs(NamedTuple):
    root: str  # absolute
    patterns: tuple[str, ...]
    compiled: tuple[_Pattern, ...]  # without comments and malformed patterns, as in Git


def compile_globs(root: str, patterns: Sequence[str]) -> Globs:
    return Globs(root, tuple(patterns), tuple(filter(None, map(_compile, patterns))))


def matches(layers: Sequence[Globs], path: str, *, folder: bool = False) -> bool:
    """Whether the last pattern to name this very path, not a folder above it, has no `!`."""
    for root, _, compiled in reversed(layers):
        relative = _relative(os.path.abspath(path), root).replace(os.sep, "/")
        for pattern in reversed(compiled) if relative else ():
            found = pattern.regex.search(relative)
            # pathspec sets a group when it was a parent folder that matched.
            if found and found.lastgroup is None and (folder or not pattern.folders_only):
                return not pattern.negated
    return False


def covers(layers: Sequence[Globs], path: str, *, folder: bool = False) -> bool:
    """Whether the path matches, or lies in a folder that does."""
    if not layers:
        return False
    path = os.path.abspath(path)
    while not matches(layers, path, folder=folder):
        parent = os.path.dirname(path)
        if parent == path:
            return False
        path, folder = parent, True
    return True


def matches_all_in(layers: Sequence[Globs], folder: str) -> bool:
    return matches(layers, os.path.join(folder, "\0"))  # a name that only a wildcard matches


def spells(globs: Globs, name: str) -> bool:
    """Whether a pattern has this name written out. As in a shell, `.*` spells a hidden one."""
    from fnmatch import fnmatchcase

    parts = [part for pattern in globs.patterns for part in pattern.split("/")]
    return any(it == name or (it.startswith(".") and fnmatchcase(name, it)) for it in parts)


def spells_folder_of(globs: Globs, path: str) -> bool:
    *folders, _ = _relative(os.path.abspath(path), globs.root).split(os.sep)
    return any(spells(globs, folder) for folder in folders)


def names_file(globs: Globs, path: str) -> bool:
    """Whether it picks the file by its name or extension, and not as one of all in a folder."""
    return not any(it.endswith("*") for it in globs.patterns) and matches([globs], path)


def fixed_folder(glob: Globs) -> str:
    """The deepest folder that holds all that a pattern can match."""
    folders = glob.patterns[0].rstrip("/").split("/")[:-1]
    fixed = takewhile(lambda folder: not re.search(r"[*?[\\]", folder), folders)
    return os.path.normpath(os.path.join(glob.root, *fixed))


def is_valid(pattern: str) -> bool:
    return _compile(pattern) is not None


def _compile(pattern: str) -> _Pattern | None:
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    folders_only = pattern.rstrip().endswith("/")
    try:
        parsed = GitIgnoreSpecPattern(pattern.rstrip()[:-1] if folders_only else pattern)
    except (ValueError, re.error):
        return None
    return _Pattern(parsed.regex, folders_only, not parsed.include) if parsed.regex else None


def _relative(path: str, root: str) -> str:
    """A path outside `root` is taken from the nearest folder that holds both."""
    while not path.startswith(inside := os.path.join(root, "")) and path != root:
        if root == os.path.dirname(root):
            return path  # on another drive
        root = os.path.dirname(root)
    return path[len(inside) :]
