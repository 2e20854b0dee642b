"""The count of every spoken line of a text, for `syllabify count` and for `api.count`."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from syllabify_lsp.core import Tally
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.speech.normalize.language import is_plainly_english
from syllabify_lsp.speech.phonemizer import Phonemizer

_BATCH_LINES = 1_000


class Batch(NamedTuple):
    """Lines that can be counted apart from the rest of their file."""

    path: str
    rows: list[int]
    texts: list[str]
    row_above: int | None  # None at the top of a file


def batches_of(path: str, analysis: Analysis) -> Iterator[Batch]:
    rows, texts = analysis.spoken_lines()
    start = 0
    while start < len(rows):
        end = start + _BATCH_LINES
        # A line of doubtful language takes that of the line beside it, so they stay together.
        while end < len(rows) and rows[end] <= rows[end - 1] + 1:
            if is_plainly_english(texts[end].split()):
                break
            end += 1
        yield Batch(path, rows[start:end], texts[start:end], rows[start - 1] if start else None)
        start = end


def tally_batches(phonemizer: Phonemizer, batches: Sequence[Batch]) -> Iterator[list[Tally]]:
    """The networks run once for them all."""
    tallies = iter(phonemizer.tally([text for batch in batches for text in batch.texts]))
    for _, rows, texts, _ in batches:
        yield phonemizer.among_neighbours(rows, texts, list(islice(tallies, len(rows))))
