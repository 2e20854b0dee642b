"""Completion: the words of a directive, a refrain or end word, or a rhyme. Nothing in prose.

Some editors open the list unasked and accept it with Enter, so nothing is offered in place of what
may be finished.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple
from unicodedata import category

from syllabify_lsp.assist.due import endings_to_offer, poem_above, this_round
from syllabify_lsp.assist.rhyming.finder import is_listed, with_g_as
from syllabify_lsp.assist.rhyming.last_words import LastWord, last_words
from syllabify_lsp.core import Span, plural
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.directives import VERBS
from syllabify_lsp.engine.edits import letters
from syllabify_lsp.engine.engine import Engine
from syllabify_lsp.forms.form import AUTO, FREE
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.summary import summary
from syllabify_lsp.forms.targets import due_line
from syllabify_lsp.markup.chords import inline_chords
from syllabify_lsp.rules.check import RULES
from syllabify_lsp.speech.folding import WORD, plain_spelling
from syllabify_lsp.speech.word_classes import CLOSED_TAGS

_DIRECTIVE = (
    r"(?i)(?:#|<!--)\s*syllabify\s*:\s*(?:(form|ignore|ignore-file)\s*=\s*(?:[\w-]+,\s*)*)?"
)
_KEY = r"(?i)(#\+)?form\s*[:=]\s*[\"']?"
_CLOSED = r"""(?:[,;:!?)”]|(?<!\.)\.|[\w.,!?]["'’])$"""  # after which a word needs a space
_SPACE = r"\s|&nbsp;|~"
_LONGEST_ROW = 400  # characters
_MOST_OF_A_REFRAIN = 0.6  # of its letters, which may be a refrain that the poet has shortened
_LONG_WORD = 5  # letters
_SHORT_WORDS = ("ah", "ax", "go", "hi", "lo", "ox")
_RAREST_UNLISTED_WORD = 3e-5  # its share of all words


class Completion(NamedTuple):
    span: Span  # what is typed of it so far
    text: str
    detail: str
    kind: Literal["keyword", "refrain", "rhyme"]


def plan_completions(analysis: Analysis, row: int, column: int) -> Callable[[], list[Completion]]:
    """Read the document now, and give the slow rest of the work, which may run on any thread."""
    source, engine = analysis.source[row], analysis.engine
    if len(source) > _LONGEST_ROW:
        return list
    if {column - 1, column} <= inline_chords(source) and source[column - 1] != "]":
        return list
    if keywords := list(_keywords(analysis, row, source[:column])):
        rest = source[column:].lstrip() if keywords[0].text == "form=" else source[column:]
        if rest[:1].isalnum():  # it would be written into a name
            return list
        is_finished = any(it.text == source[it.span.start : column].lower() for it in keywords)
        return list if is_finished else lambda: keywords
    above, text = poem_above(analysis, row), _text_before(analysis, row, column)
    if above is None or text is None:
        return list
    return partial(_in_verse, above, text, source[:column], row, engine)


def _in_verse(above: Poem, text: str, source: str, row: int, engine: Engine) -> list[Completion]:
    """`text` is the line so far, and `source` its row up to the cursor."""
    typed = re.findall(rf"(?:{WORD}['’]?)?$", text)[0]
    poem, column = this_round(above, engine.prosody), len(source)
    if poem is None:
        return []
    refrain = due_line(poem, len(poem.lines))
    if refrain and refrain.lower().startswith(text.lower()) and source.endswith(text):
        may_be_shortened = len(text) >= _MOST_OF_A_REFRAIN * len(refrain)
        if not letters(refrain[len(text) :]) or (
            may_be_shortened and _is_whole_word(typed, engine)
        ):
            return []
        return [Completion(Span(row, column - len(text), column), refrain, "refrain", "refrain")]
    if poem.form and poem.form.end_words:
        return [
            Completion(Span(row, column - begun, column), ending, "end word", "refrain")
            for ending, begun in endings_to_offer(poem, text, engine.prosody)
            if source.endswith(text[len(text) - begun :])
        ]
    if not _has_room(text, source, typed) or _is_whole_word(typed, engine):
        return []
    span, before = Span(row, column - len(typed), column), text.removesuffix(typed)
    return [
        Completion(
            span,
            _as_typed(with_g_as(word.partner, word.rhyme.word), typed, before),
            _detail(word),
            "rhyme",
        )
        for word in last_words(poem, before, engine, plain_spelling(typed))
    ]


def _has_room(text: str, source: str, typed: str) -> bool:
    """Whether a word can be written here without running into a mark or an emoji."""
    if typed:
        return source.endswith(typed)
    return not (re.search(_CLOSED, text[-2:]) or (text and category(text[-1]) == "So"))


def _as_typed(word: str, typed: str, before: str) -> str:
    if len(before.split()) > 1 and (before + typed).isupper():
        return word.upper()
    return typed + word[len(typed) :] if typed[:1].isupper() or "’" in typed else word


def _detail(word: LastWord) -> str:
    rhymes = "nearly rhymes" if word.rhyme.kind == "near" else "rhymes"
    length = plural(word.rhyme.syllables, "syllable") + ("" if word.fits else ", off the metre")
    return f"{length}, {rhymes} with {word.partner.text}"


def _keywords(analysis: Analysis, row: int, before: str) -> Iterator[Completion]:
    typed = re.findall(r"[\w-]*$", before)[0]
    lead, span = before.removesuffix(typed), Span(row, len(before) - len(typed), len(before))
    directive, key = re.search(f"{_DIRECTIVE}$", lead), re.fullmatch(_KEY, lead)
    if key and (key[1] or row < analysis.document.front_matter.rows):
        verb = "form"
    elif directive:
        verb = (directive[1] or "").lower()
    else:
        return
    if verb == "form":
        names = {name: summary(form) for name, form in analysis.engine.forms.items()}
        names |= {FREE: "no checks", AUTO: "check only what looks like a haiku"}
    elif verb:
        names = {name: rule.description.partition(". ")[0] for name, rule in RULES.items()}
    else:
        names = {"form=" if name == "form" else name: "" for name in VERBS}
    for name, detail in names.items():
        yield Completion(span, name, detail, "keyword")


def _text_before(analysis: Analysis, row: int, column: int) -> str | None:
    """The line's words up to the cursor; None if more follow it."""
    line = next(analysis.document.lines_over(row, row), None)
    if line is None:
        return None if analysis.source[row].strip(" \t>") else ""
    offset = line.offset(column)
    if letters(line.text[offset:]):
        return None
    is_spaced = re.search(_SPACE, analysis.source[row][line.end : column])
    return line.text[:offset] + (" " if is_spaced else "")


def _is_whole_word(typed: str, engine: Engine) -> bool:
    """Whether a line could end in these letters as they are: "go", but not "nig" or "gol".

    The dictionaries have many a word's first letters, as a name or a rare word.
    """
    word = plain_spelling(typed)
    if any(word in listed for listed in CLOSED_TAGS.values()):
        return word != "a"
    if len(word) < 3 or word.endswith("'"):
        return word in _SHORT_WORDS or word.endswith(("in'", "s'"))
    if len(word) >= _LONG_WORD and engine.thesaurus.usages(word):
        return True
    for said in engine.phonemizer.read([word])[0]:
        source = said.readings[0].source
        is_name = typed.istitle() and source == "dictionary"
        if source == "user" or is_name or is_listed(engine.rhyme_index, said):
            return True
    return engine.language_model.frequency(word) > _RAREST_UNLISTED_WORD
