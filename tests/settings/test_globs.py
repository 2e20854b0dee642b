import pytest

from syllabify_lsp.settings.loading import nearest_settings_file, settings_from


@pytest.fixture
def settings(tmp_path):
    def load(text):
        (tmp_path / "syllabify.toml").write_text(text)
        return settings_from(nearest_settings_file(str(tmp_path)))

    return load


@pytest.mark.parametrize(
    ("patterns", "path", "excluded"),
    [
        (["drafts/**"], "drafts/a/b.md", True),
        (["drafts/**"], "poems/drafts/b.md", False),
        (["drafts"], "poems/drafts/b.md", True),
        (["drafts/"], "drafts/b.md", True),
        (["drafts/"], "drafts", False),
        (["./drafts"], "drafts/b.md", True),
        (["./drafts"], "poems/drafts/b.md", False),
        (["*.txt"], "a/b/c.txt", True),
        (["poems/*.txt"], "poems/old/c.txt", False),
        (["*.txt", "!keep.txt"], "keep.txt", False),
    ],
)
def test_exclude_reads_as_gitignore_does(settings, tmp_path, patterns, path, excluded):
    assert settings(f"exclude = {patterns}").excludes(str(tmp_path / path)) is excluded


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("poems/a.md", "haiku"),
        ("poems/2020/a.md", "haiku"),
        ("poems/long/a.md", "tanka"),
        ("poems/a.txt", None),
        ("a.md", None),
    ],
)
def test_the_last_glob_that_matches_gives_the_form(settings, tmp_path, path, form):
    found = settings('[forms]\n"poems/**/*.md" = "haiku"\n"poems/long" = "tanka"')
    _, given = found.glob_for(str(tmp_path / path)) or (None, None)
    assert given == form


def test_a_folder_above_the_settings_is_not_matched(tmp_path):
    project = tmp_path / "drafts"
    project.mkdir()
    (project / "syllabify.toml").write_text('exclude = ["drafts"]')
    assert not settings_from(nearest_settings_file(str(project))).excludes(str(project / "a.md"))
