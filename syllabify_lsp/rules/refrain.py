"""Whether the lines that a form repeats are repeated."""

from collections.abc import Iterator

from syllabify_lsp.core import Finding
from syllabify_lsp.forms.repetition import changed_refrains
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    lines, form = draft.poem.lines, draft.poem.form
    if form and draft.is_placed:
        for number, model in changed_refrains(lines, form).items():
            place = model % form.lines + 1
            message = f"expected the refrain from line {place}: {lines[model].text[:160]}"
            if number % form.lines in form.rentrements:
                message = f"expected the opening words of line {place}: {lines[model].text[:160]}"
            yield Finding(RULE.name, lines[number].whole, message)


RULE = Rule(
    name="refrain",
    severity="warning",
    description=(
        "A line that should repeat an earlier one, or its opening, does not. Its punctuation and"
        " inflections may change, and so may up to two words in five, or two main words in five"
        " whatever becomes of the small ones. A line that has all of it may go on."
    ),
    example=(
        "<!-- syllabify: form=triolet -->\n"
        "The rain has come to stay\n"
        "and drums upon the pane\n"
        "The hills have gone to grey\n"
        "We cannot go and play\n"
        "It washes out the day\n"
        "and rushes down the lane\n"
        "The rain has come to stay\n"
        "and drums upon the pane"
    ),
    check=_check,
)
