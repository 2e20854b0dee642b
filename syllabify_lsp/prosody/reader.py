"""The words of metrical verse, read once for the fit, the rhymes and the scansion."""

from collections.abc import Callable, Sequence
from functools import partial

from syllabify_lsp.caches import BatchCache
from syllabify_lsp.core import ANY_STRESS, Word
from syllabify_lsp.speech.phonemizer import Phonemizer

Words = tuple[Word, ...]

_RHYMING_WORDS = 2  # "upon it"


class LineReader:
    """To guess a word's sounds takes a network, so it is done only where they are needed."""

    def __init__(self, phonemizer: Phonemizer) -> None:
        self._phonemizer = phonemizer
        self.roughly = BatchCache(partial(phonemizer.read, roughly=True), 1 << 12)

    def fully(self, lines: Sequence[str]) -> list[Words]:
        return self._read(lines, _has_guess)

    def for_rhyme(self, lines: Sequence[str]) -> list[Words]:
        return self._read(lines, ends_in_guess)

    def _read(self, lines: Sequence[str], needs_sounds: Callable[[Words], bool]) -> list[Words]:
        words = self.roughly(lines)
        again = [number for number, said in enumerate(words) if needs_sounds(said)]
        read = self._phonemizer.read([lines[number] for number in again])
        for number, said in zip(again, read, strict=True):
            words[number] = said
        return words


def ends_in_guess(words: Words) -> bool:
    return _has_guess(words[-_RHYMING_WORDS:])


def _has_guess(words: Words) -> bool:
    return any(ANY_STRESS in reading.stress for word in words for reading in word.readings)
