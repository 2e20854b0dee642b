import pytest

from tests.cli.samples import RIGHT, WRONG


@pytest.fixture(autouse=True)
def _project(write):
    write(
        {
            "a.md": f"---\nform: haiku\n---\n{WRONG}\n```senryu\n{RIGHT}```\n"
            f"<!-- syllabify: form=lune -->\n{RIGHT}",
            "b.haiku": RIGHT,
            "c.txt": RIGHT,
            "drafts/d.haiku": RIGHT,
            "notes.md": "Nothing here is verse.\n",
            "poems/e.txt": RIGHT,
            "syllabify.toml": 'exclude = ["drafts"]\n[forms]\n"poems/*.txt" = "senryu"',
        }
    )


def test_each_poem_has_its_form_and_each_skipped_file_its_reason(syllabify):
    run = syllabify("check", "--list-poems")
    assert (run.status, run.err) == (0, "Found 6 poems; skipped 3 paths.\n")
    assert run.out.splitlines() == [
        "a.md:4: haiku, from the front matter",
        "a.md:9: senryu, from its fence",
        "a.md:14: lune, from a comment",
        "b.haiku:1: haiku, from its path",
        "c.txt:1: haiku, from a guess",
        'poems/e.txt:1: senryu, from the glob "poems/*.txt"',
        "drafts/: skipped, named by exclude in the settings",
        "notes.md: skipped, no form is declared, and nothing in it looks like a haiku",
        "syllabify.toml: skipped, its name is that of code, data, a picture or a backup",
    ]
    assert syllabify("check").err.startswith("Checked 6 poems")


def test_as_json(syllabify):
    arguments = ["--list-poems", "--output-format", "json", "poems", "gone.txt"]
    run = syllabify("check", *arguments)
    assert run.status == 2
    assert run.json == [
        {
            "kind": "poem",
            "path": "poems/e.txt",
            "line": 1,
            "text": "Rain on the tin roof",
            "form": "senryu",
            "source": "glob",
            "glob": "poems/*.txt",
        },
        {"kind": "skipped", "path": "gone.txt", "reason": "No such file or directory"},
    ]
    assert syllabify("check", *arguments, "--form", "lune").json[0]["source"] == "--form"


@pytest.mark.parametrize("other", ["--statistics", "--output-format=sarif", "--baseline=a.json"])
def test_it_refuses_options_about_findings(syllabify, other):
    run = syllabify("check", "--list-poems", other)
    assert (run.status, run.out) == (2, "")
