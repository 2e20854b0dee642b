"""`syllabify word`."""

import os
from argparse import Namespace
from collections.abc import Iterator

from syllabify_lsp.api import Pronunciation, pronunciation, read_words
from syllabify_lsp.cli.output.escaping import escape_path, path_text, width
from syllabify_lsp.cli.output.json_output import to_json, write_array
from syllabify_lsp.cli.output.terminal import Paint, Terminal
from syllabify_lsp.cli.project import engines
from syllabify_lsp.cli.reading import read_stdin
from syllabify_lsp.cli.targets import STDIN
from syllabify_lsp.core import SyllabifyError, plural

_BATCH_WORDS = 5_000
_SOURCES = {
    "dictionary": "from the dictionary",
    "derived": "derived from known words",
    "model": "a guess by the model",
    "user": "from your word list",
}


def run(options: Namespace, terminal: Terminal) -> int:
    said = _pronunciations(options, terminal)
    if options.output_format == "json":
        write_array(terminal, map(to_json, said))
    else:
        terminal.write_entries(_entry(word, terminal.paint) for word in said)
    return 0


def _pronunciations(options: Namespace, terminal: Terminal) -> Iterator[Pronunciation]:
    engine = engines(options)(os.curdir)
    texts = [
        text
        for operand in options.operands
        for text in (read_stdin().split() if operand == STDIN else [path_text(operand)])
    ]
    for first in range(0, len(texts), _BATCH_WORDS):
        batch = texts[first : first + _BATCH_WORDS]
        for text, words in zip(batch, read_words(engine, batch), strict=True):
            try:
                yield pronunciation(text, words)
            except SyllabifyError as error:
                terminal.error(str(error))


def _entry(word: Pronunciation, paint: Paint) -> str:
    others = ", ".join(str(count) for count in word.possible if count != word.count)
    counts = plural(word.count, "syllable") + (f" (or {others})" if others else "")
    source = paint("warning" if word.source == "model" else "dim", _SOURCES[word.source])
    rows = [
        (escape_path("·".join(syllables)), stress, f"/{ipa}/", paint("dim", phonemes))
        for syllables, stress, phonemes, ipa in word.readings
    ]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = [f"\n{paint('bold', escape_path(word.word))}: {counts}, {source}"]
    for row in rows:
        cells = (text + " " * (wide - width(text)) for text, wide in zip(row, widths, strict=True))
        lines.append(f"  {'  '.join(cells).rstrip()}")
    return "\n".join(lines) + "\n"
