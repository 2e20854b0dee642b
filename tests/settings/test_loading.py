import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.settings.layers import KEYS, Layer, combine
from syllabify_lsp.settings.loading import (
    nearest_settings_file,
    personal_words_path,
    settings_from,
    settings_stamp,
)
from syllabify_lsp.settings.values import Hints, Settings


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return str(path)


def test_no_file_gives_the_defaults(tmp_path):
    assert settings_from(nearest_settings_file(str(tmp_path))) == Settings()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("syllabify.toml", "[words]\nkubectl = 3"),
        (".syllabify.toml", "words.kubectl = 3"),
        ("pyproject.toml", "[tool.syllabify.words]\nkubectl = 3"),
    ],
)
def test_each_file_is_found_from_a_folder_below(tmp_path, name, text):
    path = write(tmp_path / name, text)
    found = settings_from(nearest_settings_file(str(tmp_path / "poems" / "spring")))
    assert (found.path, found.words) == (path, {"kubectl": (3,)})


def test_the_nearest_file_wins_whole(tmp_path):
    write(tmp_path / "syllabify.toml", "[words]\nfar = 2")
    write(tmp_path / "poems/syllabify.toml", "[words]\nnear = 2")
    assert settings_from(nearest_settings_file(str(tmp_path / "poems"))).words == {"near": (2,)}


@pytest.mark.parametrize("text", ["[tool.ruff]", "not TOML [", '[project]\nname = "syllabify"'])
def test_a_pyproject_without_our_table_is_passed_over(tmp_path, text):
    write(tmp_path / "syllabify.toml", "[words]\nfar = 2")
    write(tmp_path / "inner/pyproject.toml", text)
    assert settings_from(nearest_settings_file(str(tmp_path / "inner"))).words == {"far": (2,)}


def test_the_project_is_over_the_editor_and_the_editor_over_the_personal_list(tmp_path):
    write(personal_words_path(), "[words]\na = 1\nb = 1\nc = 1")
    write(tmp_path / "syllabify.toml", "[words]\nc = 3")
    editor = {"words": {"b": 2, "c": 2}, "hints": {"rhyme": True, "stress": None}, "rules": []}
    found = settings_from(nearest_settings_file(str(tmp_path)), editor=editor, personal=True)
    assert found.words == {"a": (1,), "b": (2,), "c": (3,)}
    assert found.hints == Hints(rhyme=True)


def test_the_personal_list_is_read_only_when_asked(tmp_path):
    write(personal_words_path(), "[words]\na = 1")
    assert settings_from(nearest_settings_file(str(tmp_path))).words == {}


def test_words_are_kept_in_one_spelling(tmp_path):
    path = write(tmp_path / "s.toml", '[words]\n"Cafe\u0301" = 2\n"O’er" = [1, 2, 1]')
    assert settings_from(path).words == {"café": (2,), "o'er": (1, 2)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "syllabify.toml").write_bytes('[words]\r\n"café" = 2\r\n'.encode(encoding))
    assert settings_from(nearest_settings_file(str(tmp_path))).words == {"café": (2,)}


def test_weights_are_found_from_the_settings_file(tmp_path):
    weights = write(tmp_path / "models/mine.weights", "")
    write(tmp_path / "syllabify.toml", 'weights = "models/mine.weights"')
    assert settings_from(nearest_settings_file(str(tmp_path / "poems"))).weights == weights


def test_the_stamp_changes_with_any_file_that_counts(tmp_path):
    folder = str(tmp_path / "poems")
    stamps = [settings_stamp(folder)]
    for path, text in [
        (tmp_path / "syllabify.toml", ""),
        (tmp_path / "syllabify.toml", "exclude = []"),
        (tmp_path / "poems/pyproject.toml", ""),
        (personal_words_path(), ""),
    ]:
        write(path, text)
        stamps.append(settings_stamp(folder))
    assert len(set(stamps)) == len(stamps)
    assert settings_stamp(folder) == stamps[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exlude = []", 'unknown key "exlude"; did you mean "exclude"?'),
        ('exclude = "drafts"', "exclude: expected a list of globs"),
        ('exclude = ["#drafts"]', 'exclude: "#drafts" is not a valid glob'),
        ('[rules]\nrime = "off"', 'rules: unknown rule "rime"; did you mean "rhyme"?'),
        ('[rules]\nrhyme = "loud"', 'rules.rhyme: expected "error", "warning", "info" or "off"'),
        ('[forms]\n"*.md" = "hiaku"', 'forms."*.md": unknown form "hiaku"; did you mean "haiku"?'),
        ('[forms]\nhaiku = ["*.md"]', 'forms."haiku": expected a glob in quotes and a form'),
        ('[forms]\n"!a.md" = "haiku"', 'give their glob the form "free"'),
        ("[words]\nfire = 0", 'words."fire": expected a syllable count'),
        ("[words]\nfire = true", 'words."fire": expected a syllable count'),
        ("[words]\nfire = []", 'words."fire": expected a syllable count'),
        ('[words]\n"ice cream" = 2', 'words."ice cream": expected one word'),
        ("[words]\nnode.js = 3", "put a word with a dot in quotes"),
        ("words = 3", "words: expected a table"),
        ("[hints]\nrhyme = 1", "hints.rhyme: expected true or false"),
        ('weights = "gone.weights"', "weights: no such file"),
        ("[define.free]\nsyllables = [1]", "define.free: that name is reserved"),
        ("[define.lune]\nsylables = [5]", 'did you mean "syllables"?'),
        ("[tool.syllabify]\nexclude = []", "drop that prefix here"),
        ("[words\n", "not valid TOML"),
        ("a = " + "[" * 20_000, "not valid TOML"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_setting_names_its_file_and_key(tmp_path, text, message):
    path = write(tmp_path / "syllabify.toml", text)
    with pytest.raises(SyllabifyError) as raised:
        settings_from(nearest_settings_file(str(tmp_path)))
    assert str(raised.value).startswith(f"{path}: ")
    assert message in str(raised.value)


NAMES = st.sampled_from([*KEYS, "syllables", "rhyme", "metre", "haiku", "off"]) | st.text(
    max_size=6
)
VALUES = st.recursive(
    NAMES | st.none() | st.booleans() | st.integers(-1, 9) | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2))
def test_any_table_is_accepted_or_refused_by_name(table):
    try:
        assert isinstance(combine([Layer("mine", "/", table, KEYS)]), Settings)
    except SyllabifyError as error:
        assert str(error).startswith("mine: ")


def test_the_manuals_samples_are_valid_and_cover_every_key(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    samples = "\n".join(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL))
    assert settings_from(write(tmp_path / "syllabify.toml", samples)).hints == Hints()
    assert re.findall("(?m)^## (.*)", manual) == sorted(KEYS, key=lambda k: manual.find(f"## {k}"))
