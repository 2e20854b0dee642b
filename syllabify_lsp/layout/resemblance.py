"""Whether a string that was met in a data file is likely to be meant as a poem."""

from syllabify_lsp.core import NOT_ENGLISH
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.layout.labels import is_code
from syllabify_lsp.layout.stanzas import NEAR, miss


def resembles_form(poem: Poem) -> bool:
    form, lines = poem.form, list(zip(poem.lines, poem.tallies, strict=True))
    if form is None or NOT_ENGLISH in poem.tallies or is_code(poem.lines):
        return False
    has_lines = len(lines) >= max(form.lines, 2) if form.repeat else len(lines) == form.lines
    return has_lines and miss(lines, form) <= NEAR * form.lines
