"""Lines of text to their syllable counts and readings."""

import re
from collections.abc import Mapping, Sequence

from syllabify_lsp.core import Reading, Tally, Word
from syllabify_lsp.speech.lexicon import load_lexicon


class Speaker:
    def __init__(self, words: Mapping[str, tuple[int, ...]] = {}, weights: str | None = None):
        self._lexicon = load_lexicon()
        self._words = words

    def tally(self, lines: Sequence[str]) -> list[Tally]:
        tallies = []
        for words in self.read(lines):
            mask = 1
            for word in words:
                mask, before = 0, mask
                for reading in word.readings:
                    mask |= before << len(reading.syllables)
            tallies.append(Tally(sum(len(w.readings[0].syllables) for w in words), mask))
        return tallies

    def read(self, lines: Sequence[str]) -> list[tuple[Word, ...]]:
        pattern = re.compile(r"[A-Za-z]+(?:['’][A-Za-z]+)*")
        return [
            tuple(Word(m[0], *m.span(), self._readings(m[0])) for m in pattern.finditer(line))
            for line in lines
        ]

    def _readings(self, text: str) -> tuple[Reading, ...]:
        word = text.lower().replace("’", "'")
        pieces = tuple(re.findall(r"[^aeiouy]*[aeiouy]+(?:[^aeiouy]*(?:e[sd]?)?$)?", word)) or (word,)
        stress = "1".ljust(len(pieces), "0")
        guess = Reading(pieces, stress, " ".join(f"T AH{s}" for s in stress), "model")
        return self._lexicon.readings(word) or (guess,)
