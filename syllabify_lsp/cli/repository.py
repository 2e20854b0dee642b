"""What a Git repository says of its files: where its root is, what it ignores and tracks."""

import os
from unicodedata import normalize

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.settings.globs import Globs, compile_globs
from syllabify_lsp.settings.loading import folders_above

# Git sets these for its hooks, and they would hold for every repository that is asked.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")


def repository_root(folder: str) -> str | None:
    roots = (it for it in folders_above(folder) if os.path.exists(os.path.join(it, ".git")))
    return next(roots, None)


def relative_path(path: str, start: str = os.curdir) -> str:
    """With "/" between names. A path on another drive stays whole."""
    try:
        path = os.path.relpath(path, start)
    except ValueError:
        path = os.path.abspath(path)
    return path.replace(os.sep, "/")


def path_in_checkout(path: str) -> str:
    """GitHub places a finding only by its path from the repository's root."""
    given, name = os.path.split(os.path.abspath(path))
    workspace = os.environ.get("GITHUB_WORKSPACE")
    # The working folder's repository comes first, for the file's may be a submodule of it.
    for root in repository_root(os.curdir), repository_root(given), workspace, os.getcwd():
        for folder in given, os.path.realpath(given):
            if root and root in folders_above(folder):
                return relative_path(os.path.join(folder, name), root)
    return os.path.abspath(path).replace(os.sep, "/")


def tracked_paths(root: str) -> set[str]:
    """Each file that Git tracks and each folder that holds one, as `relative_path` in NFC."""
    git_folder = os.path.join(root, ".git")
    if os.path.isdir(git_folder) and not os.path.exists(os.path.join(git_folder, "index")):
        return set()
    import subprocess

    # A repository's own settings could name a program for fsmonitor to run.
    command = ["git", "-C", root, "-c", "core.fsmonitor=", "ls-files", "-z"]
    environment = {name: it for name, it in os.environ.items() if name not in _HOOK_VARIABLES}
    try:
        listed = subprocess.run(command, capture_output=True, env=environment)
    except OSError as error:
        raise SyllabifyError(f"git: {error.strerror}") from None
    if listed.returncode:
        raise SyllabifyError(os.fsdecode(listed.stderr).partition("\n")[0])
    paths = set()
    for path in normalize("NFC", os.fsdecode(listed.stdout)).split("\0"):
        while path and path not in paths:
            paths.add(path)
            path = path.rpartition("/")[0]
    return paths


def ignored_above(top: str) -> list[Globs]:
    """Up to the repository's root, or with no repository, the working folder."""
    folders = list(folders_above(top))
    root = repository_root(top) or os.getcwd()
    if root not in folders:
        return []
    ignored = ignore_file(root, os.path.join(".git", "info", "exclude"))
    for folder in folders[folders.index(root) : 0 : -1]:
        ignored += ignore_file(folder, ".gitignore")
    return ignored


def ignore_file(folder: str, name: str) -> list[Globs]:
    """As in Git, one that cannot be read ignores nothing."""
    path = os.path.join(folder, name)
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            patterns = file.read().split("\n")
    except OSError:
        return []
    return [compile_globs(os.path.abspath(folder), patterns)]
