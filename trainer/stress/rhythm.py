"""Measure the `metre` rule on both sides: sound verse must pass, and the wrong metre must not."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trainer import corpora
from trainer.corpora import Poem
from trainer.perturb import broken_rules
from trainer.scoring import Options, share_true, table_head, table_row
from trainer.stress import verse


class Trial(NamedTuple):
    title: str
    poems: Sequence[Poem]
    form: str
    is_sound: bool
    is_tuned_on: bool = True  # half of it; otherwise none


def _trials() -> Iterator[Trial]:
    tetrameter = verse.with_syllables(verse.hymn_stanzas(), (8, 8, 8, 8))
    lear, modern = corpora.limericks(), corpora.modern_limericks()
    yield Trial("Sonnets of the rhyme corpus pass", verse.sonnets_by_others(), "sonnet", True)
    yield Trial("Sonnets of the books of verse pass", verse.sonnets_in_books(), "sonnet", True)
    yield Trial("*Sonnets from the Portuguese* pass", corpora.portuguese_sonnets(), "sonnet", True)
    hymns = verse.with_syllables(verse.hymn_stanzas(), (8, 6, 8, 6))
    yield Trial("Common-metre hymn stanzas pass", hymns, "common-metre", True)
    yield Trial("Modern limericks pass", modern, "limerick", True)
    yield Trial("The hymn stanzas pass as ballads", hymns, "ballad", True)
    for beats, old, new in ("few", 0, 1), ("many", 1, 0):
        broken = [_with_line_repeated(hymn, old, new) for hymn in hymns]
        title = f"One with a beat too {beats} is caught as a ballad"
        yield Trial(title, broken, "metre=accentual feet=4,3,4,3", False, False)
    broken = [_with_line_repeated(poem, 1, 2) for poem in lear]
    title = "Lear's with a short line for a long one are caught"
    yield Trial(title, broken, "metre=anapestic feet=3,3,2,2,3", False)
    pairs = list(zip(lear, hymns, strict=False))
    for name, row in ("tetrameter", 0), ("trimeter", 1):
        broken = [[poem[0], hymn[row], *poem[2:]] for poem, hymn in pairs]
        title = f"Lear's with a line of iambic {name} are caught"
        yield Trial(title, broken, "metre=anapestic feet=3,3,2,2,3", False)
    for name in "trochaic tetrameter", "anapestic trimeter":
        title = f"Iambic tetrameter is caught as {name}"
        yield Trial(title, tetrameter, name.replace(" ", "-"), False)
    caught = "long lines are caught as iambic tetrameter"
    yield Trial(f"Lear's {caught}", verse.long_lines(lear), "iambic-tetrameter", False)
    long_lines = verse.long_lines(modern)
    yield Trial(f"Modern limericks' {caught}", long_lines, "iambic-tetrameter", False, False)
    yield Trial("Cut prose is caught as blank verse", verse.cut_prose(), "blank-verse", False)


def _with_line_repeated(poem: Poem, old: int, new: int) -> Poem:
    return [*poem[:old], poem[new], *poem[old + 1 :]]


def rhythm(options: Options) -> Iterator[str]:
    yield table_head("Measure", "Tuning part", "Scored part", "By `metre` alone")
    for trial in _trials():
        tuning = [it for it in trial.poems if trial.is_tuned_on and not corpora.is_held_out(it)]
        scored = [it for it in trial.poems if it not in tuning]
        of_tuning = [broken_rules(poem, trial.form) for poem in tuning]
        of_scored = [broken_rules(poem, trial.form) for poem in scored]
        of_metre = [rules & {"metre"} for rules in of_scored]
        shares = [
            share_true([bool(rules) != trial.is_sound for rules in part])
            for part in (of_tuning, of_scored, of_metre)
        ]
        yield table_row(trial.title, *shares)
