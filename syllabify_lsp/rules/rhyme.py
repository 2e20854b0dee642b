"""Whether the lines rhyme as their form asks."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.core import Finding
from syllabify_lsp.forms.end_words import before_endings
from syllabify_lsp.forms.repetition import broken_rhymes
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    poem = draft.poem
    if poem.form and (lines := _lines(draft)):
        words = before_endings(prosody.phonemizer.read(poem.english), poem.form, prosody)
        for number, partner in broken_rhymes(lines, words, poem.form, prosody.rhymer):
            word, other = words[number][-1], words[partner][-1]
            message = f'"{word.text[:80]}" does not rhyme with "{other.text[:80]}"'
            yield Finding(RULE.name, lines[number].span(word.start, word.end), message)


def _lines(draft: Draft) -> Sequence[Line]:
    form = draft.poem.form
    return draft.poem.lines if form and form.schemes and draft.is_placed else ()


RULE = Rule(
    name="rhyme",
    severity="warning",
    description=(
        "A line does not rhyme where its form asks it to. Near, eye and historical rhymes pass."
    ),
    example=(
        "<!-- syllabify: form=couplet -->\n"
        "The winter sun is low behind the hill\n"
        "and all the fields below are lost in fog"
    ),
    check=_check,
    reads=_lines,
)
