"""What the user names wins over the guesses of the walk."""

import os
import subprocess

import pytest

from tests.cli.samples import RIGHT, WRONG
from tests.editors.support import program
from tests.marks import needs_posix

BINARY = b"\x89PNG\0\0\1\2\xff"
PROSE = "# Notes\n\n" + "This is a long paragraph of prose, and nobody would call it a poem. " * 3


@pytest.fixture
def project(write):
    def project(glob, files, form="haiku", settings=""):
        write({"syllabify.toml": f'{settings}\n[forms]\n"{glob}" = "{form}"', "good.haiku": RIGHT})
        write(files)

    return project


@pytest.mark.parametrize(
    ("glob", "name"),
    [
        ("data/poems.yml", "data/poems.yml"),
        ("*.yml", "data/poems.yml"),
        ("./data/*.tex", "data/a.tex"),
        ("poems/a.old", "poems/a.old"),
        ("Makefile", "Makefile"),
        (".poems/**", ".poems/a/b.txt"),
        (".poems", ".poems/b"),
        ("**/.drafts/*.md", "a/.drafts/b.md"),
        (".plan", ".plan"),
        ("poems/.*.txt", "poems/.a.txt"),
        ("node_modules/verse/*.txt", "node_modules/verse/a.txt"),
    ],
)
def test_a_file_that_a_glob_names_is_checked(check, project, glob, name):
    project(glob, {name: WRONG})
    assert check()[::2] == (1, "Checked 2 poems in 2 files: 1 error.\n")
    assert check("--force-exclude", "--allow-empty", name).paths == [name]


@pytest.mark.parametrize("glob", ["poems/**", "poems", "poems/", "poems/*", "poems/*.*", "**"])
def test_a_broad_glob_takes_only_what_may_be_verse(check, project, glob):
    others = ["a.py", "a.md~", "a.md.bak", "a.svg", ".b.md", ".c/a.md", "node_modules/a.md"]
    files = {f"poems/{name}": WRONG for name in ["a.md", *others]}
    files |= {"poems/a.png": BINARY, "poems/a.bin": BINARY}
    project(glob, files)
    expected = (1, "Checked 2 poems in 2 files: 1 error.\n")
    assert check()[::2] == check("--force-exclude", "good.haiku", *files)[::2] == expected


def test_data_that_a_broad_glob_passes_over_is_mentioned(check, project):
    project("poems/**", {"poems/a.md": RIGHT, "poems/b.yml": "a: b", "poems/_config.yml": "a: b"})
    warning, summary = check().err.splitlines()
    assert warning.startswith("warning: skipped poems/b.yml: it holds nothing like a haiku; looked")
    assert summary == "Checked 2 poems in 2 files."


def test_a_glob_opens_a_hidden_folder_for_its_own_files_alone(check, project):
    project(".a/*.txt", dict.fromkeys([".a/x.txt", ".a/y.haiku", ".a/.z.txt", ".b/x.txt"], WRONG))
    assert check().paths == [".a/x.txt"]


def test_exclude_wins_over_a_glob(check, project):
    project("data/poems.yml", {"data/poems.yml": WRONG}, settings='exclude = ["data"]')
    assert check() == (0, "", "Checked 1 poem in 1 file: all is well.\n")
    assert check("--force-exclude", "--allow-empty", "data/poems.yml").status == 0


@pytest.mark.parametrize(
    ("ignored", "glob", "name", "checked"),
    [
        ("made/", "made/*.txt", "made/a.txt", True),
        ("made/", "made/**", "made/b/a.txt", True),
        ("made/*", "made", "made/a.txt", True),
        ("made/**", "made/**", "made/b/a.txt", True),
        ("*.txt", "poems/*.txt", "poems/a.txt", True),
        ("a.txt", "a.txt", "poems/a.txt", True),
        ("_site/", "**/*.txt", "_site/a.txt", False),
        ("build/", "poems/**/*.txt", "poems/build/a.txt", False),
        ("*.out.txt", "poems/**", "poems/a.out.txt", False),
        ("made/", "made/*.txt", "made/a.haiku", False),
    ],
)
def test_an_ignored_file_is_checked_if_a_glob_names_it(
    check, project, ignored, glob, name, checked
):
    project(glob, {".gitignore": ignored, name: WRONG})
    assert check().paths == ([name] if checked else [])


