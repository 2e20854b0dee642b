"""The docs say what the product does."""

import re
import tomllib
from pathlib import Path

import pytest

from docs.generate import page
from syllabify_lsp import check

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


@pytest.mark.parametrize("name", ["forms.md", "rules.md"])
def test_generated_pages_are_current(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == page(name), "run docs/generate.py"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere_and_auto_finds_no_fault(path):
    text = path.read_text("utf-8")
    for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"`[^`]*`", "", text)):
        assert (path.parent / target).exists(), target
    assert check(text, path=path.name) == []


def test_the_forms_defined_in_the_docs_are_valid():
    (example,) = re.findall(r"(?s)```toml\n(.*?)```", (ROOT / "docs/forms.md").read_text("utf-8"))
    settings = tomllib.loads(example)
    for form in settings["define"]:
        rules = {found.rule for found in check("snow\nrain", form=form, settings=settings)}
        assert "line-count" in rules
