"""Whether each line can be read in its form's metre."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from syllabify_lsp.caches import forgetful
from syllabify_lsp.core import Finding, Word
from syllabify_lsp.forms.targets import wanted_feet
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.metre import Metre
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule

if TYPE_CHECKING:
    from syllabify_lsp.prosody.fit import Misfit


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    poem, form = draft.poem, draft.poem.form
    if form and form.metre and (lines := _lines(draft)):
        read = prosody.phonemizer.read(poem.english)
        for line, words, feet in zip(lines, read, wanted_feet(poem), strict=True):
            if feet and words and (fault := metre_fault(words, form.metre, feet)):
                yield Finding(RULE.name, line.span(fault.start, fault.end), fault.reason)


def _lines(draft: Draft) -> Sequence[Line]:
    form = draft.poem.form
    applies = form and form.metre and (draft.is_placed or len(set(form.feet)) == 1)
    return draft.poem.lines if applies else ()


@forgetful(1024)
def metre_fault(words: tuple[Word, ...], metre: Metre, feet: int) -> "Misfit | None":
    """Kept, since an edit or a trial fix leaves most lines of a poem as they were."""
    from syllabify_lsp.prosody.fit import misfit  # a haiku has no need of it

    return misfit(words, metre, feet)


RULE = Rule(
    name="metre",
    severity="warning",
    description=(
        "A line cannot be read in its form's metre. Inverted feet, feminine endings, elisions and"
        " the other ordinary licences pass. The finding marks the syllable that is in the way."
    ),
    example=(
        "<!-- syllabify: form=blank-verse -->\n"
        "The winter sun is low behind the hill\n"
        "and all the sleeping village fields are very still"
    ),
    check=_check,
    reads=_lines,
)
