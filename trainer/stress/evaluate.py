"""Measure stress by cross-validation, and beats and metre on poems that nothing is trained on."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from statistics import mode

from syllabify_lsp.core import Reading, Word
from syllabify_lsp.prosody.licence import Variants
from syllabify_lsp.prosody.metre import FOOT, METRES, MetricalLine
from syllabify_lsp.prosody.prosody import Prosody
from syllabify_lsp.prosody.scansion.features import SpokenLine
from syllabify_lsp.prosody.scansion.poems import ScannedLine, Scanner
from syllabify_lsp.prosody.scansion.stress import StressTagger, load_tagger
from syllabify_lsp.speech.phonemizer import Phonemizer
from trainer import corpora
from trainer.corpora import letters
from trainer.scoring import Options, deal_folds, score
from trainer.stress import labelled, model_labelled
from trainer.stress.labelled import LabelledLine, PaperLine
from trainer.stress.learning import spoken, use_one_thread
from trainer.stress.supervised import FOR_STRESS, Marked, examples_in, learn_marks, raw_text


def paper_syllables() -> Marked:
    """The paper's file, with each word held to the syllables that it has there."""
    poem_of = {
        letters(line.text): number
        for number, poem in enumerate(labelled.for_better_for_verse())
        for line in poem
    }
    poems: list[list[PaperLine]] = []
    current = -1
    for row in labelled.paper_lines():  # the file does not mark where its poems end
        number = poem_of.get(letters(row.text), current)
        if number != current or not poems:
            poems.append([])
        poems[-1].append(row)
        current = number
    read = spoken([row.text for row in poem] for poem in poems)
    return Marked(
        [list(map(_held_to, poem, lines)) for poem, lines in zip(poems, read, strict=True)],
        [[row.stress for row in poem] for poem in poems],
    )


def _held_to(row: PaperLine, line: SpokenLine) -> SpokenLine:
    text, words = line
    parts = row.spelling.split(" -")
    breaks = list(accumulate(map(len, parts[:-1])))
    return text, tuple(
        word._replace(readings=_readings(word, 1 + sum(word.start < b < word.end for b in breaks)))
        for word in words
    )


def _readings(word: Word, size: int) -> tuple[Reading, ...]:
    ways = Variants().of([word])[0]
    fitting = [way.reading for way in ways if len(way.reading.stress) == size]
    stress = word.readings[0].stress.ljust(size, "0")[:size]
    fitting = fitting or [Reading(("",) * size, stress, "", "user")]
    return tuple(reading._replace(source="user") for reading in fitting)


def cross_validate(
    tagger: StressTagger, marked: Marked, by_poem: bool, seed: int
) -> list[ScannedLine]:
    """Each line as it is scanned by stress layers that have not seen it."""
    examples = examples_in(tagger, marked)
    places = [(p, i) for p, poem in enumerate(marked.poems) for i in range(len(poem))]
    texts = [text for poem in marked.poems for text, _ in poem]
    scanned: dict[int, ScannedLine] = {}
    for train, test in deal_folds([p for p, _ in places] if by_poem else places, texts, seed):
        layers = learn_marks([e for i in train if (e := examples[i])], FOR_STRESS, seed)
        scansions = Scanner(tagger._replace(stress=layers)).scan(marked.poems)
        scanned |= {i: scansions[places[i][0]].lines[places[i][1]] for i in test}
    return [scanned[i] for i in range(len(places))]


def stress(options: Options) -> Iterator[str]:
    use_one_thread()
    for name, marked, by_poem in (
        ("the paper's protocol", paper_syllables(), False),
        ("raw text, folds by poem", raw_text(labelled.for_better_for_verse()), True),
    ):
        lines = cross_validate(load_tagger(), marked, by_poem, options.seed)
        answers = list(zip([line.stress for line in lines], chain(*marked.marks), strict=True))
        miscounted = sum(len(marks) not in map(len, accepted) for marks, accepted in answers)
        yield f"Stress, {name}: {score(answers)}; {miscounted / len(answers):.1%} differ in length"


def beats(options: Options) -> Iterator[str]:
    trained_on = labelled.for_better_for_verse()
    seen = {letters(line.text) for poem in trained_on for line in poem}
    poems = labelled.literary_lab()
    scanner = Scanner(load_tagger())
    scansions = scanner.scan(spoken([line.text for line in poem.lines] for poem in poems))
    for metres in (*[(metre,) for metre in METRES], METRES):
        pairs = [pair for pair in zip(scansions, poems, strict=True) if pair[1].metre in metres]
        answers = [
            (line.beats, label.marks)
            for scansion, poem in pairs
            for line, label in zip(scansion.lines, poem.lines, strict=True)
            if letters(label.text) not in seen
        ]
        named = sum(scansion.metre == poem.metre for scansion, poem in pairs)
        title = f"{metres[0] if len(metres) == 1 else 'all'}, {len(answers):,} lines"
        yield f"Beats, {title}: {score(answers)}; the metre of {named} in {len(pairs)} poems"
    for kind, held_out in model_labelled.by_kind(held_out=True).items():
        said, labels = raw_text(held_out)
        marks = [line.beats for scansion in scanner.scan(said) for line in scansion.lines]
        answers = list(zip(marks, chain(*labels), strict=True))
        yield f"Model-labelled beats, {kind}, {len(answers):,} lines: {score(answers)}"
    for part in "tuning", "scored":
        half = [
            poem
            for poem in trained_on
            if corpora.is_held_out([line.text for line in poem]) == (part == "scored")
        ]
        for name, found in _ways_to_scan(half):
            lines = zip(found, chain(*half), strict=True)
            answers = [(marks, label.beats) for marks, label in lines if label.beats]
            title = f"For Better For Verse, {part} half, {len(answers)} lines"
            yield f"{title}, {name}: {score(answers)}"


def _ways_to_scan(poems: Sequence[Sequence[LabelledLine]]) -> Iterator[tuple[str, list[str]]]:
    """The beats of every line, by each route. A line that stands alone is like free verse."""
    scanner, fitter = Scanner(load_tagger()), Prosody(Phonemizer()).fitter
    said = spoken([line.text for line in poem] for poem in poems)
    yield "whole poems", [line.beats for poem in scanner.scan(said) for line in poem.lines]
    alone = scanner.scan([[line] for line in chain(*said)])
    yield "each line alone", [poem.lines[0].beats for poem in alone]
    metres = {foot: metre for metre, foot in FOOT.items()}
    declared = []
    for poem, lines in zip(poems, said, strict=True):
        metre = metres.get(mode(line.foot for line in poem), "accentual")
        feet = [(line.beats or line.marks)[0].count("+") for line in poem]
        wanted = [MetricalLine(it.text, metre, n) for it, n in zip(poem, feet, strict=True)]
        fits = fitter.fit([wanted])
        declared += [line.beats for line in scanner.scan([lines], [fits])[0].lines]
    yield "metre declared", declared


def metre(options: Options) -> Iterator[str]:
    for name, poems in (
        ("sonnets", corpora.sonnets()),
        ("limericks", corpora.limericks()),
        ("haiku", corpora.forum_haiku()[:3000]),
    ):
        found = [scansion.metre for scansion in Scanner(load_tagger()).scan(spoken(poems))]
        shares = [f"{m or 'none'} {found.count(m) / len(found):.1%}" for m in (*METRES, None)]
        yield f"Metre of {len(poems)} {name}: {', '.join(shares)}"
