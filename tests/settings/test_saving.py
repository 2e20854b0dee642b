import os
import stat

import pytest

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.settings.loading import settings_from
from syllabify_lsp.settings.saving import save_word, write_atomically


@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("syllabify.toml", ""),
        ("syllabify.toml", '# ours\nexclude = ["a"]  # old\n'),
        ("syllabify.toml", "words = { fire = 2 }\n"),
        ("syllabify.toml", "[words]\r\nfire = 2\r\n"),
        ("pyproject.toml", "[tool.ruff]\nfix = true\n\n[tool.syllabify]\n"),
        ("pyproject.toml", "[tool.syllabify.rules]\n[project]\n[tool.ruff]\n"),
    ],
)
def test_a_saved_word_is_read_back_and_the_rest_is_kept(tmp_path, name, before):
    path = tmp_path / name
    path.write_bytes(before.encode())
    save_word(str(path), "Node.js", 3)
    assert settings_from(str(path)).words["node.js"] == (3,)
    after = path.read_bytes().decode()
    assert all(row.rstrip("} \n") in after for row in before.splitlines(keepends=True))


def test_saving_makes_the_file_and_then_replaces_the_entry(tmp_path):
    path = tmp_path / "new" / "words.toml"
    save_word(str(path), "fire", 1)
    save_word(str(path), "FIRE", 2)
    assert path.read_text() == "[words]\nfire = 2\n"


@pytest.mark.parametrize(("text", "count"), [("[words", 1), ("words = 1", 1), ("", 0)])
def test_a_fault_leaves_the_file_alone(tmp_path, text, count):
    path = tmp_path / "syllabify.toml"
    path.write_text(text)
    with pytest.raises(SyllabifyError, match=r"syllabify\.toml: "):
        save_word(str(path), "fire", count)
    assert path.read_text() == text


def test_a_link_stays_a_link_and_the_mode_is_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(str(link), "new")
    assert (link.is_symlink(), real.read_text()) == (True, "new")
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_write_that_is_cut_short_loses_nothing(tmp_path, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    path = tmp_path / "known.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(str(path), "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]
