"""Whether lines end in the words that their form brings back."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.core import Finding
from syllabify_lsp.forms.end_words import changed_endings, missing_from_envoi
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    form, lines = draft.poem.form, _lines(draft)
    if not (form and lines):
        return
    words = prosody.phonemizer.read(draft.poem.english)
    for number, ending in changed_endings(words, form, prosody).items():
        wanted = ending.text(lines)
        found = words[number][-len(ending.words) :]
        message = f'expected the line to end in "{wanted[:80]}", as line {ending.model + 1} does'
        yield Finding(RULE.name, lines[number].span(found[0].start, found[-1].end), message)
    has_envoi = form.envoi and len(lines) == form.lines
    if has_envoi and (missing := missing_from_envoi(words, form, prosody)):
        listed = " and ".join(f'"{word.text[:80]}"' for word in missing)
        yield Finding(RULE.name, lines[-1].whole, f"the envoi lacks {listed}")


def _lines(draft: Draft) -> Sequence[Line]:
    form = draft.poem.form
    return draft.poem.lines if form and form.end_words and draft.is_placed else ()


RULE = Rule(
    name="end-word",
    severity="warning",
    description=(
        "A line does not end in the word or phrase that its form brings back, or an envoi lacks"
        " one. The word may be inflected, be part of a compound, or be a pun."
    ),
    example=(
        '<!-- syllabify: end-words="abab" -->\n'
        "I left the window open to the rain\n"
        "and listened for a footstep at the door\n"
        "The hour grows late, and still it rains\n"
        "and no one comes along the lane"
    ),
    check=_check,
    reads=_lines,
)