def test_a_tracked_file_is_checked_though_ignored(check, write, monkeypatch):
    tracked = ["a.haiku", "made/deep/café.haiku"]
    write(dict.fromkeys([*tracked, "b.haiku", "made/c.haiku", "made/deep/d.haiku"], WRONG))
    write({".gitignore": "/*.haiku\nmade/\n"})
    subprocess.run([program("git"), "init", "--quiet"], check=True)
    subprocess.run(["git", "add", "--force", *tracked], check=True)
    assert check().paths == tracked
    monkeypatch.setenv("PATH", "")
    assert "warning: skipped all that .gitignore names, tracked or not: git:" in check().err


def test_a_glob_that_matches_nothing_is_reported_when_the_run_can_tell(check, project):
    project("poems/hiaku/*.md", {"poems/a.haiku": RIGHT, "other/b.haiku": RIGHT})
    warning = 'warning: the glob "poems/hiaku/*.md" under [forms] matches no file\n'
    assert check().err == f"{warning}Checked 3 poems in 3 files.\n"
    assert check("poems").err.startswith(warning)
    assert "glob" not in check("other").err + check("--force-exclude", "poems/a.haiku").err


def test_a_glob_that_matches_only_what_is_skipped_is_reported(check, project):
    project("art/**", {"art/a.png": BINARY})
    assert '"art/**" under [forms] matches no file that is read' in check().err


@pytest.mark.parametrize(
    ("glob", "name", "status"),
    [("a.md", "a.md", 2), ("*.rst", "a.rst", 2), ("*.md", "a.md", 0), ("p/**", "p/a.md", 0)],
)
def test_a_declared_file_with_no_poem_is_reported(check, project, glob, name, status):
    project(glob, {name: PROSE})
    run = check()
    assert run.status == status
    assert f'{name}: no poem was found, though its form is haiku, from the glob "{glob}"' in run.err
    assert "all is well" not in run.err


@pytest.mark.parametrize(("name", "text"), [("a.haiku", ""), ("a.md", "---\nform: haiku\n---\n")])
def test_so_is_one_that_declares_itself(check, write, name, text):
    write({name: text, "good.haiku": RIGHT})
    assert check().err.startswith(f"warning: {name}: no poem was found")


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("README.md", ""),
        ("_index.md", ""),
        ("a.md", "# Title\n\n<!-- syllabify: form=free -->\n"),
        ("a.md", "<!-- syllabify: ignore-file -->\n"),
    ],
)
def test_a_file_that_is_plainly_no_poem_is_not(check, project, name, head):
    project("*.md", {name: head + PROSE})
    assert "no poem" not in check().err


@pytest.mark.parametrize(
    ("glob", "name", "head"),
    [
        ("p/**", "p/a.md", ""),
        ("p/**", "p/a", ""),
        ("*.yml", "a.yml", ""),
        ("*.haiku", "a.md", "---\nform: haiku\n---\n"),
        ("*.haiku", "a.txt", "# syllabify: form=haiku\n"),
    ],
)
def test_a_declared_file_that_is_not_text_fails_the_run(check, project, glob, name, head):
    project(glob, {name: f"{head}{RIGHT}\0"})
    assert check().status == check("--force-exclude", "--allow-empty", name).status == 2


@needs_posix
def test_a_program_called_haiku_is_no_poem(check, write):
    write({"haiku": BINARY, "a.haiku": RIGHT})
    os.chmod("haiku", 0o755)
    assert check() == (0, "", "Checked 1 poem in 1 file: all is well.\n")
