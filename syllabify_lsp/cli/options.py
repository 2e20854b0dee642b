"""The commands, their options and their help."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn, get_args

from syllabify_lsp import __version__
from syllabify_lsp.cli.output.escaping import escape_controls
from syllabify_lsp.core import Accent, did_you_mean


class Parser(argparse.ArgumentParser):
    def __init__(self, name: str, usage: str, description: str, epilog: str) -> None:
        super().__init__(
            prog=name,
            usage=f"{name} {usage}",
            description=description,
            epilog=epilog,
            allow_abbrev=False,
            # With a fixed width, argparse does not import shutil to ask the terminal for one.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 28, 80),
        )
        self.add_argument("-V", "--version", action="version", version=f"syllabify {__version__}")

    def flag(self, name: str, purpose: str) -> None:
        self.add_argument(name, action="store_true", help=purpose)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {escape_controls(message)}\nFor usage, run `{self.prog} --help`.\n")


class Command(NamedTuple):
    operands: str
    purpose: str
    examples: str
    add_options: Callable[[Parser], None] = lambda parser: None
    formats: tuple[str, ...] = ("text", "json")  # the default first


def parse(arguments: Sequence[str]) -> tuple[str, argparse.Namespace]:
    """Only the parser of the command that was named is built."""
    if not arguments or arguments[0] not in COMMANDS:
        _answer_without_command(arguments)
    name, *rest = arguments
    command = COMMANDS[name]
    parser = Parser(
        f"syllabify {name}",
        f"[OPTIONS] {command.operands}",
        command.purpose,
        f"examples:{command.examples}",
    )
    parser.add_argument("operands", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument(
        "--output-format",
        choices=command.formats,
        default=command.formats[0],
        metavar="FORMAT",
        help=f"{command.formats[0]} (the default), {', '.join(command.formats[1:])}",
    )
    command.add_options(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--config", metavar="FILE", help="use this settings file for every path")
    source.add_argument("--isolated", action="store_true", help="read no project's settings")
    parser.add_argument(
        "--accent", choices=get_args(Accent), help="American, British, or either (the default)"
    )
    parser.flag("--personal-words", "also read your own word list, as the editor does")

    # parse_intermixed_args loses track of "--", after which all is an operand.
    end = rest.index("--") if "--" in rest else len(rest)
    files = {it: f"./{it}" for it in rest[:end] if _is_file_with_dash(it, parser)}
    options, unknown = parser.parse_known_intermixed_args([files.get(it, it) for it in rest[:end]])
    if unknown:
        known = _long_options(parser)
        parser.error(f'unknown option "{unknown[0]}"{did_you_mean(unknown[0], known, 0.6)}')
    as_given = {disguised: name for name, disguised in files.items()}
    options.operands = [as_given.get(it, it) for it in options.operands] + rest[end + 1 :]
    takes_words = command.operands.startswith(("WORD", "PHRASE"))
    if takes_words and not options.operands:
        parser.error("a word is needed")
    if "..." not in command.operands and len(options.operands) > len(command.operands.split()):
        advice = "; put a phrase in quotes" if takes_words else ""
        parser.error(f"unexpected argument: {options.operands[-1]}{advice}")
    return name, options


def _is_file_with_dash(argument: str, parser: Parser) -> bool:
    """pre-commit puts no "--" before the names of files, and nor does a shell's `*`."""
    if argument == "-" or not argument.startswith("-") or not os.path.lexists(argument):
        return False
    options = ["-h", "--help", "-V", "--version", *_long_options(parser)]
    return argument.partition("=")[0] not in options


def _long_options(parser: Parser) -> list[str]:
    return [f"--{name.replace('_', '-')}" for name in vars(parser.parse_args([]))]


def _answer_without_command(arguments: Sequence[str]) -> NoReturn:
    listing = "".join(f"\n  {name:10}{command.purpose}" for name, command in COMMANDS.items())
    parser = Parser(
        "syllabify",
        "COMMAND [OPTIONS]",
        f"Syllables, stress, metre and rhyme of English verse.\n\ncommands:{listing}",
        """examples:
  syllabify check poems/
  echo "an old silent pond" | syllabify count
  syllabify scan sonnet.txt
  syllabify check --help""",
    )
    if arguments and not arguments[0].startswith("-"):
        parser.error(f'unknown command "{arguments[0]}"{did_you_mean(arguments[0], COMMANDS, 0.5)}')
    parser.parse_known_args(arguments)
    if arguments:
        parser.error(f"a command must come first: {', '.join(COMMANDS)}")
    parser.print_help(sys.stderr)
    parser.exit(2)


