"""`syllabify synonyms`."""

import os
import re
from argparse import Namespace

from syllabify_lsp.api import read_words, require_words
from syllabify_lsp.assist.fixes.grammar import is_prose, tag_line
from syllabify_lsp.assist.rhyming.search import has_stress
from syllabify_lsp.assist.synonyms import Synonym, synonyms_in_line, synonyms_of
from syllabify_lsp.cli.output.escaping import escape_controls, path_text
from syllabify_lsp.cli.output.terminal import Terminal
from syllabify_lsp.cli.output.word_lists import write_words
from syllabify_lsp.cli.project import engines
from syllabify_lsp.core import SyllabifyError, plural
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.speech.folding import plain_spelling

_JSON_KEYS = ("word", "syllables", "stress")


def run(options: Namespace, terminal: Terminal) -> int:
    text = path_text(options.operands[0])
    engine = engines(options)(os.curdir)
    said = require_words(text, *read_words(engine, [text]))
    word = text[said[0].start : said[-1].end]
    line = getattr(options, "in")
    found = synonyms_of(word, engine) if line is None else _in_line(word, path_text(line), engine)
    kept = [
        it
        for it in found
        if options.syllables in (None, it.syllables) and has_stress(it.stress, options.stress)
    ]
    if options.rhymes_with is not None:
        kept = _rhyming(kept, path_text(options.rhymes_with), engine)
    if options.output_format == "json":
        terminal.write_json([{key: getattr(it, key) for key in _JSON_KEYS} for it in kept])
    else:
        by_length = sorted(kept, key=lambda it: it.syllables)
        titled = [(plural(it.syllables, "syllable"), it.word) for it in by_length]
        write_words([it.word for it in kept], titled, terminal)
    if not kept:
        advice = " fits those options" if found else ""
        terminal.note(f'No synonym for "{escape_controls(word)}"{advice}.')
    return 0


def _in_line(word: str, line: str, engine: Engine) -> list[Synonym]:
    if is_prose(line):
        raise SyllabifyError("--in: too long for a line of verse; give only the words nearby")
    for token in tag_line(line, engine.thesaurus):
        if plain_spelling(line[token.start : token.end]) == plain_spelling(word):
            return [synonym for synonym, _ in synonyms_in_line(line, token.start, engine)]
    # The line's grammar is read a word at a time, and so says nothing of "gave up" or "dark/cold".
    if re.search(rf"\b{re.escape(plain_spelling(word))}\b", plain_spelling(line)):
        return synonyms_of(word, engine)
    raise SyllabifyError(f'--in: the line does not have the word "{word[:80]}"')


def _rhyming(synonyms: list[Synonym], text: str, engine: Engine) -> list[Synonym]:
    partner = require_words(text, *read_words(engine, [text]))
    said = read_words(engine, [synonym.word for synonym in synonyms])
    kinds = (engine.prosody.rhymer.kind(words, partner) for words in said)
    return [
        it for it, kind in zip(synonyms, kinds, strict=True) if kind in ("perfect", "identical")
    ]
