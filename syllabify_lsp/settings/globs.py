"""Patterns in the syntax of .gitignore, anchored at a folder."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Globs(NamedTuple):
    root: str  # absolute
    patterns: tuple[str, ...]

    def verdict(self, path: str, *, folder: bool = False) -> bool | None:
        """True if `path` matches, False if a `!` pattern takes it back, else None."""
        relative = _relative(os.path.abspath(path), self.root)
        return _compile(self.patterns).check_file(relative + "/" * folder).include


def is_valid(pattern: str) -> bool:
    import re

    try:
        _compile((pattern,))
    except (ValueError, re.error):
        return False
    return True


@lru_cache(maxsize=1024)
def _compile(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns, backend="simple")


def _relative(path: str, root: str) -> str:
    """A path outside `root` is taken from the nearest folder that holds both."""
    while not path.startswith(inside := os.path.join(root, "")) and path != root:
        if root == (root := os.path.dirname(root)):
            return path  # on another drive
    return path[len(inside) :]
