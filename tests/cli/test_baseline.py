import json
import os
from pathlib import Path

import pytest

from tests.cli.samples import RIGHT, WRONG


@pytest.fixture
def accepted(check, write):
    write({"old/a.haiku": WRONG, "old/b.haiku": WRONG})
    assert check("--write-baseline", "known.json")[:2] == (0, "")
    return lambda: [row["path"] for row in json.loads(Path("known.json").read_text())]


def test_known_findings_pass(check, accepted):
    assert accepted() == ["old/a.haiku", "old/b.haiku"]
    assert check("--baseline", "known.json") == (
        0,
        "",
        "Checked 2 poems in 2 files: nothing new, 2 in the baseline.\n",
    )


def test_it_survives_lines_moving_and_being_saved_again(check, write, accepted):
    write({"old/a.haiku": f"{RIGHT}\n{WRONG}".replace("\n", "  \r\n").replace("a ket", "\ta ket")})
    assert check("--baseline", "known.json").status == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("new.haiku", WRONG),
        ("old/a.haiku", f"{WRONG}\n{WRONG}"),
        ("old/a.haiku", WRONG.replace("sing", "hum")),
    ],
    ids=["another file", "a second time", "another line"],
)
def test_a_new_finding_fails(check, write, accepted, name, text):
    write({name: text})
    run = check("--baseline", "known.json")
    assert (run.status, run.paths) == (1, [name])


def test_it_holds_from_any_working_folder(check, accepted, monkeypatch):
    monkeypatch.chdir("old")
    assert check("--baseline", "../known.json").status == 0


def test_a_mended_finding_is_mentioned(check, write, accepted):
    write({"old/a.haiku": RIGHT})
    run = check("--baseline", "known.json")
    assert run.status == 0
    assert "Gone since the baseline: 1 finding" in run.err


def test_renewing_part_keeps_the_other_files_while_they_exist(check, write, accepted):
    write({"old/a.haiku": RIGHT})
    check("--write-baseline", "known.json", "old/a.haiku")
    assert accepted() == ["old/b.haiku"]
    os.remove("old/b.haiku")
    check("--write-baseline", "known.json")
    assert accepted() == []


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize("text", [WRONG, "{}", "[1]", '[{"path": 1}]', "[" * 20_000], ids=range(5))
def test_a_file_that_is_no_baseline_is_refused_and_kept(check, write, option, text):
    write({"a.haiku": WRONG, "precious": text})
    run = check(option, "precious")
    assert run.status == 2
    assert run.err.startswith("error: precious: not a baseline")
    assert Path("precious").read_text() == text


def test_a_run_that_failed_writes_none(check, write):
    write({"a.haiku": WRONG})
    assert check("--write-baseline", "known.json", "a.haiku", "gone.haiku").status == 2
    assert not os.path.exists("known.json")


def test_the_baseline_is_not_taken_for_a_poem(check, accepted):
    assert check("--baseline", "known.json", "--form", "haiku").status == 0
