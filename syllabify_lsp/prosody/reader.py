"""The words of metrical verse, read once for the fit, the rhymes and the scansion."""

from collections.abc import Iterable, Sequence
from functools import partial

from syllabify_lsp.caches import BatchCache
from syllabify_lsp.core import ANY_STRESS, Word
from syllabify_lsp.speech.phonemizer import Phonemizer

LINES_KEPT = 1 << 12


class LineReader:
    """To guess a word's sounds takes a network, so it is done only where they are needed."""

    def __init__(self, phonemizer: Phonemizer) -> None:
        self._phonemizer = phonemizer
        self.roughly = BatchCache(partial(phonemizer.read, roughly=True), LINES_KEPT)

    def fully(self, lines: Sequence[str]) -> list[tuple[Word, ...]]:
        words = self.roughly(lines)
        again = [number for number, said in enumerate(words) if lacks_sounds(said)]
        read = self._phonemizer.read([lines[number] for number in again])
        for number, said in zip(again, read, strict=True):
            words[number] = said
        return words


def lacks_sounds(words: Iterable[Word]) -> bool:
    return ANY_STRESS in "".join([it.stress for word in words for it in word.readings])
