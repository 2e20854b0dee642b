"""Lines that need a fix, and what is known of the right one. The files here are model-written."""

from collections.abc import Iterator, Sequence
from math import nan
from pathlib import Path
from random import Random
from typing import NamedTuple

from syllabify_lsp.assist.fixes.grammar import phrase_of
from syllabify_lsp.assist.fixes.options import Option, Passage, options_for
from syllabify_lsp.assist.fixes.word_fixes import changes_needed, passage_at
from syllabify_lsp.assist.places import place_at
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.engine import Engine
from trainer.corpora import Poem
from trainer.perturb import plain_words

FOLDER = Path(__file__).parent
BROKEN_SHARE = 0.7
GOOD, WEAK, BAD = 1.0, 0.1, 0.0  # a weak edit is harmless, but a poet would seldom take it


class Slip(NamedTuple):
    form: str
    poem: Poem
    row: int  # -1 if every line is sound


class Case(NamedTuple):
    passage: Passage
    options: list[Option]
    targets: list[float]  # for each option: 1 if it is right, and NaN if that is not known


def _rows(name: str) -> list[list[str]]:
    return [row.split("\t") for row in (FOLDER / name).read_text("utf-8").splitlines()]


def slips(name: str = "slips.tsv") -> Iterator[Slip]:
    """A row has a form and a poem's lines, of which the faulty one has a star."""
    for form, *lines in _rows(name):
        row = next(n for n, line in enumerate(lines) if line.startswith("*"))
        yield Slip(form, [line.removeprefix("*") for line in lines], row)


def all_poems() -> list[Slip]:
    sound = [Slip("haiku", row.split(" / "), -1) for (row,) in _rows("short-poems.txt")]
    return [*slips(), *sound]


def options_of(slip: Slip, engine: Engine) -> tuple[Passage, list[Option]]:
    analysis = Analysis(engine, "\n".join(slip.poem), "poem.txt", form=slip.form)
    place = place_at(analysis, slip.row, 0)
    assert place is not None
    passage = passage_at(place)
    return passage, options_for(passage, changes_needed(place.poem, place.number), engine)


def label_of(option: Option) -> str:
    """The word before, what goes and what comes: "the [wet>]", "the [>wet]"."""
    removed = phrase_of(option.removed)
    return f"{option.before.word} [{removed}>{' '.join(option.added)}]".strip()


def labels() -> dict[str, dict[str, float]]:
    """A row has a line, and its good, weak and bad edits."""
    return {
        line: {
            label: target
            for column, target in zip(columns, (GOOD, WEAK, BAD), strict=True)
            for label in column.split("; ")
            if label
        }
        for line, *columns in _rows("labels.tsv")
    }


def labelled(engine: Engine) -> Iterator[Case]:
    """The faulty lines of the slips."""
    target_of = labels()
    for passage, options in (options_of(slip, engine) for slip in slips()):
        known = target_of[passage.line]
        targets = [known.get(label_of(it), nan) if it.may_please else nan for it in options]
        if options:
            yield Case(passage, options, targets)


def _passage(line: str, poem: Poem, row: int, has_metre: bool) -> Passage:
    above, below = poem[:row][-1 if has_metre else -2 :], "".join(poem[row + 1 : row + 2])
    return Passage(line, above, below, has_metre)


def broken(poems: Sequence[Poem], count: int, has_metre: bool, engine: Engine) -> Iterator[Case]:
    """Lines that have lost a short word or gained a stray one, and some that are left whole."""
    rng, counts = Random(0), engine.phonemizer.lexicon.counts
    poems = [[" ".join(plain_words(line)) for line in poem] for poem in poems]
    strays = [it for poem in poems for it in " ".join(poem).split() if counts(it)[:1] == (1,)]
    for poem in rng.choices(poems, k=count):
        row = rng.randrange(len(poem))
        words, change, slips = poem[row].split(), rng.choice([1, -1]), rng.random() < BROKEN_SHARE
        short = [n for n, word in enumerate(words) if counts(word)[:1] == (1,)]
        if slips and change < 0:
            words.insert(rng.randint(0, len(words)), rng.choice(strays))
        elif slips and short:
            del words[rng.choice(short)]
        passage = _passage(line := " ".join(words), poem, row, has_metre)
        if options := [it for it in options_for(passage, [change], engine) if it.may_repair]:
            results = [option.rewording.applied_to(line) for option in options]
            if poem[row] in results or line == poem[row]:
                yield Case(passage, options, [float(it == poem[row]) for it in results])
