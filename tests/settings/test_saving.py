import os
import stat
import subprocess
import sys
import tomllib

import pytest

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.settings.loading import settings_from
from syllabify_lsp.settings.saving import save_word, write_atomically
from syllabify_lsp.speech.phonemizer import Phonemizer
from tests.marks import needs_posix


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


LAYOUTS = [
    '[tool]\nsyllabify.exclude = ["a"]\nruff.line-length = 100\n',
    'tool.syllabify.exclude = ["a"]\ntool.ruff.fix = true\n[project]\nname = "a"\n',
    "[tool]\nsyllabify.words.fire = 2\nruff.fix = true\nsyllabify.words.hour = 1\n",
    "[tool.syllabify]\nwords.fire = 2  # ours\nhints.rhyme = true\n",
    '[tool]\nsyllabify = { exclude = ["a"] }  # ours\nruff.fix = true\n',
    "[tool.syllabify]\nwords = {}\n",
    "[tool.syllabify.words]\nfire = 2\n\n# Ruff\n[tool.ruff]\n[project]\n[tool.syllabify]\n",
    "[[tool.a]]\nb = nan\n[tool.syllabify.hints]\n[[tool.a]]\nb = '''\n[words]\n'''\n",
    '[ tool . "syllabify" . words ]\n  fire = [\n    1,  # ours\n    2,\n  ]\n# last\n',
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "stored",
    [
        lambda text: text,
        lambda text: text.rstrip("\n"),
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r\n", 1),
    ],
    ids=["plain", "no final newline", "BOM and CRLF", "mixed endings"],
)
def test_only_the_entry_is_added(tmp_path, layout, stored):
    (path := tmp_path / "pyproject.toml").write_bytes(before := stored(layout).encode())
    save_word(str(path), "Zorblat", 3)
    after = path.read_bytes()
    wanted = tomllib.loads(layout, parse_float=str)
    wanted["tool"]["syllabify"].setdefault("words", {})["zorblat"] = 3
    assert tomllib.loads(after.decode("utf-8-sig"), parse_float=str) == wanted
    rest = iter(after)
    assert all(byte in rest for byte in before), "every byte is kept, in its order"
    if before.count(b"\r\n") == before.count(b"\n"):
        assert after.count(b"\r\n") == after.count(b"\n")


def test_a_layout_that_cannot_be_edited_is_left_alone(tmp_path):
    text = "tool = { ruff.fix = true, syllabify.exclude = [], other.a = 1 }\n"
    (path := tmp_path / "pyproject.toml").write_text(text)
    with pytest.raises(SyllabifyError, match=r"add the entry to \[tool.syllabify.words\] by hand"):
        save_word(str(path), "fire", 2)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("word", "keys"),
    [
        ("zorblat", ["Zorblat", "zorblat"]),
        ("Zorblat", ["zorblat", "ZORBLAT"]),
        ("o'er", ["o'er", "O’er", "oʼer"]),
        ("o’er", ["oʼer"]),
        ("café", ["café", "cafe\u0301", "cafe"]),
        ("node.js", ["Node.js"]),
        ("2nd", []),
        ("well-known", []),
        ("’tis", []),
    ],
)
def test_a_saved_count_applies_whatever_spellings_the_list_has(tmp_path, word, keys):
    path = tmp_path / "syllabify.toml"
    path.write_bytes("".join(["[words]\n", *(f'"{key}" = 1  # ours\n' for key in keys)]).encode())
    save_word(str(path), word, 4)
    assert Phonemizer(settings_from(str(path)).words).tally([f"the {word}"])[0].usual == 5
    assert path.read_bytes().count(b"  # ours\n") == len(keys)


@pytest.mark.parametrize("word", ["", "two words", "\ud800", "?"])
def test_what_is_no_word_is_not_saved(tmp_path, word):
    with pytest.raises(SyllabifyError, match="one word"):
        save_word(str(tmp_path / "syllabify.toml"), word, 2)
    assert not list(tmp_path.iterdir())


def test_a_read_only_file_is_left_alone(tmp_path, monkeypatch):
    (path := tmp_path / "syllabify.toml").write_text("")
    path.chmod(0o444)
    if os.access(path, os.W_OK):  # root may write anything
        monkeypatch.setattr(os, "access", lambda name, mode: name != str(path))
    with pytest.raises(SyllabifyError, match="read-only"):
        save_word(str(path), "fire", 2)
    assert path.read_text() == ""


@pytest.mark.parametrize("link", [os.symlink, os.link])
@needs_posix
def test_a_word_is_saved_through_a_link(tmp_path, link):
    (shared := tmp_path / "shared").write_text("")
    link(shared, path := tmp_path / "syllabify.toml")
    save_word(str(path), "fire", 2)
    assert shared.read_text() == "[words]\nfire = 2\n"
    assert sorted(tmp_path.iterdir()) == [shared, path]


def test_programs_that_save_at_once_lose_nothing(tmp_path):
    code = (
        "import sys; from syllabify_lsp.settings.saving import save_word; "
        "print(flush=True); input()\n"
        "for letter in 'abcdefghijklmno': save_word(sys.argv[1], sys.argv[2] + letter, 2)"
    )
    path = tmp_path / "syllabify.toml"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    savers = [subprocess.Popen([sys.executable, "-c", code, path, it], **pipes) for it in "xyz"]
    for saver in savers:
        saver.stdout.readline()
    for saver in savers:
        os.write(saver.stdin.fileno(), b"\n")
    for saver in savers:
        saver.communicate()
    assert len(settings_from(str(path)).words) == 45
    assert list(tmp_path.iterdir()) == [path]


@needs_posix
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
