"""Whether each line can be read in its form's metre."""

from collections.abc import Iterator

from syllabify_lsp.core import Finding
from syllabify_lsp.forms.targets import line_fits
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    poem, form = draft.poem, draft.poem.form
    if form and form.metre and (draft.is_placed or len(set(form.feet)) == 1):
        for line, fit in zip(poem.lines, line_fits(poem, prosody), strict=True):
            # The lines that are still to come may make up for a rough start.
            if fit and (fault := fit.fault) and not (fault.is_of_stanza and draft.unfinished):
                yield Finding(RULE.name, line.span(fault.start, fault.end), fault.reason)


RULE = Rule(
    name="metre",
    severity="warning",
    description=(
        "A line cannot be read in its form's metre. Inverted feet, feminine endings, elisions and"
        " the other ordinary licences pass, but not the same one in most lines of a stanza, which"
        " is another metre. The finding marks the syllable that is in the way, or names that metre."
    ),
    example=(
        "<!-- syllabify: form=blank-verse -->\n"
        "The winter sun is low behind the hill\n"
        "and all the sleeping village fields are very still"
    ),
    check=_check,
)
