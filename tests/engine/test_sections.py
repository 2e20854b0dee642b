"""A form for one section holds there and in its subsections, and no further."""

import json
import subprocess
import sys

import pytest

from syllabify_lsp.assist.actions import plan_actions
from tests.poems import GOOD, WRONG, analyse, found, titled


def markdown(level, form):
    return f"{'#' * level} Title" + (f" {{#id .wide form={form} lang=en}}" if form else "")


def org(level, form):
    drawer = f"\nSCHEDULED: <2026-01-04>\n:PROPERTIES:\n:ID: 1\n:FORM: {form}\n:END:"
    return f"{'*' * level} Title" + (drawer if form else "")


FORMATS = [("a.md", markdown), ("a.mdx", markdown), ("a.org", org)]


def forms(text, path):
    return [poem.form and poem.form.name for poem in analyse(text, path, "free").poems()]


@pytest.mark.parametrize(("path", "heading"), FORMATS)
@pytest.mark.parametrize(
    ("outline", "expected"),
    [
        ("1 2haiku 3 4 2 1", "- haiku haiku haiku - -"),
        ("1haiku 2senryu 3 2 1", "haiku senryu senryu haiku -"),
        ("1haiku 3free 2", "haiku - haiku"),
        ("3haiku 2 3", "haiku - -"),
        ("senryu 1haiku 2 1", "senryu haiku haiku senryu"),
        ("1haiku senryu 2 1 1haiku 1", "haiku senryu senryu senryu haiku senryu"),
    ],
)
def test_how_far_each_holds(path, heading, outline, expected):
    """A part of an outline that has no level is a comment."""
    comment = analyse("", path).document.format.comment
    tops = [
        heading(int(it[0]), it[1:]) if it[0].isdigit() else comment.around(f"syllabify: form={it}")
        for it in outline.split()
    ]
    text = "".join(f"{top}\n{GOOD}\n\n" for top in tops)
    assert [name or "-" for name in forms(text, path)] == expected.split()


@pytest.mark.parametrize(("path", "heading"), FORMATS)
def test_a_slip_in_the_name_is_reported(path, heading):
    ((rule, marked),) = found(f"{heading(1, 'sonet')}\n{GOOD}", path)
    assert rule == "bad-directive" and "sonet" in marked


@pytest.mark.parametrize(
    ("path", "top"),
    [
        ("a.md", "## Title {syllables=5,7,5}"),
        ("a.md", '## Title ## {form="haiku" strictness=strict}'),
        ("a.md", "Title {form=haiku}\n---"),
        ("a.mdx", "## Title {form=haiku}"),
        ("a.org", "* Title\n  :properties:\n  :form: syllables=5,7,5\n  :end:"),
        ("a.org", ":PROPERTIES:\n:FORM: haiku\n:END:\n* Title"),
    ],
)
def test_ways_to_write_it(path, top):
    analysis = analyse(f"{top}\n{WRONG}", path, "free")
    assert [it.rule for it in analysis.findings()] == ["syllable-count"]
    assert titled(analysis)[0].title == "Title"


def test_attributes_and_drawers_of_other_tools_declare_nothing():
    assert forms(f"# A {{data-form=haiku lines=3}}\n{GOOD}", "a.md") == [None]
    assert forms(f"* A\n:notes:\n:FORM: haiku\n:END:\n{GOOD}", "a.org") == [None]


def test_a_commented_subtree_ends_the_section_above_it():
    assert forms(f"{org(2, 'haiku')}\n* COMMENT A\n* B\n** C\n{GOOD}", "a.org") == [None]


def test_no_action_carries_a_sections_form_beyond_it():
    analysis = analyse(f"# A {{form=haiku}}\n{WRONG}\n\n{GOOD}\n# B\n{GOOD}", "a.md", "free")
    titles = [it.title for it in plan_actions(analysis, (2, 0), (2, 0), asked=True)()]
    assert titles and not any(title.startswith("Declare") for title in titles)


def test_the_list_of_poems_names_the_section(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(f"## A {{form=haiku}}\n{GOOD}\n")
    command = [sys.executable, "-m", "syllabify_lsp", "check", "--list-poems", str(path)]
    assert subprocess.check_output(command, text=True).endswith(":2: haiku, from its section\n")
    listed = subprocess.check_output([*command, "--output-format", "json"])
    assert [it["source"] for it in json.loads(listed)] == ["section"]
