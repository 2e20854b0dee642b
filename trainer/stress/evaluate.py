"""Cross-validating the tagger, on raw text or on the syllables of the paper's file."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from syllabify_lsp.core import Reading, Word
from syllabify_lsp.prosody.licence import ways_to_say
from syllabify_lsp.prosody.scansion.features import Line
from syllabify_lsp.prosody.scansion.poems import ScannedLine, scan_poems
from syllabify_lsp.prosody.scansion.stress import Tagger
from trainer.scoring import deal_folds, letters
from trainer.stress.labelled import LabelledLine, PaperLine, for_better_for_verse, paper_lines
from trainer.stress.learning import spoken
from trainer.stress.supervised import Marked, examples_in, learn_stress


def raw_text(poems: Sequence[Sequence[LabelledLine]]) -> Marked:
    texts = [[line.text for line in poem] for poem in poems]
    return Marked(spoken(texts), [[line.marks for line in poem] for poem in poems])


def paper_syllables(corpora: Path) -> Marked:
    """The paper's file, with each word held to the syllables that it has there."""
    poem_of = {
        letters(line.text): number
        for number, poem in enumerate(for_better_for_verse(corpora))
        for line in poem
    }
    poems: list[list[PaperLine]] = []
    current = -1
    for row in paper_lines(corpora):  # the file does not mark where its poems end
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


def _held_to(row: PaperLine, line: Line) -> Line:
    text, words = line
    parts = row.spelling.split(" -")
    breaks = list(accumulate(map(len, parts[:-1])))
    return text, tuple(
        word._replace(readings=_readings(word, 1 + sum(word.start < b < word.end for b in breaks)))
        for word in words
    )


def _readings(word: Word, size: int) -> tuple[Reading, ...]:
    ways = ways_to_say([word])[0]
    fitting = [way.reading for way in ways if len(way.reading.stress) == size]
    stress = word.readings[0].stress.ljust(size, "0")[:size]
    fitting = fitting or [Reading(("",) * size, stress, "", "user")]
    return tuple(reading._replace(source="user") for reading in fitting)


def cross_validate(
    tagger: Tagger, marked: Marked, by_poem: bool, epochs: int, seed: int
) -> list[ScannedLine]:
    """Each line as it is scanned by syllable layers that have not seen it."""
    examples = examples_in(tagger, marked)
    places = [(p, i) for p, poem in enumerate(marked.poems) for i in range(len(poem))]
    texts = [text for poem in marked.poems for text, _ in poem]
    scanned: dict[int, ScannedLine] = {}
    for train, test in deal_folds([p for p, _ in places] if by_poem else places, texts, seed):
        trained = learn_stress(tagger, [e for i in train if (e := examples[i])], epochs, seed)
        scansions = scan_poems(marked.poems, trained)
        scanned |= {i: scansions[places[i][0]].lines[places[i][1]] for i in test}
    return [scanned[i] for i in range(len(places))]
