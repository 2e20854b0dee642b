"""The table of rules, and checking a poem by them."""

from collections.abc import Iterable, Iterator

from syllabify_lsp.core import NOT_ENGLISH, Finding
from syllabify_lsp.forms.poem import Poem
from syllabify_lsp.forms.targets import is_whole, with_places
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.prosody.reader import LINES_KEPT
from syllabify_lsp.rules import (
    directives,
    end_word,
    line_count,
    metre,
    not_english,
    refrain,
    rhyme,
    syllable_count,
    tune,
)
from syllabify_lsp.rules.rule import Draft, Rule

_MOST_READ_AHEAD = 20_000  # lines, whose words the phonemizer can be expected to remember
_VERY_SHORT = 14  # syllables in a haiku, which no slip in counting explains

# Findings at one place are reported in this order.
RULES = {
    rule.name: rule
    for rule in (
        not_english.RULE,
        line_count.RULE,
        syllable_count.RULE,
        metre.RULE,
        tune.RULE,
        refrain.RULE,
        end_word.RULE,
        rhyme.RULE,
        directives.BAD_DIRECTIVE,
        directives.UNUSED_IGNORE,
    )
}


def check_poem(poem: Poem, prosody: Prosody, *, unfinished: bool = False) -> list[Finding]:
    draft = Draft(with_places(poem, prosody, unfinished=unfinished), unfinished)
    findings = [found for rule in _rules_for(poem) for found in rule.check(draft, prosody)]
    if findings and (asides := "; ".join(_asides(poem))):
        findings = [each._replace(message=f"{each.message} ({asides})") for each in findings]
    return findings


def read_ahead(poems: Iterable[Poem], prosody: Prosody) -> None:
    """Read in one batch the lines whose words `check_poem` will ask for."""
    fully: list[str] = []
    rhymed: list[str] = []
    unrhymed: list[str] = []
    for poem in poems:
        if poem.form and poem.form.schemes:
            rhymed += poem.english
        elif poem.form and poem.form.metre:
            unrhymed += poem.english
        for rule in _rules_for(poem):
            fully += [line.text for line in rule.reads(Draft(poem))]
    words = prosody.reader.roughly((rhymed + unrhymed)[:LINES_KEPT])
    if rhymed:
        prosody.rhymer.sound_ahead(words[: len(rhymed)])
    prosody.phonemizer.read(fully[:_MOST_READ_AHEAD])


def _rules_for(poem: Poem) -> Iterable[Rule]:
    """Where there are no lines to judge, or none in English, there is only that to say."""
    if poem.form is None:
        return [rule for rule in RULES.values() if not rule.needs_form]
    if not poem.form.exact:
        return []
    if poem.run_together or poem.lacks == "verse":
        return [line_count.RULE]
    if all(tally == NOT_ENGLISH for tally in poem.tallies):
        return [not_english.RULE]
    return RULES.values()


def _asides(poem: Poem) -> Iterator[str]:
    """What was taken for granted, and how to say otherwise."""
    if poem.doubt:
        yield poem.doubt
    if poem.guessed:
        yield 'haiku is a guess: if this is none, add the comment "syllabify: form=free"'
    if _is_very_short_haiku(poem):
        yield 'for a haiku that is not counted by line, declare the form "short-haiku"'


def _is_very_short_haiku(poem: Poem) -> bool:
    if not (poem.form and poem.form.name in ("haiku", "senryu") and is_whole(poem)):
        return False
    counts = [tally.usual for tally in poem.tallies]
    return all(counts) and sum(counts) <= _VERY_SHORT
