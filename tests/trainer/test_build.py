from pathlib import Path

import pytest

from syllabify_lsp.core import RESOURCES
from trainer import build
from trainer.build import Target


@pytest.mark.parametrize("name", build.TARGETS)
def test_each_shipped_file_was_made_from_todays_inputs(name):
    # A new lexicon or thesaurus alone is no reason to put new weights in the history.
    is_learnt = name in ("rhyme-model", "stress-model", "beat-odds", "editor")
    may_lag = build.TARGETS[name].resources if is_learnt else ()
    assert set(build.changes(name)) <= set(may_lag), f"run `python -m trainer build {name}`"


def test_every_resource_is_built_but_the_forms():
    made = {name for target in build.TARGETS.values() for name in target.files}
    assert {path.name for path in Path(RESOURCES).iterdir()} - made == {"forms.toml"}


def test_each_target_comes_after_those_that_it_is_made_from():
    made = set()
    for target in build.TARGETS.values():
        assert made >= set(target.resources)
        made.update(target.files)


@pytest.fixture
def built(tmp_path, monkeypatch):
    """Three small targets, up to date. Gives the names of those that are built from then on."""
    names = []

    def builder(name):
        names.append(name)
        rows = (tmp_path / "trainer/words.txt").read_text().split("\n")
        return lambda: (tmp_path / name).write_text(rows[0] if name == "first" else name)

    targets = {
        build.ONLY_WHEN_NAMED[0]: Target("slow", ["slow"]),
        "first": Target("first", ["first"], lists=["words.txt"]),
        "second": Target("second", ["second"], resources=["first"]),
    }
    (tmp_path / "trainer").mkdir()
    (tmp_path / "trainer/words.txt").write_text("pond\n")
    monkeypatch.setattr(build, "TARGETS", targets)
    monkeypatch.setattr(build, "resolve_name", builder)
    monkeypatch.setattr("trainer.paths.ROOT", tmp_path)
    monkeypatch.setattr(build, "RESOURCES", tmp_path)
    monkeypatch.setattr(build, "MANIFEST", tmp_path / "manifest.json")
    build.build(targets)
    names.clear()
    return names


@pytest.mark.parametrize(
    ("path", "text", "rebuilt"),
    [
        ("trainer/words.txt", "frog\n", ["first", "second"]),
        ("trainer/words.txt", "pond\nfrog\n", ["first"]),  # which comes out the same
        ("trainer/words.txt", "pond\r\n\r\n# A comment\r\n", []),
        ("second", "edited by hand", ["second"]),
        ("slow", "edited by hand", []),
    ],
)
def test_only_what_is_stale_is_built(built, tmp_path, path, text, rebuilt):
    (tmp_path / path).write_text(text)
    build.build()
    assert built == rebuilt
    assert build.changes("first") == build.changes("second") == []


def test_named_targets_are_built_in_order_though_none_is_stale(built):
    build.build(["second", build.ONLY_WHEN_NAMED[0]])
    assert built == ["slow", "second"]


def test_a_lost_file_is_a_change_to_all_that_uses_it(built, tmp_path):
    (tmp_path / "first").unlink()
    assert build.changes("first") == build.changes("second") == ["first"]
