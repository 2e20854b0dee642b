import pytest

from syllabify_lsp import __version__
from syllabify_lsp.cli.options import COMMANDS
from tests.cli.samples import REPOSITORY


def test_version(syllabify):
    assert syllabify("--version") == (0, f"syllabify {__version__}\n", "")


def test_no_command_lists_them_all(syllabify):
    run = syllabify()
    assert run.status == 2
    assert all(f"\n  {name} " in run.err for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_and_the_manual_has_every_option(syllabify, name):
    run = syllabify(name, "--help")
    assert run.status == 0
    assert f"syllabify {name}" in run.out.partition("examples:")[2]
    manual = (REPOSITORY / "docs" / "cli.md").read_text(encoding="utf-8")
    assert [word for word in run.out.split() if word.startswith("--") and word not in manual] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chek", 'unknown command "chek"; did you mean "check"?'),
        ("--form haiku check", "a command must come first"),
        ("check --exit-0", 'unknown option "--exit-0"; did you mean "--exit-zero"?'),
        ("check --output-format html", "invalid choice: 'html'"),
        ("check --config a.toml --isolated", "not allowed with"),
        ("check --statistics --output-format sarif", "--statistics has no sarif format"),
        ("word", "a word is needed"),
        ("rhyme moon June", "unexpected argument: June"),
        ("rhyme moon --syllables 0", "expected a number from 1 up"),
    ],
)
def test_a_mistake_is_named(syllabify, arguments, message):
    run = syllabify(*arguments.split())
    assert (run.status, run.out) == (2, "")
    assert message in run.err
