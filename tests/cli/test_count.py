import pytest

from syllabify_lsp import count
from tests.cli.samples import RIGHT


def test_each_line_has_its_count_and_the_others_possible(syllabify):
    assert syllabify("count", stdin="an old silent pond\n\n古池や蛙飛び込む\nevery\n") == (
        0,
        "  5  an old silent pond\n\n  ?  古池や蛙飛び込む\n  2  every  (or 3)\n",
        "",
    )


def test_several_files_are_titled(syllabify, write):
    write({"a.txt": "one\n", "b.md": "*seven*\n", "empty.txt": ""})
    assert syllabify("count", ".").out == "a.txt\n  1  one\n\nb.md\n  2  seven\n"


def test_json_has_a_row_for_each_line_with_words(syllabify):
    assert syllabify("count", "--output-format", "json", stdin="\n...\nthe fire\n").json == [
        {"path": "-", "line": 3, "text": "the fire", "count": 2, "possible": [2, 3]}
    ]


@pytest.mark.parametrize("text", ["", RIGHT, 'a "café" \\ b\tc\x1b\n# Title\n\n`code`\n'])
def test_json_is_what_python_gives(syllabify, write, text):
    write({"é.md": text})
    rows = syllabify("count", "é.md", "--output-format", "json").json
    assert rows == [row._asdict() for row in count(text, path="é.md")]


def test_a_missing_file_does_not_stop_the_rest(syllabify, write):
    write({"a.txt": "one\n"})
    run = syllabify("count", "gone.txt", "a.txt", "--output-format", "json")
    assert (run.status, len(run.json)) == (2, 1)
    assert run.err == "error: gone.txt: No such file or directory\n"


def test_a_long_file_keeps_its_lines_and_stanzas(syllabify):
    assert syllabify("count", stdin="one\n\n" * 2_500).out == "\n".join(["  1  one\n"] * 2_500)
