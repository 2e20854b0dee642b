"""A walk reads the data files that hold poems, and no others."""

import pytest

from tests.cli.samples import RIGHT, WRONG

POEMS = "- text: |\n" + "".join(f"    {line}\n" for line in WRONG.strip().split("\n"))
OTHERS = {
    ".github/workflows/haiku.yml": POEMS,
    "ci/workflows/daily.yml": POEMS,
    "_config.yml": POEMS,
    "docker-compose.prod.yaml": POEMS,
    "deploy-haiku.yml": "steps:\n- run: |\n    npm ci\n    npm test\n    npm publish\n",
    "_data/navigation.yml": "- text: Back home\n- text: All the poems\n",
    "playbook.yml": "- content: |\n    HOST=example.org\n    PORT=80\n    DEBUG=no\n",
    "strings.json": '{"save": {"text": "Save your work"}}',
    "tables.json": '[["갂갃 갅갆", "갋 갌갍", "갎갏 갘"]]',
    "sales.csv": "item,text\n1,paid in full\n2,not yet paid\n",
}


@pytest.mark.parametrize("arguments", [["."], ["--force-exclude", "a.haiku", *OTHERS]])
def test_other_data_never_becomes_poems(check, write, arguments):
    write({"a.haiku": RIGHT, **OTHERS})
    run = check("--form", "haiku", *arguments)
    assert run == (0, "", "Checked 1 poem in 1 file: all is well.\n")


def test_collections_are_read_once_they_have_a_form(check, write):
    files = {
        "a.csv": f'poem\n"{WRONG}"\n',
        "a.tex": f"\\begin{{verse}}\n{WRONG}\\end{{verse}}",
        "a.yml": POEMS,
        "declared.yml": f"# syllabify: form=haiku\n{POEMS}",
        "haikus.yml": POEMS,
    }
    write(files)
    assert check().paths == ["declared.yml", "haikus.yml"]
    assert check("--form", "haiku").paths == list(files)


@pytest.mark.parametrize(
    ("name", "text", "where"),
    [
        ("a.yml", "- name: Ann Lee\n  city: New York\n", 'under keys such as "text"'),
        ("a.json", '{"name": "Ann Lee"}', 'under keys such as "text"'),
        ("a.csv", "name,city\nAnn Lee,New York\n", 'in columns such as "text"'),
        ("a.tex", "\\begin{document}\nProse.\n\\end{document}", "\\begin{verse}"),
    ],
)
def test_a_file_with_no_poem_is_told_where_we_looked(check, write, name, text, where):
    write({name: text})
    run = check("--form", "haiku", name)
    assert run.status == 2 and f"{name}: no poem was found" in run.err and where in run.err


def test_a_broken_file_names_its_line_and_the_others_are_checked(check, write):
    write({"haiku.yml": f"{POEMS}- text: 'open\n", "z.haiku": WRONG})
    run = check()
    assert (run.status, run.paths) == (2, ["z.haiku"])
    assert "haiku.yml: not valid YAML at line 5" in run.err
