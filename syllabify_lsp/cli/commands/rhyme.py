"""`syllabify rhyme`."""

import os
import shutil
import sys
import textwrap
from argparse import Namespace

from syllabify_lsp.api import read_words, require_words
from syllabify_lsp.assist.rhymes import Rhyme, find_rhymes
from syllabify_lsp.cli.output.escaping import escape_controls, path_text
from syllabify_lsp.cli.output.json_output import to_json, write_array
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
        write_array(terminal, map(to_json, rhymes))
    elif sys.stdout.isatty():
        terminal.write(_grouped(rhymes, terminal.paint))
    else:
        terminal.write("".join(f"{rhyme.word}\n" for rhyme in rhymes))
    if not rhymes:
        terminal.note(
            f'No rhyme for "{escape_controls(text)}"{"" if options.near else "; try --near"}.'
        )
    return 0


def _grouped(rhymes: list[Rhyme], paint: Paint) -> str:
    groups: dict[tuple[bool, str, int], list[str]] = {}
    for word, syllables, _, kind in rhymes:
        groups.setdefault((kind != "perfect", kind, syllables), []).append(word)
    columns = min(shutil.get_terminal_size().columns, 100)
    return "\n".join(
        paint("bold", plural(syllables, "syllable") + f", {kind}" * imperfect)
        + f"\n{textwrap.indent(textwrap.fill(', '.join(words), max(columns - 2, 20)), '  ')}\n"
        for (imperfect, kind, syllables), words in sorted(groups.items())
    )
