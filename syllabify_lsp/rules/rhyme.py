"""Whether the lines rhyme as their form asks."""

from collections.abc import Iterator
from functools import partial

from syllabify_lsp.core import Finding
from syllabify_lsp.forms.end_words import before_endings
from syllabify_lsp.forms.repetition import Words, broken_rhymes
from syllabify_lsp.forms.targets import line_fits
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.rules.rule import Draft, Rule
from syllabify_lsp.speech.folding import plain_spelling


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    poem = draft.poem
    if poem.form and poem.form.schemes and draft.is_placed:
        read = prosody.phonemizer.read if poem.form.end_words else prosody.reader.roughly
        words = before_endings(read(poem.english), poem.form, prosody)
        fits = partial(line_fits, poem, prosody)
        for number, partner in broken_rhymes(poem.lines, words, poem.form, prosody.rhymer, fits):
            word, message = words[number][-1], _message(words[number], words[partner], prosody)
            yield Finding(RULE.name, poem.lines[number].span(word.start, word.end), message)


def _message(line: Words, partner: Words, prosody: Prosody) -> str:
    word, other = line[-1].text[:80], partner[-1].text[:80]
    if plain_spelling(word) == plain_spelling(other):
        return f'"{word}" is rhymed with itself'
    if prosody.rhymer.kind(line, partner):
        for first, second in (line, partner), (partner, line):
            if prosody.rhymer.misses_stress(first, second):
                falling, rising = first[-1].text[:80], second[-1].text[:80]
                return f'"{falling}" rhymes with "{rising}" only in a syllable that has no beat'
        return f'"{word}" is not a true rhyme for "{other}"'
    return f'"{word}" does not rhyme with "{other}"'


RULE = Rule(
    name="rhyme",
    severity="warning",
    description=(
        "A line does not rhyme where its form asks it to. Near, eye and historical rhymes pass,"
        " and so do those that differ by -s or -ed. In a form of ten lines or more, so does a"
        " consonance such as *late* and *night*. In a shorter one with a metre, the rhyme must"
        " fall on a beat, as that of *sing* and *laughing* does not. Under `strict` only true"
        " rhymes pass, and never a word with itself."
    ),
    example=(
        "<!-- syllabify: form=couplet -->\n"
        "The winter sun is low behind the hill\n"
        "and all the fields below are lost in fog"
    ),
    check=_check,
)
