"""The figures of docs/scansion.md. Each report gives its rows of text."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from syllabify_lsp.prosody.metre import METRES
from syllabify_lsp.prosody.scansion.poems import scan_poems
from syllabify_lsp.prosody.scansion.stress import Tagger
from trainer.haiku import FORUM, load_haiku
from trainer.scoring import score
from trainer.stress import labelled
from trainer.stress.evaluate import cross_validate, paper_syllables, raw_text
from trainer.stress.fitting import passed_and_caught
from trainer.stress.learning import spoken
from trainer.stress.supervised import EPOCHS


def stress(tagger: Tagger, corpora: Path, seed: int) -> Iterator[str]:
    for name, marked, by_poem in (
        ("the paper's protocol", paper_syllables(corpora), False),
        ("raw text, folds by poem", raw_text(labelled.for_better_for_verse(corpora)), True),
    ):
        lines = cross_validate(tagger, marked, by_poem, EPOCHS, seed)
        answers = list(zip([line.stress for line in lines], chain(*marked.stress), strict=True))
        miscounted = sum(len(marks) not in map(len, accepted) for marks, accepted in answers)
        yield f"Stress, {name}: {score(answers)}; {miscounted / len(answers):.1%} differ in length"


def beats(tagger: Tagger, corpora: Path, seed: int) -> Iterator[str]:
    poems = labelled.literary_lab(corpora)
    scansions = scan_poems(spoken([line.text for line in poem.lines] for poem in poems), tagger)
    for metres in (*[(metre,) for metre in METRES], METRES):
        pairs = [pair for pair in zip(scansions, poems, strict=True) if pair[1].metre in metres]
        answers = [
            (line.beats, label.marks)
            for scansion, poem in pairs
            for line, label in zip(scansion.lines, poem.lines, strict=True)
        ]
        named = sum(scansion.metre == poem.metre for scansion, poem in pairs)
        title = metres[0] if len(metres) == 1 else "all"
        yield f"Beats, {title}: {score(answers)}; the metre of {named} in {len(pairs)} poems"


def metre(tagger: Tagger, corpora: Path, seed: int) -> Iterator[str]:
    for name, poems in (
        ("sonnets", labelled.sonnets(corpora)),
        ("limericks", labelled.limericks(corpora)),
        ("haiku", load_haiku(FORUM)[:3000]),
    ):
        found = [scansion.metre for scansion in scan_poems(spoken(poems), tagger)]
        shares = [f"{m or 'none'} {found.count(m) / len(found):.1%}" for m in (*METRES, None)]
        yield f"Metre of {len(poems)} {name}: {', '.join(shares)}"


def rule(tagger: Tagger, corpora: Path, seed: int) -> Iterator[str]:
    for name, (passed, caught) in {
        "sonnets": passed_and_caught(labelled.sonnets(corpora), "iambic", [5], seed),
        "limericks": passed_and_caught(
            labelled.limericks(corpora), "anapestic", [3, 3, 2, 2, 3], seed
        ),
    }.items():
        yield f"The metre rule passes {passed:.1%} of {name}, and catches {caught:.1%} when spoiled"


REPORTS: dict[str, Callable[[Tagger, Path, int], Iterator[str]]] = {
    report.__name__: report for report in (stress, beats, metre, rule)
}
