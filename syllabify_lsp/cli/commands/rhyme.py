"""`syllabify rhyme`."""

import os
import shutil
import sys
import textwrap
from argparse import Namespace

from syllabify_lsp.api import read_words, require_words
from syllabify_lsp.assist.rhymes import Rhyme, find_rhymes
from syllabify_lsp.cli.output.escaping import escape_controls, path_text
from syllabify_lsp.cli.output.terminal import Paint, Terminal
from syllabify_lsp.cli.project import engines
from syllabify_lsp.core import plural


def run(options: Namespace, terminal: Terminal) -> int:
    text = path_text(options.operands[0])
    engine = engines(options)(os.curdir)
    words = require_words(text, *read_words(engine, [text]))
    rhymes = find_rhymes(
        engine.rhyme_index, words[-1], syllables=options.syllables, near=options.near
    )
    if options.output_format == "json":
        terminal.write_json(rhymes)
    elif sys.stdout.isatty():
        terminal.write(_grouped(rhymes, terminal.paint))
    else:
        terminal.write("".join(f"{rhyme.word}\n" for rhyme in rhymes))
    if not rhymes:
        advice = "" if options.near else "; try --near"
        terminal.note(f'No rhyme for "{escape_controls(text)}"{advice}.')
    return 0


def _grouped(rhymes: list[Rhyme], paint: Paint) -> str:
    """By kind and then by length, the perfect rhymes first."""
    groups: dict[str, list[str]] = {}
    for rhyme in sorted(rhymes, key=lambda it: (it.kind != "perfect", it.kind, it.syllables)):
        kind = "" if rhyme.kind == "perfect" else f", {rhyme.kind}"
        groups.setdefault(plural(rhyme.syllables, "syllable") + kind, []).append(rhyme.word)
    width = max(min(shutil.get_terminal_size().columns, 100), 22)
    fill = textwrap.TextWrapper(width, initial_indent="  ", subsequent_indent="  ").fill
    return "\n".join(
        f"{paint('bold', title)}\n{fill(', '.join(words))}\n" for title, words in groups.items()
    )
