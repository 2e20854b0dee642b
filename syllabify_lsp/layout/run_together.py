"""Telling a paragraph of prose from verse that has lost its line breaks."""

import re

from syllabify_lsp.forms.form import Form
from syllabify_lsp.speech.phonemizer import Phonemizer
from syllabify_lsp.speech.word_classes import DETERMINERS, PARTICLES, SUBJECTS

_SAMPLE = 600  # characters
_LONG_LINE = 60  # characters


def is_run_together(paragraph: str, form: Form, phonemizer: Phonemizer) -> bool:
    """It shows by the capitals that opened its lines, or by the rhymes that closed them."""
    text = paragraph[:_SAMPLE]
    lines = max(len(text) // _LONG_LINE, 2)
    if 2 * _stray_capitals(text) >= lines:
        return True
    return bool(form.schemes) and 2 * _rhymed_pauses(text, phonemizer) >= lines // 2 + 1


def _stray_capitals(text: str) -> int:
    """Small words with a capital in the middle of a sentence, which start no name or title."""
    small = DETERMINERS | PARTICLES | SUBJECTS
    capitalised = re.findall(r"[a-z][,;]? ([A-Z][a-z]+|A) (?=[a-z])", text)
    return sum(word.lower() in small for word in capitalised)


def _rhymed_pauses(text: str, phonemizer: Phonemizer) -> int:
    from syllabify_lsp.prosody.rhyme.endings import Endings
    from syllabify_lsp.prosody.rhyme.kinds import exact_kind

    clauses = [words for words in phonemizer.read(re.split(r"[,;:.!?—]", text)) if len(words) > 2]
    endings = list(map(Endings(phonemizer.lexicon).of, clauses))
    return sum(
        any(exact_kind(ending, later) == "perfect" for later in endings[at + 1 : at + 3])
        for at, ending in enumerate(endings)
    )