def _file_options(parser: Parser) -> None:
    parser.add_argument("--form", metavar="NAME", help="the form of poems that declare none")
    parser.add_argument(
        "--stdin-filename", metavar="PATH", help="read standard input as if it were this file"
    )
    parser.flag("--force-exclude", "pass over named files that are excluded, or are not verse")


def _check_options(parser: Parser) -> None:
    _file_options(parser)
    parser.flag("--allow-empty", "succeed even if there is no poem to check")
    parser.flag("--exit-zero", "succeed even if there are findings")
    parser.flag("--statistics", "show how many findings each rule has, in their place")
    parser.flag("--list-poems", "list each poem's form and each skipped file, and check none")
    baseline = parser.add_mutually_exclusive_group()
    baseline.add_argument("--baseline", metavar="FILE", help="report only findings not in FILE")
    baseline.add_argument("--write-baseline", metavar="FILE", help="accept today's findings")


def _sound_options(parser: Parser) -> None:
    parser.add_argument("--syllables", type=_positive, metavar="N", help="only of this length")
    parser.add_argument("--stress", type=_stress, metavar="010", help="only with these stresses")


def _rhyme_options(parser: Parser) -> None:
    _sound_options(parser)
    parser.flag("--near", "near rhymes as well")
    parser.flag("--phrases", "phrases of two words as well")
    parser.add_argument("--after", metavar="TEXT", help="first those that would end this line best")
    parser.add_argument("--about", metavar="WORD", help="first those that have to do with this")


def _synonym_options(parser: Parser) -> None:
    _sound_options(parser)
    parser.add_argument("--rhymes-with", metavar="WORD", help="only those that rhyme with this")
    parser.add_argument("--in", metavar="LINE", help="for the word as it is used in this line")


def _stress(text: str) -> str:
    if not text or text.strip("012"):
        raise argparse.ArgumentTypeError("give a digit for each syllable: 1 if stressed, 0 if not")
    return text


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'expected a number from 1 up, not "{text}"')
    return int(text)


COMMANDS = {
    "check": Command(
        "[PATH...]",
        "Check poems against their forms.",
        """
  syllabify check                          every poem under this folder
  syllabify check --form tanka poem.txt
  syllabify check --list-poems             what is taken for a poem, and why
  syllabify check - --stdin-filename haiku.md < draft
  syllabify check --write-baseline known.json
  syllabify check --baseline known.json --output-format github

exit status:
  0  no errors or warnings
  1  errors or warnings
  2  an unreadable file, bad settings, or no poem to check""",
        _check_options,
        ("full", "concise", "json", "github", "sarif"),
    ),
    "count": Command(
        "[PATH...]",
        "Count the syllables of each line.",
        """
  echo "an old silent pond" | syllabify count
  syllabify count poems/ --output-format json""",
        _file_options,
    ),
    "scan": Command(
        "[PATH...]",
        "Show the stress, metre, rhyme scheme and form of each poem.",
        """
  syllabify scan sonnet.txt
  syllabify scan sonnet.txt --output-format html > handout.html""",
        _file_options,
        ("text", "json", "html"),
    ),
    "word": Command(
        "WORD...",
        "Show how words are said, and where each answer came from.",
        """
  syllabify word fire whisper kubectl
  syllabify word - --output-format json < words.txt""",
    ),
    "rhyme": Command(
        "PHRASE",
        "List rhymes for a word or a phrase.",
        """
  syllabify rhyme moon
  syllabify rhyme silver --near --syllables 2
  syllabify rhyme "hit me"
  syllabify rhyme more --after "a knock upon the" --about house""",
        _rhyme_options,
    ),
    "synonyms": Command(
        "WORD",
        "List words of like meaning.",
        """
  syllabify synonyms quiet --stress 01
  syllabify synonyms cold --in "a cold wind from the sea"
  syllabify synonyms shining --rhymes-with dreaming""",
        _synonym_options,
    ),
    "forms": Command(
        "",
        "List the forms that are known, your own among them.",
        """
  syllabify forms
  syllabify forms --output-format json""",
    ),
}
