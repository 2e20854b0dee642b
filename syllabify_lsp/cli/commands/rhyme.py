"""`syllabify rhyme`."""

import os
from argparse import Namespace

from syllabify_lsp.api import read_words, require_words
from syllabify_lsp.assist.rhyming.finder import Rhyme
from syllabify_lsp.assist.rhyming.search import Query, search_rhymes
from syllabify_lsp.cli.output.escaping import escape_controls, path_text
from syllabify_lsp.cli.output.terminal import Terminal
from syllabify_lsp.cli.output.word_lists import write_words
from syllabify_lsp.cli.project import engines
from syllabify_lsp.core import plural

_JSON_KEYS = ("word", "syllables", "stress", "kind")


def run(options: Namespace, terminal: Terminal) -> int:
    text = path_text(options.operands[0])
    engine = engines(options)(os.curdir)
    words = require_words(text, *read_words(engine, [text]))
    query = Query(*(getattr(options, name) for name in Query._fields))
    rhymes = search_rhymes(words, query, engine)
    if options.output_format == "json":
        terminal.write_json([{key: getattr(it, key) for key in _JSON_KEYS} for it in rhymes])
    else:
        write_words([rhyme.word for rhyme in rhymes], _titled(rhymes, query), terminal)
    if not rhymes:
        is_narrowed = options.syllables is not None or options.stress is not None
        cause = " fits those options" if is_narrowed else ""
        advice = "" if options.near else "; try --near"
        terminal.note(f'No rhyme for "{escape_controls(text)}"{cause}{advice}.')
    return 0


def _titled(rhymes: list[Rhyme], query: Query) -> list[tuple[str, str]]:
    """Unless ranked: any phrases; then words by kind and by length, the perfect rhymes first."""
    if query.after is not None or query.about is not None:
        return [("The best first", rhyme.word) for rhyme in rhymes]
    titled = [("Phrases", rhyme.word) for rhyme in rhymes if " " in rhyme.word]
    words = [rhyme for rhyme in rhymes if " " not in rhyme.word]
    for rhyme in sorted(words, key=lambda it: (it.kind != "perfect", it.kind, it.syllables)):
        kind = "" if rhyme.kind == "perfect" else f", {rhyme.kind}"
        titled.append((plural(rhyme.syllables, "syllable") + kind, rhyme.word))
    return titled
