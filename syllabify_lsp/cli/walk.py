"""Which files a run reads, and in what order."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from syllabify_lsp.caches import Cache
from syllabify_lsp.cli.output.escaping import path_text
from syllabify_lsp.cli.output.terminal import Complaint, Terminal
from syllabify_lsp.cli.project import engines
from syllabify_lsp.cli.repository import (
    ignore_file,
    ignored_above,
    relative_path,
    repository_root,
    tracked_paths,
)
from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.engine.declarations import Declaration
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.form import AUTO, FREE
from syllabify_lsp.layout.paths import VERSION_CONTROL, is_configuration, is_never_verse
from syllabify_lsp.markup.files import head_matches
from syllabify_lsp.markup.formats import format_of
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

STDIN = "-"

# Others' files, which are often there without a .gitignore to say so.
_VENDORED = ("node_modules", "site-packages")
_DIRECTIVE = rb"(?i)(?:#|%|<!--) *syllabify ?: ?form"

_EXCLUDED = "named by exclude in the settings"
_IGNORED = "ignored by Git"
_NOT_VERSE = "its name is that of code, data, a picture or a backup"


class Target(NamedTuple):
    path: str
    engine: Engine
    declaration: Declaration  # from outside the file
    named: bool  # by the user, who then wants to hear if it cannot be read
    piped: bool = False

    @property
    def size(self) -> int:
        """In bytes, where that can be told before it is read."""
        try:
            return os.stat(self.path).st_size
        except OSError:
            return 0

    @property
    def has_form(self) -> bool:
        return self.declaration.form not in (AUTO, FREE)

    @property
    def named_by_glob(self) -> bool:
        """By its name or its extension, even if a later and broader glob gives the form."""
        globs = _globs_of(self.engine)
        return self.declaration.form != FREE and any(names_file(it, self.path) for it in globs)


class Skipped(NamedTuple):
    path: str  # that of a folder ends in a separator
    reason: str
    complaint: Complaint | None = None


class Selection(NamedTuple):
    targets: list[Target]
    skipped: list[Skipped]


class _Folder(NamedTuple):
    """A folder to walk. In one that is hidden or ignored, only the globs that led into it count."""

    path: str
    ignores: list[Globs]
    despite_hiding: list[Globs] | None = None
    despite_ignoring: list[Globs] | None = None


def find_targets(options: Namespace, default: str, terminal: Terminal) -> Selection:
    """Each file once: in the order named, and by name within a folder."""
    paths = options.operands or [STDIN if options.stdin_filename else default]
    walk = _Walk(options, terminal)
    found: dict[str, Target | Skipped] = {}
    for path in paths:
        try:
            for entry in walk.entries_at(path):
                key = os.path.abspath(entry.path) if len(paths) > 1 else entry.path
                if not isinstance(found.get(key), Target):
                    found[key] = entry
        except SyllabifyError as error:
            terminal.error(str(error))
    targets = [entry for entry in found.values() if isinstance(entry, Target)]
    skipped = [entry for entry in found.values() if isinstance(entry, Skipped)]
    for engine in {target.engine for target in targets}:
        engine.form_for("", options.form)  # an unknown name is the fault of no one file
    for file in skipped:
        if file.complaint:
            terminal.complain(file.complaint)
    selection = Selection(targets, skipped)
    walk.report_unused_globs(selection)
    return selection


class _Walk:
    def __init__(self, options: Namespace, terminal: Terminal) -> None:
        self._options = options
        self._terminal = terminal
        self._engine_for = engines(options)
        self._root_of = Cache(repository_root)
        self._tracked_in = Cache(self._ask_git)
        self._tops: set[str] = set()
        self._globs_met: dict[Globs, str] = {}  # each with its form

    def entries_at(self, path: str) -> Iterator[Target | Skipped]:
        if path == STDIN or not os.path.isdir(path):
            yield self._named_file(path)
            return
        exclude = self._engine_for(path).settings.exclude
        if self._options.force_exclude and covers(exclude, path, folder=True):
            yield Skipped(os.path.join(path, ""), _EXCLUDED)
        else:
            yield from self._walk("" if os.path.normpath(path) == os.curdir else path)

    def report_unused_globs(self, selection: Selection) -> None:
        """Only those whose every match would have been in a folder that was walked."""
        for glob, form in self._globs_met.items():
            within = fixed_folder(glob)
            if self._tops.isdisjoint(folders_above(within)):
                continue
            if any(covers([glob], target.path) for target in selection.targets):
                continue
            reasons = {it.reason for it in selection.skipped if _may_match(glob, within, it.path)}
            about = f'the glob "{glob.patterns[0]}" under [forms] matches no file'
            if not reasons:
                self._terminal.warn(about)
            elif form != FREE and _EXCLUDED not in reasons:
                self._terminal.warn(f"{about} that is read; `check --list-poems` says why")

    def _named_file(self, path: str) -> Target | Skipped:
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
        globs = [glob for glob in _globs_of(target.engine) if covers([glob], path)]
        for name in relative_path(path).split("/"):
            if name not in (os.curdir, os.pardir) and (reason := _why_hidden(name)):
                globs = [glob for glob in globs if spells(glob, name)]
                if not globs:
                    return Skipped(path, reason)
        return _if_verse(target)

    def _target(self, path: str, engine: Engine) -> Target:
        try:
            declaration = engine.declaration_for(path, self._options.form)
        except SyllabifyError:  # an unknown --form, which find_targets reports
            declaration = Declaration(self._options.form, "--form")
        return Target(path, engine, declaration, named=False)

    def _walk(self, top: str) -> Iterator[Target | Skipped]:
        """Links to folders are not followed, so there is no loop, and no file is met twice."""
        self._tops.add(os.path.abspath(top))
        # A stack and no recursion, for folders may be nested deeper than Python's calls.
        stack = [self._entries(_Folder(top, self._applicable(ignored_above(top), top)), top)]
        while stack:
            try:
                for entry in stack[-1]:
                    if isinstance(entry, _Folder):
                        stack.append(self._entries(entry, top))
                        break
                    yield entry
                else:
                    stack.pop()
            except OSError as error:
                self._terminal.error(f"{path_text(error.filename)}: {error.strerror}")
            except SyllabifyError as error:
                self._terminal.error(str(error))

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

    def _entries(self, folder: _Folder, top: str) -> Iterator[Target | Skipped | _Folder]:
        with os.scandir(folder.path or os.curdir) as listing:
            kinds = {entry.name: _is_folder(entry) for entry in listing}
        if ".gitignore" in kinds:
            ignores = folder.ignores + ignore_file(folder.path, ".gitignore")
            folder = folder._replace(ignores=ignores)
        engine = self._engine_for(folder.path)
        self._globs_met.update(engine.settings.forms)
        excluded = self._applicable(engine.settings.exclude, top)
        prefix = os.path.join(folder.path, "")
        for name in sorted(kinds.keys() - set(VERSION_CONTROL)):
            path, is_folder = prefix + name, kinds[name]
            if is_folder is None:
                yield Skipped(path, "a link to a folder, or not a regular file")
            elif matches(excluded, path, folder=is_folder):
                yield Skipped(path + os.sep if is_folder else path, _EXCLUDED)
            else:
                yield self._entry(folder, name, path, engine, is_folder)

    def _entry(
        self, parent: _Folder, name: str, path: str, engine: Engine, is_folder: bool
    ) -> Target | Skipped | _Folder:
        def leading_here(globs: list[Globs] | None) -> list[Globs]:
            """Of the globs that still count, those that may match this entry or what it holds."""
            globs = _globs_of(engine) if globs is None else globs
            return [glob for glob in globs if is_folder or covers([glob], path)]

        shown = path + os.sep if is_folder else path
        _, ignores, despite_hiding, despite_ignoring = parent
        if reason := _why_hidden(name):
            despite_hiding = [glob for glob in leading_here(despite_hiding) if spells(glob, name)]
        if despite_hiding is not None and not leading_here(despite_hiding):
            return Skipped(shown, reason or "in a hidden or vendored folder")
        if matches(ignores, path, folder=is_folder):
            ignores_all = matches_all_in(ignores, parent.path)
            despite_ignoring = [
                glob
                for glob in leading_here(despite_ignoring)
                if spells(glob, name)
                or (spells_folder_of(glob, path) and (ignores_all or names_file(glob, path)))
            ]
        folder = _Folder(path, ignores, despite_hiding, despite_ignoring)
        entry = folder if is_folder else _if_verse(self._target(path, engine))
        if despite_ignoring is None or leading_here(despite_ignoring):
            return entry
        if isinstance(entry, Skipped) or not self._is_tracked(path):
            return Skipped(shown, _IGNORED)
        return entry

    def _is_tracked(self, path: str) -> bool:
        root = self._root_of[os.path.dirname(path)]
        if root is None:
            return False
        return normalize("NFC", relative_path(path, root)) in self._tracked_in[root]

    def _ask_git(self, root: str) -> set[str]:
        try:
            return tracked_paths(root)
        except SyllabifyError as error:
            self._terminal.warn(f"skipped all that .gitignore names, tracked or not: {error}")
            return set()


def _globs_of(engine: Engine) -> list[Globs]:
    """Those under [forms] that ask for files to be checked."""
    return [glob for glob, form in engine.settings.forms if form != FREE]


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


def _if_verse(target: Target) -> Target | Skipped:
    path = target.path
    format = format_of(path)
    if is_configuration(path):
        name = os.path.basename(path)
        is_spelt = any(spells(glob, name) for glob in _globs_of(target.engine))
        return target if is_spelt else Skipped(path, "its name is that of a tool's settings")
    if (format and format.always_walked) or target.named_by_glob:
        return target
    if format and format.comment and not target.has_form and head_matches(path, _DIRECTIVE):
        return target
    if not is_never_verse(path):
        return target if target.has_form else Skipped(path, "no form is declared for it")
    by_glob = target.has_form and target.declaration.glob
    if by_glob and path.lower().endswith(".rtf"):
        advice = "name it or its extension under [forms] to check it, or put it under exclude"
        warning = Complaint("warning", f"skipped {path_text(path)}: {advice}")
        return Skipped(path, _NOT_VERSE, warning)
    return Skipped(path, _NOT_VERSE)
