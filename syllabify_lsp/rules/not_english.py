"""A line that cannot be counted."""

from collections.abc import Iterator

from syllabify_lsp.core import NOT_ENGLISH, Finding
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    for line, tally in zip(draft.poem.lines, draft.poem.tallies, strict=True):
        if tally == NOT_ENGLISH:
            yield Finding(RULE.name, line.whole, "not English, so it cannot be counted")


RULE = Rule(
    name="not-english",
    severity="warning",
    description=(
        "A line of a poem is in another script, or plainly in another language, so it gets no"
        " count and cannot be checked."
    ),
    example=(
        "<!-- syllabify: form=haiku -->\nFrost on the window\n蛙飛び込む\nthe cat does not move"
    ),
    check=_check,
)
