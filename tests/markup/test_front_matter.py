"""Front matter is never verse and gives its form; a poem between rules is a poem."""

import pytest
import yaml

from syllabify_lsp.markup.front_matter import read_front_matter
from tests.poems import GOOD, analyse

LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.fixture(params=["libyaml", "python"], autouse=True)
def loader(request, monkeypatch):
    if request.param == "python":
        monkeypatch.delattr(yaml, "CSafeLoader", raising=False)


def in_yaml(*bodies):
    return [f"---\n{body}\n---" for body in bodies]


def in_toml(*bodies):
    return [f"+++\n{body}\n+++" for body in bodies]


def forms_in(matter):
    """Each as it is found in the source by its span."""
    analysis = analyse(f"{matter}\n{GOOD}", "a.md")
    assert analysis.spoken_lines()[1] == GOOD.split("\n")
    directives = analysis.document.front_matter.directives
    found = [analysis.source[row][start:end] for _, _, (row, start, end) in directives]
    assert found == [directive.text for directive in directives]
    return found


def short(matter):
    return matter[:50]


@pytest.mark.parametrize(
    "matter",
    [
        *in_yaml(
            "date created: today\nform: tanka",
            "the day it was written: today\nform: tanka",
            "$schema: ./a.json\nform: tanka",
            "form:\n  tanka",
            "form: >-\n  tanka",
            "form:\n  - tanka",
            "form: [tanka, haiku]",
            "form: !!str 'tanka' # five lines",
            '# a comment\n"Form": "tanka"',
            "{title: 😀 é, form: tanka}",
            '{\n  "form": "tanka"\n}',
            "  title: A\n  form: tanka",
            "? [a, b]\n: c\nform: tanka",
            "title: a\u2028b\x0c\ud800\nform: tanka",
            "note: |\n  form: haiku\n  ---\n  ...\nform: tanka",
            "params:\n  form: tanka",
            "run: !!python/object/apply:os.abort []\nform: tanka",
            LAUGHS + "form: tanka",
            "tags:\n" + "- a\n" * 3000 + "form: tanka",
        ),
        *in_toml(
            "[extra]\nform = 'tanka'",
            "# a comment\n[taxonomies]\nform = 'haiku'\n[params]\n  form = \"tanka\"",
            "extra = { form = 'tanka' }",
            "params.form = 'tanka'",
            '"my key" = 1\n"form" = "tanka" # five lines',
            'note = """\nform = "haiku"\n---\n"""\nform = "tanka"',
        ),
    ],
    ids=short,
)
def test_valid(matter):
    assert forms_in(matter) == ["tanka"]


@pytest.mark.parametrize(
    "matter",
    [
        *in_yaml(
            "author: @someone\nform: tanka",
            "title: Dawn: a poem\nform: tanka",
            'title: "not closed\nform: tanka',
            "form:tanka",
            "title: *starred\nform: tanka",
            "form = 'tanka'",
            "tit\nform: tanka",
            "title: a long\ntitle that\nwraps and\nwraps\nform: tanka",
            "title: A\n form: tanka",
            "author: @a\nform:\n\ttanka",
            "author: @a\nparams:\n  form: tanka",
            "author: @a\nnote: |\n  form: haiku\nform: tanka",
            "form: tanka\na: " + "[" * 20_000,
            "form: tanka\na:\n" + "- " * 20_000,
        ),
        *in_toml(
            "form = tanka",
            "title =\n[other]\nform = 'haiku'\n[extra]\nform = 'tanka'",
            "form = 'tanka'\na = " + "[" * 20_000,
            "form = 'tanka'\n" + "a." * 20_000 + "a = 1",
            "form = 'tanka'\na = " + "7" * 20_000,
        ),
        "\n\n----  \nform: tanka\n  --- ",
        "+++\nform = 'tanka'\n---",
        "title: A\nform: tanka\n---",
        "---\ntitle: A\nform: tanka\n",
    ],
    ids=short,
)
def test_mistyped(matter):
    assert forms_in(matter) == ["tanka"]


@pytest.mark.parametrize(
    "matter",
    [
        *in_yaml(
            "note: |\n  form: tanka",
            'note: "a\nform: tanka"',
            "contact:\n  form: tanka",
            "params:\n  contact:\n    form: tanka",
            "poems:\n- form: tanka",
            "form:\n  name: tanka",
            "form:",
            "first name: A\nlast name: B\npen name: C",
            "date of writing: today",
        ),
        *in_toml("[contact]\nform = 'tanka'", "[[extra]]\nform = 'tanka'", "[form]", "form = 3"),
    ],
    ids=short,
)
def test_no_form(matter):
    assert forms_in(matter) == []


def test_the_top_level_comes_first_and_an_alias_names_a_form():
    assert forms_in("---\nparams: {form: haiku}\nform: tanka\n---") == ["tanka", "haiku"]
    (directive,) = read_front_matter(["---", "kind: &k tanka", "form: *k", "---"]).directives
    assert (directive.text, directive.span) == ("tanka", (1, 9, 14))


@pytest.mark.parametrize(
    "poem",
    [
        GOOD,
        f"{GOOD}\nAuthor: Basho",
        "Dawn: the silent pond\na frog jumps into the pond\nsplash and silence",
        "an old silent pond:\n  a frog jumps into the pond\n  splash and silence",
        "an old silent pond\na frog jumps in:\nsplash and silence",
        "I told you this: rain\nand you told me: snow",
    ],
)
def test_a_poem_between_rules(poem):
    lines = analyse(f"---\n{poem}\n---\n", "a.txt").spoken_lines()[1]
    assert lines == [line.strip() for line in poem.split("\n")]


def test_a_rule_below_a_poem_does_not_close_front_matter():
    analysis = analyse(f"---\nform: tanka\n\n{GOOD}\n\n---\n", "a.md")
    assert [finding.rule for finding in analysis.findings()] == ["line-count"]


def test_an_edit_below_does_not_read_it_again():
    document = analyse(f"---\nform: tanka\n---\n{GOOD}", "a.md").document
    before = document.front_matter
    document.replace(3, 4, ["a new", "line"])
    assert document.front_matter is before
