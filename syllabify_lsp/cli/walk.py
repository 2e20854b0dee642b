"""Which files a run reads, and in what order."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from syllabify_lsp.caches import Cache
from syllabify_lsp.cli.output.escaping import path_text
from syllabify_lsp.cli.output.terminal import Terminal
from syllabify_lsp.cli.project import engines
from syllabify_lsp.cli.repository import (
    ignore_file,
    ignored_above,
    relative_path,
    repository_root,
    tracked_paths,
)
from syllabify_lsp.cli.targets import STDIN, Skipped, Target, globs_of, if_verse
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.declarations import Declaration
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.form import FREE
from syllabify_lsp.layout.paths import VERSION_CONTROL
from syllabify_lsp.settings.globs import (
    Globs,
    covers,
    fixed_folder,
    matches,
    matches_all_in,
    names_file,
    spells,
    spells_folder_of,
)
from syllabify_lsp.settings.loading import folders_above

# Others' files, which are often there without a .gitignore to say so.
_VENDORED = ("node_modules", "site-packages")
_EXCLUDED = "named by exclude in the settings"


class Selection(NamedTuple):
    targets: list[Target]
    skipped: list[Skipped]


class _Folder(NamedTuple):
    """A folder to walk. In one that is hidden or ignored, only the globs that led into it count."""

    path: str
    ignores: list[Globs]
    despite_hiding: list[Globs] | None = None
    despite_ignoring: list[Globs] | None = None


class _Entry(NamedTuple):
    """A file or a folder that the walk meets."""

    name: str
    path: str
    is_folder: bool
    engine: Engine

    def skipped(self, reason: str) -> Skipped:
        return Skipped(self.path + os.sep if self.is_folder else self.path, reason)

    def leading_here(self, led_in: list[Globs] | None) -> list[Globs]:
        """Of the globs that still count, those that may match it or what it holds."""
        globs = globs_of(self.engine) if led_in is None else led_in
        return [glob for glob in globs if self.is_folder or covers([glob], self.path)]


def find_targets(options: Namespace, default: str, terminal: Terminal) -> Selection:
    """Each file once: in the order named, and by name within a folder."""
    paths = options.operands or [STDIN if options.stdin_filename else default]
    walk = _Walk(options, terminal)
    found: dict[str, Target | Skipped] = {}
    for path in paths:
        try:
            is_folder = path != STDIN and os.path.isdir(path)
            for file in walk.named_folder(path) if is_folder else [walk.named_file(path)]:
                key = os.path.abspath(file.path) if len(paths) > 1 else file.path
                if not isinstance(found.get(key), Target):
                    found[key] = file
        except SyllabifyError as error:
            terminal.error(str(error))
    targets = [file for file in found.values() if isinstance(file, Target)]
    skipped = [file for file in found.values() if isinstance(file, Skipped)]
    for engine in {target.engine for target in targets}:
        engine.form_for("", options.form)  # an unknown name is the fault of no one file
    for file in skipped:
        if file.complaint:
            terminal.complain(file.complaint)
    walk.report_unused_globs(targets, skipped)
    return Selection(targets, skipped)


class _Walk:
    def __init__(self, options: Namespace, terminal: Terminal) -> None:
        self._options = options
        self._terminal = terminal
        self._engine_for = engines(options)
        self._root_of = Cache(repository_root)
        self._tracked_in = Cache(self._ask_git)
        self._tops: set[str] = set()
        self._globs_met: dict[Globs, str] = {}  # each with its form

    def named_file(self, path: str) -> Target | Skipped:
        piped = path == STDIN
        if piped:
            path = self._options.stdin_filename or STDIN
        target = self._target(path, self._engine_for(os.path.dirname(path)))._replace(piped=piped)
        if not self._options.force_exclude or path == STDIN:
            return target._replace(named=True)
        if target.engine.settings.excludes(path):
            return Skipped(path, _EXCLUDED)
        if not piped and not os.path.lexists(path):
            return target._replace(named=True)  # to be reported as missing
        globs = [glob for glob in globs_of(target.engine) if covers([glob], path)]
        for name in relative_path(path).split("/"):
            if name not in (os.curdir, os.pardir) and (reason := _why_hidden(name)):
                globs = [glob for glob in globs if spells(glob, name)]
                if not globs:
                    return Skipped(path, reason)
        return if_verse(target)

    def named_folder(self, path: str) -> Iterator[Target | Skipped]:
        """Links to folders are not followed, so there is no loop, and no file is met twice."""
        exclude = self._engine_for(path).settings.exclude
        if self._options.force_exclude and covers(exclude, path, folder=True):
            yield Skipped(os.path.join(path, ""), _EXCLUDED)
            return
        top = "" if os.path.normpath(path) == os.curdir else path
        self._tops.add(os.path.abspath(top))
        ignores = self._applicable(ignored_above(top), top)
        # A stack and no recursion, for folders may be nested deeper than Python's calls.
        stack: list[Target | Skipped | _Folder] = [_Folder(top, ignores)]
        while stack:
            if not isinstance(found := stack.pop(), _Folder):
                yield found
                continue
            try:
                stack += reversed(list(self._contents(found, top)))
            except OSError as error:
                self._terminal.error(f"{path_text(error.filename)}: {error.strerror}")
            except SyllabifyError as error:
                self._terminal.error(str(error))

    def report_unused_globs(self, targets: list[Target], skipped: list[Skipped]) -> None:
        """Only those whose every match would have been in a folder that was walked."""
        for glob, form in self._globs_met.items():
            within = fixed_folder(glob)
            if self._tops.isdisjoint(folders_above(within)):
                continue
            if any(covers([glob], target.path) for target in targets):
                continue
            reasons = {it.reason for it in skipped if _may_match(glob, within, it.path)}
            about = f'the glob "{glob.patterns[0]}" under [forms] matches no file'
            if not reasons:
                self._terminal.warn(about)
            elif form != FREE and _EXCLUDED not in reasons:
                self._terminal.warn(f"{about} that is read; `check --list-poems` says why")

    def _target(self, path: str, engine: Engine) -> Target:
        try:
            declaration = engine.declaration_for(path, self._options.form)
        except SyllabifyError:  # an unknown --form, which find_targets reports
            declaration = Declaration(self._options.form, "--form")
        return Target(path, engine, declaration)

    def _applicable(self, layers: Sequence[Globs], top: str) -> list[Globs]:
        """To name a folder overrules `drafts/**` from above, as it does `drafts/`."""
        inside = os.path.join(os.path.abspath(top), "")
        return [
            globs
            for globs in layers
            if self._options.force_exclude
            or os.path.join(globs.root, "").startswith(inside)
            or not matches_all_in([globs], top)
        ]

    def _contents(self, folder: _Folder, top: str) -> Iterator[Target | Skipped | _Folder]:
        with os.scandir(folder.path or os.curdir) as listing:
            kinds = {entry.name: _is_folder(entry) for entry in listing}
        if ".gitignore" in kinds:
            ignores = folder.ignores + ignore_file(folder.path, ".gitignore")
            folder = folder._replace(ignores=ignores)
        engine = self._engine_for(folder.path)
        self._globs_met.update(engine.settings.forms)
        excluded = self._applicable(engine.settings.exclude, top)
        for name in sorted(kinds.keys() - set(VERSION_CONTROL)):
            entry = _Entry(name, os.path.join(folder.path, name), bool(kinds[name]), engine)
            if kinds[name] is None:
                yield entry.skipped("a link to a folder, or not a regular file")
            elif matches(excluded, entry.path, folder=entry.is_folder):
                yield entry.skipped(_EXCLUDED)
            else:
                yield self._admit(entry, folder)

    def _admit(self, entry: _Entry, parent: _Folder) -> Target | Skipped | _Folder:
        """What is hidden needs a glob that leads to it. What is ignored may instead be tracked."""
        despite_hiding = _despite_hiding(entry, parent)
        if despite_hiding == []:
            return entry.skipped(_why_hidden(entry.name) or "in a hidden or vendored folder")
        despite_ignoring = _despite_ignoring(entry, parent)
        folder = _Folder(entry.path, parent.ignores, despite_hiding, despite_ignoring)
        found = folder if entry.is_folder else if_verse(self._target(entry.path, entry.engine))
        if despite_ignoring == [] and (isinstance(found, Skipped) or not self._is_tracked(entry)):
            return entry.skipped("ignored by Git")
        return found

    def _is_tracked(self, entry: _Entry) -> bool:
        root = self._root_of[os.path.dirname(entry.path)]
        if root is None:
            return False
        return normalize("NFC", relative_path(entry.path, root)) in self._tracked_in[root]

    def _ask_git(self, root: str) -> set[str]:
        try:
            return tracked_paths(root)
        except SyllabifyError as error:
            self._terminal.warn(f"skipped all that .gitignore names, tracked or not: {error}")
            return set()


def _despite_hiding(entry: _Entry, parent: _Folder) -> list[Globs] | None:
    """The globs that ask for it; None if neither it nor a folder above it is hidden."""
    led_in = parent.despite_hiding
    if _why_hidden(entry.name):
        return [glob for glob in entry.leading_here(led_in) if spells(glob, entry.name)]
    return None if led_in is None else entry.leading_here(led_in)


def _despite_ignoring(entry: _Entry, parent: _Folder) -> list[Globs] | None:
    """The same, for what Git ignores."""
    led_in, path = parent.despite_ignoring, entry.path
    if not matches(parent.ignores, path, folder=entry.is_folder):
        return None if led_in is None else entry.leading_here(led_in)
    ignores_all = matches_all_in(parent.ignores, parent.path)
    return [
        glob
        for glob in entry.leading_here(led_in)
        if spells(glob, entry.name)
        or (spells_folder_of(glob, path) and (ignores_all or names_file(glob, path)))
    ]


def _may_match(glob: Globs, within: str, skipped: str) -> bool:
    """Whether a glob matches what was skipped, or leads into it."""
    if not skipped.endswith(os.sep):
        return covers([glob], skipped)
    return os.path.abspath(skipped) in folders_above(within) or covers([glob], skipped, folder=True)


def _why_hidden(name: str) -> str:
    if name.startswith("."):
        return "hidden"
    return "vendored" if name in _VENDORED else ""


def _is_folder(entry: os.DirEntry[str]) -> bool | None:
    """None for what is neither a folder nor a file: a pipe, a socket, a link that leads nowhere."""
    if entry.is_dir(follow_symlinks=False):
        return True
    is_file = os.path.isfile(entry) if entry.is_symlink() else entry.is_file()
    return False if is_file else None
