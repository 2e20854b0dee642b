"""Patterns in the syntax of .gitignore, anchored at a folder."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple


class Globs(NamedTuple):
    root: str  # absolute
    patterns: tuple[str, ...]


class _Pattern(NamedTuple):
    regex: re.Pattern[str]
    folders_only: bool
    negated: bool


def matches(layers: Sequence[Globs], path: str, *, folder: bool = False) -> bool:
    """Whether the last pattern to name this very path, not a folder above it, has no `!`."""
    for root, patterns in reversed(layers):
        relative = _relative(os.path.abspath(path), root).replace(os.sep, "/")
        for pattern in _compile(patterns) if relative else ():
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
        if path == (path := os.path.dirname(path)):
            return False
        folder = True
    return True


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


def fixed_folder(root: str, pattern: str) -> str:
    """The deepest folder that holds all that a pattern can match."""
    folders = pattern.rstrip("/").split("/")[:-1]
    fixed = takewhile(lambda folder: not re.search(r"[*?[\\]", folder), folders)
    return os.path.normpath(os.path.join(root, *fixed))


def is_valid(pattern: str) -> bool:
    return bool(_compile((pattern,)))


@lru_cache(maxsize=1024)
def _compile(patterns: tuple[str, ...]) -> list[_Pattern]:
    """Last first. As in Git, comments and malformed patterns match nothing."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    compiled = []
    for pattern in reversed(patterns):
        folders_only = pattern.rstrip().endswith("/")
        try:
            parsed = GitIgnoreSpecPattern(pattern.rstrip()[:-1] if folders_only else pattern)
        except (ValueError, re.error):
            continue
        if parsed.regex:
            compiled.append(_Pattern(parsed.regex, folders_only, not parsed.include))
    return compiled


def _relative(path: str, root: str) -> str:
    """A path outside `root` is taken from the nearest folder that holds both."""
    while not path.startswith(inside := os.path.join(root, "")) and path != root:
        if root == (root := os.path.dirname(root)):
            return path  # on another drive
    return path[len(inside) :]
