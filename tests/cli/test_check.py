import os
from unittest.mock import Mock

import pytest

from syllabify_lsp.engine.analysis import Analysis
from tests.cli.samples import EXAMPLES, MESSAGE, RIGHT, WRONG
from tests.marks import needs_posix


def test_a_good_haiku_passes(check, write):
    write({"a.haiku": RIGHT})
    assert check() == (0, "", "Checked 1 poem in 1 file: all is well.\n")


def test_a_wrong_line_fails(check, write):
    write({"a.haiku": f"{RIGHT}\n{WRONG}", "b.haiku": RIGHT})
    assert check() == (
        1,
        f"a.haiku:6:1: syllable-count {MESSAGE}\n",
        "Checked 3 poems in 2 files: 1 error.\n",
    )


def test_only_the_wrong_example_is_wrong(check, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    assert check() == (
        1,
        f"wrong.haiku:2:1: syllable-count {MESSAGE}\n",
        "Checked 8 poems in 5 files: 1 error.\n",
    )


@pytest.mark.parametrize(
    ("level", "status", "findings"),
    [("error", 1, 1), ("warning", 1, 1), ("info", 0, 1), ("off", 0, 0)],
)
def test_errors_and_warnings_fail_the_run(check, write, level, status, findings):
    write({"a.haiku": WRONG, "syllabify.toml": f'[rules]\nsyllable-count = "{level}"'})
    run = check()
    assert (run.status, len(run.paths)) == (status, findings)


def test_exit_zero_forgives_findings_but_not_a_missing_file(check, write):
    write({"a.haiku": WRONG})
    assert check("--exit-zero").status == 0
    assert check("--exit-zero", "a.haiku", "gone.haiku").status == 2


def test_no_poem_is_an_error_unless_allowed(check, write):
    write({"notes.md": "Nothing here is verse.\n"})
    run = check()
    assert run.status == 2
    assert run.err.startswith("error: no poem to check")
    assert check("--allow-empty") == (0, "", "Checked 0 poems in 1 file.\n")


@needs_posix
def test_each_bad_file_gets_a_line_and_the_rest_are_checked(check, write):
    write({"a.haiku": WRONG, "image.haiku": b"\x89PNG\0\0\1\2\xff"})
    os.symlink("loop.haiku", "loop.haiku")
    run = check("gone.haiku", "image.haiku", "loop.haiku", "a.haiku")
    assert (run.status, run.paths) == (2, ["a.haiku"])
    assert run.err.splitlines() == [
        "error: gone.haiku: No such file or directory",
        "error: image.haiku: a binary file, not text in UTF-8, UTF-16 or Windows-1252",
        "error: loop.haiku: Too many levels of symbolic links",
        "Checked 1 poem in 1 file: 1 error.",
    ]


def test_standard_input_is_plain_text_or_the_file_it_is_named(check, write):
    write({"poems/syllabify.toml": '[forms]\n"*.md" = "haiku"'})
    assert check("-", stdin=WRONG).paths == ["-"]
    run = check("--stdin-filename", "poems/a.md", stdin=WRONG.replace("sing", "*sing*"))
    assert run.out == f"poems/a.md:2:1: syllable-count {MESSAGE}\n"


def test_the_form_option_is_over_the_globs_and_under_the_file(check, write):
    write(
        {
            "a.txt": RIGHT,
            "b.txt": f"# syllabify: form=haiku\n{RIGHT}",
            "syllabify.toml": '[forms]\n"*.txt" = "haiku"',
        }
    )
    assert check("--form", "tanka").paths == ["a.txt"]


def test_an_unknown_form_is_said_once(check, write):
    write({"a.txt": RIGHT, "b.txt": RIGHT})
    run = check("--form", "hiaku")
    assert run.status == 2
    assert run.err.count('did you mean "haiku"?') == 1


def test_each_file_has_its_nearest_settings(check, write):
    write({"a.haiku": WRONG, "sung/b.haiku": WRONG, "sung/syllabify.toml": "[words]\nsing = 2"})
    assert check().paths == ["a.haiku"]
    assert check("--isolated").paths == ["a.haiku", "sung/b.haiku"]
    assert check("--config", "sung/syllabify.toml").paths == []


def test_personal_words_are_read_only_when_asked(check, write):
    write({"a.haiku": WRONG, "../config/syllabify/words.toml": "[words]\nsing = 2"})
    assert check().status == 1
    assert check("--personal-words").status == 0


def test_bad_settings_stop_their_own_folder_alone(check, write, folder):
    write(
        {"a/x.haiku": WRONG, "a/y.haiku": WRONG, "a/syllabify.toml": "wrods = 1", "b.haiku": WRONG}
    )
    run = check()
    assert (run.status, run.paths) == (2, ["b.haiku"])
    assert run.err.splitlines()[:-1] == [
        f'error: {folder}/a/syllabify.toml: unknown key "wrods"; did you mean "words"?'
    ]


def test_a_missing_config_is_an_error(check):
    assert check("--config", "gone.toml") == (
        2,
        "",
        "error: gone.toml: No such file or directory\n",
    )


def test_statistics_count_each_rule(syllabify, write):
    write({"a.haiku": f"{WRONG}\n{WRONG}\n{RIGHT}and one more\n"})
    run = syllabify("check", "--statistics")
    assert run.status == 1
    assert [row.split() for row in run.out.splitlines()] == [
        ["2", "syllable-count", "error"],
        ["1", "line-count", "error"],
    ]
    rows = syllabify("check", "--statistics", "--output-format", "json").json
    assert rows[0] == {"rule": "syllable-count", "severity": "error", "count": 2}


@pytest.mark.parametrize(
    ("name", "text", "limit"),
    [
        ("a.haiku", "a" * 1_000_000, "limit of 100,000 characters"),
        ("a.haiku", "9" * 20_000, "limit of 1,000 characters"),
        ("haiku.md", ">" * 20_000 + " deep", "limit of 100"),
    ],
    ids=["line", "word", "nesting"],
)
def test_a_file_past_a_limit_is_refused(check, write, name, text, limit):
    write({name: text})
    run = check()
    assert run.status == 2
    assert run.err.startswith(f"error: {name}: ")
    assert limit in run.err


def test_a_huge_file_is_refused_if_named_and_skipped_if_only_met(check, write):
    write({"a.haiku": RIGHT, "log.txt": ""})
    os.truncate("log.txt", 100_000_000)
    assert check("log.txt").err.startswith("error: log.txt: larger than the limit")
    run = check()
    assert run.status == 0
    assert run.err.startswith("warning: skipped log.txt: larger than the limit")


@pytest.mark.parametrize(
    ("fault", "status", "said"),
    [
        (KeyError("x"), 2, "error: a fault in Syllabify: KeyError('x')"),
        (MemoryError(), 2, "error: out of memory"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_run_that_breaks_is_not_taken_for_findings(
    check, write, monkeypatch, fault, status, said
):
    write({"a.haiku": RIGHT})
    monkeypatch.setattr(Analysis, "findings", Mock(side_effect=fault))
    run = check()
    assert (run.status, run.err.partition(";")[0].strip()) == (status, said)
