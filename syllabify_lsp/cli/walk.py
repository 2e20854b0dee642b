"""Which files a run reads, and in what order."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from syllabify_lsp.cli.escaping import path_text
from syllabify_lsp.cli.project import EngineFor, engines
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.form import AUTO, FREE
from syllabify_lsp.markup.files import syntax_of
from syllabify_lsp.settings.globs import Globs, covers, matches
from syllabify_lsp.settings.loading import folders_above

STDIN = "-"

# Others' files, which are often there without a .gitignore to say so.
_VENDORED = ("node_modules", "site-packages")
# Not verse even in a folder of haiku. Binary files need no entry.
_CODE = """asm bash bat c cc cfg cjs clj cmd conf cpp cs css csv dart diff el elm env erb erl ex exs
go gradle h hpp hs ini ipynb java jl js jsx kt less lisp lock log lua m map mjs mk ml mod nix patch
pdf php pl properties ps1 py pyi r rb rs rtf sass sbt scala scm scss sh sql sum svelte svg swift tex
tf toml ts tsv tsx vim vue xml yaml yml zig zsh"""
_BACKUPS = ("~", "#", ".bak", ".old", ".orig", ".rej", ".tmp")
_NOT_VERSE = (*_BACKUPS, *(f".{extension}" for extension in _CODE.split()))
_BUILD_FILES = ("cname", "dockerfile", "gemfile", "justfile", "makefile", "procfile", "rakefile")


class Target(NamedTuple):
    path: str
    engine: Engine
    named: bool  # by the user, who then wants to hear if it cannot be read
    piped: bool = False

    @property
    def size(self) -> int:
        """In bytes, where that can be told before it is read."""
        try:
            return os.stat(self.path).st_size
        except OSError:
            return 0


def find_targets(options: Namespace, default: str, fail: Callable[[str], None]) -> list[Target]:
    """Each file once: in the order named, and by name within a folder."""
    paths = options.operands or [STDIN if options.stdin_filename else default]
    engine_for = engines(options)
    found: dict[str, Target] = {}
    for path in paths:
        try:
            for target in _targets_at(path, options, engine_for, fail):
                found.setdefault(os.path.abspath(target.path) if paths[1:] else target.path, target)
        except SyllabifyError as error:
            fail(str(error))
    for engine in {target.engine for target in found.values()}:
        engine.form_for("", options.form)  # an unknown name is the fault of no one file
    return list(found.values())


def declares_form(target: Target, form: str | None) -> bool:
    return target.engine.form_for(target.path, form) not in (AUTO, FREE)


def _targets_at(
    path: str, options: Namespace, engine_for: EngineFor, fail: Callable[[str], None]
) -> Iterator[Target]:
    if path != STDIN and os.path.isdir(path):
        excluded = covers(engine_for(path).settings.exclude, path, folder=True)
        if not (excluded and options.force_exclude):
            yield from _walk(path, options, engine_for, fail)
        return
    piped = path == STDIN
    if piped:
        path = options.stdin_filename or STDIN
    target = Target(path, engine_for(os.path.dirname(path)), True, piped)
    if not options.force_exclude or path == STDIN:
        yield target
    elif not target.engine.settings.excludes(path):
        if not piped and not os.path.lexists(path):
            yield target  # to be reported as missing
        elif _may_be_verse(target, options.form) and not any(map(_is_unwalked, _names_in(path))):
            yield target._replace(named=False)


def _walk(
    top: str, options: Namespace, engine_for: EngineFor, fail: Callable[[str], None]
) -> Iterator[Target]:
    """Links to folders are not followed, so there is no loop, and no file is met twice."""

    def applicable(layers: Sequence[Globs]) -> list[Globs]:
        """To name a folder overrules `drafts/**` from above, as it does `drafts/`."""
        inside = os.path.join(os.path.abspath(top), "")
        return [
            globs
            for globs in layers
            if options.force_exclude
            or os.path.join(globs.root, "").startswith(inside)
            or not matches([globs], inside + "\0")
        ]

    def entries(folder: str, ignored: list[Globs]) -> Iterator[Target | tuple[str, list[Globs]]]:
        with os.scandir(folder or os.curdir) as listing:
            kinds = {entry.name: _is_folder(entry) for entry in listing}
        if ".gitignore" in kinds:
            ignored = ignored + _ignore_file(folder, ".gitignore")
        engine = engine_for(folder)
        excluded = applicable(engine.settings.exclude)
        prefix = os.path.join(folder, "")
        for name in sorted(kinds):
            path, is_folder = prefix + name, kinds[name]
            if is_folder is None or _is_unwalked(name):
                continue
            if any(matches(layers, path, folder=is_folder) for layers in (ignored, excluded)):
                continue
            if is_folder:
                yield path, ignored
            elif _may_be_verse(target := Target(path, engine, False), options.form):
                yield target

    top = "" if os.path.normpath(top) == os.curdir else top
    # A stack and no recursion, for folders may be nested deeper than Python's calls.
    stack = [entries(top, applicable(_ignored_above(top)))]
    while stack:
        try:
            for entry in stack[-1]:
                if not isinstance(entry, Target):
                    stack.append(entries(*entry))
                    break
                yield entry
            else:
                stack.pop()
        except OSError as error:
            fail(f"{path_text(error.filename)}: {error.strerror}")
        except SyllabifyError as error:
            fail(str(error))


def _is_unwalked(name: str) -> bool:
    return name.startswith(".") or name in _VENDORED


def _names_in(path: str) -> list[str]:
    """Those on the way to it from the working folder."""
    return [name for name in os.path.relpath(path).split(os.sep) if name != os.pardir]


def _is_folder(entry: os.DirEntry[str]) -> bool | None:
    """None for what is neither a folder nor a file: a pipe, a socket, a link that leads nowhere."""
    if entry.is_dir(follow_symlinks=False):
        return True
    is_file = os.path.isfile(entry) if entry.is_symlink() else entry.is_file()
    return False if is_file else None


def _may_be_verse(target: Target, form: str | None) -> bool:
    if syntax_of(target.path) in ("plain", "markdown", "org"):
        return True
    name = os.path.basename(target.path).lower()
    if name in _BUILD_FILES or name.endswith(_NOT_VERSE):
        return False
    return declares_form(target, form)


def _ignored_above(top: str) -> list[Globs]:
    """Up to the repository's root, or with no repository, the working folder."""
    folders = list(folders_above(top))
    roots = (folder for folder in folders if os.path.exists(os.path.join(folder, ".git")))
    root = next(roots, os.getcwd())
    if root not in folders:
        return []
    ignored = _ignore_file(root, os.path.join(".git", "info", "exclude"))
    for folder in folders[folders.index(root) : 0 : -1]:
        ignored += _ignore_file(folder, ".gitignore")
    return ignored


def _ignore_file(folder: str, name: str) -> list[Globs]:
    """As in Git, one that cannot be read ignores nothing."""
    try:
        with open(
            os.path.join(folder, name), encoding="utf-8-sig", errors="surrogateescape"
        ) as file:
            patterns = tuple(line.rstrip("\n") for line in file if line.strip() and line[0] != "#")
    except OSError:
        return []
    return [Globs(os.path.abspath(folder), patterns)] if patterns else []
