import gzip
import json
import os
import re
from pathlib import Path
from urllib.parse import unquote_to_bytes

import jsonschema
import pytest

from tests.cli.samples import MESSAGE, RIGHT, WRONG

SARIF_SCHEMA = Path(__file__).with_name("sarif-2.1.0-rtm.5.json.gz")
ODD_NAME = '::stop,50%\n::warning::\x1b[2J"##[error]\udcff.haiku'
ODD_POEM = WRONG.replace("sing", "\x1b]0;\x07\x9b \u202e%0A ##[ sing sing sing {} \\ \u2028::")


@pytest.fixture
def report(syllabify):
    return lambda name, *arguments: syllabify("check", "--output-format", name, *arguments)


def valid_sarif(run):
    jsonschema.validate(run.json, json.loads(gzip.decompress(SARIF_SCHEMA.read_bytes())))
    return run.json["runs"][0]


def test_full_marks_the_line_and_counts_each_word(syllabify, write):
    write({"haiku.md": WRONG.replace("a kettle", "a **kettle**").replace("\n", " <br>\n")})
    assert syllabify("check").out == (
        f"error[syllable-count]: {MESSAGE}\n"
        " --> haiku.md:2:1\n"
        "  |\n"
        "2 | a **kettle** starts to sing <br>\n"
        "  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^\n"
        "  | 1   2        1      1  1\n\n"
    )


def test_full_allows_for_wide_characters_and_tabs(syllabify, write):
    write({"a.haiku": WRONG.replace("a kettle", "\ta 🍵 kettle")})
    assert syllabify("check").out.splitlines()[3:6] == [
        "2 |     a 🍵 kettle starts to sing",
        "  |     ^^^^^^^^^^^^^^^^^^^^^^^^^^",
        "  |     1    2      1      1  1",
    ]


def test_full_shows_only_part_of_a_long_row(syllabify, write):
    write({"haikus.json": json.dumps([RIGHT] * 200 + [WRONG] + [RIGHT] * 200)})
    source, marks = syllabify("check").out.splitlines()[3:5]
    assert len(source) < 120
    assert source[marks.index("^") : marks.rindex("^") + 1] == "a kettle starts to sing"


def test_full_says_when_a_count_is_a_guess(syllabify, write):
    write({"a.haiku": WRONG.replace("a kettle", "zorblix")})
    assert '"zorblix" is a guess' in syllabify("check").out


def test_json_counts_code_points_from_one(report, write):
    write({"a.haiku": WRONG.replace("a kettle", "  a 🍵 kettle")})
    (found,) = report("json").json
    assert found.pop("message").startswith("6 syllables, expected 7")
    assert found == {
        "path": "a.haiku",
        "line": 2,
        "column": 3,
        "end_line": 2,
        "end_column": 28,
        "rule": "syllable-count",
        "severity": "error",
    }


@pytest.mark.parametrize("arguments", [[], ["gone.haiku"]])
def test_json_is_an_array_even_with_nothing_in_it(report, write, arguments):
    write({"a.haiku": RIGHT})
    assert report("json", *arguments).json == []


def test_github_annotates_by_the_path_in_the_checkout(report, write, folder):
    write({"p/a.haiku": WRONG, "syllabify.toml": '[rules]\nsyllable-count = "info"'})
    assert report("github", str(folder / "p")).out == (
        "::notice title=syllabify (syllable-count),file=p/a.haiku,"
        f"line=2,col=1,endLine=2,endColumn=24::p/a.haiku:2:1: syllable-count {MESSAGE}\n"
    )


@pytest.mark.parametrize(
    ("start", "named"), [("repo/p", "."), ("repo/q", "../p/a.haiku"), (".", "repo")]
)
def test_paths_start_at_the_repositorys_root(report, write, monkeypatch, start, named):
    write({"repo/.git/HEAD": "", "repo/p/a.haiku": WRONG, "repo/q/b.haiku": RIGHT})
    monkeypatch.chdir(start)
    assert ",file=p/a.haiku," in report("github", named).out
    (result,) = valid_sarif(report("sarif", named))["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "p/a.haiku"}


@pytest.mark.parametrize("count", [10, 11])
def test_github_says_when_it_will_not_show_every_annotation(report, write, count):
    write({"a.haiku": f"{WRONG}\n" * count})
    run = report("github")
    assert len(run.out.splitlines()) == count
    assert ("GitHub shows only 10 of these 11 errors" in run.err) == (count == 11)


def test_sarif_describes_each_rule_as_github_requires(report, write):
    write({"a.haiku": RIGHT})
    for rule in valid_sarif(report("sarif"))["tool"]["driver"]["rules"]:
        assert 0 < len(rule["shortDescription"]["text"]) <= len(rule["fullDescription"]["text"])
        assert len(rule["fullDescription"]["text"]) <= 1024
        assert rule["fullDescription"]["text"] in rule["help"]["text"]


def test_sarif_is_valid_with_findings_and_without(report, write):
    write({"my poems/a.haiku": WRONG, "b.haiku": RIGHT})
    assert valid_sarif(report("sarif", "b.haiku"))["results"] == []
    run = valid_sarif(report("sarif"))
    (result,) = run["results"]
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert result["message"] == {"text": MESSAGE}
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20poems/a.haiku"},
        "region": {"startLine": 2, "startColumn": 1, "endLine": 2, "endColumn": 24},
    }


@pytest.mark.parametrize(
    "command",
    [
        *(f"check --output-format {name}" for name in ("full", "concise", "json", "sarif")),
        *(f"count . --output-format {name}" for name in ("text", "json")),
        *(f"scan . --output-format {name}" for name in ("text", "json", "html")),
    ],
)
def test_text_and_names_stay_text(syllabify, write, command):
    write({ODD_NAME: ODD_POEM})
    run = syllabify(*command.split(), f"gone{ODD_NAME}", *["."] * command.startswith("check"))
    assert "sing" in run.out
    for row in (run.out + run.err).split("\n"):
        assert row.isprintable()
        assert not row.lstrip().startswith("::")
        assert "##[" not in row


def test_github_gets_one_command_for_each_finding(report, write):
    write({ODD_NAME: ODD_POEM})
    row = report("github").out.removesuffix("\n")
    assert row.isprintable()
    assert "##[" not in row
    properties = re.fullmatch("::error ([^:]*)::.*", row)[1].split(",")
    assert properties[1].startswith("file=%3A%3Astop%2C50%25%0A")
    assert len(properties) == 6


def test_json_and_sarif_keep_an_odd_name(report, write):
    write({ODD_NAME: ODD_POEM})
    assert report("json").json[0]["path"] == ODD_NAME.replace("\udcff", "\\xff")
    (result,) = valid_sarif(report("sarif"))["results"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert unquote_to_bytes(uri) == os.fsencode(ODD_NAME)
