import os
from unittest.mock import Mock

import pytest

from tests.cli.samples import WRONG
from tests.marks import needs_posix


@pytest.fixture
def poems(write):
    return lambda *names: write(dict.fromkeys(names, WRONG))


def test_files_come_in_order_of_name_and_each_once(check, poems):
    poems("b.haiku", "a/z.haiku", "a/b/c.haiku", "c/a.haiku")
    assert check().paths == ["a/b/c.haiku", "a/z.haiku", "b.haiku", "c/a.haiku"]
    assert check("c", "b.haiku", "./c/a.haiku").paths == ["c/a.haiku", "b.haiku"]


def test_what_is_hidden_vendored_binary_or_code_is_passed_over(check, poems, write):
    poems(".git/a.haiku", ".a.haiku", "node_modules/a.haiku", "haiku/tool.py", "haiku/Makefile")
    poems("haiku/a.md~", "haiku/#a.md#", "haiku/a.md.bak")
    poems("haiku/no_extension", "other/no_extension")
    write({"haiku/photo.jpg": b"\xff\xd8\xff\0\0\1"})
    assert check()[::2] == (1, "Checked 1 poem in 1 file: 1 error.\n")
    assert check().paths == ["haiku/no_extension"]


@needs_posix
def test_links_and_pipes_cannot_trap_the_walk(check, poems):
    poems("a/x.haiku")
    os.symlink("..", "a/up")
    os.symlink("loop.haiku", "a/loop.haiku")
    os.symlink("x.haiku", "a/y.haiku")
    os.mkfifo("a/pipe.haiku")
    run = check()
    assert (run.status, run.paths) == (1, ["a/x.haiku", "a/y.haiku"])


def test_gitignore_is_honoured_at_every_level(check, poems, write):
    poems("a.haiku", "build/a.haiku", "p/a.tmp.haiku", "p/keep.tmp.haiku", "p/mine.haiku")
    write(
        {
            ".gitignore": "# made\r\n/build/\r\n*.tmp.haiku\r\n",
            "p/.gitignore": "!keep.*\n",
            ".git/info/exclude": "mine.haiku\n",
        }
    )
    assert check().paths == ["a.haiku", "p/keep.tmp.haiku"]
    assert check("p").paths == ["p/keep.tmp.haiku"]


def test_a_gitignore_outside_the_repository_is_not_ours(check, poems, write):
    poems("a.haiku")
    write({"../.gitignore": "*\n", ".git/HEAD": ""})
    assert check().paths == ["a.haiku"]


@pytest.mark.parametrize("glob", ["drafts/**", "drafts", "drafts/", "drafts/*"])
@pytest.mark.parametrize("named", ["drafts", "drafts/a.haiku"])
def test_a_named_path_is_checked_unless_exclusion_is_forced(check, poems, write, glob, named):
    poems("a.haiku", "drafts/a.haiku")
    write({"syllabify.toml": f'exclude = ["{glob}"]'})
    assert check().paths == ["a.haiku"]
    assert check(named).paths == ["drafts/a.haiku"]
    assert check(named, "a.haiku", "--force-exclude").paths == ["a.haiku"]


def test_forced_exclusion_passes_over_what_a_walk_would(check, poems):
    names = ["haiku/.gitignore", "haiku/tool.py", ".github/a.haiku", "node_modules/a.haiku"]
    poems(*names)
    assert check("--force-exclude", "--allow-empty", *names)[:2] == (0, "")
    assert check("--force-exclude", "gone.py").err.startswith("error: gone.py: No such file")


def test_a_name_that_looks_like_an_option_follows_two_dashes(check, poems):
    poems("--form.haiku")
    assert check("--", "--form.haiku").paths == ["--form.haiku"]


@pytest.mark.parametrize("name", ["-untitled-.txt", "-haiku.txt", "-Verse.txt", "--a b.txt"])
def test_the_name_of_a_file_that_is_there_needs_no_two_dashes(check, poems, name):
    poems(name, "--exit-zero")
    run = check("--force-exclude", "--form", "haiku", "--exit-zero", name)
    assert (run.status, run.paths) == (0, [name])


def test_a_path_on_another_drive_is_checked(check, poems, monkeypatch):
    poems("a.haiku")
    monkeypatch.setattr(os.path, "relpath", Mock(side_effect=ValueError("path is on mount 'D:'")))
    assert check("--force-exclude", "a.haiku").paths == ["a.haiku"]
    assert check("--write-baseline", "known.json").status == 0
    assert check("--baseline", "known.json").status == 0


def test_a_poem_that_is_not_text_is_not_skipped_in_silence(check, write):
    write({"a.haiku": f"{WRONG}\0"})
    run = check("--allow-empty")
    assert run.status == 2
    assert run.err.startswith("error: a.haiku: line 4 has a NUL")
