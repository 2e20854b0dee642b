"""The hook and the workflow, run by the real tools."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.cli.samples import MESSAGE, REPOSITORY, RIGHT, WRONG
from tests.editors.support import program, require

PACKAGED = ("pyproject.toml", "README.md", "LICENSE", "NOTICE", ".pre-commit-hooks.yaml")


def documented(first_key):
    """The samples of YAML in the docs that start with this key."""
    text = (REPOSITORY / "docs" / "ci.md").read_text(encoding="utf-8")
    return re.findall(rf"```yaml\n({first_key}:.*?)```", text, re.DOTALL)


def run(*command, cwd=None):
    return subprocess.run(
        command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def commit(folder, *names):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    assert run("git", "add", *names, cwd=folder).returncode == 0
    return run("git", *identity, "commit", "--quiet", "--message", "Add", cwd=folder)


@pytest.fixture
def clone(tmp_path):
    """A repository with the working tree's package, so that edits are tested before a commit."""
    clone = tmp_path / "clone"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(REPOSITORY / "syllabify_lsp", clone / "syllabify_lsp", ignore=ignore)
    for name in PACKAGED:
        shutil.copy(REPOSITORY / name, clone)
    run(program("git"), "init", cwd=clone)
    assert commit(clone, ".").returncode == 0
    return clone


def test_pre_commit_stops_a_wrong_poem_and_nothing_else(clone, folder, write, monkeypatch):
    require(find_spec("pre_commit"), "pre-commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(folder.parent / "hooks"))
    revision = run("git", "rev-parse", "HEAD", cwd=clone).stdout.strip()
    (config,) = documented("repos")
    config = re.sub("rev: .*", f"rev: '{revision}'", re.sub("repo: .*", f"repo: {clone}", config))
    write({".pre-commit-config.yaml": config, "syllabify.toml": 'exclude = ["drafts"]'})
    write({"tool.py": "pass\n", "a.haiku": RIGHT, "drafts/b.haiku": WRONG, "c.haiku": WRONG})
    run("git", "init")
    assert run(sys.executable, "-m", "pre_commit", "install").returncode == 0

    for names in ([".pre-commit-config.yaml", "syllabify.toml", "tool.py"], ["a.haiku", "drafts"]):
        passed = commit(folder, *names)
        assert passed.returncode == 0, passed.stdout
        assert "Passed" in passed.stdout
    write({"-untitled-.txt": RIGHT})
    stopped = commit(folder, "--", "-untitled-.txt", "c.haiku")
    assert stopped.returncode == 1
    assert MESSAGE in stopped.stdout


def test_actionlint_passes_the_workflows(write):
    workflows = {f"{n}.yml": text for n, text in enumerate(documented("name"))}
    assert workflows
    write(workflows)
    linted = run(program("actionlint"), *workflows)
    assert (linted.returncode, linted.stdout) == (0, "")
