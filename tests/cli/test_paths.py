"""When "haiku" in a path declares a form, on the command line and in Python alike."""

import pytest

import syllabify_lsp

FAR_OFF = "Frost\na kettle starts to sing\nthe cat does not move\n"
TOPS = [".git/HEAD", ".git", ".hg/x", "README.md", "package.json", "_config.yml"]


@pytest.fixture
def is_haiku(check, write):
    def is_haiku(path):
        write({path: FAR_OFF})
        found = bool(syllabify_lsp.check(FAR_OFF, path=path))
        assert (path in check().paths) == (path in check(path).paths) == found
        return found

    return is_haiku


def test_a_settings_file_leaves_a_folder_of_haiku_declared(is_haiku, write):
    write({"haiku/syllabify.toml": "[words]\nkubectl = 3\n"})
    assert is_haiku("haiku/a.md")


@pytest.mark.parametrize("top", TOPS)
@pytest.mark.parametrize("name", ["my-haiku", "haiku", "site", "templates"])
def test_a_projects_own_name_changes_nothing(is_haiku, write, monkeypatch, name, top):
    write({f"{name}/{top}": "", f"{name}/haiku/README.md": ""})
    monkeypatch.chdir(name)
    assert not is_haiku("notes.md")
    assert not is_haiku("index.md")
    assert is_haiku("haiku/a.md")
    assert is_haiku("_haikus/a")
    assert is_haiku("haiku.md")


@pytest.mark.parametrize(
    "path",
    [
        "haiku/a.md",
        "haiku/2024.01.05",
        "haiku/Mr. Frost",
        "haiku/a.rst",
        "haiku/17.txt",
        "haiku/about-the-rain.md",
        "haiku/header.md",
        "content/autumn-haiku/index.md",
    ],
)
def test_a_poem_by_its_path(is_haiku, path):
    assert is_haiku(path)


@pytest.mark.parametrize(
    "path",
    [
        "haiku/404.html",
        "haiku/web.config",
        "haiku/_index.md",
        "content/haiku/index.md",
        "haiku/about.md",
        "haiku/_template.md",
        "haiku/humans.txt",
        "haiku/_redirects",
        "haiku/site.webmanifest",
        "haiku.yaml.example",
        "haiku.service",
        "haiku.njk",
        "haiku-template.md",
        "_layouts/haiku.html",
        "layouts/haiku/card.html",
        "archetypes/haiku.md",
        "app/templates/haiku.txt",
    ],
)
def test_no_poem_by_its_path(is_haiku, path):
    assert not is_haiku(path)
