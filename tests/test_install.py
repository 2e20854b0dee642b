"""Installed far from the checkout, with only what it declares, the product works."""

import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

from tests.poems import WRONG
from tests.wire import Wire

ROOT = Path(__file__).parent.parent


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed, as a clone would have it."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "syllabify_lsp", folder / "syllabify_lsp")
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-qm.",
        cwd=folder,
    )
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed(source, repository, tmp_path):
    target = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, repository)
        (target,) = tmp_path.glob("*.whl")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        scripts / "python",
        "install",
        "--no-compile",
        target,
    )
    installed = {path.name for path in tmp_path.glob("venv/lib/*/site-packages/*")}
    assert installed & {"syllabify_lsp", "torch", "trainer"} == {"syllabify_lsp"}
    (about,) = tmp_path.glob("venv/lib/*/site-packages/syllabify_lsp-*.dist-info")
    licences = PathDistribution(about).metadata["License-Expression"].split(" AND ")
    notice = (about / "licenses" / "NOTICE").read_text("utf-8")
    assert "CC-BY-SA-4.0" in licences
    assert licences == re.findall(r"(?m)^  (\S+)  ", notice)

    def syllabify(*arguments):
        return run(scripts / "syllabify", *arguments, cwd=tmp_path, input=WRONG)

    assert "zor·blax" in syllabify("word", "zorblax")
    assert "syllable-count" in syllabify("check", "--exit-zero", "-")
    assert "haiku" in syllabify("scan")
    assert "night" in syllabify("rhyme", "light")
    with Wire([scripts / "syllabify-lsp", "--stdio"], cwd=tmp_path) as wire:
        wire.initialize()
        wire.open("untitled:1", WRONG)
        assert [hint["label"] for hint in wire.hints("untitled:1")] == ["5", "6/7", "5"]
