"""Whether the lines rhyme as their form asks."""

from collections.abc import Iterator, Sequence

from syllabify_lsp.core import Finding
from syllabify_lsp.forms.end_words import before_endings
from syllabify_lsp.forms.form import Form
from syllabify_lsp.forms.repetition import Words, broken_rhymes
from syllabify_lsp.markup.lines import Line
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.prosody.reader import ends_in_guess
from syllabify_lsp.rules.rule import Draft, Rule
from syllabify_lsp.speech.folding import plain_spelling


def _check(draft: Draft, prosody: Prosody) -> Iterator[Finding]:
    poem = draft.poem
    if poem.form and (lines := _lines(draft)):
        read = prosody.reader.for_rhyme if _is_read_roughly(poem.form) else prosody.phonemizer.read
        words = before_endings(read(poem.english), poem.form, prosody)
        for number, partner in broken_rhymes(lines, words, poem.form, prosody.rhymer):
            word, message = words[number][-1], _message(words[number], words[partner], prosody)
            yield Finding(RULE.name, lines[number].span(word.start, word.end), message)


def _message(line: Words, partner: Words, prosody: Prosody) -> str:
    word, other = line[-1].text[:80], partner[-1].text[:80]
    if plain_spelling(word) == plain_spelling(other):
        return f'"{word}" is rhymed with itself'
    if prosody.rhymer.kind(line, partner):
        return f'"{word}" is not a true rhyme for "{other}"'
    return f'"{word}" does not rhyme with "{other}"'


def _lines(draft: Draft) -> Sequence[Line]:
    form = draft.poem.form
    return draft.poem.lines if form and form.schemes and draft.is_placed else ()


def _is_read_roughly(form: Form | None) -> bool:
    """The fit has read such lines already, and only their last words need sounds."""
    return bool(form and form.metre and not form.end_words)


def _reads(draft: Draft, prosody: Prosody) -> Sequence[Line]:
    lines = _lines(draft)
    if not _is_read_roughly(draft.poem.form):
        return lines
    words = prosody.reader.roughly([line.text for line in lines])
    return [line for line, said in zip(lines, words, strict=True) if ends_in_guess(said)]


RULE = Rule(
    name="rhyme",
    severity="warning",
    description=(
        "A line does not rhyme where its form asks it to. Near, eye and historical rhymes pass,"
        " and so do those that differ by -s or -ed. Under `strict` only true rhymes do, and never a"
        " word with itself."
    ),
    example=(
        "<!-- syllabify: form=couplet -->\n"
        "The winter sun is low behind the hill\n"
        "and all the fields below are lost in fog"
    ),
    check=_check,
    reads=_reads,
)
